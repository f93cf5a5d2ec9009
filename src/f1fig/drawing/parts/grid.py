"""The two-class grid, with recall beside its row and precision under its column."""

from collections.abc import Sequence

from f1fig.content.facts import Facts
from f1fig.drawing.style import BODY, LEAD, SMALL, Look
from f1fig.layout.boxes import Box, Hug, Overlay, Pad, Sized, Tag, matched
from f1fig.layout.marks import Bracket
from f1fig.layout.measure import inert
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Stack
from f1fig.layout.table import Part, Span, Table
from f1fig.layout.text import Text
from f1fig.scores import notation
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import Ratio

_SIZE = 22


def parts(facts: Facts) -> tuple[str, str, str, str]:
    """The four counts in reading order."""
    return ("tp", "fp", "fn", "tn") if facts.options.transpose else ("tp", "fn", "fp", "tn")


def cell_text(tally: Tally, part: str) -> str:
    value = getattr(tally, part)
    return "TN not counted" if value is None else f"{part.upper()}={notation.count(value)}"


def _share(tally: Tally, part: str, of: str) -> str:
    pairs = (("tp", "fn"), ("fp", "tn")) if of == "actual" else (("tp", "fp"), ("fn", "tn"))
    values = [getattr(tally, each) for each in pairs[part in pairs[1]]]
    if None in values or not sum(values):
        return "no share"
    return notation.percent(Ratio(getattr(tally, part), sum(values)))


def _cell(facts: Facts, look: Look, tally: Tally, part: str) -> Box:
    text, ink = cell_text(tally, part), f"on-{part}"
    known = getattr(tally, part) is not None
    pen = look.pen(_SIZE if known and len(text) < 14 else BODY, known, ink, "middle")
    if not facts.options.normalize:
        return Text(text, pen, "cell")
    share = Text(
        _share(tally, part, facts.options.normalize), look.pen(SMALL, False, ink, "middle")
    )
    return Tag(Stack([Text(text, pen), share]), role="cell")


def _slots(facts: Facts, look: Look, scores: Scores) -> list[Box]:
    """Two row names, two column names and four cell texts."""
    labels = inert(scores.positive.label), inert(scores.counts.negative)
    across = "actual" if facts.options.transpose else "pred"
    side, top = look.pen(LEAD, True, anchor="end"), look.pen(BODY, False, "muted", "middle")
    return [
        *(look.name(Text(label, side, "rowheader"), 170) for label in labels),
        *(look.name(Text(f"{across} {label}", top, "columnheader"), 170) for label in labels),
        *(_cell(facts, look, scores.positive.tally, part) for part in parts(facts)),
    ]


class _Tile(Pad):
    """A filled cell. It keeps a pleasant shape, and gives some of it up when room is short."""

    def __init__(self, look: Look, text: Box, part: str) -> None:
        tall = look.gap(66)
        inner = Sized(text, max(text.max_width, look.px(104)), tall, look.px(36))
        super().__init__(inner, look.px(10), 0, Paint(part, radius=look.px(6)))
        self.narrowest = look.px(84)

    def min_width(self) -> int:
        return max(self.narrowest, super().min_width())


def build(facts: Facts, look: Look, labels: Sequence[dict[str, Box]] | None) -> list[Box]:
    """A grid for each result, all of one size. `labels` are each one's rates, if it has them."""
    slots = zip(*(_slots(facts, look, scores) for scores in facts.results), strict=True)
    flip, gap, depth = facts.options.transpose, max(4, look.px(4)), look.px(6)
    beside, under = ("precision", "recall") if flip else ("recall", "precision")
    grids: list[Box] = []
    for index, slot in enumerate(zip(*map(matched, slots), strict=True)):
        cells: list[Box] = [
            _Tile(look, text, part) for text, part in zip(slot[4:], parts(facts), strict=True)
        ]
        for rate, places in ((beside, (0, 1)), (under, (0, 2))):
            for place in places:
                cells[place] = look.keyed(cells[place], f"{rate}-counts", index)
        quiet = look.pen(BODY, False, "muted", "end")
        corner = Text("pred" if flip else "actual", quiet, "columnheader")
        rows: list[list[Box | None]] = [
            [corner, *slot[2:4]],
            [slot[0], *cells[:2]],
            [slot[1], *cells[2:]],
        ]
        gaps = [look.px(12), gap]
        if labels:
            rows[1] += [
                look.keyed(Bracket(depth, False), f"{beside}-label"),
                Hug(labels[index][beside]),
            ]
            # If the label wraps and deepens its row, the other row keeps pace.
            rows[2] += [None, Overlay([], [labels[index][beside]])]
            rows.append([None, look.keyed(Bracket(depth, True), f"{under}-label")])
            rows.append([None, Span(Hug(labels[index][under]), 4)])
            gaps += [look.px(8), max(11, look.px(14))]
        name = facts.name(facts.results[index])
        title = "confusion grid" + (f", {name}" if name else "")
        grids.append(
            Table(rows, gaps, gap, parts=[Part(title, range(3), range(3))], equal=[(1, 2)])
        )
    return grids
