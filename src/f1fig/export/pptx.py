"""PowerPoint: a slide for each step, made of native text and shapes."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE as CT
from pptx.opc.constants import RELATIONSHIP_TYPE as RT
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.opc.serialized import PackageWriter
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Emu

from f1fig.export.document import Document, Page
from f1fig.export.pptx_reading import TITLES, placeholders
from f1fig.export.pptx_shapes import Shapes
from f1fig.export.pptx_template import EMU_PER_PIXEL, Template
from f1fig.layout import folio
from f1fig.layout.scene import Group, Label, Node, Paint, Rect, text_of
from f1fig.layout.theme import MIN_CONTRAST, Palette, contrast

_LARGEST_SIDE, _SMALLEST_SIDE = 51_206_400, 914_400
_TITLE_ONLY = 5
_NAMES = dict.fromkeys(TITLES, "Title") | {
    "subTitle": "Subtitle",
    "ftr": "Footer",
    "sldNum": "Slide Number",
    "sldImg": "Slide Image",
    "body": "Notes",
}
_EPOCH = (2000, 1, 1, 0, 0, 0)


class _Packed(Part):
    """A part kept compressed until it is saved: a tree for each slide would fill the memory."""

    @property
    def blob(self) -> bytes:
        return zlib.decompress(self._blob or b"")

    @blob.setter
    def blob(self, blob: bytes) -> None:
        self._blob = zlib.compress(blob, 1)


def _part(deck: Any, name: str, kind: str, root: str, shapes: str, ground: str = "") -> Any:
    part = _Packed(PackURI(name), kind, deck.part.package)
    part.blob = (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f"<p:{root} {nsdecls('a', 'p', 'r')}><p:cSld>{ground}<p:spTree><p:nvGrpSpPr>"
        '<p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'
        f"{shapes}</p:spTree></p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:{root}>"
    ).encode()
    return part


def _filled(writer: Shapes, layout: Any, texts: dict[str, str | None]) -> str:
    """Those of the layout's placeholders that there is something for."""
    return "".join(
        writer.placeholder(_NAMES[kind], kind, ph.idx, texts[kind])
        for ph in layout.element.iter(qn("p:ph"))
        if texts.get(kind := ph.get("type"), "") != ""
    )


def _add_slide(deck: Any, number: int, page: Page, layout: Any, shapes: str, ground: str) -> None:
    """python-pptx's own way searches every slide so far for each new one."""
    slide = _part(deck, f"/ppt/slides/slide{number}.xml", CT.PML_SLIDE, "sld", shapes, ground)
    said = page.notes
    master = deck.notes_master
    shapes = _filled(Shapes({}, 1, page.language), master, {"sldImg": None, "body": said})
    name = f"/ppt/notesSlides/notesSlide{number}.xml"
    notes = _part(deck, name, CT.PML_NOTES_SLIDE, "notes", shapes)
    slide.relate_to(layout.part, RT.SLIDE_LAYOUT)
    slide.relate_to(notes, RT.NOTES_SLIDE)
    notes.relate_to(master.part, RT.NOTES_MASTER)
    notes.relate_to(slide, RT.SLIDE)
    key = deck.part.rels._add_relationship(RT.SLIDE, slide)
    deck.element.get_or_add_sldIdLst()._add_sldId(id=255 + number, rId=key)


def _list_notes_master(deck: Any) -> None:
    """python-pptx leaves this out, and Keynote needs it."""
    if not deck.element.xpath("p:notesMasterIdLst"):
        key = deck.part.relate_to(deck.notes_master.part, RT.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{key}"/>'
        listed = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
        deck.element.sldMasterIdLst.addnext(parse_xml(listed))


def _without_heading(nodes: Iterable[Node], headings: list[str]) -> Iterator[Node]:
    for node in nodes:
        if not isinstance(node, Group):
            yield node
        elif node.role == "heading":
            headings.append(text_of(node))
        else:
            yield node._replace(children=list(_without_heading(node.children, headings)))


def _on_template(page: Page, number: int, template: Template, layout: Any, palette: Palette) -> str:
    scene, (x, y, width, height) = page.scene, template.area
    unit = min(EMU_PER_PIXEL * scene.unit, width / scene.width, height / scene.height)
    writer = Shapes(palette, unit, page.language)
    texts: dict[str, str | None]
    if page.is_title:
        texts = {"title": page.title, "ctrTitle": page.title, "subTitle": page.caption}
        return _filled(writer, layout, texts)
    headings: list[str] = []
    nodes = list(_without_heading(scene.children, headings))
    texts = dict.fromkeys(TITLES, " ".join(filter(None, headings)))
    if footer := placeholders(layout).get("ftr"):
        texts["ftr"] = footer.text_frame.text.replace("\v", "\n")
    if template.has_number:
        texts["sldNum"] = str(number)
        nodes = [n for n in nodes if not (isinstance(n, Label) and n.role == folio.ROLE)]
    if contrast(palette["ink"], template.background) < MIN_CONTRAST:
        # The user's own theme cannot be read on this background, so it brings its paper.
        nodes.insert(0, Rect(0, 0, scene.width, scene.height, Paint("paper")))
    writer.origin = x + round(width - scene.width * unit) // 2, y
    writer.font, writer.alt = template.font and "+mn-lt", page.description
    return _filled(writer, layout, texts) + writer.nodes(nodes)


def _resize(deck: Any, width: float, height: float) -> None:
    sides = [Emu(max(_SMALLEST_SIDE, int(side))) for side in (width, height)]
    # The default is 4:3. Stretch its placeholders, so that slides added later look right.
    old = deck.slide_width, deck.slide_height
    for template in (deck.slide_master, *deck.slide_layouts):
        for point in template.element.xpath(".//p:spPr/a:xfrm/*"):
            for name, length in point.items():
                axis = name.endswith("y")
                point.set(name, str(int(length) * sides[axis] // old[axis]))
    deck.slide_width, deck.slide_height = sides
    deck.element.sldSz.attrib.pop("type", None)


class _Archive(zipfile.ZipFile):
    """Takes parts from python-pptx, whose own archive would stamp each with the time."""

    def write(self, name: PackURI, blob: bytes) -> None:  # type: ignore[override]
        entry = zipfile.ZipInfo(name.membername, _EPOCH)
        entry.create_system = 0
        self.writestr(entry, blob, zipfile.ZIP_DEFLATED)


def _saved(package: Any) -> bytes:
    content = io.BytesIO()
    writer: Any = PackageWriter(content, package._rels, tuple(package.iter_parts()))
    with _Archive(content, "w") as archive:
        writer._write_content_types_stream(archive)
        writer._write_pkg_rels(archive)
        writer._write_parts(archive)
    return content.getvalue()


def _add_plain(deck: Any, document: Document) -> None:
    """The slides are as large as the largest page."""
    layout, width, height = deck.slide_layouts[_TITLE_ONLY], 0.0, 0.0
    for number, page in enumerate(document.pages, 1):
        scene = page.scene
        unit = min(EMU_PER_PIXEL * scene.unit, _LARGEST_SIDE / max(scene.width, scene.height))
        width, height = max(width, scene.width * unit), max(height, scene.height * unit)
        writer = Shapes(document.palette_of(page), unit, page.language)
        writer.alt = page.description
        shapes = writer.nodes(scene.children)
        ground = f"<p:bg><p:bgPr>{writer.fill('paper')}<a:effectLst/></p:bgPr></p:bg>"
        _add_slide(deck, number, page, layout, writer.title + shapes, ground)
        deck.core_properties.language = deck.core_properties.language or page.language
    _resize(deck, width, height)


def _add_on_template(deck: Any, document: Document, template: Template) -> None:
    for number, page in enumerate(document.pages, 1):
        layout = deck.slide_layouts[template.title_layout if page.is_title else template.layout]
        shapes = _on_template(page, number, template, layout, document.palette_of(page))
        _add_slide(deck, number, page, layout, shapes, "")
        deck.core_properties.language = deck.core_properties.language or page.language


def render(document: Document) -> bytes:
    template = document.template
    deck: Any = Presentation(io.BytesIO(template.package) if template else None)
    deck.core_properties.language = ""
    _list_notes_master(deck)
    if template:
        _add_on_template(deck, document, template)
    else:
        _add_plain(deck, document)
    properties = deck.core_properties
    properties.title = document.title[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime(*_EPOCH)
    return _saved(deck.part.package)
