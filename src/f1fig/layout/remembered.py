"""A box that many figures have alike, and so is worked out once for them all."""

from collections.abc import Callable, Hashable
from typing import Any

from f1fig.layout.boxes import Box
from f1fig.layout.scene import Group, Node, Shared

Answers = dict[Hashable, Any]
_MOST_ANSWERS = 200


class Remembered(Box):
    """It is built only to give an answer that `answers` does not hold yet.

    Boxes keep state between `fit` and `draw`, so figures share the answers and never the box.
    """

    def __init__(self, build: Callable[[], Box], answers: Answers) -> None:
        self.build, self.answers = build, answers
        self.box: Box | None = None
        self.max_width, self.stretch = self._answer(_sizes)

    def _answer(self, ask: Callable[..., Any], *arguments: int) -> Any:
        if (answer := self.answers.get((ask, arguments))) is None:
            self.box = self.box or self.build()
            if len(self.answers) >= _MOST_ANSWERS:
                self.answers.clear()
            answer = self.answers[ask, arguments] = ask(self.box, *arguments)
        return answer

    def min_width(self) -> int:
        return int(self._answer(_min_width))

    def fit(self, width: int) -> int:
        self.height = int(self._answer(_height, width))
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        out += self._answer(_nodes, x, y, width, height)


def _sizes(box: Box) -> tuple[int, int]:
    return box.max_width, box.stretch


def _min_width(box: Box) -> int:
    return box.min_width()


def _height(box: Box, width: int) -> int:
    return box.fit(width)


def _nodes(box: Box, x: int, y: int, width: int, height: int) -> list[Node]:
    nodes: list[Node] = []
    box.fit(width)
    box.draw(x, y, width, height, nodes)
    return [Shared(*node) if isinstance(node, Group) else node for node in nodes]
