"""The confusion matrix in Weka's output. Its rows are the actual classes."""

import re

from f1fig.inputs.excerpt import Mark, cut_from, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "a Weka matrix"
CLUE = "classified as"
MARK = regex(r"<-- classified as[ \t]*$", re.MULTILINE)
_ROW = regex(r"([^|]*)\|\s*([a-z]+) = (.*)")


def table(lines: list[str], marks: list[Mark]) -> Table:
    refuse_several("Weka matrices", [mark.number for mark in marks])
    start = marks[0].number - 1
    letters, rows = lines[start].partition("<--")[0].split(), []
    below = ((n, line) for n, line in enumerate(lines[start + 1 :], start + 2) if line.strip())
    for letter in letters:
        number, line = next(below, (len(lines), ""))
        row = _ROW.fullmatch(line)
        if not row or row[2] != letter or len(row[1].split()) != len(letters):
            raise InputError(
                f"line {number:,} is not the matrix's row {letter}, with {len(letters)} counts; "
                "the file may be cut short"
            )
        rows.append((number, [row[3].strip(), *row[1].split()]))
    if _ROW.fullmatch((after := next(below, (0, "")))[1]):
        raise InputError(f"line {after[0]:,} is a row that the matrix has no column for")
    return cut_from(lines, [(start + 1, ["actual", *(cells[0] for _, cells in rows)]), *rows])
