"""The NumPy side of `arrays`: counting without a Python step for each row."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from f1fig.inputs.cells import NULL, cell_of, float_bits, is_row, text_of
from f1fig.inputs.labels.pairs import Key
from f1fig.inputs.shapes import matrix
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.inputs.strips import of_cells
from f1fig.inputs.threshold import ABOVE, BELOW
from f1fig.inputs.vocabulary import OTHER, role_of
from f1fig.scores.floats import cutoff
from f1fig.support.errors import InputError

Array = Any
_CHUNK = 1 << 16
"""Rows counted at a time, so that the work stays in the processor's cache."""
_DENSE_CELLS = 1 << 16


class Coded:
    """A column as small integers and the value that each stands for."""

    def __init__(self, codes: Array, values: Sequence[Any]) -> None:
        self.codes, self.values = codes, values

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Any:
        return iter(self.tolist())

    def tolist(self) -> list[Any]:
        return [self.values[code] for code in self.codes.tolist()]


def as_array(values: Any, name: str) -> Array:
    """The values as an array, or coded where their own library can do that faster."""
    dtype = getattr(values, "dtype", None)
    kind = getattr(dtype, "kind", "f" if getattr(dtype, "is_float", bool)() else None)
    # As an array, a column of integers with a gap would be rounded to floats.
    if kind != "f" and getattr(values, "hasnans", False):
        kind = "O"
    if kind == "f" and hasattr(values, "hasnans"):
        values = values.to_numpy(f"float{float_bits(dtype)}", na_value=np.nan)
    if kind == "O" and hasattr(values, "factorize"):
        # Sets and lists cannot be coded.
        with suppress(TypeError):
            codes, distinct = values.factorize(use_na_sentinel=False)
            narrow = float_bits(getattr(distinct, "categories", distinct).dtype) < 64
            return Coded(codes, list(np.asarray(distinct) if narrow else distinct))
    is_polars = hasattr(dtype, "is_numeric") and kind != "f"
    if is_polars and (
        values.null_count() or not (values.dtype.is_numeric() or values.dtype.is_nested())
    ):
        return values.to_list()
    if np.ma.is_masked(values):
        values = np.ma.filled(values if kind == "f" else values.astype(object), np.nan)
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim not in (1, 2):
        raise InputError(
            f"{name} has {array.ndim} dimensions; pass its ravel() for masks, after argmax over "
            "the classes' axis if it holds probabilities"
        )
    return array


def stacked(rows: list[Any], name: str, multilabel: bool) -> Any:
    """Rows of one length that are or hold arrays: one array where nested lists would be one."""
    array = np.asarray(rows, dtype=None if not is_row(rows[0][0]) else object)
    kind, is_column = array.dtype.kind, array.shape[1] == 1
    is_binary = kind in "biuf" and np.isin(array, (0, 1)).all()
    is_scores = kind == "f" and not is_binary
    if is_scores or (is_binary and not is_column if multilabel else is_column):
        return as_array(array, name)
    return rows


def column_bits(array: Array, threshold: float | None) -> list[int] | None:
    """Each column as a bit for each row, or None unless every value is or is cut to 0 or 1."""
    if threshold is not None and array.dtype.kind in "biuf" and not np.isnan(array).any():
        array = is_positive(array, threshold)
    if array.dtype.kind == "O":
        if not set(map(text_of, array.flat)) <= {"0", "1", "False", "True"}:
            return None
    elif not np.isin(array, (0, 1)).all():
        return None
    packed = np.packbits(array.astype(bool), axis=0, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in packed.T]


def listed(values: Any) -> list[Any]:
    """The values, each of which still prints in its own precision."""
    is_narrow = float_bits(getattr(values, "dtype", None)) < 64
    return list(values) if is_narrow or isinstance(values, list) else values.tolist()


def is_positive(scores: Array, threshold: float) -> Array:
    return scores.astype(np.float64, copy=False) >= cutoff(threshold, float_bits(scores.dtype))


def sides_of(scores: Array, threshold: float) -> Coded:
    codes = np.where(np.isnan(scores), 2, is_positive(scores, threshold))
    return Coded(codes, [BELOW, ABOVE, NULL])


def _coded(array: Any) -> Coded | None:
    if isinstance(array, Coded):
        return array
    kind = "O" if isinstance(array, list) else array.dtype.kind
    if kind == "b":
        return Coded(array.view(np.uint8), [False, True])
    if kind in "iu" and array.min() >= 0 and (largest := int(array.max())) < _DENSE_CELLS:
        return Coded(array, range(largest + 1))
    if kind not in "iufUS":
        return None
    # A sample nearly always holds every class, and a search is much cheaper than a sort.
    distinct = np.unique(array[:: max(1, len(array) // 4096)])
    codes = np.minimum(np.searchsorted(distinct, array), len(distinct) - 1)
    others = np.flatnonzero(distinct[codes] != array)
    rare, rare_codes = np.unique(array[others], return_inverse=True)
    codes[others] = len(distinct) + rare_codes
    return Coded(codes, [*distinct, *rare])


def count_arrays(actual: Any, predicted: Any) -> Counter[tuple[str, str]] | None:
    """The count of each pair, or None for arrays of objects."""
    rows, columns = (_coded(side) if len(side) else None for side in (actual, predicted))
    if rows is None or columns is None:
        return None
    width, cells = len(columns.values), len(rows.values) * len(columns.values)

    def flat(start: int, stop: int) -> Array:
        codes = np.multiply(rows.codes[start:stop], width, dtype=np.intp, casting="unsafe")
        return np.add(codes, columns.codes[start:stop], out=codes, casting="unsafe")

    if cells <= max(_DENSE_CELLS, len(rows) // 2):
        step = max(_CHUNK, 4 * cells)
        dense: Array = sum(
            np.bincount(flat(at, at + step), minlength=cells) for at in range(0, len(rows), step)
        )
        places = np.flatnonzero(dense)
        counts = dense[places]
    else:
        places, counts = np.unique(flat(0, len(rows)), return_counts=True)
    names = [_Names(side.values) for side in (rows, columns)]
    found: Counter[tuple[str, str]] = Counter()
    for place, count in zip(places.tolist(), counts.tolist(), strict=True):
        found[names[0][place // width], names[1][place % width]] += count
    return found


def scores_by_label(
    actual: Any, scores: Array, cell: Callable[[Any], str]
) -> dict[Key, tuple[int, "array[float]"]]:
    """For each label, with a score and without: its first row, and its scores in order."""
    coded = _coded(actual) if len(actual) else None
    if coded is None:
        places: dict[str, int] = {}
        codes = [places.setdefault(cell(label), len(places)) for label in actual]
        coded = Coded(np.array(codes, np.intp), list(places))
    wide = scores.astype(np.float64, copy=False)
    kinds = 2 * coded.codes.astype(np.intp) + np.isnan(wide)
    # A stable sort of small integers takes one pass.
    order = np.argsort(kinds.astype(np.min_scalar_type(2 * len(coded.values))), kind="stable")
    found: dict[Key, tuple[int, array[float]]] = {}
    for rows in np.split(order, np.cumsum(np.bincount(kinds))[:-1]):
        if len(rows):
            code, is_missing = divmod(int(kinds[rows[0]]), 2)
            key = None, cell(coded.values[code]), NULL if is_missing else ABOVE
            own = found.setdefault(key, (int(rows[0]), array("d")))[1]
            own.frombytes(np.sort(wide[rows]).tobytes())
    return found


class _Names(dict[int, str]):
    def __init__(self, values: Sequence[Any]) -> None:
        self.source = values

    def __missing__(self, code: int) -> str:
        self[code] = cell_of(self.source[code])
        return self[code]


def grid_of(values: Any) -> matrix.Grid:
    """The non-zero cells of an array, a sparse matrix or a data frame."""
    if hasattr(values, "tocoo"):
        sparse = values.tocsr().tocoo()
        shape, rows, columns, counts = sparse.shape, sparse.row, sparse.col, sparse.data
    else:
        if np.ma.is_masked(values) and np.any(values.data[values.mask] != 0):
            raise InputError(
                "a masked cell holds a count; pass filled(0) to leave it out, or data to count it"
            )
        mixed = len(set(map(str, getattr(values, "dtypes", ())))) > 1
        array = np.asarray(values.astype(object) if mixed and hasattr(values, "astype") else values)
        if array.ndim != 2:
            raise InputError(f"a matrix has 2 dimensions, and this has {array.ndim}")
        filled = (
            array if array.dtype.kind != "O" else np.vectorize(text_of, otypes=[str])(array) != "0"
        )
        shape, (rows, columns) = array.shape, np.nonzero(filled)
        counts = array[rows, columns]
    places = zip(rows.tolist(), columns.tolist(), strict=True)
    # A frame's blank is NaN, and a blank cell is 0.
    cells = {
        at: n for at, n in zip(places, counts.tolist(), strict=True) if type(n) is int or text_of(n)
    }
    if not hasattr(values, "index") or not hasattr(values, "columns"):
        return matrix.Grid(of_cells(cells, shape[0]), shape)
    sides = values.index, values.columns
    if any(side.nlevels > 1 for side in sides):
        raise InputError("a matrix has one level of names on each side; drop the frame's others")
    names = [list(map(text_of, side)) for side in sides]
    # pandas numbers a side from 0 when it was given no names.
    given = [
        n
        for n, side in zip(names, sides, strict=True)
        if type(side).__name__ != "RangeIndex" or side.name or not is_numbered(n)
    ]
    if len(given) == 1 and (shape[0] != shape[1] or set(names[0]) == set(names[1])):
        given = names
    by_rows, by_columns = (role_of(str(side.name)) for side in sides)
    hints = [by_rows, by_columns and OTHER[by_columns]]
    return matrix.Grid(
        of_cells(cells, shape[0]), shape, (given[0], given[-1]) if given else None, hints
    )
