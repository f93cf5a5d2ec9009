"""The denominator blocks and the score that they make."""

from collections.abc import Sequence

from f1fig.content.facts import COUNTABLE_BLOCKS, Facts, Plan
from f1fig.content.sentences import WHY_UNDEFINED, block_sum
from f1fig.drawing.parts.columns import Columns, Row, decimal_room, header, no_score, ratio_cells
from f1fig.drawing.style import BLOCK_FILLS, RESULT, SMALL, TABLE, Look
from f1fig.layout import measure
from f1fig.layout.bars import Bar, LabelledBar
from f1fig.layout.boxes import Box, Either, Hug, Rigid, Sized, Tag, matched
from f1fig.layout.marks import Keyed
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Pair, Stack
from f1fig.layout.table import row
from f1fig.layout.text import Text
from f1fig.scores import notation
from f1fig.scores.metrics import ClassScore
from f1fig.scores.ratio import Ratio

BEST = "▲"


def _units(facts: Facts, most: int) -> int:
    """The blocks in a full bar, or 0 where they are too many to count."""
    largest = facts.scales.largest_denominator
    return largest if largest <= most else 0


def result(facts: Facts, look: Look, score: ClassScore, index: int, anchor: str, best: bool) -> Box:
    text: Box = look.strong(f"{facts.f} {facts.worked(score.f)}", RESULT, anchor)
    if not score.f.bottom:
        text = Stack([text, look.quiet(f"0/0: {WHY_UNDEFINED['f']}", SMALL, anchor)])
    shown = look.equation(look.prose(text, 620), facts.f, look.pen(RESULT, True), "f1", index)
    return Tag(look.keyed(shown, "best", index) if best else shown, facts.f)


def bar(facts: Facts, look: Look, plan: Plan, score: ClassScore, index: int) -> Box:
    """The heading and the labelled blocks of a two-class result."""
    labels = [
        (look.strong if count else look.quiet)(f"{term}={notation.count(count)}")
        for term, count in zip(facts.formula.terms, score.blocks, strict=True)
    ]
    units = _units(facts, COUNTABLE_BLOCKS)
    blocks = Bar(score.blocks, BLOCK_FILLS, units, look.px(400), look.gap(36))
    labelled = LabelledBar(blocks, labels, max(3, look.gap(6)))
    # Without the grid these are the only counts, so a worksheet keeps them.
    shown = look.keyed(labelled, "blocks", index)
    if plan.shows_cells:
        shown = look.answer(labelled, (400, 76), "blocks", index)
    heading = look.keyed(look.quiet(f"{facts.f} denominator blocks"), "blocks-label")
    return Stack([heading, shown], max(4, look.gap(8)), down=0)


def total(facts: Facts, look: Look, score: ClassScore, index: int) -> Box:
    text = look.quiet(f"{facts.formula.denominator} = {block_sum(score)}")
    return look.equation(look.prose(text, 620), facts.formula.denominator, text.pen, "sum", index)


def sums_and_results(
    look: Look, totals: Sequence[Box], results: Sequence[Box], one_line: bool
) -> Sequence[Box]:
    """Each sum with its result: on one line where every card has room, otherwise on two."""
    pairs = list(zip(totals, results, strict=True))
    gap = max(7, look.gap(10))
    stacked = matched(
        [Stack([Hug(a), Hug(b, 2 * one_line)], gap, look.px(10), down=0) for a, b in pairs]
    )
    if not one_line:
        return stacked
    beside = matched([row([Hug(a), Hug(b, 2)], look.px(14), [0, 1]) for a, b in pairs])
    return [
        Sized(
            Either(roomy, tight),
            roomy.max_width if roomy.max_width < look.px(580) else tight.max_width,
        )
        for roomy, tight in zip(beside, stacked, strict=True)
    ]


def count_columns(
    facts: Facts, look: Look, plan: Plan, rows: Sequence[ClassScore], index: int
) -> Columns:
    """Each class's denominator as numbers and as a bar."""
    pen, small = look.pen(TABLE, anchor="end"), look.pen(SMALL - 1, False, "muted", "end")
    # With a matrix these sums are worked out from it; without one they are the given counts.
    given = not (plan.shows_cells and facts.has_cells)
    with_tn = not facts.has_cells and all(score.tally.tn is not None for score in rows)
    # A pooled row for the classes not shown would be far off any scale of single blocks.
    units = _units(facts, 16) if len(rows) == len(plan.shown) else 0
    excluded = facts.results[index].counts.excluded
    units *= all(score.f.bottom <= units for score in rows if score.label not in excluded)
    bar_room = 120 if len(facts.results) > 1 else 200
    cells: list[Row] = []
    for score in rows:
        values = [*score.blocks, *[score.tally.tn or 0] * with_tn]
        numbers: list[Box] = [Text(notation.count(value), pen, "cell") for value in values]
        if score.label in excluded:
            # Counts that no matrix holds are kept, since this is their only place.
            if facts.has_cells:
                numbers = [no_score(look) for _ in numbers]
            if not given:
                numbers = [look.keyed(number, "blocks", index) for number in numbers]
            cells.append([*numbers, None])
            continue
        if not given:
            numbers = [look.answer(n, (44, 20), "blocks", index, cell=True) for n in numbers]
        blocks = Bar(
            score.blocks,
            BLOCK_FILLS,
            units,
            look.px(bar_room),
            pen.size + look.gap(4) * (len(facts.results) == 1),
        )
        cells.append([*numbers, look.answer(blocks, (bar_room, 20), "blocks", index)])
    headers: list[Box] = [
        Keyed(Paint(fill, radius=2), Text(term, small, "columnheader"))
        for fill, term in zip(BLOCK_FILLS, facts.formula.terms, strict=True)
    ]
    headers += [Text("TN", small, "columnheader")] * with_tn
    title: Box = look.strong(f"{facts.f} denominator blocks", TABLE)
    if not given:
        title, *headers = (look.keyed(box, "blocks-label") for box in (title, *headers))
    gaps = [look.gap(26), *[max(6, look.gap(10))] * len(headers)]
    gaps[-1] += look.gap(4)
    return Columns(title, [*headers, None], cells, gaps, [*[0] * len(headers), 4])


def _with_mark(look: Look, text: Box, best: bool) -> Box:
    """Room after a score for the sign of the highest in its row. Every row gets the same room."""
    pen = look.pen(SMALL - 2, anchor="end")
    mark = look.keyed(Text(BEST, pen), "comparison-label") if best else Box()
    return Pair(text, mark, measure.width(BEST, pen.size) + 4)


def compared(facts: Facts, look: Look, score: Ratio, best: bool) -> Box:
    """A score in a row of rivals."""
    # Bold would give the winner away before the step that compares.
    pen = look.pen(
        TABLE, best and not facts.options.steps, "ink" if score.bottom else "muted", "end"
    )
    text = Text(notation.decimal(score, facts.options.digits), pen)
    return _with_mark(look, Rigid(text, decimal_room(facts, look)), best)


def score_column(
    facts: Facts, look: Look, rows: Sequence[ClassScore], index: int, best: Sequence[bool] | None
) -> Columns:
    """Each class's score. In a comparison, `best` says where this result is the highest."""
    ratios = [score.f for score in rows]
    texts = ratio_cells(facts, look, ratios, decimals=True, bold=True)
    if best is not None:
        rivals = zip(ratios, best, strict=False)
        texts = (Tag(compared(facts, look, *rival), role="cell") for rival in rivals)
    room, excluded = (120 if best is None else 80, 20), facts.results[index].counts.excluded
    cells = [
        [
            look.keyed(no_score(look, "excluded"), "f1", index)
            if score.label in excluded
            else look.answer(text, room, "f1", index, cell=True)
        ]
        for score, text in zip(rows, texts, strict=True)
    ]
    title: Box | None = look.keyed(look.strong(facts.f, TABLE, "end"), "f1-label")
    under: Box = look.quiet(facts.formula.text, SMALL - 1, "end")
    if best is not None:
        title, under = None, _with_mark(look, look.strong(facts.f, TABLE, "end"), False)
    spoken = header(under, f"{facts.f}, {facts.formula.text}")
    return Columns(title, [look.keyed(spoken, "f1-label")], cells, [max(8, look.gap(12))])
