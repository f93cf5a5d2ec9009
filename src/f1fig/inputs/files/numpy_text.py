"""A matrix as NumPy prints it, as the `repr` of an array or a tensor, or as nested lists."""

import re

from f1fig.inputs.excerpt import Mark, cut_from, numbered, refuse_rounded, refuse_several
from f1fig.inputs.table import Table
from f1fig.inputs.vocabulary import MATRIX_NAME, SETTING
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "a NumPy matrix"
CLUE = "[["
# JSON has commas between its numbers, and no word before its bracket.
MARK = regex(
    r"^(?:[A-Za-z][^\n,;\t|\[\]{}]{0,80}: *| *)"
    r"(?:(?:array|tensor)\(\[\[|\[\[ *[0-9][0-9.e+-]* +[0-9])"
    # After any other words, such as a logger's, it takes a second row on the next line.
    r"|\[\[ *[0-9][0-9.e+\n -]*+\]\n +\[",
    re.MULTILINE,
)
LISTS = regex(
    rf"(?:{MATRIX_NAME.pattern}(?:_\w+| \(\w+\))?['\"]?\s*+[:=]?|confusion matrix [\w ]{{1,40}}:)"
    r"\s*+(?:array\(|tensor\()?\[\s*+\[",
    re.IGNORECASE,
)
"""Settings and data are nested lists too, so only those that are called a confusion matrix."""
_ANY_LISTS = regex(r"\[\s*+(?:\[[^][]*+\][\s,]*+){2,}+\]")
_ROW = regex(r"\[([^][]*)\]")
_CLOSED = regex(r"(.*?\])[\s,]*+\]", re.DOTALL)


def _cells(row: str) -> list[str]:
    return re.sub(r"np\.\w+\(([0-9.]+)\)", r"\1", row).replace(",", " ").split()


def _is_counts(lists: str) -> bool:
    rows = list(map(_cells, _ROW.findall(lists[1:])))
    is_square = {len(cells) for cells in rows} == {len(rows)}
    return is_square and all(re.fullmatch(r"[0-9]+(?:\.0*)?", c) for cells in rows for c in cells)


def _is_setting(lists: re.Match[str]) -> bool:
    name = re.search(r"(\w+)\W*\Z", lists.string[max(0, lists.start() - 60) : lists.start()])
    return bool(name and SETTING.search(name[1]))


def with_lists(text: str, marks: list[Mark]) -> list[Mark]:
    """The marks, the nested lists, and any others that could as well be the matrix."""
    rivals = (
        found
        for found in _ANY_LISTS.finditer(text)
        if not _is_setting(found) and _is_counts(found[0])
    )
    # One matrix may be found in several ways.
    every = (*rivals, *LISTS.finditer(text), *(mark.found for mark in marks))
    by_bracket = {text.index("[", found.start()): found for found in every}
    return numbered(by_bracket[at] for at in sorted(by_bracket))


def table(lines: list[str], marks: list[Mark]) -> Table:
    refuse_several("NumPy matrices", [mark.number for mark in marks])
    start, mark = marks[0].number - 1, marks[0].found
    if not (closed := _CLOSED.match(mark.string, mark.string.index("[", mark.start()) + 1)):
        raise InputError("the matrix is never closed with ]]; the file may be cut short")
    body = closed[1]
    if "..." in body:
        raise InputError("NumPy left out part of the matrix as '...'; save it with numpy.save")
    if _ROW.sub("", body).strip(", \t\n"):
        raise InputError("the matrix has something between its rows; it must have two dimensions")
    rows: list[tuple[int, list[str]]] = []
    number, seen = start + 1, 0
    for row in _ROW.finditer(body):
        # Rows that share a line still need a number each.
        number, seen = number + max(body.count("\n", seen, row.start()), bool(rows)), row.start()
        rows.append((number, _cells(row[1])))
    if len({len(cells) for _, cells in rows}) > 1:
        raise InputError("the matrix's rows differ in length")
    refuse_rounded(body, "print the matrix as integers, or save it with numpy.save")
    found = cut_from(lines, rows)
    # A long row is wrapped over several lines, which are all that row.
    outside = lines[:start] + lines[start + closed[0].count("\n") + 1 :]
    found.notes = sum(bool(line.strip()) for line in outside)
    found.about_rows = f" (at line {start + 1:,})" if found.notes else ""
    return found
