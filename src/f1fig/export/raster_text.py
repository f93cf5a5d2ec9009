"""Plain text as masks of pixels, from glyphs that are drawn once and kept."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageFont

from f1fig.layout.glyphs import EM, FILES, placed
from f1fig.layout.scene import union

_FINE_EM = 160
"""Pillow fits a glyph to whole pixels, which keeps its shape only at about this size or more."""
_FINEST = 4


class Ink(NamedTuple):
    """A mask, and where its top left corner is from the text's anchor on the baseline."""

    x: int
    y: int
    mask: Image.Image


def _fineness(em: float) -> int:
    """How many times larger a glyph is drawn, and so how many places it has within a pixel."""
    return min(_FINEST, ceil(_FINE_EM / em))


@lru_cache(maxsize=32)
def _font(bold: bool, em: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FILES[bold]), em, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _drawn(character: str, bold: bool, em: int) -> Ink:
    pixels, (left, top) = _font(bold, em).getmask2(character, "L", anchor="ls")
    mask = Image.new("L", pixels.size)
    mask.im.paste(pixels, (0, 0, *pixels.size))
    return Ink(left, top, mask)


@lru_cache(maxsize=4096)
def _glyph(character: str, bold: bool, em: float, shift: int) -> Ink:
    """Moved right by `shift` parts of a pixel."""
    fine = _fineness(em)
    left, top, large = _drawn(character, bold, max(1, round(em * fine)))
    (x, before), (y, above) = divmod(left + shift, fine), divmod(top, fine)
    # Cropping past the edges pads it to whole pixels.
    right = large.width + fine - (before + large.width) % fine
    bottom = large.height + fine - (above + large.height) % fine
    return Ink(x, y, large.crop((-before, -above, right, bottom)).reduce(fine))


@lru_cache(maxsize=512)
def inked(text: str, bold: bool, halves: int, em: float, turned: bool) -> Ink:
    """`em` is in pixels. Turned text reads upwards."""
    fine, glyphs = _fineness(em), []
    for character, start in placed(text, bold, halves):
        whole, shift = divmod(round(start * em * fine / EM), fine)
        x, y, glyph = _glyph(character, bold, em, shift)
        glyphs.append(((whole + x, y, *glyph.size), glyph))
    left, top, width, height = union([box for box, _ in glyphs])
    mask = Image.new("L", (width, height))
    # Pillow's checks on each call take several times as long as one glyph's pixels.
    for (x, y, across, down), glyph in glyphs:
        mask.im.paste(255, (x - left, y - top, x - left + across, y - top + down), glyph.im)
    if turned:
        return Ink(top, -left - width, mask.transpose(Image.Transpose.ROTATE_90))
    return Ink(left, top, mask)
