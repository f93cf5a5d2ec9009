"""Rebuild the tables of character widths and of kerning from the bundled fonts."""

import json
from collections import defaultdict
from itertools import product
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "src" / "f1fig" / "layout" / "fonts"


def thousandths(font, length):
    return round(1000 * length / font["head"].unitsPerEm)


def advances(font):
    return {
        chr(code): thousandths(font, font["hmtx"][glyph][0])
        for code, glyph in font.getBestCmap().items()
    }


def kerning(font):
    """Arimo lists its pairs glyph by glyph. Those of Hebrew are left to a shaper."""
    characters, table = defaultdict(list), font["GPOS"].table
    for code, glyph in font.getBestCmap().items():
        characters[glyph].append(chr(code))
    (latin,) = (each.Script for each in table.ScriptList.ScriptRecord if each.ScriptTag == "latn")
    features = (table.FeatureList.FeatureRecord[at] for at in latin.DefaultLangSys.FeatureIndex)
    (kern,) = (each.Feature for each in features if each.FeatureTag == "kern")
    (lookup,) = kern.LookupListIndex
    (pairs,) = table.LookupList.Lookup[lookup].SubTable
    return {
        left + right: thousandths(font, pair.Value1.XAdvance)
        for first, own in zip(pairs.Coverage.glyphs, pairs.PairSet, strict=True)
        for pair in own.PairValueRecord
        for left, right in product(characters[first], characters[pair.SecondGlyph])
    }


def write(name, table):
    (FONTS / name).write_text(json.dumps(table, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    fonts = [TTFont(FONTS / f"Arimo-{weight}.ttf") for weight in ("Regular", "Bold")]
    regular, bold = map(advances, fonts)
    characters = sorted(regular.keys() & bold.keys())
    table = {
        "characters": "".join(characters),
        "regular": [regular[c] for c in characters],
        "bold": [bold[c] for c in characters],
    }
    write("widths.json", table)
    write("kerning.json", [*map(kerning, fonts)])
