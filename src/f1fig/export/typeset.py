"""What PNG and PDF share: handing a document to Typst, with the fonts that its text needs."""

import json
import re
import threading
import unicodedata
from collections.abc import Hashable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from f1fig.export.document import Document
from f1fig.layout.measure import FONTS, is_bundled
from f1fig.layout.scene import Line, Paint, Pen, Rect, leaves
from f1fig.layout.theme import Palette
from f1fig.support import forks
from f1fig.support.errors import InputError

POINTS_PER_PIXEL = 0.75
_TEMPLATE = Path(__file__).with_name("page.typ")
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
    # Given as a file, the template is parsed once and not for each figure.
    return typst.Compiler(str(_TEMPLATE), font_paths=fonts), ["Arimo", *families]


def _index(table: dict[Item, int], item: Item) -> int:
    return table.setdefault(item, len(table))


def _data(document: Document) -> dict[str, Any]:
    palettes: list[Palette] = []
    # Each paint and pen goes with the number of its page's palette.
    paints: dict[tuple[Paint, int], int] = {}
    pens: dict[tuple[Pen, int], int] = {}
    pages = []
    for page in document.pages:
        if (palette := (page.theme or document.theme).palette) not in palettes:
            palettes.append(palette)
        own, scene = palettes.index(palette), page.scene
        sheet: dict[str, Any] = {"rects": [], "lines": [], "labels": []}
        for n in leaves(scene.children):
            if isinstance(n, Rect):
                sheet["rects"].append((*n[:4], n.paint.radius, _index(paints, (n.paint, own))))
            elif isinstance(n, Line):
                sheet["lines"].append((n.points, _index(paints, (n.paint, own))))
            else:
                sheet["labels"].append((n.x, n.y, n.text, _index(pens, (n.pen, own)), n.turned))
        sheet |= {"width": scene.width, "height": scene.height, "paper": palette["paper"]}
        sheet |= {"family": scene.face.family, "language": page.language.partition("-")[0]}
        pages.append(sheet | {"alt": page.description.strip() or page.title})
    return {
        "title": document.title,
        "language": pages[0]["language"],
        "unit": POINTS_PER_PIXEL * document.pages[0].scene.unit,
        "pages": pages,
        "paints": [
            (p.fill and palettes[at][p.fill], p.stroke and palettes[at][p.stroke], *p[3:])
            for p, at in paints
        ],
        "pens": [(p.size, p.bold, palettes[at][p.ink], p.halves) for p, at in pens],
        "files": sorted({file for pen, _ in pens for file in pen.face.files}),
    }


@cache
def _template_lines() -> list[str]:
    return _TEMPLATE.read_text(encoding="utf-8").splitlines()


@cache
def _font_digest(file: Path) -> str:
    return sha256(file.read_bytes()).hexdigest()


def _digest(data: dict[str, Any], fonts: list[Path], ppi: float | None) -> str:
    """Of only what goes into the file, since small counts could be found again by trying them."""
    if ppi is not None:
        # A PNG has no title or alt text, and those may give counts that it does not show.
        data = data | {"title": "", "pages": [page | {"alt": ""} for page in data["pages"]]}
    drawing = [data, ppi, sorted(map(_font_digest, fonts)), _template_lines()]
    return sha256(json.dumps(drawing).encode()).hexdigest()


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


def typeset(document: Document, ppi: float | None = None) -> tuple[bytes, str]:
    """A tagged PDF or, given `ppi`, a PNG; and a digest of the drawing, for its stamp."""
    if forks.is_inherited("typst"):
        return forks.call_in_helper(typeset, document, ppi)
    import typst

    data = _data(document)
    foreign = not all(is_bundled(label[2]) for page in data["pages"] for label in page["labels"])
    files = data.pop("files")
    digest, folders = _digest(data, files, ppi), tuple(sorted({str(f.parent) for f in files}))
    # A compiler keeps its inputs between calls, so threads take turns.
    with _LOCK:
        compiler, families = _compiler(foreign, folders)
        # Chinese, Japanese and Korean share characters, but not their shapes.
        own = _REGIONAL.get(data["language"], "SC")
        data["fonts"] = sorted(families, key=lambda f: "CJK" in f and own not in f)
        inputs = {"document": json.dumps(data)}
        try:
            # Only PDF/UA refuses a missing glyph; a PNG would get a box without a word.
            if ppi is None or foreign:
                content = compiler.compile(sys_inputs=inputs, pdf_standards=_STANDARDS)
            if ppi is not None:
                content = compiler.compile(sys_inputs=inputs, format="png", ppi=ppi)
        except typst.TypstError as error:
            raise _no_font(error.message) from None
    assert isinstance(content, bytes)
    return content, digest
