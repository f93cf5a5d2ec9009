"""Boxes that draw shapes: swatches, rules, brackets, strips of cells and histogram columns."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.layout import measure
from f1fig.layout.boxes import Box
from f1fig.layout.scene import Group, Key, Label, Line, Node, Paint, Pen, Rect
from f1fig.layout.text import Text, baseline


class Swatched(Box):
    """Text after a small sample of the paint that it names."""

    def __init__(self, paint: Paint, text: Text) -> None:
        self.paint, self.text = paint, text
        self.side = text.pen.size * 3 // 4
        self.indent = self.side + text.pen.size // 4 + 1
        self.max_width = self.indent + text.max_width

    def min_width(self) -> int:
        return self.indent + self.text.min_width()

    def fit(self, width: int) -> int:
        self.height = self.text.fit(width - self.indent)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        spare = max(0, width - self.max_width) if self.text.pen.anchor == "end" else 0
        top = y + (height - self.height + self.text.leading - self.side + 1) // 2
        out.append(Rect(x + spare, top, self.side, self.side, self.paint))
        self.text.draw(x + self.indent, y, width - self.indent, height, out)


class Rule(Box):
    def __init__(self, height: int, weight: int, role: str = "rule") -> None:
        self.height, self.weight, self.role = height, weight, role

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        out.append(Rect(x, y + height // 2, width, self.weight, Paint(self.role)))


class Bracket(Box):
    """A square bracket along the right of a row, or under a column."""

    def __init__(self, depth: int, paint: Paint, *, under: bool) -> None:
        self.depth, self.paint, self.under = depth, paint, under
        self.max_width, self.height = depth, depth + depth // 2

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        if self.under:
            left, right, top, bottom = (
                x + 1,
                x + width - 1,
                y + self.depth // 3,
                y + self.height - 1,
            )
            points = (left, top), (left, bottom), (right, bottom), (right, top)
        else:
            top, bottom, right = y + 1, y + height - 1, x + self.depth
            points = (x, top), (right, top), (right, bottom), (x, bottom)
        out.append(Line(points, self.paint))


class Cell(NamedTuple):
    text: str
    pen: Pen
    paint: Paint | None
    note: str = ""
    """A second line."""
    key: Key | None = None


class CellSize(NamedTuple):
    min_width: int
    max_width: int
    min_height: int
    max_height: int
    gap: int
    follows_width: bool
    """Whether its height grows with its width. If not, it stretches where there is room."""


class Strip(Box):
    """One row of equal, filled cells. A matrix has hundreds, so they are not boxes themselves."""

    def __init__(self, cells: Sequence[Cell], size: CellSize) -> None:
        self.cells, self.size = cells, size
        self.max_width = len(cells) * (size.max_width + size.gap) - size.gap
        self.stretch = 0 if size.follows_width else size.max_height - size.min_height

    def min_width(self) -> int:
        return len(self.cells) * (self.size.min_width + self.size.gap) - self.size.gap

    def fit(self, width: int) -> int:
        size = self.size
        shapely = width * 3 // (4 * len(self.cells)) if size.follows_width else 0
        self.height = max(size.min_height, min(shapely, size.max_height))
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pitch = (width + self.size.gap) // len(self.cells)
        own, size = pitch - self.size.gap, self.cells[0].pen.size
        line, left = baseline(y, height, size), x
        for text, pen, paint, note, key in self.cells:
            nodes = out if key is None else []
            if paint:
                nodes.append(Rect(left, y, own, height, paint))
            middle, wide = left + own // 2, measure.width(text, size, pen.bold, pen.face)
            if note:
                plain, half = pen._replace(bold=False), size * 6 // 10
                lines: list[Node] = [
                    Label(middle, line - half, text, pen, wide),
                    Label(middle, line + half, note, plain, plain.width(note)),
                ]
                nodes.append(Group(lines, "cell"))
            else:
                nodes.append(Label(middle, line, text, pen, wide, "cell"))
            if key:
                out.append(Group(nodes, key=key, bounds=(left, y, own, height)))
            left += pitch


class Histogram(Box):
    """Columns with their counts above, over an axis labelled at its ends and middle."""

    def __init__(
        self, counts: Sequence[int], ticks: tuple[str, str, str], pen: Pen, height: int
    ) -> None:
        self.counts, self.ticks, self.pen = counts, ticks, pen._replace(anchor="middle")
        self.band = measure.line_height("", pen.size) + 2
        self.narrowest = len(counts) * (max(pen.width(str(max(counts))), pen.size) + pen.size // 4)
        self.max_width = max(self.narrowest, len(counts) * pen.size * 3 // 2)
        self.height, self.stretch = height + 2 * self.band, 3 * height

    def min_width(self) -> int:
        return self.narrowest

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pitch, floor, pen = width // len(self.counts), y + height - self.band, self.pen
        tallest, size, gap = max(self.counts) or 1, pen.size, max(1, pen.size // 12)
        for index, count in enumerate(self.counts):
            own = max(1, (height - 2 * self.band) * count // tallest) if count else 0
            left, text = x + index * pitch, str(count)
            if own:
                out.append(Rect(left + gap, floor - own, pitch - 2 * gap, own, Paint("tp")))
            out.append(
                Label(left + pitch // 2, floor - own - size // 3, text, pen, pen.width(text))
            )
        span = pitch * len(self.counts)
        out.append(Rect(x, floor, span, gap, Paint("muted")))
        for half, anchor in enumerate(("start", "middle", "end")):
            tick, line = self.ticks[half], baseline(floor + 3, self.band, size)
            muted = pen._replace(ink="muted", anchor=anchor)
            out.append(Label(x + span * half // 2, line, tick, muted, pen.width(tick)))
