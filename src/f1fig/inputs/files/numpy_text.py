"""A matrix as NumPy prints it, or as the `repr` of an array or a tensor."""

import re

from f1fig.inputs.excerpt import Mark, cut_from, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError

NAME = "a NumPy matrix"
# JSON has commas between its numbers, and no word before its bracket.
MARK = re.compile(
    r"^(?:[A-Za-z][^\n,;\t|\[\]{}]{0,80}: *| *)"
    r"(?:(?:array|tensor)\(\[\[|\[\[ *[0-9][0-9.e+-]* +[0-9])"
    # After any other words, such as a logger's, it takes a second row on the next line.
    r"|\[\[ *[0-9][0-9.e+\n -]*+\]\n +\[",
    re.MULTILINE,
)
_ROW = re.compile(r"\[([^][]*)\]")


def table(lines: list[str], marks: list[Mark]) -> Table:
    refuse_several("NumPy matrices", [mark.number for mark in marks])
    start, mark = marks[0].number - 1, marks[0].found
    text = mark.string[mark.start() :]
    first, last = text.index("[[") + 1, text.find("]]", text.index("[[")) + 1
    if last < first:
        raise InputError("the matrix is never closed with ]]; the file may be cut short")
    body = text[first:last]
    if "..." in body:
        raise InputError("NumPy left out part of the matrix as '...'; save it with numpy.save")
    if _ROW.sub("", body).strip(", \t\n"):
        raise InputError("the matrix has something between its rows; it must have two dimensions")
    rows: list[tuple[int, list[str]]] = []
    number, seen = start + 1, 0
    for row in _ROW.finditer(body):
        # Rows that share a line still need a number each.
        number, seen = number + max(body.count("\n", seen, row.start()), bool(rows)), row.start()
        rows.append((number, row[1].replace(",", " ").split()))
    if len({len(cells) for _, cells in rows}) > 1:
        raise InputError("the matrix's rows differ in length")
    found = cut_from(lines, rows)
    # A long row is wrapped over several lines, which are all that row.
    outside = lines[:start] + lines[start + body.count("\n") + 1 :]
    found.notes = sum(bool(line.strip()) for line in outside)
    return found
