"""A table that was cut out of a larger document, such as a log or a metrics file."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import listing

CUT_SHORT = "the matrix's rows do not match its columns; the file may be cut short"
_SCIENTIFIC = regex(r"[1-9]\.?([0-9]*+)e\+([0-9]{2})")


class Excerpt(Table):
    def __init__(self, rows: Iterable[tuple[int, list[str]]], unit: str = "line") -> None:
        kept = list(rows)
        super().__init__(lambda: kept, unit)
        self.notes = 0
        """How many of the document's lines or fields are no part of the table."""
        self.headers = 0
        """How many lines head the table, beside the one that is its first row."""
        self.positive: str | None = None
        """The positive class, where the document names one."""
        self.grouped = False
        """Whether the first column says which result a row belongs to."""


def cut_from(lines: Sequence[str], rows: list[tuple[int, list[str]]], headers: int = 0) -> Excerpt:
    """The rows, with every other line that is not blank accounted for."""
    table = Excerpt(rows)
    table.headers = headers
    table.notes = sum(bool(line.strip()) for line in lines) - len(rows) - headers
    return table


class Mark(NamedTuple):
    """Where a printout shows itself."""

    number: int
    """Of its line, from 1."""
    found: re.Match[str]


def numbered(matches: Iterable[re.Match[str]]) -> list[Mark]:
    marks, number, seen = [], 1, 0
    for found in matches:
        number, seen = number + found.string.count("\n", seen, found.start()), found.start()
        marks.append(Mark(number, found))
    return marks


def refuse_several(what: str, numbers: Sequence[int], unit: str = "line") -> None:
    if len(numbers) > 1:
        places = [f"{number:,}" for number in dict.fromkeys(numbers)]
        raise InputError(
            f"the file holds several {what}, at {unit}{'s' * (len(places) > 1)} {listing(places)}; "
            "keep the one to read, or give each its own file"
        )


def refuse_rounded(counts: str, advice: str) -> None:
    """A printout's `1.2346e+05` has lost its last digit."""
    for cell in _SCIENTIFIC.finditer(counts):
        if len(cell[1]) < int(cell[2]):
            raise InputError(f"a count is printed as {cell[0]}, which may be rounded; {advice}")
