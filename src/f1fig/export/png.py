"""PNG, drawn with the bundled font so that it is the same on every machine."""

import io
import struct

from PIL import Image

from f1fig.export import stamp
from f1fig.export.document import Document
from f1fig.export.raster import painted
from f1fig.export.sheets import sheets_of
from f1fig.export.typeset import typeset
from f1fig.layout.glyphs import needs_shaping
from f1fig.layout.scene import Label, Scene, leaves
from f1fig.support import limits
from f1fig.support.errors import InputError

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB = 2
_COMPRESSION = 3
"""Level 6 takes twice as long, for a file that is a tenth smaller."""


def _usual_scale(scene: Scene) -> float:
    """Twice the screen's pixels. On paper, 600 to the inch for a journal's sizes, and else 300."""
    if not scene.physical:
        return 2
    return (600 if scene.width * scene.unit < 8 * 96 else 300) / 96


def _scale(document: Document) -> float:
    return document.scale or _usual_scale(document.pages[0].scene)


def _ppi(document: Document) -> float:
    return 96 * _scale(document)


def _size(document: Document) -> tuple[int, int]:
    scene, scale = document.pages[0].scene, _scale(document)
    width, height = (max(1, round(side * scene.unit * scale)) for side in scene[:2])
    if width * height > limits.PNG_PIXELS:
        raise InputError(
            f"the PNG would have {width * height / 1e6:,.0f} megapixels, over the limit of "
            f"{limits.PNG_PIXELS // 10**6}; lower --scale, or write SVG or PDF"
        )
    return width, height


def _needs_typst(document: Document) -> bool:
    """Pillow cannot shape text, or find a font for it."""
    nodes = leaves(document.pages[0].scene.children)
    return any(needs_shaping(leaf) for leaf in nodes if isinstance(leaf, Label))


def _painted(document: Document, size: tuple[int, int]) -> Image.Image:
    page = document.pages[0]
    return painted(page.scene, document.palette_of(page), size, _scale(document))


def _packed(picture: Image.Image) -> bytes:
    """Pillow's `save` tries five filters on each row, which takes most of a figure's time and
    gains nothing on flat colour. It tries none on a palette's bytes, so it is given these as such.
    """
    width, height = picture.size
    as_bytes = Image.frombuffer("P", (3 * width, height), picture.tobytes(), "raw", "P", 0, 1)
    # The encoder takes the mode, whether to optimise, and the level.
    rows = as_bytes.tobytes("zip", "P", False, _COMPRESSION)
    header = struct.pack(">IIBBBBB", width, height, 8, _RGB, 0, 0, 0)
    return b"".join([_SIGNATURE, *map(stamp.chunk, (b"IHDR" + header, b"IDAT" + rows, b"IEND"))])


def render(document: Document) -> bytes:
    size, ppi = _size(document), _ppi(document)
    sheets = sheets_of(document, is_described=False)
    png = typeset(sheets, ppi) if _needs_typst(document) else _packed(_painted(document, size))
    per_metre = round(ppi / 0.0254)
    png = stamp.with_chunk(png, b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1))
    return stamp.on_png(png, sheets.digest(ppi))


def image(document: Document) -> Image.Image:
    """The same pixels, in RGB."""
    if not _needs_typst(document):
        picture = _painted(document, _size(document))
        picture.info["dpi"] = (_ppi(document),) * 2
        return picture
    from PIL.PngImagePlugin import PngImageFile

    # Image.open would take a large figure of our own for a decompression bomb.
    return PngImageFile(io.BytesIO(render(document))).convert("RGB")
