"""The two-class grid, with each rate beside the row or under the column that it comes from."""

from collections.abc import Mapping, Sequence

from f1fig.content import description, sentences
from f1fig.content.facts import Facts
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Align, Box, Hug, Overhang, Overlay, Pad, Rigid, Sized, Tag, matched
from f1fig.layout.stacks import Pair, Stack
from f1fig.layout.table import Section, Span, Table
from f1fig.layout.text import Text
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import Part, Rate, Scores


def parts(facts: Facts) -> tuple[Part, Part, Part, Part]:
    """The four counts in reading order."""
    if facts.options.transpose:
        return Part.TP, Part.FP, Part.FN, Part.TN
    return Part.TP, Part.FN, Part.FP, Part.TN


def is_beside(facts: Facts, rate: Rate) -> bool:
    """Whether a rate's line is a row. If not, the rate goes under a column."""
    return rate.is_of_actual != facts.options.transpose


def _share(facts: Facts, tally: Tally, part: Part) -> str:
    of_actual = facts.options.normalize != "predicted"
    line = next(r for r in Rate if r.is_of_actual == of_actual and part in (r.right, r.wrong))
    whole = line.of(tally).bottom
    return description.share_text(facts, part.of(tally) or 0, whole) if whole else "–"


def _lines(kit: Kit, tally: Tally, part: Part) -> Box:
    facts, count = kit.facts, part.of(tally)
    text, ink = sentences.part_text(facts, part, tally), kit.tile(part, count)[1]
    form = facts.options.cell_form if count is not None else "count"
    if form == "share":
        text = f"{facts.terms.parts[part]} {_share(facts, tally, part)}"
    size = kit.style.lead if count is not None and len(text) < 14 else 0
    pen = kit.pen(size, bold=count is not None, ink=ink, anchor="middle")
    if form != "both":
        return Text(text, pen, "cell")
    share = Text(_share(facts, tally, part), kit.pen(ink=ink, anchor="middle"))
    return Tag(Stack([Text(text, pen), share]), role="cell")


def _column_name(kit: Kit, text: str) -> Box:
    name = kit.quiet(text, 0, "middle", "columnheader")
    is_short = name.max_width <= min(kit.style.em(7.5), kit.venue.room // 5)
    return Hug(Rigid(name) if is_short else kit.name(name, 9), None, Align.END)


def heads(kit: Kit, scores: Scores) -> list[Box]:
    """The corner, two column names and two row names."""
    say, labels = kit.say, kit.facts.two_labels(scores)
    corner, columns = say("actual"), [say("pred {label}", label=label) for label in labels]
    if kit.facts.options.transpose:
        corner, columns = say("pred"), [say("actual {label}", label=label) for label in labels]
    return [
        Hug(kit.quiet(corner, 0, "end", "columnheader"), None, Align.END),
        *(_column_name(kit, text) for text in columns),
        *(kit.name(kit.strong(label, 0, "end", "rowheader"), 9) for label in labels),
    ]


def title(kit: Kit, scores: Scores) -> str:
    name = kit.facts.name(scores)
    return kit.say("confusion grid, {name}", name=name) if name else kit.say("confusion grid")


def _tile(kit: Kit, lines: Box, part: Part, tally: Tally, height: float, stretch: int) -> Box:
    """A filled cell. It keeps a pleasant shape, and gives some of it up when room is short."""
    style = kit.style
    width = max(lines.max_width, style.em(5.2))
    if kit.venue.physical and not kit.venue.height and kit.facts.options.panels == ("grid",):
        # Alone in a paper's column, a grid of the usual size would leave half of it empty.
        width, height = max(width, style.em(14)), 2 * height
    inner = Sized(
        lines, width=width, min_height=style.em(height), stretch=max(style.em(3), stretch)
    )
    return Pad(inner, style.snug, 0, kit.tile(part, part.of(tally))[0])


def _with_rates(
    kit: Kit, rows: list[list[Box | None]], labels: Mapping[Rate, Box]
) -> list[list[Box | None]]:
    facts = kit.facts
    beside = [rate for rate in labels if is_beside(facts, rate)]
    under = [rate for rate in labels if not is_beside(facts, rate)]
    for row, rate in zip(rows[1:], beside, strict=False):
        row += [kit.label(kit.bracket(under=False), rate), Hug(labels[rate])]
    if len(beside) == 1:
        rows[1][-1] = Overhang(Hug(labels[beside[0]]))
        rows[2] += [None, Overlay([], [rows[1][-1] or Box()])]
    else:
        rows[1][-1], rows[2][-1] = matched([Hug(labels[rate]) for rate in beside])
    *first, last = (Hug(labels[rate], y=Align.START) for rate in under)
    return [
        *rows,
        [None, *(kit.label(kit.bracket(under=True), rate) for rate in under)],
        [None, *(Pair(box, Box(), kit.style.wide) for box in first), Span(last, 4 - len(first))],
    ]


def build(
    kit: Kit,
    results: Sequence[Scores],
    labels: Sequence[Mapping[Rate, Box]] = (),
    cell_height: float = 2.5,
    widens: bool = False,
    stretch: int = 0,
) -> list[Box]:
    """A grid for each result, all of one size. `labels` are each one's rates, if it has them."""
    style, order = kit.style, parts(kit.facts)
    slots = ([*heads(kit, s), *(_lines(kit, s.positive.tally, p) for p in order)] for s in results)
    alike = zip(*map(matched, zip(*slots, strict=True)), strict=True)
    grids: list[Box] = []
    for at, (scores, slot) in enumerate(zip(results, alike, strict=True)):
        cells = [
            kit.keyed(
                _tile(kit, lines, part, scores.positive.tally, cell_height, stretch), part, at
            )
            for lines, part in zip(slot[5:], order, strict=True)
        ]
        rows: list[list[Box | None]] = [[*slot[:3]], [slot[3], *cells[:2]], [slot[4], *cells[2:]]]
        gaps = [style.snug + style.hair, style.tight]
        if labels:
            # A step's highlight must clear the bracket.
            apart = style.gap if kit.has_steps else style.snug + style.hair
            rows, gaps = _with_rates(kit, rows, labels[at]), [*gaps, style.snug, apart]
        section = Section(title(kit, scores), range(3), range(3))
        grow = [0, widens, widens]
        grids.append(
            Table(rows, gaps, row_gap=style.tight, grow=grow, sections=[section], equal=[(1, 2)])
        )
    return grids
