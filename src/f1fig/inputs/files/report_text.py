"""`classification_report` as scikit-learn and seqeval print it."""

import re

from f1fig.inputs.excerpt import cut_from, marked_lines, refuse_several
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError

NAME = "a classification report"
# A logger or `print("Report:", report)` may put words before the header. Tabs make it a TSV.
MARK = re.compile(r"precision[ \xa0]+recall[ \xa0]+f1-score[ \xa0]+support[ \xa0]*$", re.MULTILINE)
_RATE = re.compile(r"[01](?:\.[0-9]+)?|nan")


def _row(line: str) -> list[str] | None:
    words = line.split()
    if len(words) == 3 and words[0] == "accuracy" and _RATE.fullmatch(words[1]):
        return [words[0], "", "", *words[1:]]
    cells = line.strip().rsplit(None, 4)
    return cells if len(cells) == 5 and all(map(_RATE.fullmatch, cells[1:4])) else None


def table(lines: list[str], start: int) -> Table:
    refuse_several("classification reports", marked_lines(MARK, "\n".join(lines)))
    rows, stray = [(start + 1, ["", "precision", "recall", "f1-score", "support"])], 0
    for number, line in enumerate(lines[start + 1 :], start + 2):
        if cells := _row(line):
            if stray:
                raise InputError(f"line {stray:,} is inside the report, but is not a row of it")
            rows.append((number, cells))
            if cells[0] in ("weighted avg", "samples avg") and not any(
                map(_row, lines[number : number + 1])
            ):
                break
        elif line.strip():
            stray = stray or number
    if stray and not any("avg" in cells[0] for _, cells in rows):
        raise InputError(f"line {stray:,} is not a row of the report; the file may be cut short")
    return cut_from(lines, rows)
