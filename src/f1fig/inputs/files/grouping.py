"""Counting a batch of rows in Polars."""

from sys import intern

import polars as pl

from f1fig.inputs.cells import NULL, cell_of, float_bits
from f1fig.inputs.table import Counted, Query, of_models
from f1fig.inputs.threshold import ABOVE, BELOW, THOUSANDS, side_of
from f1fig.scores.floats import cutoff


def _sides(column: pl.Series, threshold: float) -> pl.Expr:
    """ABOVE or BELOW for each plain score. The rest stay as text, for `side_of`."""
    scores = numbers = pl.col(column.name)
    if column.dtype == pl.String:
        text = scores.str.strip_chars()
        numbers = pl.when(~text.str.contains(THOUSANDS)).then(text.str.replace(",", "."))
    numbers = numbers.cast(pl.Float64, strict=False)
    above = numbers >= cutoff(threshold, float_bits(column.dtype))
    side = pl.when(above).then(pl.lit(ABOVE)).otherwise(pl.lit(BELOW))
    # Polars ranks NaN above every number.
    return pl.when(numbers.is_not_nan()).then(side).otherwise(scores.cast(pl.String))


def count_frame(frame: pl.DataFrame, query: Query, first: int, null: str = NULL) -> Counted:
    """`first` is the number of the frame's first row, and `null` is what a null stands for."""
    if query.more_models:
        return of_models(count_frame(frame, own, first, null) for own in query.each_model())
    keys = [pl.nth(at).alias(f"key{place}") for place, at in enumerate(query.columns)]
    if query.threshold is not None:
        keys[1] = _sides(frame.to_series(query.columns[1]), query.threshold).alias("key1")
    grouped = (
        frame.lazy()
        .select(keys)
        .with_row_index()
        .group_by(pl.exclude("index"))
        .agg(pl.len(), pl.col("index").min())
        .sort("index")
        .collect(engine="streaming")
    )
    counted, bits = Counted(), [float_bits(frame.dtypes[at]) for at in query.columns]
    for *values, rows, index in grouped.iter_rows():
        cells = [
            null if value is None else intern(cell_of(value, own))
            for value, own in zip(values, bits, strict=True)
        ]
        if query.threshold is not None:
            cells[1] = side_of(cells[1], query.threshold)
        counted.setdefault(tuple(cells), [0, first + index])[0] += rows
    return counted
