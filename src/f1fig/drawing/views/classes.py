"""The class figure: the matrix and, in line with each row, that class's rates, bar and score."""

from collections.abc import Iterator, Sequence

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.parts import blocks, headline, matrix, rates
from f1fig.drawing.parts.columns import Columns, gaps_of, growth_of, names, rows_of
from f1fig.drawing.style import Look
from f1fig.layout.boxes import Box
from f1fig.layout.stacks import Stack
from f1fig.layout.table import Part, Table
from f1fig.scores.metrics import ClassScore
from f1fig.support.messages import listing


def tiers(facts: Facts, panels: tuple[str, ...], shown: tuple[str, ...]) -> Iterator[list[Plan]]:
    yield [Plan("classes", panels, shown, folds=folds) for folds in range(3)]


def score_columns(
    facts: Facts,
    plan: Plan,
    look: Look,
    rows: list[ClassScore],
    index: int = 0,
    best: Sequence[bool] | None = None,
) -> dict[str, list[Columns]]:
    """The columns that follow from the counts, by the words that name them."""
    groups = {}
    if "rates" in plan.panels:
        groups["recall, precision"] = rates.columns(facts, plan, look, rows, index)
    last = [blocks.score_column(facts, look, rows, index, best)]
    if "blocks" in plan.panels:
        bars = blocks.count_columns(facts, look, plan, rows, index)
        return groups | {f"{facts.f} denominator blocks": [bars, *last]}
    return groups | {facts.f: last}


def table(look: Look, first: Columns, groups: dict[str, list[Columns]], down: int) -> Box:
    columns = [first, *(each for group in groups.values() for each in group)]
    if not any(name.endswith("blocks") for name in groups):
        # With no bars to take up spare width, most of it is left empty and not given to the cells.
        columns.append(Columns(None, [None], [[None]] * len(first.cells), [0], [9]))
    rows = rows_of(columns)
    part = Part(f"{listing(list(groups))} by class", range(1, len(rows)))
    return Table(rows, gaps_of(columns), down, growth_of(columns), [part])


def folded(groups: dict[str, list[Columns]], folds: int) -> list[dict[str, list[Columns]]]:
    """The groups in one table, or with the first `folds` of them in tables of their own."""
    items = list(groups.items())
    own = min(folds, len(items) - 1)
    return [*(dict([item]) for item in items[:own]), dict(items[own:])]


def build(facts: Facts, plan: Plan, look: Look) -> Box:
    groups = score_columns(facts, plan, look, list(map(facts.results[0].of, plan.shown)))
    keys = matrix.column_keys(facts, plan.shown)
    if plan.shows_cells:
        groups = {"confusion grid": [matrix.columns(facts, look, 0, plan.shown, keys)], **groups}
    tables = []
    for own in folded(groups, plan.folds):
        if "confusion grid" in own:
            tables.append(table(look, names(look, plan.shown, matrix.axes(facts)[0], keys), own, 2))
        else:
            tables.append(table(look, names(look, plan.shown, "class"), own, max(2, look.gap(7))))
    return Stack([*tables, headline.build(facts, look)], look.gap(22), look.px(10))
