"""SVG. This is the only module that uses svgwrite."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, tostring
from zlib import crc32

import svgwrite
from svgwrite.base import BaseElement

from f1fig.export.document import Document, Page
from f1fig.layout.measure import unisolated
from f1fig.layout.scene import Group, Label, Line, Node, Paint, Pen, Rect, leaves
from f1fig.layout.theme import Theme

# LibreOffice loses the widths unless the first name is one that it knows.
FONT_FAMILY = "Arial, Arimo, 'Liberation Sans', Helvetica, sans-serif"
Attributes = dict[str, str]


class _Element(BaseElement):  # type: ignore[misc]
    """Any svgwrite element, with attributes that are already text.

    The stock classes copy, sort and convert each attribute, which costs more than layout does.
    """

    def __init__(self, name: str, attributes: Attributes, text: str | None = None) -> None:
        self.elementname, self.attribs, self.text = name, attributes, text
        self.elements: list[Any] = []

    def get_xml(self) -> Element:
        xml = Element(self.elementname, self.attribs)
        xml.text = self.text
        for child in self.elements:
            xml.append(child.get_xml())
        return xml


@lru_cache(maxsize=256)
def _outline(width: int, height: int, radius: int) -> str:
    """A rectangle as path commands from its top left corner."""
    r = min(radius, width // 2, height // 2)
    if not r:
        return f"h{width}v{height}h-{width}z"
    across, down = width - 2 * r, height - 2 * r
    return (
        f"m{r} 0h{across}q{r} 0 {r} {r}v{down}q0 {r}-{r} {r}"
        f"h-{across}q-{r} 0-{r}-{r}v-{down}q0-{r} {r}-{r}z"
    )


def _layer(paint: Paint) -> int:
    """Highlights lie under a table's fills, and outlines over them."""
    return 0 if paint.fill == "highlight" else 2 if paint.stroke else 1


class _Writer:
    def __init__(self, theme: Theme) -> None:
        self.palette, self.dark = theme
        self.rules: dict[str, str] = {}
        self.pens: dict[tuple[Pen, Pen | None], Attributes] = {}

    def colour(self, attributes: Attributes, target: str, role: str) -> None:
        attributes[target] = self.palette[role]
        if self.dark:
            name = f"f1{target[0]}-{role}"
            attributes["class"] = f"{attributes.get('class', '')} {name}".lstrip()
            self.rules[name] = f"{target}:{self.dark[role]}"

    def painted(self, attributes: Attributes, paint: Paint) -> Attributes:
        if paint.fill:
            self.colour(attributes, "fill", paint.fill)
        else:
            attributes["fill"] = "none"
        if paint.stroke:
            self.colour(attributes, "stroke", paint.stroke)
            if paint.weight != 1:
                attributes["stroke-width"] = f"{paint.weight:g}"
            if paint.dashed:
                attributes["stroke-dasharray"] = "4 3"
        return attributes

    def penned(self, pen: Pen, inherited: Pen | None) -> Attributes:
        """The attributes in which a pen differs from its group's."""
        attributes = self.pens.get((pen, inherited))
        if attributes is None:
            attributes = self.pens[pen, inherited] = {}
            size, bold, ink, anchor, _ = inherited or Pen(0, ink="")
            if pen.size != size:
                attributes["font-size"] = str(pen.size)
            if pen.bold != bold:
                attributes["font-weight"] = "bold" if pen.bold else "normal"
            if pen.anchor != anchor:
                attributes["text-anchor"] = pen.anchor
            if pen.ink != ink:
                self.colour(attributes, "fill", pen.ink)
        return attributes

    def shape(self, node: Rect | Line) -> _Element:
        if isinstance(node, Line):
            points = " ".join([f"{x},{y}" for x, y in node.points])
            return _Element("polyline", self.painted({"points": points}, node.paint))
        x, y, width, height, paint = node
        attributes = {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}
        if paint.radius:
            attributes["rx"] = str(min(paint.radius, width // 2, height // 2))
        return _Element("rect", self.painted(attributes, paint))

    def group(self, node: Group, pen: Pen, merged: dict[Paint, list[Rect]] | None) -> _Element:
        attributes = {"role": node.role or "group"}
        if node.role == "heading":
            attributes["aria-level"] = "2"
        element = _Element("g", attributes)
        if node.title:
            element.elements.append(_Element("title", {}, unisolated(node.title)))
        if node.role != "table":
            element.elements += self.nodes(node.children, pen, merged)
            return element
        # A table has hundreds of cells: they share a pen, and one path draws all of one colour.
        middle = leaves(node.children[len(node.children) // 2 :][:1])
        pens = Counter(leaf.pen for leaf in middle if isinstance(leaf, Label))
        common = pens.most_common(1)[0][0] if pens else pen
        attributes.update(self.penned(common, pen))
        merged = {}
        rows = self.nodes(node.children, common, merged)
        for paint in sorted(merged, key=_layer):
            rects = merged[paint]
            if len(rects) == 1:
                element.elements.append(self.shape(rects[0]))
            else:
                outlines = [f"M{x} {y}{_outline(w, h, paint.radius)}" for x, y, w, h, _ in rects]
                path = {"d": "".join(outlines)}
                element.elements.append(_Element("path", self.painted(path, paint)))
        element.elements += rows
        return element

    def nodes(
        self, nodes: Iterable[Node], pen: Pen, merged: dict[Paint, list[Rect]] | None
    ) -> list[_Element]:
        elements = []
        for node in nodes:
            if isinstance(node, Label):
                attributes = {"x": str(node.x), "y": str(node.y), **self.penned(node.pen, pen)}
                if node.role:
                    attributes["role"] = node.role
                if node.turned:
                    attributes["transform"] = f"rotate(-90 {node.x} {node.y})"
                elements.append(_Element("text", attributes, node.text))
            elif isinstance(node, Group):
                # A row that was only a rule has nothing left once its shapes are merged.
                group = self.group(node, pen, merged)
                elements += [group] if group.elements or node.role != "row" else []
            elif merged is not None and isinstance(node, Rect):
                merged.setdefault(node.paint, []).append(node)
            else:
                elements.append(self.shape(node))
        return elements


def _length(pixels: float, physical: bool) -> str:
    return f"{round(pixels * 25.4 / 96, 2):g}mm" if physical else f"{round(pixels, 2):g}"


def markup(page: Page, theme: Theme, source: Element | None = None) -> str:
    """One page as SVG text, with one element to a line. It holds no id, so it can be inlined."""
    width, height, children, unit, physical = page.scene
    writer, pen = _Writer(theme), Pen(16)
    drawing = svgwrite.Drawing(
        size=[_length(side * unit, physical) for side in (width, height)], debug=False
    )
    drawing.attribs |= {
        "viewBox": f"0 0 {width} {height}",
        "role": "graphics-document",
        "font-family": FONT_FAMILY,
        "lang": page.language,
        "xml:lang": page.language,
        # Inline in a right-to-left page, the anchors would otherwise swap.
        "direction": "ltr",
    }
    if unit != 1:
        # Small text would otherwise have each glyph rounded to a whole pixel.
        drawing["text-rendering"] = "geometricPrecision"
    body = _Element("g", dict(writer.penned(pen, None)))
    body.elements = writer.nodes([Rect(0, 0, width, height, Paint("paper")), *children], pen, None)
    drawing.elements = [_Element("title", {}, page.title), _Element("desc", {}, page.description)]
    if theme.dark:
        # The scope is named for the colours, so figures that share it agree on every rule.
        # LibreOffice applies plain class rules whatever @media says, but skips this form.
        scope = drawing["class"] = f"f1fig-{crc32(repr(theme.dark).encode()):08x}"
        rules = "".join(
            f"[class~={scope}] .{name}{{{rule}}}" for name, rule in sorted(writer.rules.items())
        )
        drawing.add(_Element("style", {}, f"@media (prefers-color-scheme:dark){{{rules}}}"))
    drawing.add(body)
    xml = drawing.get_xml()
    for unused in ("xmlns:xlink", "xmlns:ev", "baseProfile", "version"):
        del xml.attrib[unused]
    if source is not None:
        xml.insert(2, Element("metadata"))
        xml[2].append(source)
    # Angle brackets in text are escaped, so `><` is always the gap between two tags.
    return tostring(xml, encoding="unicode").replace("><", ">\n<") + "\n"


def render(document: Document) -> bytes:
    return markup(document.pages[0], document.theme, document.source).encode()
