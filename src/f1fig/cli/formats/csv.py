"""Plain numbers for a spreadsheet or a data frame."""

import csv
import io
import re
from collections.abc import Sequence

from f1fig.cli.common import say
from f1fig.cli.formats.tables import Cell, table_of
from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import printable

_NOT_TEXT = re.compile(
    r"(?!-[1-9][0-9]*$)\s*[-+=@＝＋－＠]|0[0-9]+$|[0-9]+(?:[-/:eE][-+]?[0-9]+)+$"
)
"""What a spreadsheet would run as a formula, or take for a date or another number."""


def _value(cell: Cell) -> str | float | None:
    if isinstance(cell, Ratio):
        return cell.top / cell.bottom if cell.bottom else None
    if isinstance(cell, str):
        return ("'" if _NOT_TEXT.match(cell) else "") + printable(cell)
    return cell


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    table, text = table_of(results, options), io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table.header)
    writer.writerows(map(_value, row) for rows in table.sections for row in rows)
    # A note among the rows would be read as one.
    for note in table.notes:
        say(note)
    return text.getvalue().removesuffix("\n")
