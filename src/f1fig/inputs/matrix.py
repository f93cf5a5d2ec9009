"""A confusion matrix: its margins, its orientation and how its rows and columns align."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from f1fig.errors import InputError
from f1fig.inputs import labels
from f1fig.inputs.cells import all_decimals, parse_count
from f1fig.inputs.pairs import Key, Pairs, assemble, with_positive
from f1fig.inputs.vocabulary import OTHER, is_margin, is_metric, qualified_role, role_of, squashed
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion, check_class_count
from f1fig.words import quoted

Axis = dict[int, str]
"""The names along one side, by position."""
_SIDES = ("row", "column")
_BOUNDARY = re.compile(
    r"(?<=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[a-z])$|(?<=\D)(?=\d)|(?<=\d)(?=\D)|^"
)


class Grid(NamedTuple):
    cells: Mapping[tuple[int, int], object]
    """Values that are neither blank nor 0, by row and column."""
    shape: tuple[int, int]
    names: tuple[Sequence[str], Sequence[str]] | None = None
    hints: Sequence[str | None] = ()
    """What the corner cell or a banner says that the rows are."""


def corner_role(corner: str) -> str | None:
    """What a corner cell says that the rows are. `A \\ B` is rows \\ columns."""
    sides = re.split(r"\s*(?:[\\/|]|\bvs\b\.?)\s*", corner)
    roles = [role_of(side) or (qualified_role(side) or [None])[0] for side in sides]
    if len(roles) == 2 and roles[0] != roles[1]:
        return roles[0] or OTHER[roles[1] or ""]
    words = {role_of(word) for word in re.split(r"[\W_]+", corner)}
    return roles[0] if len(roles) == 1 and not words >= set(OTHER) else None


def _fold(name: str) -> str:
    return labels.loosely(labels.tidy(name))


def _affixes(names: Sequence[str], suffix: bool) -> list[str]:
    """What every name starts (or ends) with, at each word boundary, shortest first."""
    shared = commonprefix([name[::-1] if suffix else name for name in names])[:40]
    first = names[0]
    cuts = {len(first) - b.start() if suffix else b.start() for b in _BOUNDARY.finditer(first)}
    if suffix:
        cuts |= {len(first) - b.start() for b in re.finditer(r"[\W_]", first)}
    fitting = sorted(cut for cut in cuts | {0} if cut <= len(shared) and cut < min(map(len, names)))
    return [first[len(first) - cut :] if suffix else first[:cut] for cut in fitting]


def aligned(
    rows: Sequence[str], columns: Sequence[str]
) -> tuple[list[list[str]], list[str]] | None:
    """Both sides' names, less the shortest affixes that make them match, and those affixes."""
    if set(map(_fold, rows)) & set(map(_fold, columns)):
        return [list(rows), list(columns)], ["", ""]
    best, most = None, (0, 0)
    for suffix in (False, True) if rows and columns else ():
        options = [
            [
                (affix, [n.removesuffix(affix) if suffix else n.removeprefix(affix) for n in side])
                for affix in _affixes(side, suffix)
            ]
            for side in (rows, columns)
        ]
        for row_affix, row_names in options[0]:
            folded = set(map(_fold, row_names))
            for column_affix, column_names in options[1]:
                merit = (
                    len(folded & set(map(_fold, column_names))),
                    -len(row_affix + column_affix),
                )
                if merit[0] and merit > most:
                    best, most = ([row_names, column_names], [row_affix, column_affix]), merit
    return best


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


def _is_sum(
    counts: Mapping[tuple[int, int], int], axes: Sequence[Axis], side: int, at: int
) -> bool:
    """Whether one line equals the sum of the others on its side."""
    balance: Counter[int] = Counter()
    for place, count in counts.items():
        if place[side] in axes[side]:
            balance[place[1 - side]] += -count if place[side] == at else count
    return not any(
        # Where two margins meet, the grand total is often left out.
        difference
        and not (
            is_margin(axes[1 - side].get(across, ""))
            and (at, across)[:: 1 - 2 * side] not in counts
        )
        for across, difference in balance.items()
    )


def _without_margins(counts: Mapping[tuple[int, int], int], axes: Sequence[Axis]) -> list[Axis]:
    kept = [dict(axis) for axis in axes]
    filled = [{place[side] for place in counts} for side in (0, 1)]
    margins = [(s, at) for s in (0, 1) for at, name in reversed(axes[s].items()) if is_margin(name)]
    for side, at in margins:
        empty = not axes[side][at] and at not in filled[side]
        if empty or (len(kept[side]) > 1 and _is_sum(counts, kept, side, at)):
            del kept[side][at]
    for side, at in margins:
        name = kept[side].get(at)
        if name is not None and not (
            name and squashed(name) in map(squashed, kept[1 - side].values())
        ):
            called = quoted(name) if name else "with no name"
            raise InputError(
                f"the {_SIDES[side]} {called} is not the sum of the other {_SIDES[side]}s, "
                f"and no {_SIDES[1 - side]} is a class of that name; correct it or remove it"
            )
    return kept


def _orientation(hints: Iterable[str | None], options: InputOptions) -> str:
    said = {hint for hint in hints if hint}
    if len(said) == 1 and options.rows and options.rows not in said:
        raise InputError(
            f"the matrix says that its rows are {said.pop()}, but --rows says otherwise"
        )
    if options.rows is None and len(said) != 1:
        raise InputError(
            "the matrix does not say whether its rows are actual or predicted classes; "
            "give --rows actual (as scikit-learn does) or --rows predicted"
        )
    return options.rows or said.pop()


def _numbered(names: Iterable[str]) -> bool:
    return all(labels.tidy(name) == str(at) for at, name in enumerate(names))


def _unnamed(grid: Grid, options: InputOptions) -> tuple[Confusion, str]:
    size, width = grid.shape
    if size != width or not size:
        raise InputError(f"a matrix with no class names must be square, and this is {size}×{width}")
    check_class_count(size)
    names = labels.listed_classes(options.labels or map(str, range(size)), (), None)
    if len(names) != size:
        raise InputError(f"the matrix has {size} classes, but --labels names {len(names)}")
    counts = _counts(grid, [dict(enumerate(names))] * 2)
    rows = _orientation(grid.hints, options)
    cells = {
        (names[r], names[c])[:: 1 if rows == "actual" else -1]: n for (r, c), n in counts.items()
    }
    result = Confusion(tuple(names), cells)  # type: ignore[arg-type]
    return with_positive([result], options, known=bool(options.labels))[0], rows


def read(grid: Grid, options: InputOptions) -> tuple[Confusion, str]:
    """The result, and what the rows were taken to be."""
    if grid.names is None:
        return _unnamed(grid, options)
    if (
        options.labels
        and grid.shape == (len(options.labels),) * 2
        and all(map(_numbered, grid.names))
    ):
        if not set(map(labels.tidy, options.labels)) & set(grid.names[0]):
            return _unnamed(grid, options)
    folded = [set(map(squashed, side)) for side in grid.names]
    axes = [
        {at: n for at, n in enumerate(side) if not is_metric(n) or squashed(n) in folded[1 - index]}
        for index, side in enumerate(grid.names)
    ]
    counts = _counts(grid, axes)
    axes = _without_margins(counts, axes)
    if not all(axes):
        raise InputError("the matrix has no class")
    names, affixes = aligned(*(list(a.values()) for a in axes)) or (
        [list(a.values()) for a in axes],
        ["", ""],
    )
    for side, own in zip(_SIDES, names, strict=True):
        name, times = Counter(map(labels.tidy, own)).most_common(1)[0]
        if times > 1:
            raise InputError(f"{times} {side}s of the matrix are called {quoted(name)}")
    by_rows, by_columns = map(corner_role, affixes)
    rows = _orientation([*grid.hints, by_rows, by_columns and OTHER[by_columns]], options)
    row_names, column_names = (
        dict(zip(a, n, strict=True)) for a, n in zip(axes, names, strict=True)
    )
    step = 1 if rows == "actual" else -1
    pairs: dict[Key, int] = {}
    for (row, column), count in counts.items():
        if row in row_names and column in column_names:
            actual, predicted = (row_names[row], column_names[column])[::step]
            pairs[None, actual, predicted] = count
    order = [name for side in sorted(names, key=len, reverse=True) for name in side]
    actual_names, predicted_names = names[::step]
    source = Pairs(
        pairs,
        lambda key: f"the cell {quoted(key[1])}, {quoted(key[2])}",
        order,
        (actual_names, predicted_names),
    )
    return assemble(source, replace(options, threshold=None, multilabel=None))[0], rows
