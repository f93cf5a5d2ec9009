"""What Arrow's note in a Parquet file adds to its columns: a Polars Enum's order and time zones."""

import struct
from typing import NamedTuple

_TIMESTAMP = 10


class Note(NamedTuple):
    categories: list[str]
    zone: str


class _Table(NamedTuple):
    """The note is a FlatBuffer: tables of numbered fields, which point at one another."""

    data: bytes
    start: int

    def _number(self, code: str, at: int) -> int:
        return int(struct.unpack_from(f"<{code}", self.data, at)[0])

    def _follow(self, at: int) -> int:
        return at + self._number("I", at)

    def field(self, number: int) -> int:
        """Where a field is, or 0 if it is absent."""
        index, slot = self.start - self._number("i", self.start), 4 + 2 * number
        offset = self._number("H", index + slot) if slot < self._number("H", index) else 0
        return offset and self.start + offset

    def _span(self, number: int, size: int) -> range:
        if not (at := self.field(number)):
            return range(0)
        start = self._follow(at) + 4
        return range(start, start + size * self._number("I", start - 4), size)

    def table(self, number: int) -> "_Table":
        return _Table(self.data, self._follow(self.field(number)))

    def tables(self, number: int) -> list["_Table"]:
        return [_Table(self.data, self._follow(at)) for at in self._span(number, 4)]

    def text(self, number: int) -> bytes:
        span = self._span(number, 1)
        return self.data[span.start : span.stop]


def _categories(packed: bytes) -> list[str]:
    """Polars writes each as its length, a semicolon and its text."""
    found = []
    while packed:
        digits, _, packed = packed.partition(b";")
        size = abs(int(digits))
        found.append(packed[:size].decode())
        packed = packed[size:]
    return found


def notes_in(message: bytes) -> dict[str, Note]:
    """Each column's note, from an Arrow schema message."""
    data, notes = message[8:], {}
    for field in _Table(data, int.from_bytes(data[:4], "little")).table(2).tables(1):
        pairs = {pair.text(0): pair.text(1) for pair in field.tables(6)}
        enum = pairs.get(b"_PL_ENUM_VALUES2") or pairs.get(b"_PL_ENUM_VALUES", b"")
        zone = field.table(3).text(1) if data[field.field(2)] == _TIMESTAMP else b""
        notes[field.text(0).decode()] = Note(_categories(enum), zone.decode())
    return notes
