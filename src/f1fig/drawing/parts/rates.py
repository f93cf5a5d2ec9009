"""The rates of a two-class result, as labels for its grid."""

from collections.abc import Sequence

from f1fig.content import sentences
from f1fig.content.facts import Fact
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import intervals
from f1fig.drawing.parts.grid import is_beside
from f1fig.layout.boxes import Align, Box, Hug, Rigid, Tag, matched
from f1fig.layout.stacks import Flow, Stack
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import Rate, Scores


def value(
    kit: Kit, text: str, fact: Fact, tally: Tally, size: int, reduced: bool, is_narrow: bool = False
) -> Box:
    """A worked value, or why it is undefined. It wraps only if it is long for its canvas."""
    box = kit.strong(text, size)
    if fact.value.bottom:
        most = kit.venue.room * 2 // 3 if reduced else kit.venue.room * 2 // 5
        if len(kit.facts.results) == 1:
            # Rather than break a short one, a lone card takes another shape.
            most = max(most, min(kit.style.em(20), kit.venue.room * 2 // 3))
        own = Rigid(box) if box.max_width < most else kit.prose(box, 40)
        return (intervals.under if is_narrow else intervals.after)(kit, own, fact)
    reason = sentences.reason(kit.facts, fact, tally)
    return Stack([box, kit.prose(kit.quiet(reason), 10)])


def _label(kit: Kit, rate: Rate, scores: Scores, at: int, reduced: bool, one_line: bool) -> Box:
    facts, score = kit.facts, scores.positive
    fact = facts.rate(rate, score)
    name = kit.quiet(f"{fact.name} {fact.working}")
    if kit.blank:
        answer: Box = Hug(kit.answer_box())
    else:
        text = facts.value(fact, reduced=reduced)
        answer = value(kit, text, fact, score.tally, kit.style.lead, reduced, not one_line)
    boxes = [name, kit.keyed(answer, rate, at)]
    # A step's highlight goes around the value, and must clear the name above it.
    apart = kit.style.tight if kit.has_steps else 0
    whole = Flow(boxes, kit.style.gap) if one_line else Stack(boxes, apart, align=Align.START)
    return kit.label(Tag(whole, fact.name), rate)


def labels(
    kit: Kit, results: Sequence[Scores], *, reduced: bool, attached: bool
) -> list[dict[Rate, Box]]:
    """Each result's labels, by rate. One with a line to itself has its value beside its name."""
    facts, rates = kit.facts, list(kit.facts.terms.rates)
    by_rate = []
    for rate in rates:
        one_line = not attached or (len(rates) == 2 and not is_beside(facts, rate))
        own = [_label(kit, rate, s, at, reduced, one_line) for at, s in enumerate(results)]
        by_rate.append(matched(own))
    return [dict(zip(rates, own, strict=True)) for own in zip(*by_rate, strict=True)]


def equations(kit: Kit, scores: Scores, at: int) -> list[Box]:
    """The shortest form: `recall = 2/3 ≈ 0.667`."""
    facts = kit.facts
    rates = (facts.rate(rate, scores.positive) for rate in facts.terms.rates)
    return [
        kit.keyed(
            kit.question(fact.name)
            if kit.blank
            else intervals.after(
                kit, Rigid(kit.text(facts.equation(fact.point, reduced=False))), fact
            ),
            fact.key,
            at,
        )
        for fact in rates
    ]
