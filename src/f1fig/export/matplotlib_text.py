"""A label as a matplotlib `Text`."""

from functools import cache, lru_cache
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

from f1fig.layout.glyphs import EM, FILES, needs_shaping, placed
from f1fig.layout.measure import ARIMO, Face, is_bundled
from f1fig.layout.scene import Label

_SIDES = {"start": "left", "middle": "center", "end": "right"}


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
    for file in (*FILES, *face.files):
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
    return TextPath((0, 0), character, EM, FontProperties(fname=FILES[bold]))


@lru_cache(maxsize=1024)
def _outline(text: str, bold: bool, halves: int) -> Path:
    """The glyphs side by side, about their anchor."""
    inked = [(_glyph(c, bold), x) for c, x in placed(text, bold, halves)]
    vertices = np.concatenate([glyph.vertices for glyph, _ in inked])
    vertices[:, 0] += np.repeat([x for _, x in inked], [len(glyph) for glyph, _ in inked])
    return Path(vertices, np.concatenate([np.asarray(glyph.codes) for glyph, _ in inked]))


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
        is_plain = label.text.strip() and not needs_shaping(label)
        self._plain = (label.text, pen.bold, pen.halves) if is_plain else None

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
        pixels = float(self.get_fontsize()) * dpi / 72 / EM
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
