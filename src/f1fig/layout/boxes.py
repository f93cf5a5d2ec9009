"""The box protocol, and boxes that wrap other boxes.

Sizes go up the tree and positions come down: a parent reads `max_width` and `min_width()`, calls
`fit(width)` to learn the height, then calls `draw` with that width and at least that height.
"""

from collections.abc import Sequence
from enum import IntEnum

from f1fig.layout.scene import Group, Key, Node, Paint, Rect


class Align(IntEnum):
    """How many halves of the spare room come first."""

    START = 0
    CENTER = 1
    END = 2


class Box:
    """Empty space, and the base of every box."""

    max_width = 0
    """The width that it would like."""
    height = 0
    """The height that it needs at the width last given to `fit`."""
    stretch = 0
    """How much more height it can put to use."""

    def min_width(self) -> int:
        """The narrowest that it can be drawn."""
        return self.max_width

    def fit(self, width: int) -> int:
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pass


class Space(Box):
    def __init__(self, width: int = 0, height: int = 0, stretch: int = 0) -> None:
        self.max_width, self.height, self.stretch = width, height, stretch


class Wrapper(Box):
    """A box that is sized by one child."""

    def __init__(self, child: Box) -> None:
        self.child, self.max_width, self.stretch = child, child.max_width, child.stretch

    def min_width(self) -> int:
        return self.child.min_width()

    def fit(self, width: int) -> int:
        self.height = self.child.fit(width)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        self.child.draw(x, y, width, height, out)


class Sized(Wrapper):
    """Its child with another preferred width, or with more height."""

    def __init__(
        self, child: Box, *, width: int | None = None, min_height: int = 0, stretch: int = 0
    ) -> None:
        super().__init__(child)
        if width is not None:
            self.max_width = width if width >= child.max_width else max(width, child.min_width())
        self.min_height, self.stretch = min_height, stretch or child.stretch

    def fit(self, width: int) -> int:
        self.height = max(self.min_height, self.child.fit(width))
        return self.height


class Rigid(Wrapper):
    """Its child, never narrower than `width` or than it would like."""

    def __init__(self, child: Box, width: int = 0) -> None:
        super().__init__(child)
        self.max_width = max(width, child.max_width)

    def min_width(self) -> int:
        return self.max_width


class Pad(Wrapper):
    """A margin around its child, painted if `paint` is given."""

    def __init__(self, child: Box, pad_x: int, pad_y: int, paint: Paint | None = None) -> None:
        super().__init__(child)
        self.pad_x, self.pad_y, self.paint = pad_x, pad_y, paint
        self.max_width += 2 * pad_x

    def min_width(self) -> int:
        return self.child.min_width() + 2 * self.pad_x

    def fit(self, width: int) -> int:
        self.height = self.child.fit(width - 2 * self.pad_x) + 2 * self.pad_y
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        if self.paint:
            out.append(Rect(x, y, width, height, self.paint))
        pad_x, pad_y = self.pad_x, self.pad_y
        self.child.draw(x + pad_x, y + pad_y, width - 2 * pad_x, height - 2 * pad_y, out)


class Hug(Wrapper):
    """Its child at its own size, aligned in the room left. With no `x` it fills the width."""

    def __init__(self, child: Box, x: Align | None = Align.START, y: Align = Align.CENTER) -> None:
        super().__init__(child)
        self.x, self.y, self.stretch = x, y, 0

    def fit(self, width: int) -> int:
        self.height = self.child.fit(width if self.x is None else min(width, self.max_width))
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        if self.x is not None and width > self.max_width:
            x, width = x + (width - self.max_width) * self.x // 2, self.max_width
        self.child.draw(x, y + (height - self.height) * self.y // 2, width, self.height, out)


class Overhang(Wrapper):
    """Its child beside one of two rows, from which it may hang down beside the other."""

    def fit(self, width: int) -> int:
        self.height = -(-self.child.fit(width) // 2)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        self.child.draw(x, y, width, max(height, self.child.height), out)


class Tag(Wrapper):
    """Gathers its child into a group, for screen readers and for steps to find."""

    def __init__(
        self, child: Box, title: str | None = None, role: str | None = None, key: Key | None = None
    ) -> None:
        super().__init__(child)
        self.title, self.key, self.role = title, key, role or ("group" if title else None)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        children: list[Node] = []
        self.child.draw(x, y, width, height, children)
        used = min(height, self.height + self.stretch)
        bounds = (x, y + (height - used) // 2, width, used)
        out.append(Group(children, self.role, self.title, self.key, bounds))


class Overlay(Box):
    """Boxes in one place, of which a page shows one. `reserved` ones only keep their room."""

    def __init__(self, shown: Sequence[Box], reserved: Sequence[Box] = ()) -> None:
        self.shown, self.all = shown, [*shown, *reserved]
        self.max_width = max(box.max_width for box in self.all)

    def min_width(self) -> int:
        return max(box.min_width() for box in self.all)

    def fit(self, width: int) -> int:
        self.height = max([box.fit(width) for box in self.all])
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        for box in self.shown:
            box.draw(x, y + (height - self.height) // 2, width, box.height, out)


class Either(Wrapper):
    """The first box where it has the width that it would like, otherwise the second.

    With `squeezed`, the first is kept down to its narrowest.
    """

    def __init__(self, roomy: Box, tight: Box, *, squeezed: bool = False) -> None:
        super().__init__(roomy)
        self.roomy, self.tight = roomy, tight
        self.needed = roomy.min_width() if squeezed else roomy.max_width

    def min_width(self) -> int:
        return min(self.needed, self.tight.min_width())

    def fit(self, width: int) -> int:
        self.child = self.roomy if width >= self.needed else self.tight
        return super().fit(width)


class _Peers:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes, self.max_width = boxes, max(box.max_width for box in boxes)
        self.narrowest, self.fitted, self.height = -1, -1, 0


class _Matched(Wrapper):
    def __init__(self, child: Box, peers: _Peers) -> None:
        super().__init__(child)
        self.peers, self.max_width = peers, peers.max_width

    def min_width(self) -> int:
        if self.peers.narrowest < 0:
            self.peers.narrowest = max(box.min_width() for box in self.peers.boxes)
        return self.peers.narrowest

    def fit(self, width: int) -> int:
        peers = self.peers
        if peers.fitted != width:
            peers.fitted, peers.height = width, max([box.fit(width) for box in peers.boxes])
        self.height = peers.height
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        # A peer may since have been fitted to another width, and this box with it.
        if self.peers.fitted != width:
            self.fit(width)
        self.child.draw(x, y, width, height, out)


def matched(boxes: Sequence[Box]) -> Sequence[Box]:
    """Boxes in the same slot of like parents, all made as large as the largest."""
    if len(boxes) < 2:
        return boxes
    peers = _Peers(boxes)
    return [_Matched(box, peers) for box in boxes]
