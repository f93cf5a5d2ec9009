"""Lines against two axes, with one place across them marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from f1fig.layout.axes import WHOLE
from f1fig.layout.boxes import Box
from f1fig.layout.scene import Label, Line, Node, Paint, Pen, Rect
from f1fig.layout.text import baseline

Point = tuple[int, int]
Ticks = Sequence[tuple[int, str]]


class Series(NamedTuple):
    points: Sequence[Point]
    """Left to right, from 0 to `WHOLE` on each axis. It is cut where it falls under 0."""
    paint: Paint


def _stretches(points: Sequence[Point]) -> Iterator[list[Point]]:
    """The runs that are above the floor, each drawn down to it."""
    run: list[Point] = []
    for at, (x, y) in enumerate(points):
        if at and (y < 0) != (points[at - 1][1] < 0):
            left, before = points[at - 1]
            run.append((left + (x - left) * before // (before - y), 0))
        if y >= 0:
            run.append((x, y))
        elif run:
            yield run
            run = []
    yield run


def _corners(points: Sequence[Point]) -> tuple[Point, ...]:
    """Without the points that lie on a level or upright line between their neighbours."""
    kept: list[Point] = []
    for point in dict.fromkeys(points):
        if len(kept) > 1 and any(kept[-2][i] == kept[-1][i] == point[i] for i in (0, 1)):
            kept.pop()
        kept.append(point)
    return tuple(kept)


class Sample(Box):
    """A short piece of a line, for a key."""

    def __init__(self, paint: Paint, length: int) -> None:
        self.paint, self.max_width = paint, length

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        out.append(Line(((x, y + height // 2), (x + width, y + height // 2)), self.paint))


class Chart(Box):
    def __init__(
        self, series: Sequence[Series], across: Ticks, up: Ticks, mark: tuple[int, str], pen: Pen
    ) -> None:
        self.series, self.across, self.up, self.mark, self.pen = series, across, up, mark, pen
        self.bold = pen._replace(bold=True, ink="ink", anchor="start")
        self.band = pen.size * 3 // 2
        self.left = max(pen.width(text) for _, text in up) + pen.size // 2
        widest = max(pen.width(text) for _, text in across)
        self.right = widest // 2 + 1
        self.left = max(self.left, self.right)
        plot = max(len(across) * (widest + pen.size // 3), self.bold.width(mark[1]))
        self.narrowest = self.left + plot + self.right
        self.max_width = max(self.narrowest, 22 * pen.size)
        self.least = (len(up) + 1) * self.band
        self.height, self.stretch = self.least, 24 * pen.size

    def min_width(self) -> int:
        return self.narrowest

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pen, band, hair = self.pen, self.band, max(1, self.pen.size // 14)
        left, span = x + self.left, width - self.left - self.right
        floor, tall = y + height - band, height - 2 * band - pen.size // 3

        def placed(across: int, up: int) -> Point:
            return left + (span * across + WHOLE // 2) // WHOLE, floor - (
                tall * up + WHOLE // 2
            ) // WHOLE

        for place, text in self.up:
            level = placed(0, place)[1]
            out.append(Rect(left, level, span, hair, Paint("rule" if place else "muted")))
            line, end = baseline(level - band // 2, band, pen.size), pen._replace(anchor="end")
            out.append(Label(left - pen.size // 2, line, text, end, pen.width(text)))
        for place, text in self.across:
            centre, middle = placed(place, 0)[0], pen._replace(anchor="middle")
            line = baseline(floor + pen.size // 3, band - pen.size // 3, pen.size) + pen.size // 6
            out.append(Rect(centre, floor, hair, pen.size // 4, Paint("muted")))
            out.append(Label(centre, line, text, middle, pen.width(text)))
        place, text = self.mark
        centre, wide = placed(place, 0)[0], self.bold.width(text)
        start = max(left, min(centre - wide // 2, left + span - wide))
        out.append(Line(((centre, y + band), (centre, floor)), Paint(stroke="ink", weight=hair)))
        out.append(Label(start, baseline(y, band, pen.size), text, self.bold, wide))
        for points, paint in self.series:
            runs = (_corners([placed(*point) for point in run]) for run in _stretches(points))
            out += [Line(run, paint) for run in runs if len(run) > 1]
