"""What PNG and PDF share: handing a document to Typst, with the fonts that its text needs."""

import json
import re
import threading
import unicodedata
from collections.abc import Hashable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from f1fig.export.document import Document
from f1fig.layout.measure import FONTS, is_bundled
from f1fig.layout.scene import Label, Line, Paint, Pen, Rect, leaves
from f1fig.support import forks
from f1fig.support.errors import InputError

POINTS_PER_PIXEL = 0.75
_TEMPLATE = Path(__file__).with_name("page.typ").read_bytes()
_HALVES = {"start": 0, "middle": 1, "end": 2}
# pdfLaTeX warns about any PDF newer than 1.5.
_STANDARDS: list[Any] = ["1.5", "ua-1"]
_REGIONAL = {"ja": "JP", "ko": "KR"}
_LOCK = threading.Lock()
Item = TypeVar("Item", bound=Hashable)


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
    return typst.Compiler(_TEMPLATE, root=str(FONTS), font_paths=fonts), ["Arimo", *families]


def _index(table: dict[Item, int], item: Item) -> int:
    return table.setdefault(item, len(table))


def _data(document: Document) -> dict[str, Any]:
    roles: dict[str, int] = {"paper": 0}
    paints: dict[Paint, int] = {}
    pens: dict[Pen, int] = {}
    pages = []
    for page in document.pages:
        drawn = list(leaves(page.scene.children))
        rects = [
            (*n[:4], n.paint.radius, _index(paints, n.paint)) for n in drawn if isinstance(n, Rect)
        ]
        lines = [(n.points, _index(paints, n.paint)) for n in drawn if isinstance(n, Line)]
        labels = [
            (n.x, n.y, n.text, _index(pens, n.pen), n.turned) for n in drawn if isinstance(n, Label)
        ]
        alt = page.description.strip() or page.title
        size = {"width": page.scene.width, "height": page.scene.height}
        pages.append({**size, "alt": alt, "rects": rects, "lines": lines, "labels": labels})
    return {
        "title": document.title,
        "language": document.language.partition("-")[0],
        "unit": POINTS_PER_PIXEL * document.pages[0].scene.unit,
        "pages": pages,
        "paints": [
            (p.fill and _index(roles, p.fill), p.stroke and _index(roles, p.stroke), *p[3:])
            for p in paints
        ],
        "pens": [(p.size, p.bold, _index(roles, p.ink), _HALVES[p.anchor]) for p in pens],
        "colours": [document.theme.palette[role] for role in roles],
    }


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


def typeset(document: Document, ppi: float | None = None) -> bytes:
    """A tagged PDF or, given `ppi`, a PNG."""
    if forks.is_inherited("typst"):
        return forks.call_in_helper(typeset, document, ppi)
    import typst

    data = _data(document)
    foreign = not all(is_bundled(label[2]) for page in data["pages"] for label in page["labels"])
    face = document.pages[0].scene.face
    folders = tuple(sorted({str(file.parent) for file in face.files}))
    # A compiler keeps its inputs between calls, so threads take turns.
    with _LOCK:
        compiler, families = _compiler(foreign, folders)
        # Chinese, Japanese and Korean share characters, but not their shapes.
        own = _REGIONAL.get(data["language"], "SC")
        data["fonts"] = [face.family, *sorted(families, key=lambda f: "CJK" in f and own not in f)]
        inputs = {"document": json.dumps(data)}
        try:
            # Only PDF/UA refuses a missing glyph; a PNG would get a box without a word.
            if ppi is None or foreign:
                content = compiler.compile(_TEMPLATE, sys_inputs=inputs, pdf_standards=_STANDARDS)
            if ppi is not None:
                content = compiler.compile(_TEMPLATE, sys_inputs=inputs, format="png", ppi=ppi)
        except typst.TypstError as error:
            raise _no_font(error.message) from None
    assert isinstance(content, bytes)
    return content
