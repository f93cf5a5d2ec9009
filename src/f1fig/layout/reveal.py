"""Painting one step of a scene that was laid out once."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from f1fig.layout.measure import unpadded
from f1fig.layout.scene import (
    Bounds,
    Group,
    Key,
    Label,
    Node,
    Paint,
    Rect,
    Scene,
    extent,
    leaves,
    union,
)

COMPUTED = Paint("highlight", "ink", 5, 2)
USED = Paint(None, "ink", 5, 1.5, dashed=True)
BLANK = Paint("paper", "muted", 4)
_RING = [Paint(None, "highlight", 5, 5), Paint(None, "ink", 5, 2)]
_CELL_ROLES = ("cell", "rowheader", "columnheader")


class Focus(NamedTuple):
    """Names of keyed groups to leave out, to highlight and to mark lightly."""

    hidden: Set[str] = frozenset()
    computed: Set[str] = frozenset()
    used: Set[str] = frozenset()


def _around(boxes: list[Bounds], across: int, down: int, paint: Paint) -> Rect:
    x, y, width, height = union(boxes)
    return Rect(x - across, y - down, width + 2 * across, height + 2 * down, paint)


def _inked(group: Group, blank: bool) -> Bounds:
    """What a highlight goes around: a cell or card closely, and text or lines with some air."""
    x, y, width, height = group.bounds
    drawn = list(leaves(group.children))
    if not drawn:
        return group.bounds
    inked = [
        extent(n._replace(width=unpadded(n.width)) if isinstance(n, Label) else n) for n in drawn
    ]
    if isinstance(drawn[0], Rect) and drawn[0].x == x and drawn[0].height >= height:
        return union(inked)
    if not blank:
        x, _, width, _ = union(inked)
    return x - 5, y - 1, width + 10, height + 2


def reveal(scene: Scene, focus: Focus, blank: bool) -> Scene:
    """The scene as one step shows it. Groups that share a key share one highlight."""
    found: dict[Key, list[Bounds]] = {}
    slots: dict[Key, tuple[list[Node], int]] = {}

    def visit(nodes: Iterable[Node], out: list[Node]) -> list[Node]:
        for node in nodes:
            if not isinstance(node, Group):
                out.append(node)
                continue
            key = node.key
            if key and key[0] in focus.hidden:
                continue
            if key and (key[0] in focus.computed or key[0] in focus.used):
                found.setdefault(key, []).append(_inked(node, blank))
                if key[0] in focus.computed and key not in slots and node.children:
                    # Its place in painting order; its size is known only at the end.
                    slots[key] = (out, len(out))
                    out.append(node)
            if blank and node.answer:
                out.append(_around([node.bounds], 0, 0, BLANK))
                if any(getattr(child, "role", None) in _CELL_ROLES for child in node.children):
                    out.append(Group([], "cell", "blank"))
            elif not node.role:
                visit(node.children, out)
            elif (children := visit(node.children, [])) or node.role in _CELL_ROLES:
                out.append(Group(children, node.role, node.title))
        return out

    children = visit(scene.children, [])
    for key, boxes in found.items():
        if key in slots:
            siblings, index = slots[key]
            siblings[index] = _around(boxes, 3, 1, COMPUTED)
        else:
            # What has no ground of its own to fill, such as a row of cells, is ringed.
            paints = _RING if key[0] in focus.computed else [USED]
            children += [_around(boxes, 2, 2, paint) for paint in paints]
    return Scene(scene.width, scene.height, children)
