"""Several multi-class results in columns, lined up class by class."""

from collections.abc import Iterator, Sequence

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.parts import blocks, confusions, matrix
from f1fig.drawing.parts.columns import Columns, Row, gaps_of, growth_of, names, rows_of, spanning
from f1fig.drawing.style import HEADING, TABLE, Look
from f1fig.drawing.views.classes import score_columns
from f1fig.drawing.views.summary import corner, remainder_name, with_remainder
from f1fig.layout.boxes import Box, Hug, Space, Tag
from f1fig.layout.marks import Rule
from f1fig.layout.stacks import Pair, Stack
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.scores.notation import SHORT_DIGITS, counted
from f1fig.scores.ratio import UNDEFINED, Ratio


def tiers(facts: Facts, panels: tuple[str, ...], shown: tuple[str, ...]) -> Iterator[list[Plan]]:
    count = len(facts.results)
    for across in range(count if count < 5 else 3 if count in (5, 6, 9) else 4, 0, -1):
        yield [Plan("comparison", panels, shown, across)]


def _winners(facts: Facts, values: Sequence[Ratio]) -> list[bool]:
    best = facts.leaders(values)
    return [index in best and len(best) < len(values) for index in range(len(values))]


def _average_rows(facts: Facts, look: Look, band: range, span: int) -> Iterator[Row]:
    values = {
        "macro": [facts.macro(scores) for scores in facts.results],
        "micro": [scores.micro.f for scores in facts.results],
        "weighted": [scores.weighted_f for scores in facts.results],
    }
    for kind, ratios in values.items():
        best = _winners(facts, ratios)
        name = facts.macro_name if kind == "macro" else f"{kind} {facts.f}"
        header = Text(name, look.pen(TABLE, True, anchor="end"), "rowheader")
        cells: Row = [look.keyed(header, f"{kind}-label"), Space(stretch=look.px(8))]
        for index in band:
            ratio = ratios[index]
            short = ratio if kind == "micro" else ratio.bottom and ratio.reduced(SHORT_DIGITS)
            value = blocks.compared(facts, look, ratio, best[index])
            if short and short.bottom > 1:
                value = Pair(look.quiet(counted(short), TABLE, "end"), value, value.max_width)
            value = look.answer(Tag(value, role="cell"), (120, 20), kind, index, cell=True)
            if kind == "macro" and index in facts.leaders(ratios) and not look.blank:
                value = look.keyed(value, "best", index)
            cells += spanning(Hug(value, 2), span)
        yield cells


def _band(facts: Facts, plan: Plan, look: Look, band: range, best: list[list[bool]]) -> Box:
    """One table for the results that stand side by side."""
    keys = matrix.column_keys(facts, plan.shown) if plan.shows_cells else []
    groups: list[Columns] = [
        names(look, plan.shown, corner(facts, plan), keys, remainder_name(facts, plan))
    ]
    for index in band:
        rows = with_remainder(facts, plan, facts.results[index])
        wins = [row[index] for row in best] + [False]
        own = score_columns(facts, plan, look, rows, index, wins).values()
        first, *others = (columns for group in own for columns in group)
        gap = look.px(10) if index == band[0] else look.gap(36)
        groups += [first._replace(gaps=[gap, *first.gaps[1:]]), *others]
    span = (len(growth_of(groups)) - 2) // len(band)

    def across(boxes: Sequence[Box | None], lead: Sequence[Box | None] = (None, None)) -> Row:
        return [*lead, *(cell for box in boxes for cell in spanning(box, span))]

    called = [facts.name(facts.results[index]) for index in band]

    def for_each(title: str, rows: range) -> Iterator[Part]:
        """A table for each result, so that a screen reader can tell whose a number is."""
        for place, name in enumerate(called):
            first = 2 + place * span
            yield Part(f"{title}, {name}", rows, range(first if place else 0, first + span))

    table = [across([look.prose(look.strong(name, HEADING), 300) for name in called])]
    table.append(across([Rule(look.gap(7)) for _ in band]))
    parts: list[Part] = []
    if plan.shows_cells:
        side = names(look, plan.shown, matrix.axes(facts)[0], keys)
        grids = [matrix.columns(facts, look, index, plan.shown, keys) for index in band]
        grid_rows = [across(row[2:], row[:2]) for row in rows_of([side, *grids])]
        parts += for_each("confusion grid", range(len(table) + 1, len(table) + len(grid_rows)))
        table += [*grid_rows, [Space(height=look.gap(12))]]
    start = len(table) + 1
    table += rows_of(groups)
    parts += for_each(f"{facts.f} by class", range(start, len(table)))
    table.append(across([Rule(look.gap(7)) for _ in band]))
    start = len(table)
    table += _average_rows(facts, look, band, span)
    parts += for_each("averages", range(start, len(table)))
    moves = (confusions.moved(facts, look, facts.results[i], set(plan.shown)) for i in band)
    notes = (Stack([look.prose(move, 280)], down=0) for move in moves)
    table.append([Space(height=look.gap(6))])
    table.append(across([look.keyed(note, "comparison-label") for note in notes]))
    equal = [range(2 + offset, 2 + span * len(band), span) for offset in range(span)]
    return Table(table, gaps_of(groups), 2, growth_of(groups), parts, equal)


def build(facts: Facts, plan: Plan, look: Look) -> Box:
    count = len(facts.results)
    rivals = (
        [UNDEFINED if label in s.counts.excluded else s.of(label).f for s in facts.results]
        for label in plan.shown
    )
    best = [_winners(facts, values) for values in rivals]
    bands = [range(at, min(count, at + plan.across)) for at in range(0, count, plan.across)]
    tables = [_band(facts, plan, look, band, best) for band in bands]
    if len(bands[-1]) < plan.across:
        # A short last band keeps its columns' width instead of stretching across the page.
        tables[-1] = Hug(tables[-1])
    return Stack(tables, look.gap(28))
