"""A label as a matplotlib `Text`."""

from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path as File

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from f1fig.layout.measure import ARIMO, FONTS, Face, is_bundled
from f1fig.layout.scene import Label

_SIDES = {"start": "left", "middle": "center", "end": "right"}
_BUNDLED = (FONTS / "Arimo-Regular.ttf", FONTS / "Arimo-Bold.ttf")
_EM = 1000
"""The unit of a face's advances."""


@cache
def _register(file: File) -> None:
    font_manager.fontManager.addfont(file)


@cache
def _family_with(character: str) -> str | None:
    """A plain installed family for a character of another script."""
    fonts = sorted(
        (font for font in font_manager.fontManager.ttflist if font.name.startswith("Noto Sans")),
        key=lambda font: (not font.name.endswith("CJK SC"), font.name),
    )
    having = (f for f in fonts if font_manager.get_font(f.fname).get_char_index(ord(character)))
    return next((font.name for font in having), None)


def _fallbacks(text: str) -> tuple[str, ...]:
    if is_bundled(text):
        return ()
    found = (_family_with(each) for each in text if not is_bundled(each))
    return (*filter(None, found), *rcParams["font.family"])


@lru_cache(maxsize=64)
def _font(face: Face, bold: bool, fallbacks: tuple[str, ...] = ()) -> FontProperties:
    for file in (*_BUNDLED, *face.files):
        _register(file)
    return FontProperties(
        family=[*dict.fromkeys([face.family, ARIMO.family, *fallbacks])],
        style="normal",
        variant="normal",
        weight="bold" if bold else "normal",
        stretch="normal",
    )


@cache
def _glyph(character: str, bold: bool) -> Path:
    return TextPath((0, 0), character, _EM, FontProperties(fname=_BUNDLED[bold]))


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool, halves: int) -> Path:
    """The glyphs side by side, as layout measured them, about their anchor."""
    *lefts, width = 0, *accumulate(map(ARIMO.advances[bold].__getitem__, text))
    start = width * halves / 2
    inked = [(_glyph(c, bold), x - start) for c, x in zip(text, lefts, strict=True) if c.strip()]
    vertices = np.concatenate([glyph.vertices for glyph, _ in inked])
    vertices[:, 0] += np.repeat([x for _, x in inked], [len(glyph) for glyph, _ in inked])
    return Path(vertices, np.concatenate([np.asarray(glyph.codes) for glyph, _ in inked]))


def _needs_shaping(label: Label) -> bool:
    """Marks have no advance, and the isolates around right-to-left text are not printable."""
    advances, text = ARIMO.advances[0], label.text
    is_plain = text.strip() and text.isprintable() and all(map(advances.get, text))
    return label.pen.face.family != ARIMO.family or not is_plain


class LabelText(Text):
    """Until it is changed, it draws pixels from kept outlines.

    matplotlib shapes a text twice and hints each glyph afresh, which takes several times as long.
    """

    def __init__(self, label: Label, colour: str) -> None:
        pen = label.pen
        super().__init__(
            label.x,
            label.y,
            label.text,
            color=colour,
            fontproperties=_font(pen.face, pen.bold, _fallbacks(label.text)),
            horizontalalignment=_SIDES[pen.anchor],  # type: ignore[arg-type]
            verticalalignment="baseline",
            rotation=90 if label.turned else 0,
            rotation_mode="anchor",
            # A style such as xkcd's would outline white counts in white.
            path_effects=[],
            usetex=False,
            parse_math=False,
        )
        self._size, self._is_sized = pen.size, False
        self._plain = None if _needs_shaping(label) else (label.text, pen.bold, pen.halves)

    def scale(self, points: float) -> None:
        """Size it, for so many points to the scene's unit. The first call ends its setting up."""
        is_changed = self._is_sized and self.stale
        self.set_fontsize(self._size * points)
        self._is_sized, self.stale = True, is_changed

    def draw(self, renderer: RendererBase) -> None:
        if self.stale:
            self._plain = None
        if self._plain and isinstance(renderer, RendererAgg):
            self._fill(_outline(*self._plain), renderer, renderer.dpi)
        else:
            super().draw(renderer)

    def _fill(self, outline: Path, renderer: RendererBase, dpi: float) -> None:
        pixels = float(self.get_fontsize()) * dpi / 72 / _EM
        x, y = self.get_transform().transform(self.get_position())
        # A baseline between two rows of pixels would blur the whole line.
        if self.get_rotation():
            place = Affine2D.from_values(0, pixels, -pixels, 0, round(x), y)
        else:
            place = Affine2D.from_values(pixels, 0, 0, pixels, x, round(y))
        context = renderer.new_gc()
        context.set_linewidth(0)
        context.set_snap(False)
        renderer.draw_path(context, outline, place, to_rgba(self.get_color()))
