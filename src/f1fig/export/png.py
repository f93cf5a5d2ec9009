"""PNG, drawn with the bundled font so that it is the same on every machine."""

import struct

from f1fig.export import stamp
from f1fig.export.document import Document
from f1fig.export.typeset import POINTS_PER_PIXEL, typeset
from f1fig.layout.scene import Scene
from f1fig.support import limits
from f1fig.support.errors import InputError


def _usual_scale(scene: Scene) -> float:
    """Twice the screen's pixels. On paper, 600 to the inch for a journal's sizes, and else 300."""
    if not scene.physical:
        return 2
    return (600 if scene.width * scene.unit < 8 * 96 else 300) / 96


def _with_resolution(png: bytes, ppi: float) -> bytes:
    """Typst states none, and saving the image again to add one would double the time."""
    per_metre = round(ppi / 0.0254)
    return stamp.with_chunk(png, b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1))


def render(document: Document) -> bytes:
    scene = document.pages[0].scene
    scale = document.scale or _usual_scale(scene)
    pixels = round(scene.width * scene.unit * scale) * round(scene.height * scene.unit * scale)
    if pixels > limits.PNG_PIXELS:
        raise InputError(
            f"the PNG would have {pixels / 1e6:,.0f} megapixels, over the limit of "
            f"{limits.PNG_PIXELS // 10**6}; lower --scale, or write SVG or PDF"
        )
    ppi = 72 * scale / POINTS_PER_PIXEL
    png, drawing = typeset(document, ppi=ppi)
    return stamp.on_png(_with_resolution(png, ppi), drawing)
