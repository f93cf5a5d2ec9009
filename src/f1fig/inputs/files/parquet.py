"""Parquet, read a slice at a time and only in the columns that are counted."""

import json
import struct
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, tzinfo
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from f1fig.inputs.cells import LIST_MARK, cell_of
from f1fig.inputs.files import engine
from f1fig.inputs.files.grouping import Column, count_in
from f1fig.inputs.files.parquet_notes import Note, notes_in
from f1fig.inputs.files.parquet_pages import dictionary_file
from f1fig.inputs.files.source import Source
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Row, Table, trimmed
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted, quoted_list

_SLICES = (100_000, 4_000_000)
"""A small first slice finds a column of free text early."""
_FAULTS = (engine.Error, RuntimeError, ValueError, OverflowError)
"""What DuckDB raises for a bad file, and Python for a value that it has no room for."""
_BAD_NOTE = (LookupError, TypeError, OSError, struct.error, *_FAULTS)


@contextmanager
def _readable(fault: str, path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _FAULTS as error:
        # The path may be that of a copy, which would mean nothing to the user.
        cause = str(error).replace(str(path), "…").partition("\n")[0][:120]
        raise InputError(f"{fault} ({cause})") from None


def _plain_file(source: Source) -> Path:
    """The file itself, or a private copy if DuckDB could not read it or could mistake its name."""
    if source.content is not None or source.gzipped:
        return source.spool(source.whole(limits.DOCUMENT_BYTES)).resolve()
    if engine.is_plain_path(path := source.path.resolve()):
        return path
    with path.open("rb") as stream:
        return source.spool(b"", stream).resolve()


def _scan(path: Path) -> str:
    return f"read_parquet({engine.literal(path)}, hive_partitioning = false)"


def _zoned(value: Any, zone: tzinfo) -> str:
    is_time = isinstance(value, datetime)
    return cell_of(value.replace(tzinfo=UTC).astimezone(zone) if is_time else value)


def _column(sql: str, kind: str, is_half: bool, note: Note | None) -> Column:
    if kind in ("FLOAT", "DOUBLE"):
        bits = 16 if is_half else 32 if kind == "FLOAT" else 64
        return Column(sql, partial(cell_of, bits=bits), bits)
    if kind in ("VARCHAR[]", "INTEGER[]", "BIGINT[]"):
        # As `text_of` writes a list. Text is grouped and handed over far faster than lists are.
        mark, items = engine.literal(LIST_MARK), f"[coalesce(item::VARCHAR, '') FOR item IN {sql}]"
        joined = f"{mark} || coalesce(array_to_string({items}, {mark}), '')"
        return Column(f"CASE WHEN {sql} NOTNULL THEN {joined} END", cell_of)
    # DuckDB needs pytz to hand over a time with a zone, so those come as UTC or as text.
    if kind == "TIMESTAMP WITH TIME ZONE":
        zone: tzinfo = UTC
        with suppress(*_BAD_NOTE):
            name = note.zone if note else "UTC"
            zone = datetime.strptime(name, "%z").tzinfo or UTC if ":" in name else ZoneInfo(name)
        return Column(f"make_timestamp(epoch_us({sql}))", partial(_zoned, zone=zone))
    return Column(f"{sql}::VARCHAR" if "WITH TIME ZONE" in kind else sql, cell_of)


class _Parquet(Table):
    def __init__(self, source: Source) -> None:
        super().__init__(self._all_rows, keyed=True)
        self.file, self.order, self.path = source, self._categories, _plain_file(source)
        self.may_spread = True
        self.connection = source.cleanup.enter_context(engine.connect(self.path))
        with _readable("not a whole Parquet file that can be counted", self.path):
            fields = self._fields()
            kinds = [row[1] for row in self._fetch(f"DESCRIBE FROM {_scan(self.path)}")]
            self.height: int = self._fetch(f"SELECT count(*) FROM {_scan(self.path)}")[0][0]
            # Columns go by position, so that no name of the user's is ever SQL.
            aliases = [f"c{at}" for at in range(len(kinds))]
            named = [
                (name, _column(alias, kind, is_half, self._arrow_notes.get(name)))
                for alias, kind, (name, is_half) in zip(aliases, kinds, fields, strict=True)
            ]
        self.table = f"{_scan(self.path)} AS file({', '.join(aliases)})"
        # pandas saves an index as a last column; it names the rows, so it comes first.
        index = [name for name, _ in named if name.startswith("__index_level_")][:1]
        named.sort(key=lambda each: each[0] not in index)
        self.names, self.columns = [n for n, _ in named], [column for _, column in named]
        self.bits = lambda column: self.columns[column].bits or 64
        self.header = ["" if name in index else name for name in self.names]

    def _fetch(self, sql: str) -> list[tuple[Any, ...]]:
        return engine.fetch(self.connection, sql)

    def _fields(self) -> list[tuple[str, bool]]:
        """Each column's name as written, and whether it is float16. DuckDB's types hide both."""
        schema = f"parquet_schema({engine.literal(self.path)})"
        fields, nested = [], 0
        for name, children, kind in self._fetch(
            f"SELECT name, num_children, logical_type FROM {schema}"
        )[1:]:
            if not nested:
                fields.append((name, "Float16" in (kind or "")))
            nested = max(0, nested - 1) + (children or 0)
        return fields

    def _note(self, key: bytes) -> Any:
        notes = f"parquet_kv_metadata({engine.literal(self.path)})"
        return dict(self._fetch(f"SELECT key, value FROM {notes}"))[key]

    @cached_property
    def _arrow_notes(self) -> dict[str, Note]:
        with suppress(*_BAD_NOTE):
            return notes_in(b64decode(self._note(b"ARROW:schema")))
        return {}

    def _categories(self, column: int) -> Sequence[str]:
        name = self.names[column]
        if (note := self._arrow_notes.get(name)) and note.categories:
            return note.categories
        # A file need not have pandas' notes or a dictionary page, and then it records no order.
        with suppress(*_BAD_NOTE), self.path.open("rb") as stream:
            notes = json.loads(self._note(b"pandas"))["columns"]
            if any(n["field_name"] == name and n["pandas_type"] == "categorical" for n in notes):
                page = self.file.spool(dictionary_file(stream, name)).resolve()
                with engine.connect(page) as connection:
                    return [text for (text,) in engine.fetch(connection, f"FROM {_scan(page)}")]
        return ()

    def _slice(self, start: int, length: int) -> str:
        return (
            f"(SELECT *, file_row_number + 1 AS place FROM {self.table} "
            f"WHERE file_row_number >= {start} AND file_row_number < {start + length})"
        )

    def _cells(self, columns: Sequence[Column], start: int) -> list[list[str]]:
        wanted = ", ".join(column.sql for column in columns)
        rows = self._fetch(f"SELECT {wanted} FROM {self._slice(start, HEAD_ROWS)}")
        return [[c.cell(value) for c, value in zip(columns, row, strict=True)] for row in rows]

    def _values(self, at: int, start: int, strict: bool) -> list[str]:
        try:
            with _readable(f"a value in {quoted(self.names[at])} cannot be read", self.path):
                return [cell for (cell,) in self._cells([self.columns[at]], start)]
        except InputError:
            if strict:
                raise
            return ["(unreadable)"] * min(HEAD_ROWS, self.height - start)

    def _rows(self, start: int, strict: bool) -> list[list[str]]:
        with suppress(*_FAULTS):
            return self._cells(self.columns, start)
        columns = [self._values(at, start, strict) for at in range(len(self.columns))]
        with _readable("the columns differ in length", self.path):
            return list(map(list, zip(*columns, strict=True)))

    def _all_rows(self, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
        yield 0, self.header
        for start in range(0, self.height, HEAD_ROWS):
            if not (rows := self._rows(start, strict)):
                raise InputError("not a whole Parquet file: it has fewer rows than it says")
            yield from enumerate(rows, start + 1)

    @cached_property
    def head(self) -> list[Row]:
        """These rows only show the table's shape, so a column that cannot be read stops nothing."""
        rows = (Row(number, trimmed(cells)) for number, cells in self._all_rows(strict=False))
        return list(islice((row for row in rows if row.cells), HEAD_ROWS))

    def count(self, query: Query) -> Iterator[Counted]:
        names, start = [self.names[at] for at in query.columns], 0
        while start < self.height:
            length = _SLICES[start > 0]
            with _readable(f"a value in {quoted_list(names)} cannot be read", self.path):
                counted = count_in(self.connection, self._slice(start, length), self.columns, query)
            if not counted:
                raise InputError("not a whole Parquet file: it has fewer rows than it says")
            yield counted
            start += length
            self.file.progress(min(1, start / self.height))


def load(source: Source, options: InputOptions) -> Table:
    return _Parquet(source)
