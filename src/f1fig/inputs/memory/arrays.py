"""Results from labels and matrices held in lists, arrays and Series."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain
from typing import Any

from f1fig.inputs.account import Account
from f1fig.inputs.cells import LIST_MARK, cell_of, float_bits, is_row, text_of
from f1fig.inputs.labels import classes
from f1fig.inputs.labels.assembly import assemble
from f1fig.inputs.labels.checks import refuse_free_text
from f1fig.inputs.labels.pairs import Key, Pairs
from f1fig.inputs.labels.spelling import result_name
from f1fig.inputs.memory.indicators import Rectangle, from_indicators
from f1fig.inputs.shapes import matrix
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.inputs.strips import Strip
from f1fig.inputs.table import rectangle
from f1fig.inputs.threshold import side_of
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.scores.floats import as_printed
from f1fig.support.errors import InputError

_LABEL_OPTIONS = ("threshold", "multilabel", "drop_missing", "case")


def _as_lists(values: Any) -> list[Any]:
    """A Polars or Arrow column, or a Polars frame's rows. Neither library needs NumPy."""
    if hasattr(values, "get_columns"):
        return list(zip(*map(_as_lists, values.get_columns()), strict=True))
    is_arrow = hasattr(values, "to_pylist")
    bits = float_bits(getattr(values, "type" if is_arrow else "dtype", None))
    items = values.to_pylist() if is_arrow else list(getattr(values, "to_list", lambda: values)())
    return [item and as_printed(item, bits) for item in items] if bits < 64 else items


def column_of(values: Any, name: str, multilabel: bool) -> Any:
    """A list, a `Rectangle`, or a NumPy array of one or two dimensions."""
    if hasattr(values, "toarray"):
        values = values.toarray()
    if hasattr(values, "__array__") and not find_spec("numpy"):
        is_frame, values = hasattr(values, "get_columns"), _as_lists(values)
        if is_frame and values:
            return Rectangle(values) if len(values[0]) > 1 else [row[0] for row in values]
    elif hasattr(values, "__array__"):
        from f1fig.inputs.memory.vectors import as_array

        return as_array(values, name)
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        raise InputError(
            f"{name} must be a list, an array or a Series, not {type(values).__name__}"
        )
    values = values if isinstance(values, list) else list(values)
    return _rows(values, name, multilabel) if values and is_row(values[0]) else values


def _rows(rows: list[Any], name: str, multilabel: bool) -> Any:
    """Nested lists are an array if they are one column, or a rectangle of 0/1 or of scores."""
    if not all(map(is_row, rows)) or len(set(map(len, rows))) > 1 or not len(rows[0]):
        return rows
    is_column = len(rows[0]) == 1
    kinds = set(map(type, rows))
    if not any(hasattr(kind, "__array__") for kind in kinds):
        kinds = set(map(type, chain.from_iterable(rows)))
    if any(hasattr(kind, "__array__") for kind in kinds):
        from f1fig.inputs.memory.vectors import stacked

        return stacked(rows, name, multilabel)
    is_numeric = all(issubclass(kind, int | float) for kind in kinds)
    is_binary = is_numeric and set(chain.from_iterable(rows)) <= {0, 1}
    is_scores = is_numeric and float in kinds and not is_binary
    if is_scores or (is_binary and not is_column if multilabel else is_column):
        return [row[0] for row in rows] if is_column else Rectangle(rows)
    return rows


def cell_in(value: Any) -> str:
    """A list can hold 0-D tensors, which print with their type around them."""
    if getattr(value, "ndim", None) == 0 and not hasattr(value, "is_integer"):
        value = value.__array__()[()] if hasattr(value, "__array__") else value.item()
    return cell_of(value)


def _count_values(actual: Sequence[Any], predicted: Sequence[Any]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    try:
        found: Iterable[tuple[Any, int]] = Counter(zip(actual, predicted, strict=True)).items()
    except TypeError:
        # Sets and lists cannot be keys.
        found = ((pair, 1) for pair in zip(actual, predicted, strict=True))
    for (truth, guess), count in found:
        counts[cell_in(truth), cell_in(guess)] += count
    return counts


def categories_of(values: Any) -> list[str]:
    """The order of a pandas Categorical or a Polars Enum."""
    categories = getattr(getattr(values, "dtype", None), "categories", None)
    return list(map(cell_of, categories.to_list())) if hasattr(categories, "to_list") else []  # type: ignore[union-attr]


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
    **options: Any,
) -> Confusion:
    """Count actual against predicted labels. Also takes `names`, `ignore` and `exclude`.

    With `threshold`, `y_pred` holds scores. Sets of labels and 2-D 0/1 arrays are multi-label.
    Give `multilabel=True` for lists of lists, or the separator of labels inside strings.
    """
    separator = multilabel if isinstance(multilabel, str) else LIST_MARK if multilabel else None
    options |= {"labels": labels, "positive": positive, "threshold": threshold, "case": case}
    options |= {"multilabel": separator, "drop_missing": drop_missing}
    chosen = classes.parse_options(options, _LABEL_OPTIONS)
    actual = column_of(y_true, "y_true", bool(multilabel))
    predicted = column_of(y_pred, "y_pred", bool(multilabel))
    if len(actual) != len(predicted):
        raise InputError(
            f"y_true has {len(actual):,} rows and y_pred has {len(predicted):,}; "
            "give one prediction for each example"
        )
    flat = [getattr(side, "ndim", 1) == 1 for side in (actual, predicted)]
    nested = all(isinstance(y, list) and y and is_row(y[0]) for y in (y_true, y_pred))
    if flat.count(True) == 1 and nested and multilabel:
        # Lists of labels that happen to be 0s and 1s on one side only.
        actual, predicted = y_true, y_pred
    elif not all(flat):
        columns = [list(map(text_of, getattr(y, "columns", ()))) for y in (y_true, y_pred)]
        return from_indicators(actual, predicted, columns, chosen).named(result_name(name))
    if chosen.threshold is not None:
        predicted = _sides(predicted, chosen.threshold)
    counts = _count(actual, predicted)
    if not multilabel and any(LIST_MARK in (truth[:1], guess[:1]) for truth, guess in counts):
        if any(map(is_row, chain(actual, predicted))):
            raise InputError(
                "the rows are lists; flatten batches or sequences of tags, as with "
                "numpy.concatenate or ravel(), or give multilabel=True if each is a set of labels"
            )
        chosen = replace(chosen, multilabel=LIST_MARK)
    elif not multilabel:
        refuse_free_text({pair[0] for pair in counts}, {pair[1] for pair in counts})

    def where(key: Key) -> str:
        cells = zip(map(cell_in, actual), map(cell_in, predicted), strict=True)
        at = next((at for at, pair in enumerate(cells) if pair == key[1:]), 0)
        return f"row {at:,} (counting from 0)"

    keyed: dict[Key, int] = {(None, truth, guess): n for (truth, guess), n in counts.items()}
    pairs = Pairs(keyed, where, [(0, categories_of(y_true)), (1, categories_of(y_pred))])
    return assemble(pairs, chosen)[0].named(result_name(name))


def _sides(scores: Any, threshold: float) -> Any:
    if getattr(getattr(scores, "dtype", None), "kind", "O") in "biuf":
        from f1fig.inputs.memory.vectors import sides_of

        return sides_of(scores, threshold)
    return [side_of(cell_in(score), threshold) for score in scores]


def _count(actual: Any, predicted: Any) -> Mapping[tuple[str, str], int]:
    if isinstance(actual, list) and isinstance(predicted, list):
        return _count_values(actual, predicted)
    from f1fig.inputs.memory.vectors import count_arrays, listed

    return count_arrays(actual, predicted) or _count_values(listed(actual), listed(predicted))


def _frame_grid(frame: Any, options: InputOptions) -> matrix.Grid | None:
    """A frame with named columns and no row labels is read as the same table in a file would be."""
    names = list(map(text_of, getattr(frame, "columns", ())))
    has_labels = hasattr(frame, "index") and not is_numbered(map(text_of, frame.index))
    named_index = getattr(getattr(frame, "index", None), "name", None)
    if has_labels or named_index or is_numbered(n.removeprefix("column_") for n in names):
        return None
    from f1fig.inputs.shapes import matrix_table

    rows = frame.rows() if hasattr(frame, "rows") else frame.to_numpy(dtype=object).tolist()
    found = matrix_table.find(rectangle([names, *(map(text_of, row) for row in rows)]), options)
    return found and found[0]


def _grid(values: Any) -> matrix.Grid:
    if hasattr(values, "__array__") and not find_spec("numpy"):
        values = _as_lists(values)
    elif hasattr(values, "tocoo") or hasattr(values, "__array__"):
        from f1fig.inputs.memory.vectors import grid_of

        return grid_of(values)
    rows = list(values) if isinstance(values, list | tuple) else []
    if not rows or not all(map(is_row, rows)) or len(set(map(len, rows))) > 1:
        raise InputError("a matrix must be rows of counts, all of one length")
    filled = (
        [n if (n if type(n) is int else text_of(n) not in ("", "0")) else None for n in row]
        for row in rows
    )
    width = len(rows[0])
    return matrix.Grid([Strip(range(width), row) for row in filled], (len(rows), width))


def from_matrix(
    cm: Any,
    *,
    rows: str | None = None,
    labels: Iterable[object] | None = None,
    positive: object = None,
    name: str | None = None,
    **options: Any,
) -> Confusion:
    """A result from nested lists, an array, a sparse matrix or a `pandas.crosstab`.

    `rows` is required, since a transposed matrix swaps precision and recall unnoticed.
    """
    if rows is None:
        raise InputError('say what the rows are: rows="actual" (as in scikit-learn) or "predicted"')
    options |= {"rows": rows, "labels": labels, "positive": positive}
    chosen = classes.parse_options(options, ("rows", "case"))
    is_frame = hasattr(cm, "columns") and hasattr(cm, "to_numpy")
    grid = _frame_grid(cm, replace(chosen, header=True)) if is_frame else None
    result = matrix.read(grid or _grid(cm), chosen, Account(matrix.SHAPE))
    return result if name is None else result.named(result_name(name))
