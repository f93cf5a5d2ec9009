"""Text widths from the bundled font's advances, and safe allowances for other scripts."""

import json
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from f1fig.support.messages import printable

FONTS = Path(__file__).with_name("fonts")
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
# Viewers differ in hinting and kerning; unkerned advances plus 6% hold in all that were tried.
_MARGIN_PERCENT = 106
# (first, last, thousandths of an em) for scripts with wider glyphs than the usual allowance.
_WIDE = (
    (0x0B80, 0x0DFF, 2100),  # Tamil to Sinhala
    (0x1000, 0x109F, 2100),  # Myanmar
    (0x1780, 0x17FF, 2100),  # Khmer
    (0x1B00, 0x1B7F, 2100),  # Balinese
    (0x2E3A, 0x2E3B, 3000),  # long dashes
    (0xA980, 0xA9DF, 3000),  # Javanese
    (0xFDFD, 0xFDFD, 11000),  # a phrase in one Arabic ligature
    (0xFB50, 0xFDFF, 2400),  # other Arabic ligatures
    (0x12000, 0x1254F, 4700),  # cuneiform
)


def _allowance(character: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    for first, last, width in _WIDE:
        if first <= code <= last:
            return width // 3 if category == "Mn" else width
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category != "So" and unicodedata.east_asian_width(character) in "WF":
        return 1050
    if 0x0600 <= code <= 0x06FF or 0x0900 <= code <= 0x097F or 0x0E00 <= code <= 0x0E7F:
        return 1000 if category == "Mc" else 1200
    return 1300


class _Advances(dict[str, int]):
    def __missing__(self, character: str) -> int:
        return _allowance(character)


_table = json.loads((FONTS / "widths.json").read_bytes())
_ADVANCES = [
    _Advances(zip(_table["characters"], _table[weight], strict=True))
    for weight in ("regular", "bold")
]
for _advances in _ADVANCES:
    _advances[ISOLATE] = _advances[END_ISOLATE] = _advances["\n"] = 0


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool = False) -> int:
    thousandths = sum(map(_ADVANCES[bold].__getitem__, text))
    return thousandths * size * _MARGIN_PERCENT // 100_000 + 1


def unpadded(measured: int) -> int:
    """The width that text most likely has, without the margin of safety."""
    return measured * 100 // _MARGIN_PERCENT


def is_bundled(text: str) -> bool:
    """Whether the bundled font has every character."""
    return text.isascii() or _ADVANCES[0].keys() >= set(text)


def line_height(text: str, size: int) -> int:
    """Other scripts stack marks above and below, so their lines get more room."""
    return size * (13 if is_bundled(text) else 16) // 10


def inert(text: str) -> str:
    """A user's text, made unable to break a file or to reorder the words around it."""
    text = printable(text)
    if not text.isascii() and _RIGHT_TO_LEFT.search(text):
        return f"{ISOLATE}{text}{END_ISOLATE}"
    return text


def unisolated(text: str) -> str:
    """The text without direction marks, for what is read aloud and not drawn."""
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "")
