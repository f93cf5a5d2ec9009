"""A matrix with no names, as R prints it: `[,1] [,2]` over rows that start `[1,]`, `[2,]`."""

import re
from itertools import islice, takewhile

from f1fig.inputs.excerpt import CUT_SHORT, Mark, cut_from, refuse_rounded, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "an R matrix"
CLUE = "[,1]"
# knitr and reprex put `##` or `#>` before each line.
MARK = regex(r"^(?:#[#>])? *((?:\[,[0-9]+\] *)+)\n(?=(?:#[#>])? *\[1,\])", re.MULTILINE)
_ROW = regex(r"(?:#[#>])? *\[[0-9]+,\] ")


def table(lines: list[str], marks: list[Mark]) -> Table:
    refuse_several("R matrices", [mark.number for mark in marks if CLUE in mark.found[1]])
    rows: list[list[str]] = []
    headers = 0
    # R wraps a wide matrix into blocks of columns, each under its own header.
    for number, found in marks:
        block = takewhile(_ROW.match, islice(lines, number, None))
        cells = [line.partition("]")[2].split() for line in block]
        done, columns = len(rows[0]) if rows else 0, found[1].split()
        is_next = columns == [f"[,{done + at}]" for at in range(1, len(columns) + 1)]
        is_whole = {len(row) for row in cells} == {len(columns)} and len(rows) in (0, len(cells))
        if not (is_next and is_whole):
            raise InputError(CUT_SHORT)
        headers += 1 + len(rows)
        rows = [a + b for a, b in zip(rows, cells, strict=True)] if rows else cells
    if len(rows) != len(rows[0]):
        raise InputError(CUT_SHORT)
    refuse_rounded(" ".join(cell for row in rows for cell in row), "print it as integers")
    return cut_from(lines, list(enumerate(rows, marks[0].number + 1)), headers)
