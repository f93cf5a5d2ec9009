"""Rebuild the table of character widths from the bundled fonts."""

import json
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "src" / "f1fig" / "layout" / "fonts"


def advances(path):
    font = TTFont(path)
    em = font["head"].unitsPerEm
    return {
        chr(code): round(1000 * font["hmtx"][glyph][0] / em)
        for code, glyph in font.getBestCmap().items()
    }


if __name__ == "__main__":
    regular, bold = (advances(FONTS / f"Arimo-{weight}.ttf") for weight in ("Regular", "Bold"))
    characters = sorted(regular.keys() & bold.keys())
    table = {
        "characters": "".join(characters),
        "regular": [regular[c] for c in characters],
        "bold": [bold[c] for c in characters],
    }
    (FONTS / "widths.json").write_text(json.dumps(table, separators=(",", ":")) + "\n")
