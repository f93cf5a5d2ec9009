"""Finding a user's font, and measuring from it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from f1fig.layout.measure import ARIMO, FONTS, Face
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import did_you_mean, quoted

FILE_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
_REGULAR, _BOLD = 400, 700


class _Measured(dict[str, int]):
    """Widths from a font file. A reader who lacks the font gets Arial, so none is narrower."""

    def __init__(self, path: str, index: int, bold: bool) -> None:
        self.path, self.index, self.bold = path, index, bold

    def __reduce__(self) -> tuple[Any, ...]:
        return _Measured, (self.path, self.index, self.bold)

    def __missing__(self, character: str) -> int:
        fallback = ARIMO.advances[self.bold][character]
        own = round(_opened(self.path, self.index).getlength(character)) if fallback else 0
        self[character] = max(own, fallback)
        return self[character]


class _Widened(dict[str, int]):
    def __init__(self, bold: bool) -> None:
        self.bold = bold

    def __reduce__(self) -> tuple[Any, ...]:
        return _Widened, (self.bold,)

    def __missing__(self, character: str) -> int:
        self[character] = ARIMO.advances[self.bold][character] * 11 // 10
        return self[character]


UNSEEN = Face(ARIMO.family, _Widened(False), _Widened(True))
"""For a font that this machine lacks: it, or a viewer's stand-in, may be wider than Arial."""


@cache
def _opened(path: str, index: int) -> Any:
    from PIL import ImageFont

    return ImageFont.truetype(path, 1000, index, layout_engine=ImageFont.Layout.BASIC)


def _listed(folder: Path | None) -> list[Any]:
    """The upright fonts in a folder, or else on the machine, as PNG and PDF will find them."""
    import typst

    fonts = typst.Fonts(folder is None, False, [str(folder or FONTS)]).fonts()
    return [font for font in fonts if font.path and font.style == "normal"]


def _face(family: list[Any]) -> Face:
    def nearest(weight: int) -> Any:
        return min(family, key=lambda f: (abs(f.stretch - 1), abs(f.weight - weight), f.path))

    regular, bold = nearest(_REGULAR), nearest(_BOLD)
    widths = _Measured(regular.path, regular.index, False), _Measured(bold.path, bold.index, True)
    return Face(regular.family, *widths, sorted({Path(regular.path), Path(bold.path)}))


def is_font_file(value: object) -> bool:
    return str(value).lower().endswith(FILE_ENDINGS)


@lru_cache(maxsize=16)
def face_for(font: str) -> Face:
    """A family on this machine, or a file with the bold of its family from the same folder."""
    if is_font_file(font):
        with naming(f"--font: {font}"):
            path = Path(font).resolve(strict=True)
            fonts = _listed(path.parent)
            own = next((each for each in fonts if Path(each.path).resolve() == path), None)
            if own is None:
                raise InputError("not an upright TrueType or OpenType font")
        return _face([each for each in fonts if each.family == own.family])
    if font.casefold() in ("arimo", "arial"):
        return ARIMO
    fonts = _listed(None)
    if not (family := [each for each in fonts if each.family.casefold() == font.casefold()]):
        hint = did_you_mean(font, {each.family for each in fonts}) or " Give its file instead"
        raise InputError(f"--font: this machine has no family {quoted(font)}.{hint}")
    return _face(family)
