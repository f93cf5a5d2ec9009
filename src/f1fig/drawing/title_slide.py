"""A deck's first page: its title, beside the four counts and the blocks that they make."""

from f1fig.content.facts import Facts
from f1fig.drawing.kit import Kit
from f1fig.drawing.venues import Venue
from f1fig.layout.boxes import Box, Tag
from f1fig.layout.scene import Label, Node, Rect, Scene
from f1fig.layout.stacks import Stack
from f1fig.layout.text import baseline
from f1fig.scores.metrics import Part
from f1fig.support.errors import InputError

_GRID = ((Part.TP, Part.FN), (Part.FP, Part.TN))
_BLOCKS = (Part.TP, Part.TP, Part.FP, Part.FN)


def _emblem(kit: Kit, x: int, y: int, side: int) -> list[Node]:
    """The grid over its denominator. It is `side` wide, and a quarter more than that high."""
    gap, nodes = max(1, side // 40), list[Node]()
    pitch = (side + gap) // 4
    for down, parts in enumerate(_GRID):
        for across, part in enumerate(parts):
            paint, ink = kit.tile(part, 1)
            left, top, tile = x + 2 * across * pitch, y + 2 * down * pitch, 2 * pitch - gap
            text, pen = kit.facts.terms.parts[part], kit.pen(tile // 4, bold=True, ink=ink)
            pen = pen._replace(anchor="middle")
            nodes.append(Rect(left, top, tile, tile, paint._replace(radius=gap)))
            if (width := pen.width(text)) < tile and pen.size >= kit.style.footnote:
                line = baseline(top, tile, pen.size)
                nodes.append(Label(left + tile // 2, line, text, pen, width, "presentation"))
    for at, part in enumerate(_BLOCKS):
        paint = kit.tile(part, 1)[0]._replace(radius=gap)
        nodes.append(Rect(x + at * pitch, y + side + pitch // 2, pitch - gap, pitch // 2, paint))
    return nodes


def _words(kit: Kit, title: str, subtitle: str, width: int, height: int) -> Box | None:
    """At the largest size that fits with no word broken or, failing that, the smallest."""
    style = kit.style
    sizes = range(style.em(3 if width > style.em(26) else 2), style.footnote - 1, -1)
    for size in sizes:
        under = kit.quiet(subtitle, min(size, max(style.size, size * 4 // 9))) if subtitle else None
        words = Stack([Tag(kit.strong(title, size), role="heading"), under], size // 4)
        if words.fit(width) <= height and (words.min_width() <= width or size == sizes[-1]):
            return words
    return None


def scene(facts: Facts, venue: Venue, title: str, subtitle: str) -> Scene:
    kit, nodes = Kit(facts, venue, venue.style), list[Node]()
    side, top, bottom = venue.margins
    width = venue.room + 2 * side
    height = venue.height or (width * 9 // 16 if width > venue.style.em(40) else width * 5 // 4)
    inset = venue.room // 30
    left, across, down = side + inset, venue.room - 2 * inset, height - top - bottom
    if across > down:
        emblem = min(across * 3 // 10, down * 3 // 5)
        corner = left + across - emblem, top + (down - emblem * 5 // 4) // 2
        across, down, top = across - emblem - 2 * inset, down * 4 // 5, top + down // 10
    else:
        emblem = across * 2 // 5
        corner = left, top + down - inset - emblem * 5 // 4
        down -= emblem * 5 // 4 + 2 * inset
    if (words := _words(kit, title, subtitle, across, down)) is None:
        raise InputError("the deck's title and subtitle are too long for a page; shorten them")
    words.draw(left, top, across, down, nodes)
    nodes += _emblem(kit, *corner, emblem)
    return Scene(width, height, nodes, venue.unit, venue.physical, venue.style.face)
