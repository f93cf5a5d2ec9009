"""Boxes that draw shapes: swatches, rules, brackets, strips of cells and histogram columns."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.layout import measure
from f1fig.layout.boxes import Box, Wrapper
from f1fig.layout.scene import Group, Key, Label, Line, Node, Paint, Pen, Rect
from f1fig.layout.text import Text, baseline

STROKE = Paint(stroke="muted", weight=1.5)


class Keyed(Box):
    """Text after a small sample of the paint that it names."""

    def __init__(self, paint: Paint, text: Text) -> None:
        self.paint, self.text = paint, text
        self.side = text.pen.size * 4 // 5
        self.indent = self.side + text.pen.size // 3 + 1
        self.max_width = self.indent + text.max_width

    def min_width(self) -> int:
        return self.indent + self.text.min_width()

    def fit(self, width: int) -> int:
        self.height = self.text.fit(width - self.indent)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        spare = max(0, width - self.max_width) if self.text.pen.anchor == "end" else 0
        top = y + (height - self.height + self.text.leading - self.side) // 2
        out.append(Rect(x + spare, top, self.side, self.side, self.paint))
        self.text.draw(x + self.indent, y, width - self.indent, height, out)


class Prompt(Wrapper):
    """In the room that `whole` takes: the start of it, then `rest` for what is left out."""

    def __init__(self, whole: Box, start: Text, rest: Box) -> None:
        super().__init__(whole)
        self.start, self.rest = start, rest

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        y, indent = y + (height - self.height) // 2, self.start.max_width + 4
        if width > indent + 2 * self.start.pen.size:
            self.start.draw(x, y, self.start.max_width, self.start.fit(self.start.max_width), out)
            x, width = x + indent, width - indent
        self.rest.fit(width)
        self.rest.draw(x, y, width, self.height, out)


class Rule(Box):
    def __init__(self, height: int) -> None:
        self.height = height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        out.append(Rect(x, y + height // 2, width, 1, Paint("rule")))


def under_bracket(left: int, right: int, top: int, depth: int) -> Line:
    bottom = top + depth
    return Line(
        ((left + 1, top), (left + 1, bottom), (right - 1, bottom), (right - 1, top)), STROKE
    )


class Bracket(Box):
    """A square bracket along the right of a row, or under a column."""

    def __init__(self, depth: int, under: bool) -> None:
        self.depth, self.under = depth, under
        self.max_width, self.height = depth, depth + 3

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        if self.under:
            out.append(under_bracket(x, x + width, y + 2, self.depth))
        else:
            top, bottom, right = y + 1, y + height - 1, x + self.depth
            out.append(Line(((x, top), (right, top), (right, bottom), (x, bottom)), STROKE))


class Cell(NamedTuple):
    text: str
    pen: Pen
    paint: Paint
    note: str = ""
    """A second, smaller line."""


class Strip(Box):
    """One row of equal, filled cells. A matrix has hundreds, so they are not boxes themselves."""

    GAP = 2

    def __init__(
        self,
        cells: Sequence[Cell],
        widths: tuple[int, int],
        heights: tuple[int, int],
        note_size: int,
        keys: Sequence[tuple[int, Key]] = (),
    ) -> None:
        """`widths` and `heights` are the smallest and the best for one cell."""
        self.cells, self.note_size, self.keys = cells, note_size, keys
        self.narrowest, self.max_width = (len(cells) * (w + self.GAP) - self.GAP for w in widths)
        self.height, self.stretch = heights[0], heights[1] - heights[0]

    def min_width(self) -> int:
        return self.narrowest

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pitch = (width + self.GAP) // len(self.cells)
        own, size = pitch - self.GAP, self.cells[0].pen.size
        line, left = baseline(y, height, size), x
        for text, pen, paint, note in self.cells:
            out.append(Rect(left, y, own, height, paint))
            middle, wide = left + own // 2, measure.width(text, size, pen.bold)
            if note:
                small = Pen(self.note_size, False, pen.ink, "middle")
                below = line + size * 6 // 10
                lines: list[Node] = [
                    Label(middle, line - size * 6 // 10, text, pen, wide),
                    Label(middle, below, note, small, measure.width(note, small.size)),
                ]
                out.append(Group(lines, "cell"))
            else:
                out.append(Label(middle, line, text, pen, wide, "cell"))
            left += pitch
        for column, key in self.keys:
            out.append(Group([], key=key, bounds=(x + column * pitch, y, own, height)))


class Histogram(Box):
    """Columns with their counts above, over an axis labelled at its ends and middle."""

    def __init__(
        self, counts: Sequence[int], ticks: tuple[str, str, str], pen: Pen, tall: int
    ) -> None:
        self.counts, self.ticks, self.pen = counts, ticks, pen._replace(anchor="middle")
        self.band = measure.line_height("", pen.size) + 2
        widest = measure.width(str(max(counts)), pen.size)
        self.narrowest = len(counts) * (max(widest, pen.size) + 4)
        self.max_width = max(self.narrowest, len(counts) * pen.size * 5 // 2)
        self.height, self.stretch = tall + 2 * self.band, tall

    def min_width(self) -> int:
        return self.narrowest

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pitch, floor, pen = width // len(self.counts), y + height - self.band, self.pen
        tallest, size = max(self.counts) or 1, pen.size
        for index, count in enumerate(self.counts):
            own = max(1, (height - 2 * self.band) * count // tallest) if count else 0
            left, text = x + index * pitch, str(count)
            if own:
                out.append(Rect(left + 1, floor - own, pitch - 2, own, Paint("tp")))
            line = floor - own - size // 3
            out.append(Label(left + pitch // 2, line, text, pen, measure.width(text, size)))
        span = pitch * len(self.counts)
        out.append(Rect(x, floor, span, 1, Paint("muted")))
        for half, anchor in enumerate(("start", "middle", "end")):
            tick, line = self.ticks[half], baseline(floor + 3, self.band, size)
            muted = Pen(size, False, "muted", anchor)
            out.append(Label(x + span * half // 2, line, tick, muted, measure.width(tick, size)))
