"""Where each glyph of a plain label goes, for the formats that draw glyphs themselves."""

import json
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

from f1fig.layout.measure import ARIMO, FONTS
from f1fig.layout.scene import Label

FILES = (FONTS / "Arimo-Regular.ttf", FONTS / "Arimo-Bold.ttf")
EM = 1000
"""The unit of a face's advances."""


@lru_cache(maxsize=4096)
def _stands_alone(character: str) -> bool:
    """Whether it is in the font, reads left to right, and is no mark or invisible control."""
    # Tone letters, which are of the category Sk, join into contours.
    is_joined = unicodedata.category(character).startswith(("M", "C", "Sk"))
    is_in_font = bool(ARIMO.advances[0].get(character))
    return is_in_font and not is_joined and unicodedata.bidirectional(character) != "R"


def needs_shaping(label: Label) -> bool:
    """Whether it is more than glyphs of the bundled font side by side."""
    face = label.pen.face
    is_plain = label.text.isascii() or all(map(_stands_alone, label.text))
    return face.family != ARIMO.family or bool(face.files) or not is_plain


@cache
def _kerning() -> list[dict[str, int]]:
    tables: list[dict[str, int]] = json.loads((FONTS / "kerning.json").read_bytes())
    return tables


def placed(text: str, bold: bool, halves: int) -> list[tuple[str, float]]:
    """Each character that has ink, and how far it starts from the anchor of `Pen.halves`."""
    advances, kerning = ARIMO.advances[bold], _kerning()[bold]
    steps = [advances[c] + kerning.get(text[at : at + 2], 0) for at, c in enumerate(text)]
    *starts, width = accumulate(steps, initial=0)
    return [(c, x - width * halves / 2) for c, x in zip(text, starts, strict=True) if c.strip()]
