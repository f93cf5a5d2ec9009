"""SVG. This is the only module that uses svgwrite."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from xml.etree.ElementTree import tostring
from zlib import crc32

import svgwrite
from svgwrite.base import BaseElement

from f1fig.export.document import Document, Page
from f1fig.layout.measure import ARIMO, Face, unisolated
from f1fig.layout.scene import (
    DASH,
    DASH_GAP,
    Group,
    Label,
    Line,
    Node,
    Paint,
    Pen,
    Rect,
    Shared,
    leaves,
)
from f1fig.layout.theme import Theme
from f1fig.support.metadata import Metadata

# LibreOffice loses the widths unless the first name is one that it knows.
_FALLBACKS = "Arial, Arimo, 'Liberation Sans', Helvetica, sans-serif"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def font_family(face: Face = ARIMO) -> str:
    """A CSS list of families, in which a font's own name stays one string."""
    name = re.sub(r"[^\w .-]", lambda found: f"\\{ord(found[0]):06x}", face.family)
    return _FALLBACKS if face.family == ARIMO.family else f"'{name}', {_FALLBACKS}"


class _Element(BaseElement):  # type: ignore[misc]
    """Any svgwrite element, with attributes that are already written out and escaped.

    The stock classes copy, sort and convert each attribute and then build a second tree to write,
    which costs more than layout does.
    """

    def __init__(
        self, name: str, attributes: str = "", text: str = "", elements: Sequence["_Element"] = ()
    ) -> None:
        if text:
            text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            self.markup: str = f"<{name}{attributes}>{text}</{name}>"
        elif elements:
            inside = "\n".join([child.markup for child in elements])
            self.markup = f"<{name}{attributes}>\n{inside}\n</{name}>"
        else:
            self.markup = f"<{name}{attributes} />"

    def tostring(self) -> str:
        return self.markup


def _copied(element: Metadata) -> _Element:
    tag, attributes, children = element
    written = [f' {name}="{value.translate(_ENTITIES)}"' for name, value in attributes.items()]
    return _Element(tag, "".join(written), "", [*map(_copied, children)])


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
        self.pens: dict[tuple[Pen, Pen | None], str] = {}
        self.paints: dict[Paint, str] = {}
        self.shared = lru_cache(maxsize=64)(self.group)

    def coloured(self, fill: str | None, stroke: str | None = None) -> str:
        roles = {target: role for target, role in (("fill", fill), ("stroke", stroke)) if role}
        written = "".join([f' {target}="{self.palette[role]}"' for target, role in roles.items()])
        if not self.dark:
            return written
        rules = {f"f1{t[0]}-{role}": f"{t}:{self.dark[role]}" for t, role in roles.items()}
        self.rules |= rules
        return f'{written} class="{" ".join(rules)}"'

    def painted(self, paint: Paint) -> str:
        written = self.paints.get(paint)
        if written is None:
            written = ("" if paint.fill else ' fill="none"') + self.coloured(*paint[:2])
            if paint.stroke and paint.weight != 1:
                written += f' stroke-width="{paint.weight:.3g}"'
            if paint.dashed:
                on, off = DASH * paint.weight, DASH_GAP * paint.weight
                written += f' stroke-dasharray="{on:.3g} {off:.3g}"'
            self.paints[paint] = written
        return written

    def penned(self, pen: Pen, inherited: Pen | None) -> str:
        """The attributes in which a pen differs from its group's."""
        written = self.pens.get((pen, inherited))
        if written is None:
            size, bold, ink, anchor, _ = inherited or Pen(0, ink="")
            written = f' font-size="{pen.size}"' if pen.size != size else ""
            if pen.bold != bold:
                written += ' font-weight="bold"' if pen.bold else ' font-weight="normal"'
            if pen.anchor != anchor:
                written += f' text-anchor="{pen.anchor}"'
            if pen.ink != ink:
                written += self.coloured(pen.ink)
            self.pens[pen, inherited] = written
        return written

    def shape(self, node: Rect | Line) -> _Element:
        if isinstance(node, Line):
            points = " ".join([f"{x},{y}" for x, y in node.points])
            return _Element("polyline", f' points="{points}"{self.painted(node.paint)}')
        x, y, width, height, paint = node
        radius = f' rx="{min(paint.radius, width // 2, height // 2)}"' if paint.radius else ""
        place = f' x="{x}" y="{y}" width="{width}" height="{height}"{radius}'
        return _Element("rect", place + self.painted(paint))

    def group(
        self, node: Group, pen: Pen, merged: dict[Paint, list[Rect]] | None
    ) -> _Element | None:
        level = ' aria-level="2"' if node.role == "heading" else ""
        attributes = f' role="{node.role or "group"}"{level}'
        children = [_Element("title", "", unisolated(node.title))] if node.title else []
        if node.role != "table":
            children += self.nodes(node.children, pen, merged)
            # A row that was only a rule has nothing left once its shapes are merged.
            is_kept = children or node.role != "row"
            return _Element("g", attributes, "", children) if is_kept else None
        # A table has hundreds of cells: they share a pen, and one path draws all of one colour.
        middle = leaves(node.children[len(node.children) // 2 :][:1])
        pens = [leaf.pen for leaf in middle if type(leaf) is Label]
        common = max(pens, key=pens.count, default=pen)
        attributes += self.penned(common, pen)
        merged = {}
        rows = self.nodes(node.children, common, merged)
        for paint in sorted(merged, key=_layer):
            rects = merged[paint]
            if len(rects) == 1 or paint.radius * 2 > min(rects[0][2:4]):
                # A path's corners are near enough to round only while they are small.
                children += map(self.shape, rects)
            else:
                outlines = [f"M{x} {y}{_outline(w, h, paint.radius)}" for x, y, w, h, _ in rects]
                children.append(_Element("path", f' d="{"".join(outlines)}"{self.painted(paint)}'))
        return _Element("g", attributes, "", children + rows)

    def nodes(
        self, nodes: Iterable[Node], pen: Pen, merged: dict[Paint, list[Rect]] | None
    ) -> list[_Element]:
        elements = []
        for node in nodes:
            if isinstance(node, Label):
                x, y, text, own, _, role, turned = node
                written = "" if own is pen else self.penned(own, pen)
                if role:
                    written += f' role="{role}"'
                if turned:
                    written += f' transform="rotate(-90 {x} {y})"'
                elements.append(_Element("text", f' x="{x}" y="{y}"{written}', text))
            elif isinstance(node, Group):
                is_kept = type(node) is Shared and merged is None
                if (
                    group := self.shared(node, pen, None)
                    if is_kept
                    else self.group(node, pen, merged)
                ):
                    elements.append(group)
            elif merged is not None and isinstance(node, Rect):
                merged.setdefault(node.paint, []).append(node)
            else:
                elements.append(self.shape(node))
        return elements


@lru_cache(maxsize=16)
def _kept_writer(palette: tuple[tuple[str, str], ...]) -> _Writer:
    """With no dark rules to gather, a writer can serve every figure in its colours."""
    return _Writer(Theme(dict(palette), None))


def _length(pixels: float, physical: bool) -> str:
    return f"{round(pixels * 25.4 / 96, 2):g}mm" if physical else f"{round(pixels, 2):g}"


@lru_cache(maxsize=256)
def _opening_tag(
    width: int,
    height: int,
    unit: float,
    physical: bool,
    face: Face,
    language: str,
    scope: str | None,
) -> str:
    size = _length(width * unit, physical), _length(height * unit, physical)
    drawing = svgwrite.Drawing(size=size, debug=False)
    drawing.attribs |= {
        "role": "graphics-document",
        "class": scope,
        "viewBox": f"0 0 {width} {height}",
        "font-family": font_family(face),
        "lang": language,
        "xml:lang": language,
        # Inline in a right-to-left page, the anchors would otherwise swap.
        "direction": "ltr",
        # A mitre would draw a jagged curve's peaks higher than they are.
        "stroke-linejoin": "round",
        # Small text would otherwise have each glyph rounded to a whole pixel.
        "text-rendering": None if unit == 1 else "geometricPrecision",
    }
    xml = drawing.get_xml()
    for unused in ("xmlns:xlink", "xmlns:ev", "baseProfile", "version"):
        del xml.attrib[unused]
    return tostring(xml, encoding="unicode").partition(">")[0] + ">"


def markup(page: Page, theme: Theme, source: Metadata | None = None) -> str:
    """One page as SVG text, with one element to a line. It holds no id, so it can be inlined."""
    width, height, children, unit, physical, face = page.scene
    theme = page.theme or theme
    writer = _Writer(theme) if theme.dark else _kept_writer(tuple(theme.palette.items()))
    pen, nodes = Pen(16), [Rect(0, 0, width, height, Paint("paper")), *children]
    body = _Element("g", writer.penned(pen, None), "", writer.nodes(nodes, pen, None))
    parts, scope = [_Element("title", "", page.title), _Element("desc", "", page.description)], None
    if source is not None:
        parts.append(_Element("metadata", "", "", [_copied(source)]))
    if theme.dark:
        # The scope is named for the colours, so figures that share it agree on every rule.
        # LibreOffice applies plain class rules whatever @media says, but skips this form.
        scope = f"f1fig-{crc32(repr(theme.dark).encode()):08x}"
        rules = "".join(
            f"[class~={scope}] .{name}{{{rule}}}" for name, rule in sorted(writer.rules.items())
        )
        parts.append(_Element("style", "", f"@media (prefers-color-scheme:dark){{{rules}}}"))
    opening = _opening_tag(width, height, unit, physical, face, page.language, scope)
    return "\n".join([opening, *map(_Element.tostring, (*parts, body)), "</svg>\n"])


def render(document: Document) -> bytes:
    return markup(document.pages[0], document.theme, document.source).encode()
