"""Counting a batch of rows in Polars."""

from sys import intern

import polars as pl

from f1fig.inputs.cells import ABOVE, BELOW, cut, text_of
from f1fig.inputs.table import Counted, Query


def _cut_scores(column: pl.Series, threshold: float) -> pl.Expr:
    scores = pl.col(column.name)
    numbers = scores
    if column.dtype == pl.String:
        numbers = scores.str.strip_chars().str.replace(",", ".", literal=True)
    if not column.dtype.is_float():
        numbers = numbers.cast(pl.Float64, strict=False)
    side = pl.when(numbers >= threshold).then(pl.lit(ABOVE)).otherwise(pl.lit(BELOW))
    # Polars ranks NaN above every number.
    return pl.when(numbers.is_not_nan()).then(side).otherwise(scores.cast(pl.String))


def count_frame(frame: pl.DataFrame, query: Query, first: int) -> Counted:
    """`first` is the number of the frame's first row."""
    keys = [pl.nth(at).alias(f"key{place}") for place, at in enumerate(query.columns)]
    if query.threshold is not None:
        keys[1] = _cut_scores(frame.to_series(query.columns[1]), query.threshold).alias("key1")
    grouped = (
        frame.lazy()
        .select(keys)
        .with_row_index()
        .group_by(pl.exclude("index"))
        .agg(pl.len(), pl.col("index").min())
        .sort("index")
        .collect(engine="streaming")
    )
    counted = Counted()
    for *values, rows, index in grouped.iter_rows():
        cells = [intern(value if type(value) is str else text_of(value)) for value in values]
        if query.threshold is not None:
            cells[1] = cut(cells[1], query.threshold)
        counted.setdefault(tuple(cells), [0, first + index])[0] += rows
    return counted
