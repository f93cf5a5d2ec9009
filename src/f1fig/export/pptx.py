"""PowerPoint: a slide for each step, made of native text and shapes."""

import io
import zipfile
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu

from f1fig.export.document import Document, Page
from f1fig.layout.measure import unisolated
from f1fig.layout.scene import (
    Bounds,
    Group,
    Label,
    Line,
    Node,
    Paint,
    Rect,
    extent,
    leaves,
    text_of,
    union,
)
from f1fig.layout.theme import Palette

_EMU_PER_PIXEL = 9525
_LARGEST_SIDE, _SMALLEST_SIDE = 51_206_400, 914_400
_TITLE_ONLY = 5
_EPOCH = (2000, 1, 1, 0, 0, 0)
_REGIONS = {"en": "en-US", "es": "es-ES", "de": "de-DE", "fr": "fr-FR", "zh": "zh-CN"}
"""Office wants a region with a language."""
_ALIGN = {"start": "l", "middle": "ctr", "end": "r"}


class _Slide:
    """Writes a page's shapes as DrawingML. Adding them one by one through the API is quadratic."""

    def __init__(self, palette: Palette, unit: float, language: str) -> None:
        self.palette, self.unit, self.ids = palette, unit, count(2)
        self.language = _REGIONS.get(language, language)
        self.title = ""

    def place(self, bounds: Bounds, group: bool = False) -> str:
        x, y, width, height = (round(length * self.unit) for length in bounds)
        own = f'<a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/>'
        children = own.replace("a:off", "a:chOff").replace("a:ext", "a:chExt") if group else ""
        return f"<a:xfrm>{own}{children}</a:xfrm>"

    def named(self, name: str, alt: str = "") -> str:
        described = f" descr={quoteattr(alt)}" if alt else ""
        return (
            f'<p:cNvPr id="{next(self.ids)}" name={quoteattr(unisolated(name)[:80])}{described}/>'
        )

    def fill(self, role: str | None) -> str:
        if role is None:
            return "<a:noFill/>"
        return f'<a:solidFill><a:srgbClr val="{self.palette[role][1:].upper()}"/></a:solidFill>'

    def shape(self, name: str, bounds: Bounds, geometry: str, paint: Paint) -> str:
        dash = '<a:prstDash val="dash"/>' if paint.dashed else ""
        line = f'<a:ln w="{round(paint.weight * self.unit)}">{self.fill(paint.stroke)}{dash}</a:ln>'
        return (
            f"<p:sp><p:nvSpPr>{self.named(name)}<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>"
            f"{self.place(bounds)}{geometry}{self.fill(paint.fill)}{line}</p:spPr></p:sp>"
        )

    def rect(self, node: Rect) -> str:
        roundness = min(50_000, 100_000 * node.paint.radius // max(1, min(node[2:4])))
        geometry = (
            '<a:prstGeom prst="roundRect">'
            f'<a:avLst><a:gd name="adj" fmla="val {roundness}"/></a:avLst></a:prstGeom>'
        )
        return self.shape(node.paint.fill or "outline", node[:4], geometry, node.paint)

    def line(self, node: Line) -> str:
        left, top, width, height = extent(node)
        # A box with no width is not drawn.
        bounds = left, top, width or 1, height or 1
        first, *rest = (f'<a:pt x="{x - left}" y="{y - top}"/>' for x, y in node.points)
        path = f"<a:moveTo>{first}</a:moveTo>" + "".join(f"<a:lnTo>{p}</a:lnTo>" for p in rest)
        geometry = (
            f'<a:custGeom><a:pathLst><a:path w="{bounds[2]}" h="{bounds[3]}" fill="none">'
            f"{path}</a:path></a:pathLst></a:custGeom>"
        )
        return self.shape("line", bounds, geometry, node.paint)

    def text(self, lines: list[Label], bounds: Bounds, title: bool = False) -> str:
        pen = lines[0].pen
        family = quoteattr(pen.face.family if pen.face.files else "Arial")
        style = (
            f'<a:rPr lang="{self.language}" sz="{max(100, round(pen.size * self.unit / 127))}" '
            f'b="{int(pen.bold)}">'
            f"{self.fill(pen.ink)}<a:latin typeface={family}/><a:cs typeface={family}/></a:rPr>"
        )
        runs = "<a:br/>".join(f"<a:r>{style}<a:t>{escape(line.text)}</a:t></a:r>" for line in lines)
        kind = '<p:cNvSpPr txBox="1"/><p:nvPr/>'
        if title:
            kind = '<p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr>'
        # Unwrapped text is centred on its box in some viewers, whatever its alignment, so the
        # box wraps and is given room to spare on the side away from the anchor.
        x, y, width, height = bounds
        spare = pen.size
        x -= spare * list(_ALIGN).index(pen.anchor) // 2
        frame, turn = (x, y, width + spare, height), ""
        if lines[0].turned:
            frame, turn = (x, y - spare, width, height + spare), ' vert="vert270"'
        return (
            f"<p:sp><p:nvSpPr>{self.named('Title' if title else lines[0].text)}{kind}</p:nvSpPr>"
            f"<p:spPr>{self.place(frame)}"
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr><p:txBody>'
            f'<a:bodyPr{turn} wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="t">'
            f'<a:noAutofit/></a:bodyPr><a:p><a:pPr algn="{_ALIGN[pen.anchor]}"/>{runs}</a:p>'
            "</p:txBody></p:sp>"
        )

    def group(self, node: Group, alt: str = "") -> str:
        boxes = [extent(leaf) for leaf in leaves(node.children)]
        if not boxes:
            return ""
        bounds = union(boxes)
        if node.role == "heading":
            lines = [leaf for leaf in leaves(node.children) if isinstance(leaf, Label)]
            self.title = self.text(lines, bounds, title=True)
            return ""
        if node.role not in ("group", "table") or not node.title:
            return self.nodes(node.children)
        alt = unisolated(alt or f"{node.title}: {text_of(node)[:1000]}")
        return (
            f"<p:grpSp><p:nvGrpSpPr>{self.named(node.title, alt)}<p:cNvGrpSpPr/><p:nvPr/>"
            f"</p:nvGrpSpPr><p:grpSpPr>{self.place(bounds, group=True)}</p:grpSpPr>"
            f"{self.nodes(node.children)}</p:grpSp>"
        )

    def nodes(self, nodes: Iterable[Node]) -> str:
        return "".join(
            self.group(node)
            if isinstance(node, Group)
            else self.text([node], extent(node))
            if isinstance(node, Label)
            else self.rect(node)
            if isinstance(node, Rect)
            else self.line(node)
            for node in nodes
        )


def _fill_slide(slide: Any, page: Page, palette: Palette, unit: float) -> None:
    writer, tree = _Slide(palette, unit, page.language), slide.shapes._spTree
    shapes = writer.nodes(page.scene.children)
    tree.remove(slide.shapes.title._element)
    tree.extend(parse_xml(f"<p:spTree {nsdecls('p', 'a')}>{writer.title}{shapes}</p:spTree>"))
    for first_panel in tree.xpath("p:grpSp[1]/p:nvGrpSpPr/p:cNvPr"):
        first_panel.set("descr", page.description)
    ground = f"<p:bgPr>{writer.fill('paper')}<a:effectLst/></p:bgPr>"
    tree.addprevious(parse_xml(f"<p:bg {nsdecls('p', 'a')}>{ground}</p:bg>"))
    notes = "\n".join(filter(None, (page.caption, page.description)))
    slide.notes_slide.notes_text_frame.text = notes


def _with_fixed_times(package: io.BytesIO) -> bytes:
    fixed = io.BytesIO()
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(fixed, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name, _EPOCH)
            entry.create_system = 0
            target.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()


def render(document: Document) -> bytes:
    scenes = [page.scene for page in document.pages]
    width, height = max(scene.width for scene in scenes), max(scene.height for scene in scenes)
    unit = min(_EMU_PER_PIXEL * scenes[0].unit, _LARGEST_SIDE / max(width, height))
    deck: Any = Presentation()
    sides = [Emu(max(_SMALLEST_SIDE, int(side * unit))) for side in (width, height)]
    # The template is 4:3. Stretch its placeholders, so that slides added later look right.
    for template in (deck.slide_master, *deck.slide_layouts):
        for shape in template.placeholders:
            if shape._element.spPr.xfrm is not None:
                shape.left, shape.width = (
                    n * sides[0] // deck.slide_width for n in (shape.left, shape.width)
                )
                shape.top, shape.height = (
                    n * sides[1] // deck.slide_height for n in (shape.top, shape.height)
                )
    deck.slide_width, deck.slide_height = sides
    deck.element.sldSz.attrib.pop("type", None)
    for page in document.pages:
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        _fill_slide(slide, page, document.theme.palette, unit)
    properties = deck.core_properties
    properties.language = document.language
    properties.title = document.title[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime(*_EPOCH)
    package = io.BytesIO()
    deck.save(package)
    return _with_fixed_times(package)
