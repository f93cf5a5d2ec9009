"""`confusionMatrix` as R's caret prints it. Its rows are the predicted classes."""

import re
from itertools import takewhile

from f1fig.inputs.excerpt import CUT_SHORT, Mark, cut_from, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "a caret matrix"
CLUE = "Prediction"
# knitr and reprex put `##` or `#>` before each line, and yardstick says `Truth`.
MARK = regex(r"^(?:#[#>])? +(?:Reference|Truth) *\n(?:#[#>] )? *Prediction ", re.MULTILINE)
_POSITIVE = regex(r"\s*'Positive' Class : (.*)")


def _block(header: str, lines: list[str], done: int) -> list[list[str]]:
    """Each row's name and counts. Names may hold spaces, but are the same on both sides."""
    words = header.split()[1:]
    for width in range(len(words), 0, -1):
        rows = [line.strip().rsplit(None, width) for line in lines]
        names = [cells[0] for cells in rows[done : done + width]]
        if all(len(cells) == width + 1 for cells in rows) and " ".join(names).split() == words:
            return rows
    raise InputError(CUT_SHORT)


def table(lines: list[str], marks: list[Mark]) -> Table:
    text = marks[0].found.string
    if "entries are percentual" in text or "entries are average" in text:
        raise InputError('the matrix holds averages, not counts; print it with norm = "none"')
    tops = [mark.number - 1 for mark in marks]
    lines = [re.sub("^#[#>]", "", line) for line in lines]
    rows: list[list[str]] = []
    headers, starts = -1, [tops[0] + 1]
    # R wraps a wide matrix into blocks of columns, each under its own header.
    for top, end in zip(tops, [*tops[1:], len(lines)], strict=True):
        done = len(rows[0]) - 1 if rows else 0
        if rows and done == len(rows):
            rows, done, starts = [], 0, [*starts, top + 1]
        own = list(takewhile(str.strip, lines[top + 2 : end]))
        block = _block(lines[top + 1], own, done)
        if rows and [cells[0] for cells in block] != [cells[0] for cells in rows]:
            raise InputError(CUT_SHORT)
        headers += 2 + len(rows)
        rows = [a + b[1:] for a, b in zip(rows, block, strict=True)] if rows else block
    refuse_several("caret matrices", starts)
    if len(rows[0]) != len(rows) + 1:
        raise InputError(CUT_SHORT)
    header = ["predicted", *(cells[0] for cells in rows)]
    found = cut_from(lines, list(enumerate([header, *rows], tops[0] + 2)), headers)
    found.positive = next((m[1].strip() for m in map(_POSITIVE.match, lines) if m), None)
    return found
