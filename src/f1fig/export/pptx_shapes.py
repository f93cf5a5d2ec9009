"""A scene as native PowerPoint text and shapes."""

from collections.abc import Iterable
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from f1fig.layout import folio
from f1fig.layout.measure import END_ISOLATE, ISOLATE, unisolated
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

_REGIONS = {"en": "en-US", "es": "es-ES", "de": "de-DE", "fr": "fr-FR", "zh": "zh-CN"}
"""Office wants a region with a language."""
_ALIGN = {"start": "l", "middle": "ctr", "end": "r"}
_NUMBER = '<a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum">'
_MARK = "\u200e"


def _written(text: str) -> str:
    """PowerPoint draws a box for an isolate, so a left-to-right mark stands in for it."""
    return f"<a:t>{escape(text).replace(ISOLATE, _MARK).replace(END_ISOLATE, _MARK)}</a:t>"


class Shapes:
    """Writes a page's shapes as DrawingML. Adding them one by one through the API is quadratic."""

    def __init__(self, palette: Palette, unit: float, language: str) -> None:
        self.palette, self.unit, self.ids = palette, unit, count(2)
        self.language = _REGIONS.get(language, language)
        self.title = ""
        self.alt = ""
        """The page's description, which its first panel carries."""
        self.origin = 0, 0
        self.font: str | None = None

    def placeholder(self, name: str, kind: str, index: int, text: str | None) -> str:
        """A shape whose place and style are its layout's. A slide number's text is a field."""
        start, end = (_NUMBER, "</a:fld>") if kind == "sldNum" else ("<a:r>", "</a:r>")
        paragraphs = "".join(
            f'<a:p>{start}<a:rPr lang="{self.language}"/>{_written(line)}{end}</a:p>'
            for line in (text or "").split("\n")
        )
        body = f"<p:txBody><a:bodyPr><a:normAutofit/></a:bodyPr>{paragraphs}</p:txBody>"
        return (
            f"<p:sp><p:nvSpPr>{self.named(name)}<p:cNvSpPr/>"
            f'<p:nvPr><p:ph type="{kind}" idx="{index}"/></p:nvPr></p:nvSpPr>'
            f"<p:spPr/>{'' if text is None else body}</p:sp>"
        )

    def place(self, bounds: Bounds, group: bool = False) -> str:
        x, y, width, height = (round(length * self.unit) for length in bounds)
        x, y = x + self.origin[0], y + self.origin[1]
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
        stroke = f"{self.fill(paint.stroke)}{dash}<a:round/>"
        line = f'<a:ln w="{round(paint.weight * self.unit)}">{stroke}</a:ln>'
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
        family = quoteattr(self.font or (pen.face.family if pen.face.files else "Arial"))
        style = (
            f'<a:rPr lang="{self.language}" sz="{max(100, round(pen.size * self.unit / 127))}" '
            f'b="{int(pen.bold)}">'
            f"{self.fill(pen.ink)}<a:latin typeface={family}/><a:cs typeface={family}/></a:rPr>"
        )
        runs = "<a:br/>".join(f"<a:r>{style}{_written(line.text)}</a:r>" for line in lines)
        if lines[0].role == folio.ROLE:
            runs = f"{_NUMBER}{style}{_written(lines[0].text)}</a:fld>"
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

    def group(self, node: Group) -> str:
        if node.role != "heading" and (node.role not in ("group", "table") or not node.title):
            return self.nodes(node.children)
        boxes = [extent(leaf) for leaf in leaves(node.children)]
        if not boxes:
            return ""
        bounds = union(boxes)
        if node.role == "heading":
            lines = [leaf for leaf in leaves(node.children) if isinstance(leaf, Label)]
            self.title = self.text(lines, bounds, title=True)
            return ""
        alt, self.alt = unisolated(self.alt or f"{node.title}: {text_of(node)[:1000]}"), ""
        return (
            f"<p:grpSp><p:nvGrpSpPr>{self.named(node.title or '', alt)}<p:cNvGrpSpPr/><p:nvPr/>"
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
