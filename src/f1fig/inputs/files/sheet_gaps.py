"""Closing the gaps between a sheet's cells, since calamine holds every cell that they span."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from f1fig.inputs.table import Row, Table, trimmed

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)([0-9]+)["'][^>/]*>""")
_OPENED_CELL = re.compile(rb"<(?:\w+:)?c(?:\s[^>]*)?(?<!/)>")


class Lines(NamedTuple):
    """The numbers, from 1, of the rows and the columns that hold anything."""

    rows: list[int]
    columns: list[int]


def _number(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1][:9]))


def _letters(number: int) -> bytes:
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else b"") + bytes([65 + last])


def lines_of(parts: Iterable[bytes]) -> Lines:
    rows, columns = set(), set()
    for xml in parts:
        for cell in _FILLED_CELL.finditer(xml):
            columns.add(cell[1])
            rows.add(cell[2])
    return Lines(sorted({int(row[:12]) for row in rows}), sorted(set(map(_number, columns))))


def closed(parts: Mapping[str, bytes]) -> tuple[dict[str, bytes], Lines] | None:
    """The parts without the lines that no sheet uses. None if a cell does not give its place."""
    if any(len(_OPENED_CELL.findall(x)) != len(_FILLED_CELL.findall(x)) for x in parts.values()):
        return None
    lines = lines_of(parts.values())
    rows, columns = ({old: new for new, old in enumerate(side, 1)} for side in lines)
    column = cache(lambda letters: _letters(columns[_number(letters)]))

    def moved(cell: re.Match[bytes]) -> bytes:
        before, after = (
            cell[0][: cell.start(1) - cell.start()],
            cell[0][cell.end(2) - cell.start() :],
        )
        return b"%s%s%d%s" % (before, column(cell[1]), rows[int(cell[2][:12])], after)

    return {name: _FILLED_CELL.sub(moved, xml) for name, xml in parts.items()}, lines


class Reopened(Table):
    """A sheet that was read with its gaps closed, with each cell back in its place."""

    def __init__(
        self, cells: Sequence[Sequence[str]], start: tuple[int, int], lines: Lines
    ) -> None:
        super().__init__(self._all_rows)
        self.cells = dict(zip(lines.rows[start[0] :], cells, strict=False))
        self.columns = lines.columns[start[1] : start[1] + len(cells[0])]
        self.blank = [""] * (self.columns[-1] - self.columns[0] + 1)

    def _row(self, number: int) -> list[str]:
        row = self.blank.copy()
        for column, cell in zip(self.columns, self.cells[number], strict=True):
            row[column - self.columns[0]] = cell
        return row

    def _all_rows(self) -> Iterator[tuple[int, list[str]]]:
        for number in range(min(self.cells), max(self.cells) + 1):
            yield number, self._row(number) if number in self.cells else self.blank

    def rows(self) -> Iterator[Row]:
        return (Row(number, kept) for number in self.cells if (kept := trimmed(self._row(number))))
