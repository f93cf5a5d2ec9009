"""Text widths from the bundled font's advances, and safe allowances for other scripts."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from f1fig.support.lazy import regex
from f1fig.support.messages import printable

FONTS = Path(__file__).with_name("fonts")
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
IDEOGRAPH = regex("[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]")
_RIGHT_TO_LEFT = regex("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff]")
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


class Advances(dict[str, int]):
    """Each character's width in thousandths of an em."""

    def __missing__(self, character: str) -> int:
        return 0 if character in (ISOLATE, END_ISOLATE, "\n") else _allowance(character)


class Face:
    """A font family as layout needs it: its name, its files and its widths."""

    def __init__(
        self,
        family: str,
        regular: Mapping[str, int],
        bold: Mapping[str, int],
        files: Sequence[Path] = (),
    ) -> None:
        self.family, self.advances, self.files = family, (regular, bold), tuple(files)


_table = json.loads((FONTS / "widths.json").read_bytes())
_BUNDLED = frozenset(_table["characters"] + ISOLATE + END_ISOLATE + "\n")
ARIMO = Face(
    "Arimo",
    Advances(zip(_table["characters"], _table["regular"], strict=True)),
    Advances(zip(_table["characters"], _table["bold"], strict=True)),
)


def _margin(size: int) -> int:
    """The percentage of its advances that text is given. Viewers may round each glyph up to a
    whole pixel, which matters less the larger it is."""
    return 100 + min(6, max(2, 72 // size))


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False, face: Face = ARIMO) -> int:
    return sum(map(face.advances[bold].__getitem__, text)) * size * _margin(size) // 100_000 + 1


def unpadded(measured: int, size: int) -> int:
    """The width that text most likely has, without the margin of safety."""
    return measured * 100 // _margin(size)


def is_bundled(text: str) -> bool:
    """Whether the bundled font has every character."""
    return text.isascii() or _BUNDLED.issuperset(text)


def line_height(text: str, size: int) -> int:
    """Some scripts stack marks above and below, so their lines get more room."""
    is_plain = is_bundled(text) or is_bundled(IDEOGRAPH.sub("", text))
    return size * (13 if is_plain else 16) // 10


def inert(text: str) -> str:
    """A user's text, made unable to break a file or to reorder the words around it."""
    text = printable(text)
    if not text.isascii() and _RIGHT_TO_LEFT.search(text):
        return f"{ISOLATE}{text}{END_ISOLATE}"
    return text


def unisolated(text: str) -> str:
    """The text without direction marks, for what is read aloud and not drawn."""
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "")
