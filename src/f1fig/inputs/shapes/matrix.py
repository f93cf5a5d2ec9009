"""From a grid of counts to a result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from f1fig.inputs import strips
from f1fig.inputs.account import Account, Fate, Shape
from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.labels.assembly import assemble
from f1fig.inputs.labels.pairs import Block, Key, Pairs
from f1fig.inputs.shapes import margins
from f1fig.inputs.shapes.axes import Side, aligned, corner_role, is_numbered, key_of
from f1fig.inputs.shapes.margins import SIDES
from f1fig.inputs.strips import Strip
from f1fig.inputs.vocabulary import OTHER
from f1fig.options import InputOptions
from f1fig.scores.cells import Cells
from f1fig.scores.classes import known_pair
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import check_class_count
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

SHAPE = Shape("a matrix", ("rows", "header", "case"))


class Grid(NamedTuple):
    cells: Sequence[Strip]
    """A strip for each row. A 0 is held as a blank."""
    shape: tuple[int, int]
    names: tuple[Sequence[str], Sequence[str]] | None = None
    hints: Sequence[str | None] = ()
    """What the corner cell or a banner says that the rows are."""
    about_rows: str = ""
    """Added wherever the rows are spoken of, if the format leaves doubt about what they are."""


def _orientation(grid: Grid, options: InputOptions, account: Account) -> str:
    said = {hint for hint in grid.hints if hint}
    if len(said) == 1 and options.rows and options.rows not in said:
        raise InputError(f"the matrix says that its rows are {said.pop()}, but --rows disagrees")
    if options.rows is None and len(said) != 1:
        raise InputError(
            "the matrix does not say whether its rows are actual or predicted classes; "
            f"give --rows actual (as scikit-learn does) or --rows predicted{grid.about_rows}"
        )
    rows = options.rows or said.pop()
    account.notices.append(
        f"read as a matrix with {rows} classes in rows, {OTHER[rows]} in columns{grid.about_rows}"
    )
    return rows


def _pair(rows: str, row: str, column: str) -> tuple[str, str]:
    return (row, column) if rows == "actual" else (column, row)


def _unnamed(grid: Grid, options: InputOptions, account: Account) -> Confusion:
    size, width = grid.shape
    if size != width or not size:
        raise InputError(f"a matrix with no class names must be square, and this is {size}×{width}")
    check_class_count(size)
    # Without `--names`, `--labels` names the classes and has nothing more to say.
    names = spelling.names_for(size, None if options.names else options.labels)
    counts, faults = strips.parsed(grid.cells)
    for (row, column), error in faults.items():
        raise InputError(f"row {quoted(names[row])}, column {quoted(names[column])}: {error}")
    if _orientation(grid, options, account) == "predicted":
        counts = strips.transposed(counts, size)
    cells: dict[str, dict[str, int]] = {}
    strips.add_counts(cells, counts, names, names)
    account.rows.place(Fate.COUNTED, size)
    account.columns.place(Fate.COUNTED, size)
    rest = options if options.names or not options.labels else replace(options, labels=None)
    result = classes.reshaped(Confusion(tuple(names), Cells(cells)), rest, account.notices)
    if result.positive is None and (options.labels or options.names):
        result = classes.scored([result], options, known_pair(result.classes))[0]
        classes.refuse_background([result], options)
    return result


def _may_be_missing(name: str) -> bool:
    label = spelling.tidy(name)
    return spelling.is_no_value(label) or spelling.is_spreadsheet_error(label)


def _counted(
    grid: Grid, counts: list[Strip], names: Sequence[dict[int, str]], rows: str, ignored: set[str]
) -> tuple[dict[Key, int], Block]:
    """The cells that may be left out, for their class or for lack of one, and all the others."""
    odd = [
        {at for at, name in side.items() if _may_be_missing(name) or key_of(name) in ignored}
        for side in names
    ]
    pairs: dict[Key, int] = {
        (None, *_pair(rows, name, names[1][column])): counts[row].at(column)
        for row, name in names[0].items()
        if row in odd[0] or odd[1]
        for column, _ in grid.cells[row].filled()
        if column in odd[1] or (row in odd[0] and column in names[1])
    }
    down, across = (
        [side.get(at, "") for at in range(size)]
        for side, size in zip(names, grid.shape, strict=True)
    )
    counts = strips.blanked(counts, odd[0], odd[1], 0)
    if rows == "actual":
        return pairs, Block(counts, down, across)
    return pairs, Block(strips.transposed(counts, len(across)), across, down)


def _named(
    grid: Grid, names: Sequence[Sequence[str]], options: InputOptions, account: Account
) -> Confusion:
    counts, fates = margins.separate(grid.cells, names, classes.meant(options))
    axes = [
        {at: name for at, name in enumerate(own) if (side, at) not in fates}
        for side, own in enumerate(names)
    ]
    if not all(axes):
        raise InputError("the matrix has no class")
    kept = [list(axis.values()) for axis in axes]
    sides = aligned(kept[0], kept[1]) or (Side(kept[0]), Side(kept[1]))
    for word, side in zip(SIDES, sides, strict=True):
        name, times = Counter(map(spelling.tidy, side.names)).most_common(1)[0]
        if times > 1:
            raise InputError(f"{times} {word}s of the matrix are called {quoted(name)}")
    by_rows, by_columns = (corner_role(side.affix) for side in sides)
    hints = [*grid.hints, by_rows, by_columns and OTHER[by_columns]]
    rows = _orientation(grid._replace(hints=hints), options, account)
    ignored = set(map(key_of, options.ignore))
    for at, (lines, side) in enumerate(zip((account.rows, account.columns), sides, strict=True)):
        for (own, place), fate in fates.items():
            lines.place_named(fate, [names[at][place]] if own == at else [])
        is_actual = (at == 0) == (rows == "actual")
        gone = [name for name in side.names if is_actual and key_of(name) in ignored]
        lines.place_named(Fate.IGNORED, gone)
        lines.place(Fate.COUNTED, len(side.names) - len(gone))
    by_place = [dict(zip(a, s.names, strict=True)) for a, s in zip(axes, sides, strict=True)]
    pairs, block = _counted(grid, counts, by_place, rows, ignored)
    actual, predicted = (side.names for side in (sides if rows == "actual" else sides[::-1]))
    # The longer side gives the order, since the shorter lacks classes.
    fuller = len(predicted) > len(actual) or (len(predicted) == len(actual) and rows != "actual")
    source = Pairs(
        pairs,
        lambda key: f"the cell {quoted(key[1])}, {quoted(key[2])}",
        [(1, predicted), (0, actual)] if fuller else [(0, actual), (1, predicted)],
        (actual, predicted),
        notices=account.notices,
        block=block,
    )
    return assemble(source, replace(options, threshold=None, multilabel=None))[0]


def read(grid: Grid, options: InputOptions, account: Account) -> Confusion:
    if grid.names is None:
        return _unnamed(grid, options, account)
    # Rows and columns called 0, 1, 2 take --labels as names, unless those are its numbers.
    renamed = options.labels and set(map(spelling.tidy, options.labels)).isdisjoint(grid.names[0])
    if renamed and not options.names and all(map(is_numbered, grid.names)):
        return _unnamed(grid, options, account)
    return _named(grid, grid.names, options, account)
