"""Painting one step of a scene that was laid out once."""

from collections.abc import Hashable, Iterable, Set
from typing import NamedTuple

from f1fig.layout.measure import unpadded
from f1fig.layout.scene import (
    Bounds,
    Group,
    Key,
    Label,
    Line,
    Node,
    Paint,
    Rect,
    Scene,
    extent,
    leaves,
    union,
)
from f1fig.layout.theme import dimmed

_CELL_ROLES = ("cell", "rowheader", "columnheader")


class Focus(NamedTuple):
    """What a step does with the groups of each topic."""

    hidden: Set[Hashable] = frozenset()
    computed: Set[Hashable] = frozenset()
    """Highlighted."""
    used: Set[Hashable] = frozenset()
    """Kept in full colour, even inside a dimmed group."""
    dimmed: Set[Hashable] = frozenset()


def highlight(em: int) -> Paint:
    return Paint("highlight", "ink", em // 4, max(1, em // 12))


def _inked(group: Group) -> Bounds:
    """What a highlight goes around: the group's height, and the width of what it draws."""
    drawn = [
        extent(n._replace(width=unpadded(n.width, n.pen.size)) if isinstance(n, Label) else n)
        for n in leaves(group.children)
    ]
    x, top, width, height = union(drawn or [group.bounds])
    _, y, _, tall = union([group.bounds, (x, top, width, height)])
    return x, y, width, tall


def _dim(leaf: Label | Rect | Line) -> Node:
    if isinstance(leaf, Label):
        return leaf._replace(pen=leaf.pen._replace(ink=dimmed(leaf.pen.ink)))
    fill, stroke = leaf.paint[:2]
    paint = leaf.paint._replace(fill=fill and dimmed(fill), stroke=stroke and "rule")
    return leaf._replace(paint=paint)


def reveal(scene: Scene, focus: Focus, em: int) -> Scene:
    """The scene as one step shows it. Groups that share a key share one highlight."""
    found: dict[Key, list[Bounds]] = {}
    slots: dict[Key, tuple[list[Node], int]] = {}

    def visit(nodes: Iterable[Node], out: list[Node], dim: bool) -> list[Node]:
        for node in nodes:
            if not isinstance(node, Group):
                out.append(_dim(node) if dim else node)
                continue
            own_dim = dim
            if key := node.key:
                if key.hides and key.topic in focus.hidden:
                    continue
                is_active = key.topic in focus.computed or key.topic in focus.used
                own_dim = not is_active and (dim or key.topic in focus.dimmed)
                if key.topic in focus.computed and key.instance is not None:
                    found.setdefault(key, []).append(_inked(node))
                    if key not in slots:
                        # Its place in painting order; its size is known only at the end.
                        slots[key] = (out, len(out))
                        out.append(node)
            if not node.role:
                visit(node.children, out, own_dim)
            elif (children := visit(node.children, [], own_dim)) or node.role in _CELL_ROLES:
                out.append(Group(children, node.role, node.title))
        return out

    children = visit(scene.children, [], False)
    for key, (siblings, index) in slots.items():
        x, y, width, height = union(found[key])
        pad_x, pad_y = min(x, em // 3), min(y, em // 12, scene.height - y - height)
        bounds = x - pad_x, y - pad_y, min(width + 2 * pad_x, scene.width - x), height + 2 * pad_y
        siblings[index] = Rect(*bounds, highlight(em))
    return scene._replace(children=children)
