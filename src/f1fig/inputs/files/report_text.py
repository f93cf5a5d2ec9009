"""`classification_report` as scikit-learn and seqeval print it, or as pandas prints its frame."""

import re
from collections.abc import Iterable
from itertools import pairwise

from f1fig.inputs.excerpt import Mark, cut_from, numbered, refuse_several
from f1fig.inputs.shapes.report import HEADER, PRINTED_HEADER, rate_columns
from f1fig.inputs.table import Table
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

NAME = "a classification report"
CLUE = "f1-score"
# `pandas.DataFrame(report)` has the classes across the top.
_ACROSS = "^" + r".*\n".join([f"(?:{'|'.join(f'{name:11}' for name in HEADER)})"] * len(HEADER))
# A logger or `print("Report:", report)` may put words before the header. Tabs make it a TSV.
MARK = regex(rf"{PRINTED_HEADER.pattern}[ \xa0]*$|{_ACROSS}", re.MULTILINE)
_RATE = regex(r"[01](?:\.[0-9]+)?|nan|NaN")
_NOT_WHOLE = "pandas shortened or wrapped the report; print its to_string(), or save it with to_csv"


def _refuse_rounded(supports: Iterable[str]) -> None:
    if rounded := next((cell for cell in supports if re.fullmatch(r"[0-9.]+e\+[0-9]+", cell)), ""):
        raise InputError(
            f"a support is printed as {rounded}, which may be rounded; save the report with to_csv"
        )


def _across(lines: list[str], start: int) -> Table:
    """Names may hold spaces, but each ends where its column does."""
    rows = [(at + 1, lines[at].split()) for at in range(start, start + len(HEADER))]
    ends = [word.end() for word in re.finditer(r"\S+", lines[start])]
    header = lines[start - 1].rstrip().rjust(ends[-1])[-ends[-1] :] if start else ""
    names = [header[a:b] for a, b in pairwise(ends)]
    if not all(name[:1].isspace() and not name[-1].isspace() for name in names):
        raise InputError(
            f"the report at line {start + 1:,} has no class name above each column; "
            "save it with to_csv"
        )
    if any(len(cells) != len(ends) for _, cells in rows):
        raise InputError("the report's rows differ in length; the file may be cut short")
    _refuse_rounded(cell for _, cells in rows if cells[0] == "support" for cell in cells)
    return cut_from(lines, [(start, ["", *names]), *rows])


def _row(line: str, header: list[str]) -> list[str] | None:
    words = line.split()
    if len(words) == 3 and words[0] == "accuracy" and _RATE.fullmatch(words[1]):
        return [words[0], *({"f1-score": words[1], "support": words[2]}.get(n, "") for n in header)]
    cells = line.strip().rsplit(None, 4)
    rates = (cell for name, cell in zip(header, cells[1:], strict=True) if name != "support")
    return cells if len(cells) == 5 and all(map(_RATE.fullmatch, rates)) else None


def _without_prefix(lines: list[str], mark: Mark) -> list[str]:
    """A logger may start every line alike, but for its numbers and their padding."""
    words = lines[mark.number - 1].partition(mark.found[0])[0].rstrip()
    prefix = regex("^" + " *[0-9]+".join(map(re.escape, re.split(" *[0-9]+", words))))
    following = "".join(lines[mark.number : mark.number + 1])
    is_repeated = (
        words and (own := prefix.match(following)) and not following[own.end() :][:1].strip()
    )
    return [prefix.sub("", line) for line in lines] if is_repeated else lines


def _heading_rows(lines: list[str], marks: list[Mark]) -> list[Mark]:
    """Not the marks that are only a sentence that names the columns."""
    ends = [*(mark.number - 1 for mark in marks[1:]), len(lines)]
    return [
        mark
        for mark, end in zip(marks, ends, strict=True)
        if "\n" in mark.found[0]
        or any(_row(line, mark.found[0].split()) for line in lines[mark.number : end])
    ]


def table(lines: list[str], marks: list[Mark]) -> Table:
    marks = _heading_rows(lines, marks) or marks
    start, is_across = marks[0].number - 1, "\n" in marks[0].found[0]
    if is_across and ("..." in lines[start] or "\\" in lines[start - 1][-1:] + lines[start]):
        raise InputError(_NOT_WHOLE)
    refuse_several("classification reports", [mark.number for mark in marks])
    if is_across:
        return _across(lines, start)
    if not rate_columns(header := marks[0].found[0].split()):
        raise InputError(f"line {start + 1:,} names one of the report's columns twice")
    lines = _without_prefix(lines, marks[0])
    rows, stray = [(start + 1, ["", *header])], 0
    for number, line in enumerate(lines[start + 1 :], start + 2):
        if cells := _row(line, header):
            if stray:
                raise InputError(f"line {stray:,} is inside the report, but is not a row of it")
            rows.append((number, cells))
            if cells[0] in ("weighted avg", "samples avg") and not any(
                _row(each, header) for each in lines[number : number + 1]
            ):
                break
        elif line.split()[-len(HEADER) :] == ["..."] * len(HEADER):
            raise InputError(_NOT_WHOLE)
        elif number == start + 2 and not re.search("[0-9]", line):
            # pandas gives the name of its index a line of its own.
            continue
        elif line.strip():
            stray = stray or number
    if stray and not any("avg" in cells[0] for _, cells in rows):
        raise InputError(f"line {stray:,} is not a row of the report; the file may be cut short")
    if all(cells[0].startswith(f"{at}  ") for at, (_, cells) in enumerate(rows[1:])):
        # After `reset_index`, pandas prints a row's number before its name.
        for _, cells in rows[1:]:
            cells[0] = cells[0].split(None, 1)[1]
    _refuse_rounded(cells[header.index("support") + 1] for _, cells in rows)
    return cut_from(lines, rows)


def table_in(text: str) -> Table | None:
    lines = text.splitlines()
    marks = numbered(MARK.finditer("\n".join(lines)))
    return table(lines, marks) if marks else None
