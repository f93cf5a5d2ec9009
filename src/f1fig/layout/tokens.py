"""Things that a reader can count or follow: dots, named blocks and an arrow."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.layout.boxes import Box
from f1fig.layout.scene import Label, Line, Node, Paint, Pen, Rect
from f1fig.layout.text import baseline


class Dots(Box):
    """Rows of dots, in tens where ten fit."""

    def __init__(self, count: int, side: int, paint: Paint) -> None:
        self.count, self.side, self.paint = count, side, paint
        self.pitch = side + max(1, side // 3)
        self.max_width, self.across = min(count, 10) * self.pitch, 1

    def min_width(self) -> int:
        return min(self.count, 5) * self.pitch

    def fit(self, width: int) -> int:
        most = max(1, width // self.pitch)
        self.across = most - most % 10 or most
        self.height = -(-self.count // self.across) * self.pitch
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        for at in range(self.count):
            down, across = divmod(at, self.across)
            left, top = x + across * self.pitch, y + down * self.pitch
            out.append(Rect(left, top, self.side, self.side, self.paint))


class Run(NamedTuple):
    blocks: int
    text: str
    paint: Paint
    pen: Pen


class Blocks(Box):
    """A row of blocks, each with its name on it. `whole` of them would fill the width."""

    def __init__(self, runs: Sequence[Run], whole: int, height: int, stretch: int) -> None:
        self.runs, self.whole, self.height, self.stretch = runs, max(1, whole), height, stretch
        self.gap = max(1, height // 12)
        self.max_width = self.whole * (max(run.pen.width(run.text) for run in runs) + 3 * self.gap)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        own = min(height, self.height + self.stretch)
        pitch, top = (width + self.gap) // self.whole, y + (height - own) // 2
        for blocks, text, paint, pen in self.runs:
            middle, line = pen._replace(anchor="middle"), baseline(top, own, pen.size)
            for _ in range(blocks):
                out.append(Rect(x, top, pitch - self.gap, own, paint))
                out.append(Label(x + (pitch - self.gap) // 2, line, text, middle, pen.width(text)))
                x += pitch


class Arrow(Box):
    """It points down."""

    def __init__(self, height: int, paint: Paint) -> None:
        self.max_width, self.height, self.stretch, self.paint = height // 2, height, height, paint

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        middle, barb, tip = x + width // 2, self.max_width // 2, y + height - 1
        head = (middle - barb, tip - barb), (middle, tip), (middle + barb, tip - barb)
        out += [Line(((middle, y), (middle, tip)), self.paint), Line(head, self.paint)]
