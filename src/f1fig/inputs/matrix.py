"""From a grid of counts to a result."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from f1fig.errors import InputError
from f1fig.inputs import labels
from f1fig.inputs.axes import Side, aligned, corner_role, is_numbered
from f1fig.inputs.cells import NUMERIC, all_decimals, parse_count
from f1fig.inputs.margins import SIDES, Axis, without_margins
from f1fig.inputs.pairs import Key, Pairs, assemble, with_positive
from f1fig.inputs.vocabulary import OTHER, is_metric, squashed
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion, check_class_count
from f1fig.words import quoted


class Grid(NamedTuple):
    cells: Mapping[tuple[int, int], object]
    """Values that are neither blank nor 0, by row and column."""
    shape: tuple[int, int]
    names: tuple[Sequence[str], Sequence[str]] | None = None
    hints: Sequence[str | None] = ()
    """What the corner cell or a banner says that the rows are."""


def _counts(grid: Grid, axes: Sequence[Axis]) -> dict[tuple[int, int], int]:
    kept = {at: value for at, value in grid.cells.items() if at[0] in axes[0] and at[1] in axes[1]}
    decimals, counts = all_decimals(kept.values()), {}
    for (row, column), value in kept.items():
        try:
            counts[row, column] = parse_count(value, decimals)
        except InputError as error:
            place = f"row {quoted(axes[0][row])}, column {quoted(axes[1][column])}"
            raise InputError(f"{place}: {error}") from None
    return counts


def _orientation(hints: Iterable[str | None], options: InputOptions) -> str:
    said = {hint for hint in hints if hint}
    if len(said) == 1 and options.rows and options.rows not in said:
        raise InputError(f"the matrix says that its rows are {said.pop()}, but --rows disagrees")
    if options.rows is None and len(said) != 1:
        raise InputError(
            "the matrix does not say whether its rows are actual or predicted classes; "
            "give --rows actual (as scikit-learn does) or --rows predicted"
        )
    return options.rows or said.pop()


def _pair(rows: str, row: str, column: str) -> tuple[str, str]:
    return (row, column) if rows == "actual" else (column, row)


def _unnamed(grid: Grid, options: InputOptions) -> tuple[Confusion, str]:
    size, width = grid.shape
    if size != width or not size:
        raise InputError(f"a matrix with no class names must be square, and this is {size}×{width}")
    check_class_count(size)
    names = labels.names_for(size, options.labels)
    counts = _counts(grid, [dict(enumerate(names))] * 2)
    rows = _orientation(grid.hints, options)
    cells = {_pair(rows, names[r], names[c]): count for (r, c), count in counts.items()}
    result = Confusion(tuple(names), cells)
    return with_positive([result], options, known=bool(options.labels))[0], rows


def _axes(grid: Grid, names: Sequence[Sequence[str]]) -> list[Axis]:
    """Each side, less the metrics and the columns of remarks that are no class of the other."""
    numeric = {column for (_, column), v in grid.cells.items() if NUMERIC.search(str(v))}
    remarks = {column for _, column in grid.cells} - numeric
    partners = [set(map(squashed, side)) for side in reversed(names)]

    def is_aside(side: int, at: int, name: str) -> bool:
        remark = side == 1 and at in remarks and not aligned(names[0], [name])
        return remark or (is_metric(name) and squashed(name) not in partners[side])

    return [
        {at: name for at, name in enumerate(own) if not is_aside(side, at, name)}
        for side, own in enumerate(names)
    ]


def _named(
    grid: Grid, names: Sequence[Sequence[str]], options: InputOptions
) -> tuple[Confusion, str]:
    axes = _axes(grid, names)
    counts = _counts(grid, axes)
    axes = without_margins(counts, axes)
    if not all(axes):
        raise InputError("the matrix has no class")
    kept = [list(axis.values()) for axis in axes]
    sides = aligned(kept[0], kept[1]) or (Side(kept[0]), Side(kept[1]))
    for word, side in zip(SIDES, sides, strict=True):
        name, times = Counter(map(labels.tidy, side.names)).most_common(1)[0]
        if times > 1:
            raise InputError(f"{times} {word}s of the matrix are called {quoted(name)}")
    by_rows, by_columns = (corner_role(side.affix) for side in sides)
    rows = _orientation([*grid.hints, by_rows, by_columns and OTHER[by_columns]], options)
    row_names, column_names = (
        dict(zip(a, s.names, strict=True)) for a, s in zip(axes, sides, strict=True)
    )
    pairs: dict[Key, int] = {
        (None, *_pair(rows, row_names[row], column_names[column])): count
        for (row, column), count in counts.items()
        if row in row_names and column in column_names
    }
    order = [name for side in sorted(sides, key=lambda s: -len(s.names)) for name in side.names]
    actual, predicted = sides if rows == "actual" else reversed(sides)
    source = Pairs(
        pairs,
        lambda key: f"the cell {quoted(key[1])}, {quoted(key[2])}",
        order,
        (actual.names, predicted.names),
    )
    return assemble(source, replace(options, threshold=None, multilabel=None))[0], rows


def read(grid: Grid, options: InputOptions) -> tuple[Confusion, str]:
    """The result, and what the rows were taken to be."""
    if grid.names is None:
        return _unnamed(grid, options)
    # Rows and columns called 0, 1, 2 take --labels as names, unless those are its numbers.
    renamed = options.labels and set(map(labels.tidy, options.labels)).isdisjoint(grid.names[0])
    if renamed and all(map(is_numbered, grid.names)):
        return _unnamed(grid, options)
    return _named(grid, grid.names, options)
