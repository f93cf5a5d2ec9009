"""A value's interval, set more quietly than the value."""

from fractions import Fraction

from f1fig.content.facts import Fact
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Box, Hug, Pad, Rigid, Tag
from f1fig.layout.stacks import Flow, Pair, Stack
from f1fig.scores.intervals import Interval


def after(kit: Kit, value: Box, fact: Fact) -> Box:
    """On the value's line, or under it where that is full."""
    if not fact.interval:
        return value
    ends = Rigid(kit.quiet(kit.facts.ends(fact.interval)))
    return Flow([value, Hug(ends)], kit.style.snug, 0)


def under(kit: Kit, value: Box, fact: Fact) -> Box:
    if not fact.interval:
        return value
    return Stack([value, Rigid(kit.quiet(kit.facts.ends(fact.interval)))])


def _room(kit: Kit) -> int:
    sample = Interval(Fraction(1, 3), Fraction(2, 3))
    return kit.pen().width(kit.facts.ends(sample)) + kit.style.snug


def cell(kit: Kit, value: Box, fact: Fact, margin: int = 0) -> Box:
    """A table's cell. A slide is short of height and any other venue of width.

    `margin` is the room that the value keeps free at its end.
    """
    if not fact.interval:
        # On a slide the value keeps to its column, though nothing stands after it.
        is_beside = kit.facts.level and kit.venue.is_slide
        return Tag(Pair(value, Box(), _room(kit)) if is_beside else value, role="cell")
    size = 0 if kit.venue.is_slide else kit.style.footnote
    ends = Rigid(kit.quiet(kit.facts.ends(fact.interval), size, "end"))
    if kit.venue.is_slide:
        return Tag(Pair(value, ends, max(_room(kit), ends.max_width)), role="cell")
    # The padding keeps an interval nearer to its own value than to the next row's.
    both = Pad(Stack([value, Pair(ends, Box(), margin)]), 0, kit.style.hair)
    return Tag(both, role="cell")
