"""Boxes that arrange other boxes in a line: stacks, tiles and flow."""

from collections.abc import Sequence
from operator import attrgetter

from f1fig.layout.boxes import Align, Box
from f1fig.layout.scene import Node

_MAX_WIDTH, _STRETCH = attrgetter("max_width"), attrgetter("stretch")


def share(amount: int, weights: Sequence[int]) -> list[int]:
    """Whole parts of `amount` in proportion to the weights, summing to it exactly."""
    total = sum(weights)
    if not total or not amount:
        return [0] * len(weights)
    parts, running, edge = [], 0, 0
    for weight in weights:
        running += weight
        parts.append(amount * running // total - edge)
        edge += parts[-1]
    return parts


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


class Stack(Box):
    """Boxes one above another. Spare height goes to those that stretch; the rest is margin.

    Each gap may itself stretch by `loose`.
    """

    def __init__(
        self,
        boxes: Sequence[Box | None],
        gap: int = 0,
        *,
        loose: int = 0,
        align: Align = Align.CENTER,
    ) -> None:
        self.boxes = [*filter(None, boxes)]
        self.gap, self.loose, self.align = gap, loose, align
        widest, stretch = 0, -loose
        for box in self.boxes:
            widest = box.max_width if box.max_width > widest else widest
            stretch += box.stretch + loose
        self.max_width, self.stretch = widest, stretch if self.boxes else 0

    def min_width(self) -> int:
        return max((box.min_width() for box in self.boxes), default=0)

    def fit(self, width: int) -> int:
        height = -self.gap
        for box in self.boxes:
            height += box.fit(width) + self.gap
        self.height = height if self.boxes else 0
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        used = min(height - self.height, self.stretch)
        y += (height - self.height - used) * self.align // 2
        gap = self.gap + (used and self.loose * used // self.stretch)
        for box in self.boxes:
            own = box.height + (used and box.stretch * used // self.stretch)
            box.draw(x, y, width, own, out)
            y += own + gap


class Tiles(Box):
    """Boxes of equal width in rows. With `across` unset, rows hold as many as stay unwrapped."""

    def __init__(
        self, boxes: Sequence[Box], gap: int, across: int | None = None, row_gap: int | None = None
    ) -> None:
        self.boxes, self.gap, self.fixed = boxes, gap, across
        self.row_gap = gap if row_gap is None else row_gap
        self.each = max(map(_MAX_WIDTH, boxes))
        self.across = across or len(boxes)
        self.max_width = self.across * (self.each + gap) - gap
        self.stretch = min(map(_STRETCH, boxes)) * -(-len(boxes) // self.across)
        self.heights: list[int] = []

    def min_width(self) -> int:
        return (self.fixed or 1) * (
            max(box.min_width() for box in self.boxes) + self.gap
        ) - self.gap

    def _rows(self) -> list[Sequence[Box]]:
        return [self.boxes[i : i + self.across] for i in range(0, len(self.boxes), self.across)]

    def fit(self, width: int) -> int:
        if not self.fixed:
            most = max(1, (width + self.gap) // (self.each + self.gap))
            rows = -(-len(self.boxes) // most)
            self.across = -(-len(self.boxes) // rows)
        each = (width + self.gap) // self.across - self.gap
        self.heights = [max([box.fit(each) for box in row]) for row in self._rows()]
        self.height = sum(self.heights) + self.row_gap * (len(self.heights) - 1)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pitch = (width + self.gap) // self.across
        extra = (height - self.height) // len(self.heights)
        for row, own in zip(self._rows(), self.heights, strict=True):
            for column, box in enumerate(row):
                box.draw(x + column * pitch, y, pitch - self.gap, own + extra, out)
            y += own + extra + self.row_gap


class Flow(Box):
    """Boxes left to right, wrapping like words. With `justify`, each row fills the width."""

    def __init__(
        self, boxes: Sequence[Box], gap: int, row_gap: int = 0, *, justify: bool = False
    ) -> None:
        self.boxes, self.gap, self.row_gap, self.justify = boxes, gap, row_gap, justify
        self.max_width = sum(map(_MAX_WIDTH, boxes)) + gap * (len(boxes) - 1)
        self.stretch = min(map(_STRETCH, boxes))
        self.rows: list[tuple[int, list[tuple[Box, int]]]] = []

    def min_width(self) -> int:
        return max(box.min_width() for box in self.boxes)

    def _broken(self, width: int) -> Sequence[Sequence[Box]]:
        rows: list[list[Box]] = []
        room = -1
        for box in self.boxes:
            if box.max_width > room:
                rows.append([])
                room = width
            rows[-1].append(box)
            room -= box.max_width + self.gap
        return rows

    def fit(self, width: int) -> int:
        rows = [self.boxes] if width >= self.max_width else self._broken(width)
        if len(rows) > 1:
            # Rows of like length, where that takes no more of them, leave no lone last item.
            even = self._broken(
                min(width, self.max_width // len(rows) + self.max_width // len(self.boxes))
            )
            rows = even if len(even) == len(rows) else rows
        self.rows, self.height = [], -self.row_gap
        for row in rows:
            widths = [min(box.max_width, width) for box in row]
            if self.justify:
                widths = share(width - self.gap * (len(row) - 1), widths)
            sized = list(zip(row, widths, strict=True))
            tallest = max([box.fit(own) for box, own in sized])
            self.rows.append((tallest, sized))
            self.height += tallest + self.row_gap
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        extra = min(height - self.height, self.stretch) // len(self.rows)
        y += (height - self.height - extra * len(self.rows)) // 2
        for tall, row in self.rows:
            left = x
            for box, own in row:
                box.draw(left, y, own, tall + extra, out)
                left += own + self.gap
            y += tall + extra + self.row_gap


class Pair(Box):
    """Two boxes in one cell. The second has a set width, so that both line up down a column."""

    def __init__(self, first: Box, second: Box, reserved: int) -> None:
        self.first, self.second, self.reserved = first, second, reserved
        self.max_width = first.max_width + reserved

    def min_width(self) -> int:
        return self.first.min_width() + self.reserved

    def fit(self, width: int) -> int:
        self.height = max(self.first.fit(width - self.reserved), self.second.fit(self.reserved))
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        self.first.draw(x, y, width - self.reserved, height, out)
        self.second.draw(x + width - self.reserved, y, self.reserved, height, out)
