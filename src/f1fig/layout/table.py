"""Boxes in aligned rows and columns."""

from collections.abc import Callable, Sequence
from operator import add
from typing import NamedTuple

from f1fig.layout.boxes import Box, Wrapper
from f1fig.layout.scene import Group, Label, Node, text_of
from f1fig.layout.stacks import share


class Span(Wrapper):
    """A cell that covers several columns. The cells that it covers are None."""

    def __init__(self, child: Box, columns: int) -> None:
        super().__init__(child)
        self.columns = columns


class Section(NamedTuple):
    """The rows and columns that screen readers meet as one table.

    One that starts past the first column is told that column's headers, which are drawn once.
    """

    title: str
    rows: range
    columns: range | None = None


def _spoken(nodes: Sequence[Node]) -> list[Node]:
    """The headers among the nodes, to be read out but not drawn."""
    headers: list[Node] = []
    for node in nodes:
        if isinstance(node, Group | Label) and node.role in ("rowheader", "columnheader"):
            headers.append(Group([], node.role, text_of(node)))
        elif isinstance(node, Group):
            headers.append(node._replace(children=_spoken(node.children)))
    return headers


class Table(Box):
    """Columns take their widest cell. Those with a `grow` weight take up and give up width first.

    `gaps` is the space before each column after the first, or one number for all.
    `equal` lists sets of columns that share one width.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Box | None]],
        gaps: int | Sequence[int],
        *,
        row_gap: int = 0,
        grow: Sequence[int] = (),
        sections: Sequence[Section] = (),
        equal: Sequence[Sequence[int]] = (),
    ) -> None:
        count = max(map(len, rows))
        self.gaps = [gaps] * (count - 1) if isinstance(gaps, int) else list(gaps)
        self.grow = [*grow, *[0] * (count - len(grow))]
        self.row_gap, self.sections, self.equal = row_gap, sections, equal
        # (first column, the column after its last, box) for each cell of each row
        self.rows: list[list[tuple[int, int, Box]]] = []
        self.stretches: list[int] = []
        for row in rows:
            cells, stretch = [], 0
            for column, box in enumerate(row):
                if box is not None:
                    cells.append((column, column + (box.columns if type(box) is Span else 1), box))
                    stretch = box.stretch if box.stretch > stretch else stretch
            self.rows.append(cells)
            self.stretches.append(stretch)
        self.preferred = self._columns(narrowest=False)
        self.max_width, self.stretch = sum(self.preferred) + sum(self.gaps), sum(self.stretches)
        self.narrowest: list[int] = []
        self.lefts: list[int] = []
        self.rights: list[int] = []
        self.heights: list[int] = []

    def _columns(self, narrowest: bool) -> list[int]:
        widths = [0] * len(self.grow)
        spans = []
        for row in self.rows:
            for first, stop, box in row:
                if stop - first > 1:
                    spans.append((first, stop, box.min_width() if narrowest else box.max_width))
                elif box.max_width > widths[first]:
                    widths[first] = (
                        max(widths[first], box.min_width()) if narrowest else box.max_width
                    )
        self._equalise(widths, max)
        for first, stop, wanted in spans:
            short = wanted - sum(widths[first:stop]) - sum(self.gaps[first : stop - 1])
            if short > 0:
                weights = self.grow[first:stop]
                last = [0] * (len(weights) - 1) + [1]
                for column, part in enumerate(share(short, weights if any(weights) else last)):
                    widths[first + column] += part
        return self._equalise(widths, max)

    def _equalise(self, widths: list[int], pick: Callable[[list[int]], int]) -> list[int]:
        for columns in self.equal:
            width = pick([widths[column] for column in columns])
            for column in columns:
                widths[column] = width
        return widths

    def min_width(self) -> int:
        self.narrowest = self.narrowest or self._columns(narrowest=True)
        return min(self.max_width, sum(self.narrowest) + sum(self.gaps))

    def _widths(self, width: int) -> list[int]:
        if width >= self.max_width:
            return [*map(add, self.preferred, share(width - self.max_width, self.grow))]
        room = max(0, width - self.min_width())
        widths = list(self.narrowest)
        for growing in (False, True):
            wanted = [
                max(0, preferred - own) if bool(weight) == growing else 0
                for preferred, own, weight in zip(self.preferred, widths, self.grow, strict=True)
            ]
            given = share(min(room, sum(wanted)), wanted)
            widths = [*map(add, widths, given)]
            room -= sum(given)
        return widths

    def fit(self, width: int) -> int:
        widths, lefts, rights = self._equalise(self._widths(width), min), [0], [0]
        for own, gap in zip(widths, [*self.gaps, 0], strict=False):
            rights.append(lefts[-1] + own)
            lefts.append(rights[-1] + gap)
        self.lefts, self.rights, self.heights = lefts[:-1], rights, []
        for row in self.rows:
            tallest = 0
            for first, stop, box in row:
                if (own := box.fit(rights[stop] - lefts[first])) > tallest:
                    tallest = own
            self.heights.append(tallest)
        self.height = sum(self.heights) + self.row_gap * (len(self.rows) - 1)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        heights, lefts, rights = self.heights, self.lefts, self.rights
        if used := min(height - self.height, self.stretch):
            heights = [*map(add, heights, [each * used // self.stretch for each in self.stretches])]
        y += (height - self.height - sum(heights) + sum(self.heights)) // 2
        tables: dict[int, list[Node]] = {}
        for index, row in enumerate(self.rows):
            # Where each column's nodes go, and the rows that are told the first column's headers.
            owners, told = [out] * len(lefts), []
            lines: list[tuple[list[Node], list[Node]]] = []
            for at, (title, rows, columns) in enumerate(self.sections):
                if index in rows:
                    if index == rows.start:
                        out.append(Group(tables.setdefault(at, []), "table", title))
                    cells: list[Node] = []
                    lines.append((tables[at], cells))
                    start, stop = (columns.start, columns.stop) if columns else (0, len(lefts))
                    owners[start:stop] = [cells] * (stop - start)
                    if start:
                        told.append(cells)
            for first, stop, box in row:
                left = lefts[first]
                box.draw(x + left, y, rights[stop] - left, heights[index], owners[first])
                if told and first == 0:
                    for cells in told:
                        cells += _spoken(owners[0])
            for table, cells in lines:
                if cells:
                    table.append(Group(cells, "row"))
            y += heights[index] + self.row_gap


def row(boxes: Sequence[Box | None], gap: int, grow: Sequence[int] = ()) -> Table:
    """Boxes side by side."""
    return Table([boxes], gap, grow=grow)
