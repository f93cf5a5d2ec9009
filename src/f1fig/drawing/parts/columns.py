"""The class table: panels supply columns, so their cells line up with each class's name."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from f1fig.content.facts import Facts
from f1fig.drawing.style import SMALL, TABLE, Look
from f1fig.layout import measure
from f1fig.layout.boxes import Box, Space, Tag
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Pair
from f1fig.layout.table import Span
from f1fig.layout.text import Text
from f1fig.scores import notation
from f1fig.scores.ratio import Ratio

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


def no_score(look: Look, text: str = "–") -> Box:
    """A cell of an excluded class, so that its row is as long as the others."""
    return Tag(look.quiet(text, TABLE, "end"), "excluded", "cell")


def decimal_room(facts: Facts, look: Look) -> int:
    sample = f"≈ 0.{'0' * facts.options.digits}"
    return measure.width(sample, look.pen(TABLE).size, True) + look.gap(8)


def ratio_cells(
    facts: Facts, look: Look, ratios: Sequence[Ratio], decimals: bool, bold: bool
) -> Iterator[Box]:
    """Ratios as counted and, with `decimals`, their decimals lined up beside them."""
    pen, last = look.pen(TABLE, anchor="end"), look.pen(TABLE, bold, anchor="end")
    room = decimal_room(facts, look)
    for ratio in ratios:
        if not ratio.bottom:
            yield Text("undefined", pen._replace(ink="muted"), "cell")
        elif decimals:
            decimal = Text(notation.decimal(ratio, facts.options.digits), last)
            yield Tag(Pair(Text(notation.counted(ratio), pen), decimal, room), role="cell")
        else:
            yield Text(notation.counted(ratio), pen, "cell")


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
    tall = Space(stretch=look.px(10))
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
