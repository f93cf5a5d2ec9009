"""The class table. Parts supply columns, so their cells line up with each class's name."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from f1fig.content.facts import Fact
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Align, Box, Hug, Rigid, Sized, Tag, Wrapper
from f1fig.layout.measure import inert
from f1fig.layout.scene import Node
from f1fig.layout.table import Section, Span, Table

Row = list[Box | None]


class Columns(NamedTuple):
    """Columns that belong together."""

    headers: Sequence[Box | None]
    cells: Sequence[Sequence[Box | None]]
    """One list for each class."""
    gaps: Sequence[int]
    """The space before each column."""
    grow: Sequence[int] = (0,)
    total: Fact | None = None
    """What it has in a row of macro averages."""


class _Shared(Wrapper):
    """A name that several tables of one page hold, each perhaps at another width."""

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        self.fit(width)
        self.child.draw(x, y, width, height, out)


def header(box: Box, spoken: str) -> Box:
    """A column header whose full meaning is read out, and shown as a tooltip."""
    return Tag(box, spoken, "columnheader")


def spanning(box: Box | None, columns: int) -> Row:
    return [box if box is None or columns == 1 else Span(box, columns), *[None] * (columns - 1)]


def names(
    kit: Kit, labels: Sequence[str], corner: str, keys: Sequence[str] = (), rest: str | None = None
) -> Columns:
    """The row headers. `keys` stand for them over a matrix; `rest` names a last, pooled row."""
    style = kit.style
    # Long names are easier to read, and narrower, in the regular weight.
    write = kit.strong if max(map(len, labels), default=0) < 16 else kit.text
    texts = (write(inert(label), 0, "end", "rowheader") for label in labels)
    whole = min(style.em(16), kit.venue.room * 2 // 7)
    heads = [Rigid(text) if text.max_width <= whole else kit.name(text) for text in texts]
    heads += [kit.quiet(rest, 0, "end", "rowheader")] if rest else []
    cells: list[Row] = [[_Shared(Sized(head, stretch=style.size))] for head in heads]
    top = kit.quiet(corner, 0, "end", "columnheader")
    if not keys:
        return Columns([top], cells, [0])
    for row, key in zip(cells, keys, strict=False):
        row.append(kit.quiet(key, 0, "end"))
    return Columns([top, None], cells, [0, style.snug], [0, 0])


def rows_of(groups: Sequence[Columns]) -> list[Row]:
    """A row of headers, then a row for each class."""
    headers = [box and Hug(box, None, Align.END) for group in groups for box in group.headers]
    body = zip(*(group.cells for group in groups), strict=True)
    return [list(headers), *(list(chain.from_iterable(row)) for row in body)]


def gaps_of(groups: Sequence[Columns]) -> list[int]:
    return [gap for group in groups for gap in group.gaps][1:]


def least_width(groups: Sequence[Columns]) -> int:
    columns = (each for group in groups for each in zip(group.headers, *group.cells, strict=True))
    widths = (max([box.min_width() for box in own if box], default=0) for own in columns)
    return sum(widths) + sum(gaps_of(groups))


def growth_of(groups: Sequence[Columns]) -> list[int]:
    return [weight for group in groups for weight in group.grow]


def build(
    kit: Kit, groups: Sequence[Columns], title: str, extra: Sequence[tuple[str, Row]] = ()
) -> Box:
    """`extra` are further rows, each of which screen readers meet as a table of its own."""
    rows = rows_of(groups)
    sections = [Section(title, range(len(rows)))]
    for name, row in extra:
        sections += [Section(name, range(len(rows), len(rows) + 1))] if name else []
        rows.append(row)
    growth = growth_of(groups)
    # With no bar or matrix to take up spare width, the numbers spread out.
    growth = growth if any(growth) else [0, *[1] * (len(growth) - 1)]
    return Table(rows, gaps_of(groups), row_gap=kit.style.hair, grow=growth, sections=sections)
