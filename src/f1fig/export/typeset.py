"""Handing a document to Typst, with the fonts that its text needs."""

import json
import re
import threading
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from f1fig.export.sheets import Sheets
from f1fig.layout.measure import FONTS, is_bundled
from f1fig.support import forks
from f1fig.support.errors import InputError

_TEMPLATE = Path(__file__).with_name("page.typ").read_bytes()
# pdfLaTeX warns about any PDF newer than 1.5.
_STANDARDS: list[Any] = ["1.5", "ua-1"]
_REGIONAL = {"ja": "JP", "ko": "KR"}
_LOCK = threading.Lock()


@cache
def _compiler(system_fonts: bool, folders: tuple[str, ...]) -> tuple[Any, list[str]]:
    """A compiler and the font families to try in order. Scanning the system's is slow."""
    import typst

    fonts = typst.Fonts(system_fonts, False, [str(FONTS), *folders])
    # Left alone, Typst would as soon pick a serif or a display face for another script.
    plain = re.compile(r"Noto Sans \w+( (JP|SC|TC|KR))?|Noto Color Emoji")
    families = sorted(
        filter(plain.fullmatch, fonts.families()), key=lambda f: ("Emoji" not in f, f)
    )
    return typst.Compiler(font_paths=fonts), ["Arimo", *families]


def _no_font(message: str) -> InputError:
    quoted = re.search(r'the text `"(.+?)"`', message)
    text = re.sub(r"\\u\{(\w+)\}", lambda m: chr(int(m[1], 16)), quoted[1]) if quoted else ""
    character = next((c for c in text if not is_bundled(c)), None)
    if character is None:
        return InputError(f"this text cannot go into a PNG or PDF: {message}")
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return InputError(
        f"no font on this machine has {character!r} ({name}); install one that does, "
        "such as Noto Sans, or write SVG, HTML or PPTX"
    )


def typeset(sheets: Sheets, ppi: float | None = None) -> bytes:
    """A tagged PDF or, given `ppi`, a PNG."""
    if forks.is_inherited("typst"):
        return forks.call_in_helper(typeset, sheets, ppi)
    import typst

    folders = tuple(sorted({str(file.parent) for file in sheets.fonts}))
    # A compiler keeps its inputs between calls, so threads take turns.
    with _LOCK:
        compiler, families = _compiler(sheets.is_foreign, folders)
        # Chinese, Japanese and Korean share characters, but not their shapes.
        own = _REGIONAL.get(sheets.language, "SC")
        families = sorted(families, key=lambda f: "CJK" in f and own not in f)
        # As `sys.inputs`, new data would make Typst forget the text that it has shaped.
        project = {
            "main.typ": _TEMPLATE,
            "sheets.json": sheets.json,
            "families.json": json.dumps(families).encode(),
        }
        try:
            # Only PDF/UA refuses a missing glyph; a PNG would get a box without a word.
            if ppi is None or sheets.is_foreign:
                content = compiler.compile(project, pdf_standards=_STANDARDS)
            if ppi is not None:
                content = compiler.compile(project, format="png", ppi=ppi)
        except typst.TypstError as error:
            raise _no_font(error.message) from None
    assert isinstance(content, bytes)
    return content
