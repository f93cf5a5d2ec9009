"""Counting inside a data frame's own engine. Only the counts come back."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, overload

from f1fig.inputs.cells import NULL, cell_of, float_bits
from f1fig.inputs.labels import classes
from f1fig.inputs.labels.checks import refuse_free_text
from f1fig.inputs.labels.spelling import result_name
from f1fig.inputs.shapes import label_rows
from f1fig.inputs.shapes.columns import choose
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Table, of_models
from f1fig.inputs.threshold import ABOVE, BELOW
from f1fig.options import InputOptions
from f1fig.scores.classes import natural_order
from f1fig.scores.confusion import Confusion
from f1fig.scores.floats import cutoff
from f1fig.support import limits
from f1fig.support.errors import InputError

_OPTIONS = tuple(name for name in label_rows.SHAPE.options if name not in ("header", "sweep"))
_FEW_GROUPS = 4 * limits.CLASSES


class _Frame(Table):
    """What errors and class order need to know of a frame."""

    def __init__(self, frame: Any) -> None:
        super().__init__(list, keyed=True)
        self.frame, self.order = frame, self._categories

    def place(self, number: int) -> str:
        return f"row {number:,} (counting from 0)" if number >= 0 else "a row"

    def _categories(self, column: int) -> Sequence[str]:
        import narwhals as nw

        name, dtype = list(self.frame.collect_schema().items())[column]
        if isinstance(dtype, nw.Enum):
            return list(map(cell_of, dtype.categories))
        if dtype == nw.Categorical and self.frame.implementation.is_pandas_like():
            return list(map(cell_of, self.frame.to_native()[name].cat.categories))
        return ()

    def first_rows(self) -> list[list[str]]:
        head = self.frame.head(HEAD_ROWS).lazy().collect()
        return [list(map(cell_of, row)) for row in head.rows()]


def _counted(frame: Any, names: Sequence[Any], options: InputOptions) -> Counted:
    import narwhals as nw

    schema = frame.collect_schema()
    keys = [nw.nth(schema.names().index(name)) for name in names]
    bits = [float_bits(schema[name]) for name in names]
    if options.threshold is not None:
        if not schema[names[1]].is_numeric():
            raise InputError(f"the scores in {names[1]!r} are not numbers")
        score = keys[1].cast(nw.Float64)
        above = (score >= cutoff(options.threshold, bits[1])).fill_null(False).cast(nw.Int32)
        keys[1] = nw.when(~(score.is_null() | score.is_nan())).then(above).otherwise(2)
    aliases = [f"key{at}" for at in range(len(keys))]
    narrow = frame.select(key.alias(alias) for key, alias in zip(keys, aliases, strict=True))
    if options.multilabel and frame.implementation.is_pandas():
        # pandas cannot group by lists.
        narrow = nw.from_native(narrow.to_native().astype(object).map(cell_of))
    eager = isinstance(frame, nw.DataFrame)
    sums = [nw.len().alias("rows")]
    if eager:
        narrow, sums = narrow.with_row_index("first"), [*sums, nw.col("first").min()]
    grouped = narrow.group_by(aliases, drop_null_keys=False).agg(sums)
    if eager:
        rows = grouped.sort("first").select(*aliases, "rows", "first").rows()
    else:
        grouped = grouped.select(*aliases, "rows")
        # Look before bringing back what may be a row for each line of free text.
        rows = grouped.head(_FEW_GROUPS).collect().rows()
        if len(rows) == _FEW_GROUPS:
            if not options.multilabel:
                refuse_free_text(*({cell_of(row[side]) for row in rows} for side in (0, 1)))
            rows = grouped.collect().rows()
        rows = [(*row, -1) for row in rows]
    counted = Counted()
    for *values, count, first in rows:
        cells = list(map(cell_of, values, bits))
        if options.threshold is not None:
            cells[1] = (BELOW, ABOVE, NULL)[int(values[1])]
        counted.setdefault(tuple(cells), [0, int(first)])[0] += int(count)
    return counted


def _positions(wanted: Any, header: Sequence[str]) -> Any:
    """In a frame a number is a column's name, if any column has that name, and else a position."""
    if _is_list(wanted):
        return [_positions(each, header) for each in wanted]
    name = str(wanted)
    return header.index(name) + 1 if name.isdigit() and header.count(name) == 1 else wanted


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


@overload
def from_frame(frame: Any, *, by: str | Sequence[str], **options: Any) -> list[Confusion]: ...
@overload
def from_frame(
    frame: Any, *, predicted: list[str] | tuple[str, ...], **options: Any
) -> list[Confusion]: ...
@overload
def from_frame(frame: Any, *, name: str | None = None, **options: Any) -> Confusion: ...
def from_frame(
    frame: Any, *, name: str | None = None, **options: Any
) -> Confusion | list[Confusion]:
    """Count a pandas, Polars, DuckDB, Dask, Spark or Arrow frame in its own engine.

    Takes `actual`, `predicted` and the other input options. With `by`, or a list of
    `predicted` columns, it returns a list.
    """
    import narwhals as nw

    try:
        wrapped = nw.from_native(frame, pass_through=True)
    except nw.exceptions.DuplicateError:
        raise InputError("two of the frame's columns have one name; rename or drop one") from None
    if not isinstance(wrapped, nw.DataFrame | nw.LazyFrame):
        raise InputError(f"{type(frame).__name__} is not a data frame; for columns use from_labels")
    if options.get("sweep"):
        raise InputError("to sweep a frame, pass its two columns to f1fig.sweep")
    listed = wrapped.collect_schema().names()
    header = list(map(str, listed))
    for option in options.keys() & {"actual", "predicted", "score", "count", "by"}:
        options[option] = _positions(options[option], header)
    chosen, table = classes.parse_options(options, _OPTIONS), _Frame(wrapped)
    columns = choose(header, chosen, table.first_rows)
    found = label_rows.LabelRows(table, header, columns, chosen)
    wanted = columns.used + columns.pooling + columns.more_predicted
    queries = Query(0, len(header), wanted, more_models=len(columns.more_predicted)).each_model()
    found.add(
        of_models(_counted(wrapped, [listed[at] for at in q.columns], chosen) for q in queries)
    )
    results = found.results()
    if not chosen.by and not columns.more_predicted:
        if _is_list(options.get("predicted")):
            return [results[0].named(result_name(name or header[columns.predicted]))]
        return results[0].named(result_name(name))
    if isinstance(wrapped, nw.LazyFrame):
        # A lazy frame has no first row, so its groups go in natural order.
        by_name = {result.name or "": result for result in results}
        return [by_name[each] for each in sorted(natural_order(by_name), key=found.model_of)]
    return results
