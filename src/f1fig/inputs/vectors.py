"""The NumPy side of `arrays`: counting without a Python step for each row."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from f1fig.errors import InputError
from f1fig.inputs import labels, matrix
from f1fig.inputs.axes import is_numbered
from f1fig.inputs.cells import ABOVE, BELOW, cut, text_of
from f1fig.inputs.pairs import class_order, with_positive
from f1fig.inputs.vocabulary import OTHER, role_of
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion, Tally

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
    # As an array, a pandas column of integers with a gap would be rounded to floats.
    kind = "O" if getattr(values, "hasnans", False) else getattr(dtype, "kind", None)
    if kind == "O" and hasattr(values, "factorize"):
        # Sets and lists cannot be coded.
        with suppress(TypeError):
            codes, distinct = values.factorize(use_na_sentinel=False)
            return Coded(codes, list(distinct))
    is_polars = hasattr(dtype, "is_numeric")
    if is_polars and (
        values.null_count() or not (values.dtype.is_numeric() or values.dtype.is_nested())
    ):
        return values.to_list()
    array = (
        np.ma.filled(values.astype(object), np.nan)
        if np.ma.is_masked(values)
        else np.asarray(values)
    )
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim not in (1, 2):
        raise InputError(
            f"{name} has {array.ndim} dimensions; flatten it to one label for each row"
        )
    return array


def cut_scores(scores: Any, threshold: float) -> Any:
    if isinstance(scores, Coded) or scores.dtype.kind not in "biuf":
        return [cut(text_of(score), threshold) for score in scores.tolist()]
    return Coded(np.where(np.isnan(scores), 2, scores >= threshold), [BELOW, ABOVE, ""])


def _coded(array: Any) -> Coded | None:
    if isinstance(array, Coded):
        return array
    kind = array.dtype.kind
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


class _Names(dict[int, str]):
    def __init__(self, values: Sequence[Any]) -> None:
        self.source = values

    def __missing__(self, code: int) -> str:
        self[code] = text_of(self.source[code])
        return self[code]


def _is_binary(array: Array) -> bool:
    if array.dtype.kind == "O":
        return set(map(text_of, array.flat)) <= {"0", "1", "False", "True"}
    return bool(np.isin(array, (0, 1)).all())


def from_indicators(
    actual: Any, predicted: Any, columns: Sequence[list[str]], options: InputOptions
) -> Confusion:
    """A multi-label result from two matrices with a column for each class."""
    if getattr(actual, "shape", None) != getattr(predicted, "shape", ()):
        raise InputError(
            "y_true and y_pred differ in shape; if one holds probabilities or one-hot rows, "
            "pass its argmax(axis=1)"
        )
    if (
        options.threshold is not None
        and predicted.dtype.kind in "biuf"
        and not np.isnan(predicted).any()
    ):
        predicted = predicted >= options.threshold
    if not all(map(_is_binary, (actual, predicted))):
        raise InputError(
            "2-D input must hold only 0 and 1; for probabilities, pass argmax(axis=1), "
            "or give threshold=X for multi-label scores"
        )
    actual, predicted = actual.astype(bool), predicted.astype(bool)
    if not options.multilabel and all(
        (side.sum(axis=1) == 1).all() for side in (actual, predicted)
    ):
        raise InputError(
            "every row has exactly one 1, so this could be one-hot or multi-label; "
            "pass argmax(axis=1) of each for one-hot, or give multilabel=True"
        )
    total, width = actual.shape
    own = columns[0] or columns[1]
    if all(columns) and columns[0] != columns[1] and not any(map(is_numbered, columns)):
        if sorted(columns[0]) != sorted(columns[1]):
            raise InputError("y_true and y_pred have different columns; give both the same names")
        predicted = predicted[:, [columns[1].index(name) for name in own]]
    renamed = options.labels and set(options.labels).isdisjoint(own)
    names = labels.names_for(width, options.labels if renamed else own)
    if not names:
        raise InputError("the matrices have no columns")
    sums = (side.sum(axis=0).tolist() for side in (actual & predicted, predicted, actual))
    tallies = {
        name: Tally(tp, guessed - tp, real - tp, total - guessed - real + tp)
        for name, tp, guessed, real in zip(names, *sums, strict=True)
    }
    classes = class_order(set(names), names, options)
    given = {name: tallies.get(name, Tally(0, 0, 0, total)) for name in classes}
    result = Confusion(classes, given=given, examples=total, threshold=options.threshold)
    return with_positive([result], options, known=False)[0]


def grid_of(values: Any) -> matrix.Grid:
    """The non-zero cells of an array, a sparse matrix or a data frame."""
    if hasattr(values, "tocoo"):
        sparse = values.tocsr().tocoo()
        shape, rows, columns, counts = sparse.shape, sparse.row, sparse.col, sparse.data
    else:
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
        return matrix.Grid(cells, shape)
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
    return matrix.Grid(cells, shape, (given[0], given[-1]) if given else None, hints)
