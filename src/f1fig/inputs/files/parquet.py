"""Parquet, read a slice at a time and only in the columns that are counted."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Any

import polars as pl

from f1fig.inputs.cells import cell_of, float_bits
from f1fig.inputs.files.grouping import count_frame
from f1fig.inputs.files.parquet_pages import dictionary, seek_footer
from f1fig.inputs.files.source import Source, panics_as_errors
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Row, Table, trimmed
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted, quoted_list

_SLICES = (100_000, 4_000_000)
"""A small first slice finds a column of free text early."""
_FAULTS = (
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
    RuntimeError,
    ValueError,
    OverflowError,
)
"""What Polars raises for a bad file, and Python for a value that it has no room for."""


@contextmanager
def _readable(fault: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _FAULTS as error:
        cause = str(error).partition("\n")[0][:120]
        raise InputError(f"{fault} ({cause})") from None


def _opened(data: bytes | Path) -> IO[bytes]:
    return io.BytesIO(data) if isinstance(data, bytes) else data.open("rb")


def _without_arrow_types(data: bytes | Path, source: Source) -> Path:
    """A copy in which the note of Arrow's types has another name, so Parquet's own are used."""
    with _opened(data) as stream:
        path = source.spool(b"", stream)
    with path.open("r+b") as copy:
        start = seek_footer(copy)
        footer = copy.read().replace(b"ARROW:schema", b"ARROW:unused")
        copy.seek(start)
        copy.write(footer)
    return path


class _Parquet(Table):
    def __init__(self, source: Source) -> None:
        super().__init__(self._all_rows, keyed=True)
        self.progress, self.order = source.progress, self._categories
        small = source.content is not None or source.gzipped
        data = source.whole(limits.DOCUMENT_BYTES) if small else source.path.resolve()
        with _readable("not a whole Parquet file that can be counted"):
            try:
                self._scan(data)
            except RuntimeError:
                # One Arrow type that Polars lacks, such as the zone +05:30, stops the whole file.
                self._scan(_without_arrow_types(data, source))
        # pandas saves an index as a last column; it names the rows, so it comes first.
        index = [name for name in self.schema if name.startswith("__index_level_")][:1]
        self.names = [*index, *(name for name in self.schema if name not in index)]
        self.bits = lambda column: float_bits(self.schema[self.names[column]])
        self.header = ["" if name in index else name for name in self.names]

    def _scan(self, data: bytes | Path) -> None:
        with panics_as_errors():
            self.data = data
            self.frame = pl.scan_parquet(data, glob=False, hive_partitioning=False)
            self.schema = self.frame.collect_schema()
            self.height = self.frame.select(pl.len()).collect().item()

    def _categories(self, column: int) -> Sequence[str]:
        name = self.names[column]
        if isinstance(dtype := self.schema[name], pl.Enum):
            return dtype.categories.to_list()
        # A file need not have pandas' notes or a dictionary page, and then it records no order.
        with suppress(LookupError, TypeError, OSError, *_FAULTS), panics_as_errors():
            notes = json.loads(pl.read_parquet_metadata(self.data)["pandas"])["columns"]
            if any(n["field_name"] == name and n["pandas_type"] == "categorical" for n in notes):
                with _opened(self.data) as stream:
                    return dictionary(stream, name)
        return ()

    def _values(self, name: str, start: int, strict: bool) -> Sequence[Any]:
        try:
            with _readable(f"a value in {quoted(name)} cannot be read"), panics_as_errors():
                part = self.frame.select(pl.selectors.by_name(name)).slice(start, HEAD_ROWS)
                column = part.collect().to_series()
                with suppress(*_FAULTS):
                    return column.to_list()
                # A date past Python's last year is still told from the others by its number.
                return column.to_physical().to_list()
        except InputError:
            if strict:
                raise
            return ["(unreadable)"] * min(HEAD_ROWS, self.height - start)

    def _rows(self, start: int, strict: bool) -> Sequence[Sequence[Any]]:
        with suppress(*_FAULTS), panics_as_errors():
            columns = map(pl.selectors.by_name, self.names)
            return self.frame.select(columns).slice(start, HEAD_ROWS).collect().rows()
        return list(zip(*(self._values(name, start, strict) for name in self.names), strict=True))

    def _all_rows(self, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
        yield 0, self.header
        for start in range(0, self.height, HEAD_ROWS):
            rows = self._rows(start, strict)
            yield from enumerate((list(map(cell_of, row)) for row in rows), start + 1)

    @cached_property
    def head(self) -> list[Row]:
        """These rows only show the table's shape, so a column that cannot be read stops nothing."""
        rows = (Row(number, trimmed(cells)) for number, cells in self._all_rows(strict=False))
        return list(islice((row for row in rows if row.cells), HEAD_ROWS))

    def count(self, query: Query) -> Iterator[Counted]:
        names = [self.names[at] for at in query.columns]
        wanted = self.frame.select(map(pl.selectors.by_name, names))
        narrowed, start = query._replace(columns=tuple(range(len(query.columns)))), 0
        while start < self.height:
            length = _SLICES[start > 0]
            with _readable(f"a value in {quoted_list(names)} cannot be read"), panics_as_errors():
                counted = count_frame(wanted.slice(start, length).collect(), narrowed, start + 1)
            yield counted
            start += length
            self.progress(min(1, start / self.height))


def load(source: Source, options: InputOptions) -> Table:
    return _Parquet(source)
