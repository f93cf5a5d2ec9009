"""The class table: panels supply columns, so their cells line up with each class's name."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from f1fig.layout.boxes import Box, Space, Tag
from f1fig.layout.measure import inert
from f1fig.layout.table import Span
from f1fig.layout.text import Text
from f1fig.panels.look import SMALL, TABLE, Look

Row = list[Box | None]


class Columns(NamedTuple):
    """Columns that belong together."""

    title: Box | None
    headers: Sequence[Box | None]
    cells: Sequence[Sequence[Box | None]]
    """One list for each class."""
    gaps: Sequence[int]
    """The space before each column."""
    grow: Sequence[int] = (0,)


def header(box: Box, spoken: str) -> Box:
    """A column header whose full meaning is read out, and shown as a tooltip."""
    return Tag(box, spoken, "columnheader")


def spanning(box: Box | None, columns: int) -> Row:
    return [box if box is None or columns == 1 else Span(box, columns), *[None] * (columns - 1)]


def names(
    look: Look,
    labels: Sequence[str],
    corner: str,
    keys: Sequence[str] = (),
    rest: Sequence[str] = (),
) -> Columns:
    """The row headers. `keys` stand for them over a matrix; `rest` names a last, pooled row."""
    pen, quiet = look.pen(TABLE, True, anchor="end"), look.pen(TABLE, False, "muted", "end")
    tall = Space(slack=look.px(10))
    cells: list[Row] = [[look.name(Text(inert(label), pen, "rowheader")), tall] for label in labels]
    cells += [[Text(name, quiet, "rowheader"), tall] for name in rest]
    for row, key in zip(cells, keys, strict=False):
        row[1] = Text(key, quiet)
    top = Text(corner, look.pen(SMALL, False, "muted", "end"), "columnheader")
    return Columns(None, [top, None], cells, [0, look.px(8) if keys else 0], [0, 0])


def rows_of(groups: Sequence[Columns]) -> list[Row]:
    """A row of titles, a row of headers, then a row for each class."""
    titles = chain.from_iterable(spanning(group.title, len(group.headers)) for group in groups)
    headers = chain.from_iterable(group.headers for group in groups)
    body = zip(*(group.cells for group in groups), strict=True)
    return [list(titles), list(headers), *(list(chain.from_iterable(row)) for row in body)]


def gaps_of(groups: Sequence[Columns]) -> list[int]:
    return [gap for group in groups for gap in group.gaps][1:]


def growth_of(groups: Sequence[Columns]) -> list[int]:
    return [weight for group in groups for weight in group.grow]
