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

from f1fig import limits
from f1fig.errors import InputError
from f1fig.inputs.cells import text_of
from f1fig.inputs.formats.grouping import count_frame
from f1fig.inputs.formats.source import Source, panics_as_errors
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Row, Table, trimmed
from f1fig.options import InputOptions
from f1fig.words import quoted, quoted_list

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


# Parquet describes itself in Thrift's compact protocol, as structs of numbered fields. Polars
# shows none of that, and the order of a pandas categorical is nowhere else.
_I32, _I64, _BINARY, _LIST, _STRUCT = 5, 6, 8, 9, 12
_BYTE_ARRAY = 6


def _varint(stream: IO[bytes]) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        number |= (byte & 127) << shift
        if byte < 128:
            break
    return number


def _fields(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The number and kind of each field of a struct. The caller reads its value."""
    number = 0
    while byte := stream.read(1)[0]:
        number = number + (byte >> 4) if byte >> 4 else _decode(stream, _I32)
        yield number, byte & 15


def _items(stream: IO[bytes]) -> Iterator[Any]:
    size, kind = divmod(stream.read(1)[0], 16)
    for _ in range(_varint(stream) if size == 15 else size):
        yield stream.read(1)[0] if kind < 3 else _decode(stream, kind)


def _decode(stream: IO[bytes], kind: int) -> Any:
    if kind in (4, _I32, _I64):
        number = _varint(stream)
        return (number >> 1) ^ -(number & 1)
    if kind == _LIST:
        return list(_items(stream))
    if kind == _STRUCT:
        return {number: _decode(stream, inner) for number, inner in _fields(stream)}
    # What is left has a fixed size: true, false, a byte and a double.
    return stream.read(_varint(stream) if kind == _BINARY else {1: 0, 2: 0, 3: 1, 7: 8}[kind])


def _encode(kind: int, value: Any) -> bytes:
    """A struct is given as `{number: (kind, value)}`, and a list as `(kind, values)`."""
    if kind == _STRUCT:
        steps = (number - last for last, number in zip((0, *value), value, strict=False))
        fields = zip(steps, value.values(), strict=True)
        return b"".join(bytes([step << 4 | f[0]]) + _encode(*f) for step, f in fields) + b"\0"
    if kind == _LIST:
        inner, items = value
        return bytes([len(items) << 4 | inner]) + b"".join(_encode(inner, i) for i in items)
    number, out = len(value) if kind == _BINARY else value << 1, bytearray()
    while number > 127:
        number, low = divmod(number, 128)
        out.append(low | 128)
    return bytes([*out, number]) + (value if kind == _BINARY else b"")


def _seek_footer(stream: IO[bytes]) -> int:
    stream.seek(-8, io.SEEK_END)
    return stream.seek(-8 - int.from_bytes(stream.read(4), "little"), io.SEEK_END)


def _first_row_group(stream: IO[bytes]) -> Any:
    _seek_footer(stream)
    for number, kind in _fields(stream):
        if number == 4:
            return next(_items(stream), {})
        _decode(stream, kind)
    return {}


def _dictionary(stream: IO[bytes], name: str) -> list[str]:
    """The texts on a column's dictionary page, in their order."""
    columns = (chunk[3] for chunk in _first_row_group(stream)[1])
    column = {tuple(each[3]): each for each in columns}[(name.encode(),)]
    if column[1] != _BYTE_ARRAY:
        return []
    codec, offset = column[4], column[11]
    stream.seek(offset)
    header = _decode(stream, _STRUCT)
    unpacked, packed, count = header[2], header[3], header[7][1]
    if min(unpacked, packed, count, codec) < 0 or max(unpacked, packed) > limits.DOCUMENT_BYTES:
        return []
    # Those bytes are also a plain data page of a column with no nulls. In a file of its own,
    # Polars unpacks it, whatever the codec.
    plain = {1: (_I32, count), 2: (_I32, 0), 3: (_I32, 3), 4: (_I32, 3)}
    data_header = {1: (_I32, 0), 2: (_I32, unpacked), 3: (_I32, packed), 5: (_STRUCT, plain)}
    page = _encode(_STRUCT, data_header) + stream.read(packed)
    described = {
        1: (_I32, _BYTE_ARRAY),  # type
        2: (_LIST, (_I32, [0])),  # encodings
        3: (_LIST, (_BINARY, [b"text"])),  # path
        4: (_I32, codec),
        5: (_I64, count),
        6: (_I64, len(page) - packed + unpacked),
        7: (_I64, len(page)),
        9: (_I64, len(b"PAR1")),  # where the page starts
    }
    chunk = {2: (_I64, 0), 3: (_STRUCT, described)}
    group = {1: (_LIST, (_STRUCT, [chunk])), 2: (_I64, len(page)), 3: (_I64, count)}
    root = {4: (_BINARY, b"root"), 5: (_I32, 1)}
    required_text = {1: (_I32, _BYTE_ARRAY), 3: (_I32, 0), 4: (_BINARY, b"text"), 6: (_I32, 0)}
    schema, groups = (_STRUCT, [root, required_text]), (_STRUCT, [group])
    footer = _encode(
        _STRUCT, {1: (_I32, 1), 2: (_LIST, schema), 3: (_I64, count), 4: (_LIST, groups)}
    )
    file = b"PAR1" + page + footer + len(footer).to_bytes(4, "little") + b"PAR1"
    return pl.read_parquet(file).to_series().to_list()


def _opened(data: bytes | Path) -> IO[bytes]:
    return io.BytesIO(data) if isinstance(data, bytes) else data.open("rb")


def _without_arrow_types(data: bytes | Path, source: Source) -> Path:
    """A copy in which the note of Arrow's types has another name, so Parquet's own are used."""
    with _opened(data) as stream:
        path = source.spool(b"", stream)
    with path.open("r+b") as copy:
        start = _seek_footer(copy)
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
                    return _dictionary(stream, name)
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
            yield from enumerate(([text_of(v) for v in row] for row in rows), start + 1)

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
