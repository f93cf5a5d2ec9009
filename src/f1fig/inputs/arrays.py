"""Results from labels and matrices held in lists, arrays and Series."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from f1fig.errors import InputError
from f1fig.inputs import matrix
from f1fig.inputs.axes import is_numbered
from f1fig.inputs.cells import LIST_MARK, cut, is_row, text_of
from f1fig.inputs.counts import tidy_name
from f1fig.inputs.pairs import Key, Pairs, assemble, refuse_free_text
from f1fig.inputs.table import rectangle
from f1fig.options import InputOptions, parse
from f1fig.scores.confusion import Confusion


def _column(values: Any, name: str) -> Any:
    """A list, or a NumPy array of one or two dimensions."""
    if hasattr(values, "toarray"):
        values = values.toarray()
    if hasattr(values, "__array__"):
        from f1fig.inputs.vectors import as_array

        return as_array(values, name)
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        raise InputError(
            f"{name} must be a list, an array or a Series, not {type(values).__name__}"
        )
    values = values if isinstance(values, list) else list(values)
    return _rows(values, name) if values and is_row(values[0]) else values


def _rows(rows: list[Any], name: str) -> Any:
    """Nested lists are a matrix if they are a rectangle of numbers, else sets of labels."""
    if all(map(is_row, rows)) and len(set(map(len, rows))) == 1 and len(rows[0]):
        import numpy as np

        from f1fig.inputs.vectors import as_array

        array = np.asarray(rows, dtype=None if not is_row(rows[0][0]) else object)
        if (
            array.shape[1] == 1
            or array.dtype.kind in "bf"
            or (array.dtype.kind in "iu" and 0 <= array.min() <= array.max() <= 1)
        ):
            return as_array(array, name)
    return rows


def _cell(value: Any) -> str:
    """A list can hold 0-D tensors, which print with their type around them."""
    is_tensor = getattr(value, "ndim", None) == 0 and not hasattr(value, "is_integer")
    return text_of(value.item() if is_tensor else value)


def _count_values(actual: Sequence[Any], predicted: Sequence[Any]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    try:
        found: Iterable[tuple[Any, int]] = Counter(zip(actual, predicted, strict=True)).items()
    except TypeError:
        # Sets and lists cannot be keys.
        found = ((pair, 1) for pair in zip(actual, predicted, strict=True))
    for (truth, guess), count in found:
        counts[_cell(truth), _cell(guess)] += count
    return counts


def _categories(values: Any) -> list[str]:
    """The order of a pandas Categorical or a Polars Enum."""
    categories = getattr(getattr(values, "dtype", None), "categories", None)
    return list(map(text_of, categories.to_list())) if hasattr(categories, "to_list") else []  # type: ignore[union-attr]


def from_labels(
    y_true: Any,
    y_pred: Any,
    *,
    name: str | None = None,
    labels: Iterable[object] | None = None,
    positive: object = None,
    threshold: float | None = None,
    multilabel: bool | str = False,
    drop_missing: bool = False,
    case: str | None = None,
) -> Confusion:
    """Count actual against predicted labels.

    With `threshold`, `y_pred` holds scores. Sets of labels and 0/1 matrices are multi-label;
    `multilabel` is True for a matrix that could be one-hot, or the separator inside strings.
    """
    separator = multilabel if isinstance(multilabel, str) else LIST_MARK if multilabel else None
    given = {"labels": labels, "positive": positive, "threshold": threshold, "case": case}
    options = parse(InputOptions, given | {"multilabel": separator, "drop_missing": drop_missing})
    actual, predicted = _column(y_true, "y_true"), _column(y_pred, "y_pred")
    if len(actual) != len(predicted):
        raise InputError(
            f"y_true has {len(actual):,} rows and y_pred has {len(predicted):,}; "
            "give one prediction for each example"
        )
    flat = [getattr(side, "ndim", 1) == 1 for side in (actual, predicted)]
    if flat.count(True) == 1 and all(
        isinstance(y, list) and is_row(y[0]) for y in (y_true, y_pred)
    ):
        # Lists of labels that happen to be 0s and 1s on one side only.
        actual, predicted = y_true, y_pred
    elif not all(flat):
        from f1fig.inputs.vectors import from_indicators

        columns = [list(map(text_of, getattr(y, "columns", ()))) for y in (y_true, y_pred)]
        return from_indicators(actual, predicted, columns, options).named(tidy_name(name))
    counts = _count(actual, predicted, options.threshold)
    if not options.multilabel and any(
        LIST_MARK in (truth[:1], guess[:1]) for truth, guess in counts
    ):
        options = replace(options, multilabel=LIST_MARK)
    elif not options.multilabel:
        refuse_free_text({pair[0] for pair in counts}, {pair[1] for pair in counts})

    def where(key: Key) -> str:
        cells = zip(map(_cell, actual), map(_cell, predicted), strict=True)
        if options.threshold is not None:
            cells = ((truth, cut(guess, options.threshold)) for truth, guess in cells)  # type: ignore[assignment]
        at = next((at for at, pair in enumerate(cells) if pair == key[1:]), 0)
        return f"row {at:,} (counting from 0)"

    keyed: dict[Key, int] = {(None, truth, guess): n for (truth, guess), n in counts.items()}
    pairs = Pairs(keyed, where, [*_categories(y_true), *_categories(y_pred)])
    return assemble(pairs, options)[0].named(tidy_name(name))


def _count(actual: Any, predicted: Any, threshold: float | None) -> Mapping[tuple[str, str], int]:
    if threshold is not None and isinstance(predicted, list):
        predicted = [cut(_cell(score), threshold) for score in predicted]
    elif threshold is not None:
        from f1fig.inputs.vectors import cut_scores

        predicted = cut_scores(predicted, threshold)
    if isinstance(actual, list) or isinstance(predicted, list):
        return _count_values(
            *(v if isinstance(v, list) else v.tolist() for v in (actual, predicted))
        )
    from f1fig.inputs.vectors import count_arrays

    return count_arrays(actual, predicted) or _count_values(actual.tolist(), predicted.tolist())


def _frame_grid(frame: Any, options: InputOptions) -> matrix.Grid | None:
    """A frame with named columns and no row labels is read as the same table in a file would be."""
    names = list(map(text_of, getattr(frame, "columns", ())))
    has_labels = hasattr(frame, "index") and not is_numbered(map(text_of, frame.index))
    named_index = getattr(getattr(frame, "index", None), "name", None)
    if has_labels or named_index or is_numbered(n.removeprefix("column_") for n in names):
        return None
    from f1fig.inputs import matrix_table

    rows = frame.rows() if hasattr(frame, "rows") else frame.to_numpy(dtype=object).tolist()
    return matrix_table.find(rectangle([names, *(map(text_of, row) for row in rows)]), options)


def _grid(values: Any) -> matrix.Grid:
    if hasattr(values, "tocoo") or hasattr(values, "__array__"):
        from f1fig.inputs.vectors import grid_of

        return grid_of(values)
    rows = list(values) if isinstance(values, list | tuple) else []
    if not rows or not all(map(is_row, rows)) or len(set(map(len, rows))) > 1:
        raise InputError("a matrix must be rows of counts, all of one length")
    cells = {
        (r, c): n
        for r, row in enumerate(rows)
        for c, n in enumerate(row)
        if (n if type(n) is int else text_of(n) not in ("", "0"))
    }
    return matrix.Grid(cells, (len(rows), len(rows[0])))


def from_matrix(
    cm: Any,
    *,
    rows: str | None = None,
    labels: Iterable[object] | None = None,
    positive: object = None,
    name: str | None = None,
) -> Confusion:
    """A result from nested lists, an array, a sparse matrix or a `pandas.crosstab`.

    `rows` is required, since a transposed matrix swaps precision and recall unnoticed.
    """
    if rows is None:
        raise InputError('say what the rows are: rows="actual" (as in scikit-learn) or "predicted"')
    options = parse(InputOptions, {"rows": rows, "labels": labels, "positive": positive})
    is_frame = hasattr(cm, "columns") and hasattr(cm, "to_numpy")
    grid = _frame_grid(cm, replace(options, header=True)) if is_frame else None
    return matrix.read(grid or _grid(cm), options)[0].named(tidy_name(name))
