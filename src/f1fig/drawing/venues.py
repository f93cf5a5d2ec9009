"""Where a figure is read: a canvas, a style, and the order in which detail gives way."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from f1fig.drawing.style import EVERY_DETAIL, Detail, Style
from f1fig.layout.faces import face_for
from f1fig.options import FigureOptions
from f1fig.options.values import PIXELS, Length, length, sides
from f1fig.support.errors import InputError
from f1fig.support.messages import listing, quoted

_FINE = PIXELS["pt"] / 4
"""The unit on paper, where a whole pixel is too coarse for text of 7 pt."""
_WIDEST_COLUMN = 190 * PIXELS["mm"]


class Venue(NamedTuple):
    style: Style
    min_size: int
    """How far text may shrink, once all detail has given way."""
    width: int | None = None
    height: int | None = None
    max_width: int = 840
    """Where there is no `width`: what a figure keeps within if it can."""
    max_height: int | None = None
    margins: tuple[int, int, int] = (20, 18, 18)
    """At the sides, the top and the bottom."""
    unit: float = 1
    """CSS pixels in a unit."""
    physical: bool = False
    details: Detail = EVERY_DETAIL
    narrowing: tuple[Detail, ...] = (Detail.REDUCED, Detail.COUNTS, Detail.FRACTIONS)
    """What gives way, in order, when a figure is too wide."""
    shortening: tuple[Detail, ...] = (Detail.NOTES, Detail.AVERAGES, Detail.ERRORS, Detail.FINDING)
    """What gives way, in order, when it is too tall."""
    is_slide: bool = False
    """Whether it is read from afar: the score leads, and only the bottom sixth has footnotes."""
    fills: bool = False
    """Whether the figure stretches to the canvas's height."""
    folds: bool = True
    """Whether a table that has no room beside its matrix goes under it, or else gives way."""

    @property
    def room(self) -> int:
        return (self.width or self.max_width) - 2 * self.margins[0]

    @property
    def tallest(self) -> int | None:
        return self.height or self.max_height


@lru_cache(maxsize=32)
def page(width: int | None = None) -> Venue:
    """A page on a screen. Past the usual widths, text grows rather than white space."""
    size = max(14, 14 * (width or 0) // 1400)
    side = min(20 * size // 14, max(4, (width or 840) // 30))
    return Venue(Style(size, size * 6 // 7), 12, width, margins=(side, side, side))


def slide(width: int, height: int) -> Venue:
    """18 pt on a slide 7.5 in high, and in proportion on any other."""
    size = max(14, min(height, width * 3 // 4) // 30)
    side = min(2 * size, max(4, width // 24))
    is_standard = height == 720
    return Venue(
        Style(size, max(12, -(-2 * size // 3))),
        14 if is_standard else 12,
        width,
        height,
        margins=(side, min(side, size * 5 // 6), min(side, size // 2)),
        details=~(Detail.REDUCED | Detail.COUNTS | Detail.AVERAGES),
        is_slide=True,
        fills=True,
        folds=height > width,
    )


def _on_paper(points: int, width: float, height: float | None, margin: float) -> Venue:
    """Lengths are in pixels."""
    # Rounding the width down makes a unit a little over its quarter point, and no text under size.
    units = int(width / _FINE)
    unit, footnote = width / units, {7: 6, 10: 8}[points]
    side = round(margin / unit)
    return Venue(
        Style(4 * points, 4 * footnote, min_blank=int(10 * PIXELS["mm"] / unit) + 1),
        4 * min(footnote, points - 2),
        units,
        None if height is None else round(height / unit),
        margins=(side, side, side),
        unit=unit,
        physical=True,
    )


def column(width: float, height: float | None = None) -> Venue:
    """A journal's figure, of 7 pt text and at most 170 mm high."""
    venue = _on_paper(7, width, height, 1.5 * PIXELS["mm"])
    return venue._replace(
        max_height=int(170 * PIXELS["mm"] / venue.unit),
        details=~(Detail.REDUCED | Detail.COUNTS | Detail.AVERAGES | Detail.NOTES),
        fills=height is not None,
        folds=False,
    )


def sheet(width: float, height: float | None) -> Venue:
    return _on_paper(10, width, height, (18 if height else 3) * PIXELS["mm"])


SLIDE, PHONE = slide(1280, 720), page(360)
_NAMED: dict[str, Callable[[], Venue]] = {
    "page": lambda: page(720),
    "slide": lambda: SLIDE,
    "slide-4:3": lambda: slide(960, 720),
    "column": lambda: column(89 * PIXELS["mm"]),
    "two-column": lambda: column(183 * PIXELS["mm"]),
    "a4": lambda: sheet(210 * PIXELS["mm"], 297 * PIXELS["mm"]),
    "letter": lambda: sheet(8.5 * PIXELS["in"], 11 * PIXELS["in"]),
}


def _sized(width: Length, height: Length | None) -> Venue:
    """A size in pixels is a page or a slide, and any other is on paper."""
    if width.unit == "px":
        across = round(width.pixels)
        return slide(across, round(height.pixels)) if height else page(across)
    down = height and height.pixels
    if width.pixels <= _WIDEST_COLUMN:
        return column(width.pixels, down)
    if down and width.pixels > down:
        across = round(width.pixels)
        venue = slide(across, round(down))
        return venue._replace(unit=width.pixels / across, physical=True)
    return sheet(width.pixels, down)


def _with_text_size(venue: Venue, pixels: float) -> Venue:
    """The venue in units that are fine enough for its text to have exactly that size."""
    units = pixels / venue.unit
    times = 1 if venue.physical or units.is_integer() else 3

    def finer(value: int) -> int:
        return value * times

    size, style = max(4, round(units * times)), venue.style
    return venue._replace(
        style=replace(style, size=size, footnote=-(-size * style.footnote // style.size)),
        min_size=min(size, finer(venue.min_size)),
        width=venue.width and finer(venue.width),
        height=venue.height and finer(venue.height),
        max_width=finer(venue.max_width),
        margins=(finer(venue.margins[0]), finer(venue.margins[1]), finer(venue.margins[2])),
        unit=venue.unit / times,
    )


def styled(venue: Venue, options: FigureOptions) -> Venue:
    """A venue as the options other than its size change it."""
    if options.face_name:
        venue = venue._replace(style=replace(venue.style, face=face_for(options.face_name)))
    if options.font_size:
        venue = _with_text_size(venue, length(options.font_size).pixels)
    if options.bare:
        # An outline is drawn astride the edge of its shape.
        venue = venue._replace(margins=(venue.style.hair,) * 3)
    return venue


def chosen(options: FigureOptions) -> Venue | None:
    """The venue that `--size` or `--width` asks for."""
    if options.width is not None:
        return _sized(length(options.width), None)
    if options.size is None:
        return None
    if options.size[0].isdigit():
        return _sized(*sides(options.size))
    if options.size not in _NAMED:
        raise InputError(
            f"--size: expected {listing([*_NAMED, 'a size such as 1600x900'], 9, 'or')}, "
            f"not {quoted(options.size)}"
        )
    return _NAMED[options.size]()
