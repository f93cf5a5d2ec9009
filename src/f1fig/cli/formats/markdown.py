"""A pipe table, as pull requests and docs tools take it."""

from collections.abc import Iterable, Sequence

from f1fig.cli.formats.tables import footnote, table_of, written
from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion

# Dialects differ on what a backslash escapes, but all read a character reference.
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "*_[]{}"} | {mark: f"&#{ord(mark)};" for mark in "\\`|<>&~^$"}
)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cell.translate(_ESCAPES) for cell in cells)} |"


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    table = table_of(results, options)
    lines = [_line(table.header), "|:--|" + "--:|" * (len(table.header) - 1)]
    for rows in table.sections:
        lines += [_line(written(cell, options) for cell in row) for row in rows]
    return "\n".join([*lines, "", footnote(table, options).translate(_ESCAPES)])
