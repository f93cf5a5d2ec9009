"""Where an SVG's text is, measured from the font files by Pillow and not by the layout engine."""

import re
from functools import cache
from typing import NamedTuple

from lxml import etree
from PIL import ImageFont

from f1fig.layout.measure import FONTS

SVG = "{http://www.w3.org/2000/svg}"


class Placed(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: int


@cache
def _font(bold):
    path = FONTS / f"Arimo-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(path), 1000, layout_engine=ImageFont.Layout.BASIC)


@cache
def _width(text, bold):
    # Arimo has no glyphs for the rest, and the browser tests measure those.
    known = "".join(c for c in text if c < "\u0590" or c in "≈→▲−’")
    return _font(bold).getlength(known) / 1000


def _inherited(element, name, default):
    return next((e.get(name) for e in (element, *element.iterancestors()) if e.get(name)), default)


def root_of(svg):
    return etree.fromstring(svg.encode())


def placed(svg):
    found = []
    for element in root_of(svg).iter(f"{SVG}text"):
        size = int(_inherited(element, "font-size", 0))
        width = size * _width(element.text, _inherited(element, "font-weight", "") == "bold")
        shift = {"start": 0, "middle": 0.5, "end": 1}[_inherited(element, "text-anchor", "start")]
        left, baseline = float(element.get("x")) - shift * width, float(element.get("y"))
        box = left, baseline - 0.74 * size, left + width, baseline + 0.2 * size
        if turn := element.get("transform"):
            x, y = map(float, re.fullmatch(r"rotate\(-90 (\S+) (\S+)\)", turn).groups())
            box = x + box[1] - y, y - (box[2] - x), x + box[3] - y, y - (box[0] - x)
        found.append(Placed(element.text, *box, size))
    return found


def texts(svg):
    return [element.text for element in root_of(svg).iter(f"{SVG}text")]


def words(svg):
    """Everything that is drawn as text, in one line."""
    return " ".join(texts(svg)).replace("\u2068", "").replace("\u2069", "")


def size_of(svg):
    """In CSS pixels, whatever unit the SVG states."""
    sides = (root_of(svg).get(key) for key in ("width", "height"))
    pixels = (float(s[:-2]) * 96 / 25.4 if s.endswith("mm") else float(s) for s in sides)
    return tuple(int(side) if side.is_integer() else side for side in pixels)


def canvas_of(svg):
    """In the units that its contents are placed in."""
    return tuple(map(int, root_of(svg).get("viewBox").split()[2:]))


def faults(svg, smallest=12):
    """What is clipped, overlaps or is under `smallest` CSS pixels."""
    (width, height), boxes = canvas_of(svg), sorted(placed(svg), key=lambda box: box.top)
    found, unit = [], size_of(svg)[0] / width
    for at, box in enumerate(boxes):
        if box.left < 0 or box.top < 0 or box.right > width or box.bottom > height:
            found.append(f"clipped: {box.text}")
        if round(box.size * unit, 2) < round(smallest, 2):
            found.append(f"small: {box.text}")
        for other in boxes[at + 1 :]:
            if other.top >= box.bottom:
                break
            if min(box.right, other.right) > max(box.left, other.left):
                found.append(f"overlap: {box.text} and {other.text}")
    for rect in root_of(svg).iter(f"{SVG}rect"):
        x, y, w, h = (int(rect.get(key)) for key in ("x", "y", "width", "height"))
        if min(x, y) < 0 or min(w, h) <= 0 or x + w > width or y + h > height:
            found.append(f"shape outside or empty: {x, y, w, h}")
    for path in root_of(svg).iter(f"{SVG}path"):
        for x, y, w in re.findall(r"M(-?\d+) (-?\d+)[^h]*h(-?\d+)", path.get("d")):
            if min(int(x), int(y), int(w)) < 0 or int(x) + int(w) > width:
                found.append(f"shape outside or empty: {x, y, w}")
    return found
