"""What to say of a figure that does not fit its size."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from f1fig.drawing import venues
from f1fig.drawing.venues import Venue
from f1fig.options import FigureOptions
from f1fig.options.values import PIXELS
from f1fig.support import limits
from f1fig.support.errors import InputError

_LESS = "show less with --panels or --top"


def refusal(options: FigureOptions, venue: Venue, fits: Callable[[Venue], bool]) -> InputError:
    """Name a size that is known to work, because it has been tried."""
    unit, text_unit = ("mm", "pt") if venue.physical else ("px", "px")
    sides = (venue.width, venue.height)
    width, height = (round((side or 0) * venue.unit / PIXELS[unit]) for side in sides)
    asked = f"{width}x{height}" if height else f"a width of {width}"
    smallest = f"{venue.min_size * venue.unit / PIXELS[text_unit]:.3g} {text_unit}"
    problem = f"the figure does not fit {asked} {unit} with text of at least {smallest}"
    suffix, more = (unit, 10) if venue.physical else ("", 40)
    while True:
        width, height = width * 4 // 3 + more, height and height * 4 // 3 + more
        if max(width, height) * PIXELS[unit] > limits.CANVAS_SIDE:
            return InputError(f"the figure fits no fixed size; leave out --size, or {_LESS}")
        option, value = ("size", f"{width}x{height}") if height else ("width", str(width))
        given: dict[str, Any] = {"size": None, "width": None, option: value + suffix}
        larger = venues.chosen(replace(options, **given))
        if larger and fits(venues.styled(larger, options)):
            return InputError(f"{problem}; --{option} {value}{suffix} would hold it, or {_LESS}")
