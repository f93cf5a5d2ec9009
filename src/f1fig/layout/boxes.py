"""The box protocol, and boxes that wrap other boxes.

Sizes go up the tree and positions come down: a parent reads `max_width` and `min_width()`, calls
`fit(width)` to learn the height, then calls `draw` with that width and at least that height.
"""

from collections.abc import Sequence

from f1fig.layout.scene import Group, Key, Node, Paint, Rect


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
    def __init__(self, wide: int = 0, height: int = 0, stretch: int = 0) -> None:
        self.max_width, self.height, self.stretch = wide, height, stretch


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

    def __init__(self, child: Box, wide: int | None = None, height: int = 0, stretch: int = 0):
        super().__init__(child)
        self.max_width = child.max_width if wide is None else wide
        if self.max_width < child.max_width:
            self.max_width = max(self.max_width, child.min_width())
        self.tall, self.stretch = height, stretch or child.stretch

    def fit(self, width: int) -> int:
        self.height = max(self.tall, self.child.fit(width))
        return self.height


class Rigid(Wrapper):
    """Its child, never narrower than `wide` or than it would like."""

    def __init__(self, child: Box, wide: int) -> None:
        super().__init__(child)
        self.max_width = max(wide, child.max_width)

    def min_width(self) -> int:
        return self.max_width


class Pad(Wrapper):
    """A margin around its child, painted if `paint` is given."""

    def __init__(self, child: Box, across: int, down: int, paint: Paint | None = None) -> None:
        super().__init__(child)
        self.across, self.down, self.paint = across, down, paint
        self.max_width += 2 * across

    def min_width(self) -> int:
        return self.child.min_width() + 2 * self.across

    def fit(self, width: int) -> int:
        self.height = self.child.fit(width - 2 * self.across) + 2 * self.down
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        if self.paint:
            out.append(Rect(x, y, width, height, self.paint))
        across, down = self.across, self.down
        self.child.draw(x + across, y + down, width - 2 * across, height - 2 * down, out)


class Hug(Wrapper):
    """Its child at no more than its own size, placed by halves: 0 start, 1 middle, 2 end."""

    def __init__(self, child: Box, across: int = 0, down: int = 1) -> None:
        super().__init__(child)
        self.across, self.down, self.stretch = across, down, 0

    def fit(self, width: int) -> int:
        return super().fit(min(width, self.max_width))

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        own = min(width, self.max_width)
        x += (width - own) * self.across // 2
        self.child.draw(x, y + (height - self.height) * self.down // 2, own, self.height, out)


class Tag(Wrapper):
    """Gathers its child into a group, for screen readers and for steps to find."""

    def __init__(
        self,
        child: Box,
        title: str | None = None,
        role: str | None = None,
        key: Key | None = None,
        answer: bool = False,
    ) -> None:
        super().__init__(child)
        self.title, self.key, self.answer = title, key, answer
        self.role = role or ("group" if title else None)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        children: list[Node] = []
        self.child.draw(x, y, width, height, children)
        used = min(height, self.height + self.stretch)
        bounds = (x, y + (height - used) // 2, width, used)
        out.append(Group(children, self.role, self.title, self.key, bounds, self.answer))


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
    """The first box where it has the width that it would like, otherwise the second."""

    def __init__(self, roomy: Box, tight: Box) -> None:
        super().__init__(roomy)
        self.roomy, self.tight = roomy, tight

    def min_width(self) -> int:
        return min(self.roomy.max_width, self.tight.min_width())

    def fit(self, width: int) -> int:
        self.child = self.roomy if width >= self.roomy.max_width else self.tight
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


def matched(boxes: Sequence[Box]) -> Sequence[Box]:
    """Boxes in the same slot of like parents, all made as large as the largest."""
    if len(boxes) < 2:
        return boxes
    peers = _Peers(boxes)
    return [_Matched(box, peers) for box in boxes]
