"""Boxes that place things along a length: segmented bars and number lines."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.layout.boxes import Box
from f1fig.layout.marks import STROKE, Keyed, under_bracket
from f1fig.layout.scene import Line, Node, Paint, Rect
from f1fig.layout.stacks import Flow, share
from f1fig.layout.text import Text

HAIR = STROKE._replace(weight=1)
_WIDEST_BLOCK = 110
_SLIVER = 2
"""The width of a segment that is not zero but too small to see."""


def spread(centres: Sequence[int], widths: Sequence[int], room: int, gap: int) -> list[int]:
    """Left edges that keep items in order, apart, inside `room` and near their centres."""
    runs: list[tuple[int, int, int]] = []  # sum of wanted starts, items, length with gaps

    def start(run: tuple[int, int, int]) -> int:
        return max(0, min(run[0] // run[1], room + gap - run[2]))

    for centre, width in zip(centres, widths, strict=True):
        run = (centre - width // 2, 1, width + gap)
        while runs and start(runs[-1]) + runs[-1][2] > start(run):
            wanted, items, length = runs.pop()
            run = (wanted + run[0] - length * run[1], items + run[1], length + run[2])
        runs.append(run)
    lefts: list[int] = []
    for run in runs:
        left = start(run)
        for _ in range(run[1]):
            lefts.append(left)
            left += widths[len(lefts) - 1] + gap
    return lefts


class Bar(Box):
    """Segments in proportion to their counts or, given `units`, one block for each count.

    `units` is the number of blocks that fill the width, so that bars can share a scale.
    """

    def __init__(
        self, counts: Sequence[int], fills: Sequence[str], units: int, wide: int, height: int
    ) -> None:
        self.counts, self.fills, self.units = counts, fills, units
        self.narrowest = max(wide // 3, 6 * units)
        self.max_width, self.height = max(wide, self.narrowest), height

    def min_width(self) -> int:
        return self.narrowest

    def _pitch(self, width: int) -> tuple[int, int]:
        gap = 2 if width < 24 * self.units else 4
        return min((width + gap) // self.units, max(_WIDEST_BLOCK, 3 * self.height)), gap

    def extents(self, width: int) -> list[tuple[int, int]]:
        """The left edge and width of each segment."""
        if self.units:
            pitch, gap = self._pitch(width)
            lengths = [max(0, count * pitch - gap) for count in self.counts]
        else:
            gap, drawn = 1, sum(map(bool, self.counts))
            lengths = share(width - gap * (drawn - 1), self.counts)
            for index, count in enumerate(self.counts):
                if count and lengths[index] < _SLIVER:
                    lengths[lengths.index(max(lengths))] -= _SLIVER - lengths[index]
                    lengths[index] = _SLIVER
        extents, left = [], 0
        for length in lengths:
            extents.append((left, length))
            left += length and length + gap
        return extents

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        y += (height - self.height) // 2
        segments = zip(self.extents(width), self.counts, self.fills, strict=True)
        for (left, length), count, fill in segments:
            if self.units:
                pitch, gap = self._pitch(width)
                paint = Paint(fill, radius=min(4, pitch // 6))
                for block in range(count):
                    out.append(Rect(x + left + block * pitch, y, pitch - gap, self.height, paint))
            elif count:
                out.append(Rect(x + left, y, length, self.height, Paint(fill)))


class LabelledBar(Box):
    """A bar with a label over each segment and a bracket under the whole.

    Where a label cannot stay over its segment, each label carries a swatch so that none is misread.
    """

    def __init__(self, bar: Bar, labels: Sequence[Text], gap: int) -> None:
        self.bar, self.labels, self.gap = bar, labels, gap
        self.keyed = [
            Keyed(Paint(fill, radius=2), label)
            for fill, label in zip(bar.fills, labels, strict=True)
        ]
        self.legend = Flow(self.keyed, 3 * gap)
        self.max_width = max(bar.max_width, self.legend.max_width)

    def min_width(self) -> int:
        return max(self.bar.min_width(), self.legend.min_width())

    def fit(self, width: int) -> int:
        self.height = self.legend.fit(width) + self.bar.height + 3 * self.gap + 4
        return self.height

    def _lefts(self, labels: Sequence[Box], width: int) -> list[int]:
        centres = [left + length // 2 for left, length in self.bar.extents(width)]
        return spread(centres, [label.max_width for label in labels], width, 2 * self.gap)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        y += height - self.height
        band, extents = self.legend.height, self.bar.extents(width)
        top, bottom = y + band + self.gap, y + band + self.gap + self.bar.height
        if width < self.legend.max_width:
            self.legend.draw(x, y, width, band, out)
        else:
            labels: Sequence[Box] = self.labels
            lefts = self._lefts(labels, width)
            over_its_own = all(
                start - 4 <= left and left + label.max_width <= start + length + 4
                if length
                else left - 4 <= start <= left + label.max_width + 4
                for label, left, (start, length) in zip(labels, lefts, extents, strict=True)
            )
            if over_its_own:
                # A count of zero is a block with no width: a tick where it would be.
                ticks = (x + start - 2 for start, length in extents if not length)
                out.extend(Line(((tick, top - self.gap), (tick, bottom)), HAIR) for tick in ticks)
            else:
                labels = self.keyed
                lefts = self._lefts(labels, width)
            for label, left in zip(labels, lefts, strict=True):
                label.draw(x + left, y, label.max_width, band, out)
        self.bar.draw(x, top, width, self.bar.height, out)
        end = max((left + length for left, length in extents if length), default=0)
        if end:
            out.append(under_bracket(x, x + end, bottom + self.gap + 1, self.gap))


class Point(NamedTuple):
    place: int
    """In ten-thousandths of the line."""
    label: Box
    paint: Paint


class NumberLine(Box):
    """A line with labelled points above and below it, and a label at each end."""

    def __init__(
        self, above: Sequence[Point], below: Sequence[Point], ends: Sequence[Text], dot: int
    ) -> None:
        self.sides = [sorted(side, key=lambda point: point.place) for side in (above, below)]
        self.ends, self.dot = ends, dot
        self.narrowest = max(sum(p.label.max_width + 2 * dot for p in side) for side in self.sides)
        self.max_width = max(self.narrowest, 36 * dot)
        self.bands = [0, 0]

    def min_width(self) -> int:
        return self.narrowest

    def fit(self, width: int) -> int:
        for end in self.ends:
            end.fit(end.max_width)
        self.bands = [max(p.label.fit(p.label.max_width) for p in side) for side in self.sides]
        self.height = sum(self.bands) + 6 * self.dot
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        y += (height - self.height) // 2
        dot, (first, last) = self.dot, self.ends
        level, reach = y + self.bands[0] + 3 * dot, 3 * dot - 3
        start, length = first.max_width + dot, width - first.max_width - last.max_width - 2 * dot
        first.draw(x, level - dot, first.max_width, 2 * dot, out)
        last.draw(x + width - last.max_width, level - dot, last.max_width, 2 * dot, out)
        out.append(Rect(x + start, level - 1, length, 2, Paint("muted")))
        dots: list[Node] = []
        for side, band, way in zip(self.sides, self.bands, (-1, 1), strict=True):
            centres = [start + length * point.place // 10_000 for point in side]
            lefts = spread(centres, [point.label.max_width for point in side], width, 2 * dot)
            top = y if way < 0 else y + self.height - band
            for (_, label, paint), centre, left in zip(side, centres, lefts, strict=True):
                label.draw(x + left, top, label.max_width, band, out)
                tip = (x + left + label.max_width // 2, level + way * reach)
                # Dots sit on their own side of the line, so that equal values stay visible.
                middle = level + way * (dot // 2 + 1)
                out.append(Line(((x + centre, middle + way * dot // 2), tip), HAIR))
                dots.append(Rect(x + centre - dot // 2, middle - dot // 2, dot, dot, paint))
        out.extend(dots)
