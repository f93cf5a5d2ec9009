"""Counting a batch of rows in Polars."""

import math
from array import array
from sys import intern

import polars as pl

from f1fig.inputs.cells import NULL, cell_of, float_bits
from f1fig.inputs.table import Counted, Query, of_models
from f1fig.inputs.threshold import ABOVE, BELOW, THOUSANDS, number_in, side_of
from f1fig.scores.floats import cutoff


def _numbers(column: pl.Series) -> pl.Expr:
    """Null for what is not plainly a number."""
    numbers = pl.col(column.name)
    if column.dtype == pl.String:
        text = numbers.str.strip_chars()
        numbers = pl.when(~text.str.contains(THOUSANDS)).then(text.str.replace(",", "."))
    return numbers.cast(pl.Float64, strict=False)


def _sides(column: pl.Series, threshold: float) -> pl.Expr:
    """ABOVE or BELOW for each plain score. The rest stay as text, for `side_of`."""
    scores, numbers = pl.col(column.name), _numbers(column)
    above = numbers >= cutoff(threshold, float_bits(column.dtype))
    side = pl.when(above).then(pl.lit(ABOVE)).otherwise(pl.lit(BELOW))
    # Polars ranks NaN above every number.
    return pl.when(numbers.is_not_nan()).then(side).otherwise(scores.cast(pl.String))


def count_frame(frame: pl.DataFrame, query: Query, first: int, null: str = NULL) -> Counted:
    """`first` is the number of the frame's first row, and `null` is what a null stands for."""
    if query.more_models:
        return of_models(count_frame(frame, own, first, null) for own in query.each_model())
    keys = [pl.nth(at).alias(f"key{place}") for place, at in enumerate(query.columns)]
    scores, kept = frame.to_series(query.columns[1]), []
    if (threshold := -math.inf if query.keeps_scores else query.threshold) is not None:
        keys[1] = _sides(scores, threshold).alias("key1")
    if query.keeps_scores:
        kept = [_numbers(scores).alias("scores")]
    grouped = (
        frame.lazy()
        .select(*keys, *kept)
        .with_row_index()
        .group_by(pl.exclude("index", "scores"))
        .agg(pl.len(), pl.col("index").min(), *(pl.col("scores").sort() for _ in kept))
        .sort("index")
        .collect(engine="streaming")
    )
    counted, bits = Counted(), [float_bits(frame.dtypes[at]) for at in query.columns]
    for at, (*values, rows, index) in enumerate(grouped.select(pl.exclude("scores")).iter_rows()):
        cells = [
            null if value is None else intern(cell_of(value, own))
            for value, own in zip(values, bits, strict=True)
        ]
        if query.threshold is not None:
            cells[1] = side_of(cells[1], query.threshold)
        own = None
        if query.keeps_scores and cells[1] == ABOVE:
            own = grouped["scores"][at].to_list()
        elif query.keeps_scores and (number := number_in(cells[1])) is not None:
            cells[1], own = ABOVE, [number] * rows
        entry = counted.setdefault(tuple(cells), [0, first + index, *([array("d")] if own else ())])
        entry[0] += rows
        if own:
            entry[2].fromlist(own)
    return counted
