"""The positioned primitives that every format is drawn from. Lengths are whole units."""

from collections.abc import Hashable, Iterable, Sequence
from operator import add
from typing import NamedTuple

from f1fig.layout import measure
from f1fig.layout.measure import ARIMO, Face

Bounds = tuple[int, int, int, int]
"""x, y, width, height"""


class Key(NamedTuple):
    """The handle by which a step finds a group."""

    topic: Hashable
    instance: int | None = 0
    """Groups of one instance share a highlight. None is a label, which gets none."""
    hides: bool = True
    """Whether the group goes while its topic is hidden. If not, the key only highlights it."""


class Pen(NamedTuple):
    size: int
    bold: bool = False
    ink: str = "ink"
    anchor: str = "start"
    face: Face = ARIMO

    @property
    def halves(self) -> int:
        """How many halves of a text's width lie before its anchor."""
        return ("start", "middle", "end").index(self.anchor)

    def width(self, text: str) -> int:
        return measure.width(text, self.size, self.bold, self.face)


class Label(NamedTuple):
    """One line of text, with `y` on its baseline."""

    x: int
    y: int
    text: str
    pen: Pen
    width: int
    role: str | None = None
    turned: bool = False
    """Whether it reads upwards from (x, y), with `x` on its baseline. Its anchor is `start`."""

    @property
    def left(self) -> int:
        return self.x - self.width * self.pen.halves // 2


DASH, DASH_GAP = 3, 2
"""The parts of a dashed line, in its weights."""


class Paint(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    radius: int = 0
    weight: float = 1
    dashed: bool = False


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    paint: Paint


class Line(NamedTuple):
    points: tuple[tuple[int, int], ...]
    paint: Paint


class Group(NamedTuple):
    children: list["Node"]
    role: str | None = None
    title: str | None = None
    key: Key | None = None
    bounds: Bounds = (0, 0, 0, 0)


class Shared(Group):
    """A group that many scenes hold, so that an exporter may keep what it makes of it."""

    __slots__ = ()
    __hash__ = object.__hash__


Node = Label | Rect | Line | Group


class Scene(NamedTuple):
    width: int
    height: int
    children: list[Node]
    unit: float = 1
    """CSS pixels, of 96 to the inch, in one of its units."""
    physical: bool = False
    """Whether it was laid out for a size on paper, which formats then state as such."""
    face: Face = ARIMO


def leaves(nodes: Iterable[Node]) -> list[Label | Rect | Line]:
    """Everything that is drawn, in painting order."""
    found: list[Label | Rect | Line] = []
    for node in nodes:
        if isinstance(node, Group):
            found += leaves(node.children)
        else:
            found.append(node)
    return found


def extent(leaf: Label | Rect | Line) -> Bounds:
    """Where a primitive is. A label's line is 1.2 em tall, with its baseline 1 em down."""
    if isinstance(leaf, Rect):
        return leaf[:4]
    if isinstance(leaf, Label) and leaf.turned:
        return leaf.x - leaf.pen.size, leaf.y - leaf.width, leaf.pen.size * 6 // 5, leaf.width
    if isinstance(leaf, Label):
        return leaf.left, leaf.y - leaf.pen.size, leaf.width, leaf.pen.size * 6 // 5
    xs, ys = zip(*leaf.points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def union(boxes: Sequence[Bounds]) -> Bounds:
    xs, ys, widths, heights = zip(*boxes, strict=True)
    left, top, right, bottom = (
        min(xs),
        min(ys),
        max(map(add, xs, widths)),
        max(map(add, ys, heights)),
    )
    return left, top, right - left, bottom - top


def text_of(node: Node) -> str:
    return " ".join(leaf.text for leaf in leaves([node]) if isinstance(leaf, Label))
