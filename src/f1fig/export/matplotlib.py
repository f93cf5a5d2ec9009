"""A scene as artists on a matplotlib axes."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from math import isclose
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from f1fig.export.document import Document
from f1fig.export.matplotlib_text import LabelText
from f1fig.layout.scene import DASH, DASH_GAP, Label, Line, Paint, Rect, leaves
from f1fig.layout.theme import Palette
from f1fig.support.errors import InputError

LayOut = Callable[[float, float], Document]
"""The document for a width and a height in inches. One that is larger is scaled down."""

_BULGE = 0.5523
"""How far along its tangents the control points of a quarter circle lie."""
_SAME_SIZE = 0.01
"""A layout engine moves an axes by a hair at each dpi, which is no reason to lay out again."""


def _path(shape: Rect | Line) -> Path:
    if isinstance(shape, Line):
        return Path(shape.points)
    left, top, width, height, paint = shape
    right, bottom = left + width, top + height
    if not (r := min(paint.radius, width / 2, height / 2)):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        return Path(corners, closed=True)
    c = r * (1 - _BULGE)
    points = [
        *((right - r, top), (right - c, top), (right, top + c), (right, top + r)),
        *((right, bottom - r), (right, bottom - c), (right - c, bottom), (right - r, bottom)),
        *((left + r, bottom), (left + c, bottom), (left, bottom - c), (left, bottom - r)),
        *((left, top + r), (left, top + c), (left + c, top), (left + r, top)),
    ]
    codes = [Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * 4
    return Path([*points, points[0]], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def _collection(shapes: list[Rect | Line], palette: Palette) -> Collection:
    """One artist for every shape, since a matrix has hundreds."""
    paints = [shape.paint for shape in shapes]
    collection = Collection(
        facecolors=[palette[paint.fill] if paint.fill else "none" for paint in paints],
        edgecolors=[palette[paint.stroke] if paint.stroke else "none" for paint in paints],
        linestyles=[(0, (DASH, DASH_GAP)) if paint.dashed else "solid" for paint in paints],
        capstyle="butt",
        joinstyle="round",
        antialiaseds=True,
        zorder=0,
    )
    collection.set_paths([*map(_path, shapes)])
    return collection


def _inches(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


class _Keeper(Artist):
    """Keeps a figure laid out for its axes, whose size is final only when it is drawn."""

    zorder = -1

    def __init__(self, ax: Axes, lay_out: LayOut) -> None:
        super().__init__()
        self._ax, self._lay_out = ax, lay_out
        self._to_axes = Affine2D()
        self._artists: list[Any] = []
        self.set_in_layout(False)

    def clear(self) -> None:
        present = set(self._ax.get_children())
        for artist in present.intersection(self._artists):
            # An axes that is being drawn has already listed them.
            artist.set_visible(False)
            # In a deep copy, `remove` still acts on the original's list.
            with suppress(ValueError):
                artist.remove()

    def show(self, document: Document) -> None:
        ax, scene, palette = self._ax, document.pages[0].scene, document.theme.palette
        drawn = list(leaves(scene.children))
        paper = Rect(0, 0, scene.width, scene.height, Paint("paper"))
        shapes = [paper, *(leaf for leaf in drawn if not isinstance(leaf, Label))]
        labels = [leaf for leaf in drawn if isinstance(leaf, Label)]
        self.clear()
        self._size, self._canvas, self._points = _inches(ax), scene[:2], 0.0
        self._true_points = scene.unit * 72 / 96
        self._weights = [shape.paint.weight if shape.paint.stroke else 0 for shape in shapes]
        self._smallest = min((label.pen.size for label in labels), default=0)
        texts = (LabelText(label, palette[label.pen.ink]) for label in labels)
        self._artists = [_collection(shapes, palette), *texts]
        transform = self._to_axes + ax.transAxes
        for artist in self._artists:
            artist.set_transform(transform)
            artist.set_in_layout(False)
            artist.set_clip_on(False)
            ax.add_artist(artist)
        self._scale()

    def _scale(self) -> None:
        """Centre the scene in the axes, with its text and lines in proportion."""
        (width, height), (across, down) = _inches(self._ax), self._canvas
        inches = min(width / across, height / down)
        self._to_axes.clear().translate(-across / 2, -down / 2)
        self._to_axes.scale(inches / width, -inches / height).translate(0.5, 0.5)
        if not isclose(72 * inches, self._points, rel_tol=_SAME_SIZE):
            is_true = isclose(72 * inches, self._true_points, rel_tol=_SAME_SIZE)
            self._points = self._true_points if is_true else 72 * inches
            shapes, *texts = self._artists
            shapes.set_linewidth([weight * self._points for weight in self._weights])
            for text in texts:
                text.scale(self._points)

    def draw(self, renderer: RendererBase) -> None:
        size, listed = _inches(self._ax), self._artists
        if min(size) <= 0:
            return
        if not all(isclose(*p, rel_tol=_SAME_SIZE) for p in zip(size, self._size, strict=True)):
            # Drawing is too late to refuse, so an axes that has become too small gets it scaled.
            with suppress(InputError):
                self.show(self._lay_out(*size))
            self._size = size
        self._scale()
        if self._points < self._true_points:
            warnings.warn(
                f"the figure does not fit an axes of {size[0]:.2f} by {size[1]:.2f} in, so it was "
                f"scaled down, to text of {self._smallest * self._points:.1f} pt; "
                "enlarge the axes, or show less",
                stacklevel=1,
            )
        if self._artists is not listed:
            for artist in self._artists:
                artist.draw(renderer)
        self.stale = False


def plot(ax: Axes | None, lay_out: LayOut) -> Axes:
    """Fill the axes, or else pyplot's current one, in place of any figure that it was given."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    ax.apply_aspect()
    document = lay_out(*_inches(ax))
    for earlier in ax.artists[:]:
        if isinstance(earlier, _Keeper):
            earlier.clear()
            earlier.remove()
    ax.set_axis_off()
    keeper = _Keeper(ax, lay_out)
    ax.add_artist(keeper)
    keeper.show(document)
    return ax
