"""Polars and pyarrow, which the `test` extra leaves out, and Parquet without them."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pytest


class _Optional:
    """A module whose absence skips a test when it is used, and not a whole file on import."""

    def __init__(self, name):
        self._name = name

    def __getattr__(self, attribute):
        __tracebackhide__ = True
        if attribute.startswith("_") or attribute == "pytestmark":
            # pytest probes every global while it collects.
            raise AttributeError(attribute)
        return getattr(pytest.importorskip(self._name), attribute)


pl, pa, pq = map(_Optional, ("polars", "pyarrow", "pyarrow.parquet"))


def parquet_of(frame, index=None):
    """A pandas frame as pandas writes it or, without pyarrow, its columns as DuckDB does."""
    if find_spec("pyarrow"):
        return frame.to_parquet(index=index)
    if index or (index is None and frame.index.dtype.kind != "i"):
        if frame.index.name is None:
            pytest.skip("only pyarrow stores an unnamed index as pandas does")
        frame = frame.reset_index()
    if len({name.lower() for name in frame}) < frame.shape[1]:
        pytest.skip("only pyarrow writes columns whose names differ only in case")
    with TemporaryDirectory() as folder, duckdb.connect() as connection:
        path = Path(folder, "frame.parquet")
        connection.from_df(frame).write_parquet(str(path))
        return path.read_bytes()
