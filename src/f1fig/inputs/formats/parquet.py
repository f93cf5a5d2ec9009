"""Parquet, read a slice at a time and only in the columns that are counted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import polars as pl

from f1fig import limits
from f1fig.errors import InputError
from f1fig.inputs.cells import text_of
from f1fig.inputs.formats.grouping import count_frame
from f1fig.inputs.formats.source import Source
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Table
from f1fig.options import InputOptions

_SLICES = (100_000, 4_000_000)
"""A small first slice finds a column of free text early."""


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).splitlines()[0][:120]
        raise InputError(f"not a whole Parquet file that can be counted ({cause})") from None


class _Parquet(Table):
    def __init__(self, source: Source) -> None:
        super().__init__(self._all_rows, keyed=True)
        self.progress, self.order = source.progress, self._categories
        small = source.content is not None or source.gzipped
        data = source.whole(limits.DOCUMENT_BYTES) if small else source.path.resolve()
        with _readable():
            self.frame = pl.scan_parquet(data, glob=False, hive_partitioning=False)
            self.schema = self.frame.collect_schema()
            self.height = self.frame.select(pl.len()).collect().item()
        # pandas saves an index as a last column; it names the rows, so it comes first.
        index = [name for name in self.schema if name.startswith("__index_level_")][:1]
        self.names = [*index, *(name for name in self.schema if name not in index)]
        self.header = ["" if name in index else name for name in self.names]

    def _categories(self, column: int) -> Sequence[str]:
        dtype = self.schema[self.names[column]]
        return dtype.categories.to_list() if isinstance(dtype, pl.Enum) else ()

    def _all_rows(self) -> Iterator[tuple[int, list[str]]]:
        yield 0, self.header
        for start in range(0, self.height, HEAD_ROWS):
            with _readable():
                rows = self.frame.select(self.names).slice(start, HEAD_ROWS).collect().rows()
            yield from enumerate(([text_of(v) for v in row] for row in rows), start + 1)

    def count(self, query: Query) -> Iterator[Counted]:
        wanted = self.frame.select(pl.selectors.by_name(self.names[at]) for at in query.columns)
        narrowed, start = query._replace(columns=tuple(range(len(query.columns)))), 0
        while start < self.height:
            length = _SLICES[start > 0]
            with _readable():
                counted = count_frame(wanted.slice(start, length).collect(), narrowed, start + 1)
            yield counted
            start += length
            self.progress(min(1, start / self.height))


def load(source: Source, options: InputOptions) -> Table:
    return _Parquet(source)
