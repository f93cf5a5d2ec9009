"""Boxes that place marks along a scale: number lines and the rows of a dot plot.

A place on a scale is given in ten-thousandths of its length.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from f1fig.layout.boxes import Box
from f1fig.layout.scene import Group, Label, Line, Node, Paint, Pen, Rect
from f1fig.layout.stacks import spread
from f1fig.layout.text import Text, baseline

WHOLE = 10_000


def place_among_tenths(top: int, bottom: int, low: int, high: int) -> int:
    """Where a fraction stands on an axis from `low` to `high` tenths."""
    return (10 * WHOLE * top // bottom - WHOLE * low) // (high - low)


class Point(NamedTuple):
    place: int
    label: Box
    paint: Paint


def _lanes(centres: Sequence[int], room: int) -> list[int]:
    """For each mark, the first lane in which it is at least `room` from the marks before it."""
    lanes: list[int] = []
    for centre in centres:
        taken = {lane for lane, at in zip(lanes, centres, strict=False) if abs(at - centre) < room}
        lanes.append(next(lane for lane in range(len(centres)) if lane not in taken))
    return lanes


class NumberLine(Box):
    """A line with labelled points above and below it, and a label at each end."""

    def __init__(
        self, above: Sequence[Point], below: Sequence[Point], ends: Sequence[Text], dot: int
    ) -> None:
        self.sides = [sorted(side, key=lambda point: point.place) for side in (above, below)]
        self.ends, self.dot = ends, dot
        self.narrowest = max(sum(p.label.min_width() + dot for p in side) for side in self.sides)
        self.max_width = max(sum(p.label.max_width + 2 * dot for p in side) for side in self.sides)
        self.max_width, self.stretch = max(self.max_width, 30 * dot), 4 * dot
        self.bands, self.widths = [0, 0], [[0], [0]]

    def min_width(self) -> int:
        return self.narrowest

    def fit(self, width: int) -> int:
        for end in self.ends:
            end.fit(end.max_width)
        for at, side in enumerate(self.sides):
            wanted = [point.label.max_width for point in side]
            roomy = sum(wanted) + len(side) * self.dot <= width
            self.widths[at] = wanted if roomy else [point.label.min_width() for point in side]
            self.bands[at] = max(p.label.fit(w) for p, w in zip(side, self.widths[at], strict=True))
        self.height = sum(self.bands) + 6 * self.dot
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        extra = min(height - self.height, self.stretch)
        y += (height - self.height - extra) // 2
        dot, (first, last) = self.dot, self.ends
        reach, weight = 3 * dot + extra // 2, max(1, dot // 9)
        level = y + self.bands[0] + reach
        start, length = first.max_width + dot, width - first.max_width - last.max_width - 2 * dot
        first.draw(x, level - dot, first.max_width, 2 * dot, out)
        last.draw(x + width - last.max_width, level - dot, last.max_width, 2 * dot, out)
        out.append(Rect(x + start, level - weight, length, 2 * weight, Paint("muted")))
        dots: list[Node] = []
        for side, band, widths, way in zip(
            self.sides, self.bands, self.widths, (-1, 1), strict=True
        ):
            centres = [start + length * point.place // WHOLE for point in side]
            lefts, lanes = spread(centres, widths, width, dot), _lanes(centres, dot + weight)
            top = y if way < 0 else level + reach
            for point, centre, left, own, lane in zip(
                side, centres, lefts, widths, lanes, strict=True
            ):
                point.label.draw(x + left, top, own, band, out)
                # Dots sit on their own side of the line, and climb where they would meet.
                middle = level + way * (dot // 2 + weight + lane * (dot + weight))
                tip = (x + left + own // 2, level + way * (reach - dot // 4))
                out.append(Line(((x + centre, middle), tip), Paint(stroke="muted", weight=weight)))
                dots.append(Rect(x + centre - dot // 2, middle - dot // 2, dot, dot, point.paint))
        out.extend(dots)


class Scale(NamedTuple):
    """What the rows of one dot plot share."""

    ticks: Sequence[tuple[int, str]]
    pen: Pen
    dot: int

    @property
    def inset(self) -> int:
        return max(self.dot, *(self.pen.width(text) for _, text in self.ticks)) // 2 + 1

    def at(self, place: int, x: int, width: int) -> int:
        return x + self.inset + (width - 2 * self.inset) * place // WHOLE


class _OnScale(Box):
    def __init__(self, scale: Scale) -> None:
        self.scale, self.height = scale, scale.pen.size * 13 // 10
        self.max_width = max(self.min_width(), 24 * scale.pen.size)

    def min_width(self) -> int:
        return len(self.scale.ticks) * (2 * self.scale.inset + self.scale.pen.size // 2)


class Axis(_OnScale):
    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pen = self.scale.pen._replace(anchor="middle")
        line = baseline(y + height - self.height, self.height, pen.size)
        for place, text in self.scale.ticks:
            out.append(Label(self.scale.at(place, x, width), line, text, pen, pen.width(text)))


class Dot(NamedTuple):
    place: int | None
    """None draws nothing, but keeps its cell."""
    paint: Paint
    spoken: str
    whisker: tuple[int, int] | None = None


class Track(_OnScale):
    """One row of a dot plot. Each dot is a cell, and none hides another."""

    def __init__(
        self, scale: Scale, dots: Sequence[Dot], ticks: Sequence[int] = (), room: int = 0
    ) -> None:
        """`ticks` are lesser values, drawn as short strokes. `room` sets rows of lanes apart."""
        super().__init__(scale)
        self.dots, self.ticks = dots, ticks
        self.in_lanes = any(dot.whisker for dot in dots)
        places = sorted(dot.place for dot in dots if dot.place is not None)
        if any(right - left < WHOLE // 25 for left, right in pairwise(places)):
            # Room for near dots to stand one over another.
            self.height = max(self.height, 2 * scale.dot + 1)
        if self.in_lanes:
            self.height = max(self.height, len(dots) * scale.dot + scale.dot // 3)
            self.height += room
        self.stretch = 2 * self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        scale, side, middle = self.scale, self.scale.dot, y + height // 2
        weight = max(1, side // (5 if self.in_lanes else 8))

        def span(ends: Sequence[int], level: int, role: str) -> Rect:
            left, right = (scale.at(end, x, width) for end in (min(ends), max(ends)))
            return Rect(left, level - weight // 2, max(1, right - left), weight, Paint(role))

        for place, _ in scale.ticks:
            out.append(
                Rect(scale.at(place, x, width), y, max(1, side // 11), height, Paint("rule"))
            )
        if self.in_lanes and len(self.dots) > 1:
            # Lanes fill the row, so only a line tells where one row ends.
            out.append(Rect(x, y, width, weight, Paint("rule")))
        places = [dot.place for dot in self.dots if dot.place is not None]
        if places and not self.in_lanes:
            out.append(span([*places, *self.ticks], middle, "faint"))
        for place in self.ticks:
            left = scale.at(place, x, width)
            out.append(Rect(left, middle - side // 3, weight, side * 2 // 3, Paint("faint")))
        centres = [scale.at(dot.place or 0, x, width) for dot in self.dots]
        lanes = range(len(centres)) if self.in_lanes else _lanes(centres, side)
        for dot, centre, lane in zip(self.dots, centres, lanes, strict=True):
            near = (n for n, at in zip(lanes, centres, strict=True) if abs(at - centre) < side)
            last = max(lanes if self.in_lanes else near)
            level = middle + (2 * lane - last) * min(side, (height - side) // max(1, last)) // 2
            marks: list[Node] = [span(dot.whisker, level, "muted")] if dot.whisker else []
            if dot.place is not None:
                marks.append(Rect(centre - side // 2, level - side // 2, side, side, dot.paint))
            out.append(Group(marks, "cell", dot.spoken))
