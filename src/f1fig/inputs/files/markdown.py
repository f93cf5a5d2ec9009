"""A Markdown table, known by the rule under its header."""

import re

from f1fig.inputs.excerpt import Mark, cut_from, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "a Markdown table"
CLUE = "|"
# A bar-separated file may show zeros as single dashes, so some cell must have more than that.
MARK = regex(r"^(?=.*(?:--|:-|-:)) *+\|?+ *+:?-++:? *+(?:\| *+:?-++:? *+)++\|? *$", re.MULTILINE)
_BAR = regex(r"(?<!\\)\|")
_STYLED = regex(r"(\*{1,3})([^*]+)\1")
_ESCAPE = regex(r"\\([!-/:-@\[-`{-~])|&#?\w{1,32};")


def _plain(cell: str) -> str:
    """A cell as it shows, if the whole of it is bold, italic or code."""
    # Every text file is checked for `MARK`, and few have it.
    import html

    cell = styled[2] if (styled := _STYLED.fullmatch(cell)) else cell
    if code := re.fullmatch("`([^`]+)`", cell):
        return code[1].replace("\\|", "|")
    return _ESCAPE.sub(lambda found: found[1] or html.unescape(found[0]), cell)


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in _BAR.split(line.strip())]
    return list(map(_plain, cells[not cells[0] : len(cells) - (not cells[-1])]))


def table(lines: list[str], marks: list[Mark]) -> Table:
    refuse_several("Markdown tables", [mark.number for mark in marks])
    rule = marks[0].number - 1
    if not rule or not _BAR.search(lines[rule - 1]):
        raise InputError(f"line {rule + 1:,} is the rule of a Markdown table with no header")
    rows, ended = [(rule, _cells(lines[rule - 1]))], False
    for number, line in enumerate(lines, 1):
        if number > rule + 1 and not ended and _BAR.search(line):
            rows.append((number, _cells(line)))
        elif number not in (rule, rule + 1) and line.lstrip().startswith("|"):
            raise InputError(f"line {number:,} is a row outside the table; join it or remove it")
        elif number > rule + 1:
            ended = True
    return cut_from(lines, rows, headers=1)
