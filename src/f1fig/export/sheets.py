"""A document as plain data, which Typst draws and a stamp is a digest of."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.export.document import Document
from f1fig.layout.measure import is_bundled
from f1fig.layout.scene import DASH, DASH_GAP, Label, Paint, Pen, Rect, leaves
from f1fig.layout.theme import Palette

_POINTS_PER_PIXEL = 0.75


class Sheets(NamedTuple):
    json: bytes
    """In the form that `page.typ` reads."""
    fonts: list[Path]
    """The user's own files."""
    language: str
    is_foreign: bool
    """Whether any text has a character that the bundled font lacks."""

    def digest(self, ppi: float | None = None) -> str:
        rest = repr((ppi, sorted(map(_font_digest, self.fonts))))
        return sha256(self.json + rest.encode()).hexdigest()


@cache
def _font_digest(file: Path) -> str:
    return sha256(file.read_bytes()).hexdigest()


def sheets_of(document: Document, *, is_described: bool) -> Sheets:
    """A title or alt text may give counts that a picture does not show, and small counts could be
    found from a digest by trying them. So they are left out for a format that lacks them."""
    palettes: list[Palette] = []
    # Each paint and pen goes with the number of its page's palette.
    paints: dict[tuple[Paint, int], int] = {}
    pens: dict[tuple[Pen, bool, int], int] = {}
    # Typst makes each distinct shape once, which in a matrix is a fraction of them.
    shapes: dict[tuple[tuple[Any, ...], Paint, int], int] = {}
    pages = []
    for page in document.pages:
        if (palette := document.palette_of(page)) not in palettes:
            palettes.append(palette)
        own, scene = palettes.index(palette), page.scene
        marks, labels = list[Any](), list[Any]()
        for n in leaves(scene.children):
            if isinstance(n, Label):
                x, y, text, pen, _, _, turned = n
                # Typst aligns a text with the side of the page that matches its anchor.
                across = x - scene.width * pen.halves / 2
                labels.append((across, y, text, pens.setdefault((pen, turned, own), len(pens))))
            elif isinstance(n, Rect):
                marks.append((n.x, n.y, shapes.setdefault((n[2:4], n.paint, own), len(shapes))))
            else:
                marks.append((0, 0, shapes.setdefault((n.points, n.paint, own), len(shapes))))
        sheet: dict[str, Any] = {"shapes": marks, "labels": labels}
        sheet |= {"width": scene.width, "height": scene.height, "paper": palette["paper"]}
        sheet |= {"family": scene.face.family, "language": page.language.partition("-")[0]}
        alt = (page.description.strip() or page.title) if is_described else "-"
        pages.append(sheet | {"alt": alt})
    data = {
        "title": document.title if is_described else "-",
        "unit": _POINTS_PER_PIXEL * document.pages[0].scene.unit,
        "dash": (DASH, DASH_GAP),
        "pages": pages,
        # A rectangle's form is its width and height, and a line's is its points.
        "shapes": [
            (form, paints.setdefault((paint, at), len(paints))) for form, paint, at in shapes
        ],
        "paints": [
            (p.fill and palettes[at][p.fill], p.stroke and palettes[at][p.stroke], *p[2:])
            for p, at in paints
        ],
        "pens": [(p.size, p.bold, palettes[at][p.ink], p.halves, up) for p, up, at in pens],
    }
    fonts = sorted({file for pen, _, _ in pens for file in pen.face.files})
    written = json.dumps(data, separators=(",", ":"), check_circular=False).encode()
    text = "".join([label[2] for page in pages for label in page["labels"]])
    return Sheets(written, fonts, pages[0]["language"], not is_bundled(text))
