"""Bars of segments, or of blocks that one can count."""

from collections.abc import Sequence

from f1fig.layout.boxes import Box
from f1fig.layout.marks import Bracket, Swatched
from f1fig.layout.scene import Line, Node, Paint, Rect
from f1fig.layout.stacks import Flow, share, spread
from f1fig.layout.text import Text

_SLIVER = 2
"""The width of a segment that is not zero but too small to see."""


class Bar(Box):
    """Segments in proportion to their counts or, given `units`, one block for each count.

    `units` is the number of blocks that fill the width, so that bars can share a scale.
    `whole` is the same for segments.
    """

    def __init__(
        self,
        counts: Sequence[int],
        fills: Sequence[str],
        *,
        width: int,
        height: int,
        units: int = 0,
        stretch: int = 0,
        whole: int = 0,
    ) -> None:
        self.counts, self.fills, self.units, self.whole = counts, fills, units, whole
        self.narrowest = max(width // 2, 5 * units)
        self.max_width, self.height, self.stretch = max(width, self.narrowest), height, stretch

    def min_width(self) -> int:
        return self.narrowest

    def _pitch(self, width: int) -> tuple[int, int]:
        gap = max(1, min(self.height // 8, width // (6 * self.units)))
        return min((width + gap) // self.units, 4 * self.height), gap

    def extents(self, width: int) -> list[tuple[int, int]]:
        """The left edge and width of each segment."""
        if self.units:
            pitch, gap = self._pitch(width)
            lengths = [max(0, count * pitch - gap) for count in self.counts]
        else:
            gap, drawn = 1, sum(map(bool, self.counts))
            if self.whole:
                width = max(width * sum(self.counts) // self.whole, 2 * _SLIVER * drawn)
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
        own = min(height, self.height + self.stretch)
        y += (height - own) // 2
        segments = zip(self.extents(width), self.counts, self.fills, strict=True)
        for (left, length), count, fill in segments:
            if self.units:
                pitch, gap = self._pitch(width)
                paint = Paint(fill, radius=min(self.height // 8, pitch // 6))
                for block in range(count):
                    out.append(Rect(x + left + block * pitch, y, pitch - gap, own, paint))
            elif count:
                out.append(Rect(x + left, y, length, own, Paint(fill)))


class LabelledBar(Box):
    """A bar with a label over each segment and a bracket under the whole.

    Where a label cannot stay over its segment, each label carries a swatch so that none is misread.
    """

    def __init__(self, bar: Bar, labels: Sequence[Text], bracket: Bracket | None, gap: int) -> None:
        self.bar, self.labels, self.bracket, self.gap = bar, labels, bracket, gap
        self.swatched = [
            Swatched(Paint(fill, radius=gap // 2), label)
            for fill, label in zip(bar.fills, labels, strict=True)
        ]
        self.legend = Flow(self.swatched, 3 * gap)
        self.max_width, self.stretch = max(bar.max_width, self.legend.max_width), bar.stretch
        self.below = gap + bracket.height if bracket else 0

    def min_width(self) -> int:
        return max(self.bar.min_width(), self.legend.min_width())

    def fit(self, width: int) -> int:
        self.height = self.legend.fit(width) + self.gap + self.bar.height + self.below
        return self.height

    def _lefts(self, labels: Sequence[Box], centres: Sequence[int], width: int) -> list[int]:
        return spread(centres, [label.max_width for label in labels], width, 3 * self.gap)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        extra = min(height - self.height, self.stretch)
        y += height - self.height - extra
        band, extents, slip = self.legend.height, self.bar.extents(width), 2 * self.gap
        top = y + band + self.gap
        bottom = top + self.bar.height + extra
        if width < self.legend.max_width:
            self.legend.draw(x, y, width, band, out)
        else:
            labels: Sequence[Box] = self.labels
            centres = [left + length // 2 for left, length in extents]
            lefts = self._lefts(labels, centres, width)
            over_its_own = all(
                start - slip <= left and left + label.max_width <= start + length + slip
                if length
                else left - slip <= start <= left + label.max_width + slip
                for label, left, (start, length) in zip(labels, lefts, extents, strict=True)
            )
            if over_its_own:
                # A count of zero is a block with no width: a tick where it would be.
                ticks = (x + max(1, start - self.gap // 2) for start, size in extents if not size)
                hair = Paint(stroke="muted", weight=max(1, self.gap // 3))
                out.extend(Line(((tick, top - self.gap), (tick, bottom)), hair) for tick in ticks)
            else:
                labels = self.swatched
                lefts = self._lefts(labels, centres, width)
            for label, left in zip(labels, lefts, strict=True):
                label.draw(x + left, y, label.max_width, band, out)
        self.bar.draw(x, top, width, bottom - top, out)
        end = max((left + length for left, length in extents if length), default=0)
        if end and self.bracket:
            self.bracket.draw(x, bottom + self.gap, end, self.bracket.height, out)
