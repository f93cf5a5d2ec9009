"""Reading a .pptx or .potx for its layouts, free area, background and font."""

import colorsys
import io
import zipfile
import zlib
from functools import lru_cache
from itertools import combinations
from typing import Any

from PIL import Image
from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.opc.constants import CONTENT_TYPE as CT
from pptx.opc.constants import RELATIONSHIP_TYPE as RT
from pptx.oxml import parse_xml
from pptx.oxml.ns import namespaces

from f1fig.export.pptx_template import Template
from f1fig.layout.scene import Bounds
from f1fig.support.errors import InputError

TITLES, _FOOTERS = ("title", "ctrTitle"), ("dt", "ftr", "sldNum")
_NAMES = namespaces("a", "p", "r")
_LARGEST = 1 << 30
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, PythonPptxError),
    *(SyntaxError, LookupError, ValueError, AttributeError, TypeError, ZeroDivisionError),
)
Colour = tuple[float, ...]


def placeholders(layout: Any) -> dict[str, Any]:
    """A layout's placeholders by their type."""
    return {each.element.ph.get("type", "obj"): each for each in layout.placeholders}


def _opened(content: bytes) -> Any:
    """python-pptx refuses a .potx, which differs only in its content type."""
    package = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(package, "w") as target:
        if sum(entry.file_size for entry in source.infolist()) > _LARGEST:
            raise InputError("it holds over 1 GB; save a copy without its slides")
        for name in dict.fromkeys(source.namelist()):
            part = source.read(name)
            if name == "[Content_Types].xml":
                part = part.replace(
                    CT.PML_TEMPLATE_MAIN.encode(), CT.PML_PRESENTATION_MAIN.encode()
                )
            target.writestr(name, part)
    return Presentation(package)


def _drop_slides(deck: Any) -> None:
    # Sections, custom shows and the outline view would each point to slides that are gone.
    lists = "p:sldIdLst/* | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"
    for element in deck.element.xpath(lists):
        element.getparent().remove(element)
    for key, relation in list(deck.part.rels.items()):
        if relation.reltype in (RT.SLIDE, RT.VIEW_PROPS):
            deck.part.rels.pop(key)
    for key, relation in list(deck.part.package._rels.items()):
        if relation.reltype in (RT.THUMBNAIL, RT.EXTENDED_PROPERTIES):
            deck.part.package.drop_rel(key)


def _bounds(shape: Any) -> Bounds:
    return shape.left or 0, shape.top or 0, shape.width or 0, shape.height or 0


def _free(frame: Bounds, taken: list[Bounds], gap: int) -> Bounds:
    """The largest rectangle in the frame that keeps a gap from all that is taken."""
    left, top, right, bottom = frame[0], frame[1], frame[0] + frame[2], frame[1] + frame[3]
    boxes = sorted((y - gap, y + h + gap, x - gap, x + w + gap) for x, y, w, h in taken)
    edges = {left, right, *(x for box in boxes for x in box[2:] if left < x < right)}
    best = (left, top, 0, 0)
    for start, end in combinations(sorted(edges), 2):
        y = top
        between = [box[:2] for box in boxes if box[2] < end and box[3] > start]
        for above, below in [*between, (bottom, bottom)]:
            if (end - start) * (height := min(above, bottom) - y) > best[2] * best[3]:
                best = start, y, end - start, height
            y = max(y, below)
    return best


def _colour(element: Any, scheme: dict[str, Any]) -> Colour:
    base = scheme.get(element.get("val"), element)
    code = base.get("lastClr") or base.get("val", "")
    code = {"black": "000000"}.get(code, code if base.tag.endswith("srgbClr") else None)
    red, green, blue = bytes.fromhex(base.get("lastClr") or code or "ffffff")
    hue, light, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    for change in element:
        kind = change.tag.rpartition("}")[2]
        if kind in ("lumMod", "shade", "lumOff", "tint"):
            share = int(change.get("val")) / 100_000
            changed = {"lumOff": light + share, "tint": 1 - (1 - light) * share}
            light = changed.get(kind, light * share)
    return tuple(255 * c for c in colorsys.hls_to_rgb(hue, min(1, max(0, light)), saturation))


def _fill(element: Any, part: Any, scheme: dict[str, Any]) -> Colour | None:
    """The mean colour of a background or a shape."""
    for key in element.xpath("(. | p:bgPr | p:spPr)/*/a:blip/@r:embed"):
        try:
            picture = Image.open(io.BytesIO(part.related_part(key).blob)).convert("RGBA")
        except OSError:
            return None  # A vector picture, which Pillow cannot draw.
        *colour, opacity = picture.resize((1, 1), Image.Resampling.BOX).tobytes()
        return tuple(colour) if opacity > 127 else None
    fills = "(p:bgPr | p:spPr)/a:solidFill/* | (p:bgPr | p:spPr)/a:gradFill//a:gs/* | p:bgRef/*"
    colours = [_colour(each, scheme) for each in element.xpath(fills)]
    return tuple(sum(channel) / len(colours) for channel in zip(*colours, strict=True)) or None


def _background(layout: Any, theme: Any, backdrops: list[Any]) -> str:
    master = layout.slide_master
    scheme = {each.tag.rpartition("}")[2]: each[0] for each in theme.find(".//a:clrScheme", _NAMES)}
    mapping = layout.element.xpath("p:clrMapOvr/a:overrideClrMapping")
    mapping += master.element.xpath("p:clrMap")
    scheme |= {name: scheme[slot] for name, slot in mapping[0].attrib.items()}
    layers = [(shape.element, shape.part) for shape in reversed(backdrops)]
    layers += [(bg, own.part) for own in (layout, master) for bg in own.element.xpath("*/p:bg")]
    fills = filter(None, (_fill(element, part, scheme) for element, part in layers))
    return "#" + bytes(map(round, next(fills, _colour(scheme["bg1"], scheme)))).hex()


def _read(content: bytes) -> Template:
    deck = _opened(content)
    _drop_slides(deck)
    width, height, layouts = deck.slide_width, deck.slide_height, list(deck.slide_layouts)
    kinds = [placeholders(layout) for layout in layouts]
    if not (titled := [at for at, own in enumerate(kinds) if own.keys() & TITLES]):
        raise InputError("no layout has a title; add a Title Only layout in the slide master")
    # Title Only, or the nearest thing to it.
    plain = min(titled, key=lambda at: ("title" not in kinds[at], len(kinds[at].keys() - _FOOTERS)))
    opening = max(titled, key=lambda at: ("ctrTitle" in kinds[at], "subTitle" in kinds[at]))
    layout = layouts[plain]
    master = layout.slide_master
    owners = [layout] if layout.element.get("showMasterSp") in ("0", "false") else [master, layout]
    art = [shape for owner in owners for shape in owner.shapes if not shape.is_placeholder]
    backdrops = [s for s in art if _bounds(s)[2] * _bounds(s)[3] > 0.6 * width * height]
    taken = [shape for shape in art if shape not in backdrops]
    taken += [shape for kind, shape in kinds[plain].items() if kind in TITLES + _FOOTERS]
    side, gap = width // 25, height // 100
    frame = side, 2 * gap, width - 2 * side, height - 4 * gap
    area = _free(frame, [_bounds(shape) for shape in taken], gap)
    if area[2] < width // 4 or area[3] < height // 4:
        raise InputError("its layout leaves no room for a figure; add a plain Title Only layout")
    theme = parse_xml(master.part.part_related_by(RT.THEME).blob)
    font = theme.findall(".//a:minorFont/a:latin", _NAMES)[0].get("typeface")
    background, package = _background(layout, theme, backdrops), io.BytesIO()
    deck.save(package)
    has_number = "sldNum" in kinds[plain]
    return Template(package.getvalue(), height, plain, opening, area, background, font, has_number)


@lru_cache(maxsize=2)
def read(content: bytes) -> Template:
    try:
        return _read(content)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            "not a PowerPoint file, or a damaged one; save it again as .pptx or .potx"
        ) from None
