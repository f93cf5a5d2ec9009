"""PNG, drawn with the bundled font so that it is the same on every machine."""

from f1fig.export.document import Document
from f1fig.export.typeset import POINTS_PER_PIXEL, typeset
from f1fig.support import limits
from f1fig.support.errors import InputError


def render(document: Document) -> bytes:
    width, height, _ = document.pages[0].scene
    pixels = round(width * document.scale) * round(height * document.scale)
    if pixels > limits.PNG_PIXELS:
        raise InputError(
            f"the PNG would have {pixels / 1e6:,.0f} megapixels, over the limit of "
            f"{limits.PNG_PIXELS // 10**6}; lower --scale, or write SVG or PDF"
        )
    return typeset(document, ppi=72 * document.scale / POINTS_PER_PIXEL)
