"""A figure laid out for a matplotlib axes, whose size replaces its own."""

from dataclasses import replace
from math import ceil

from f1fig.api.documents import Builder
from f1fig.api.specification import Specification
from f1fig.drawing import fitting, frames, venues
from f1fig.drawing.venues import Venue
from f1fig.export import Format
from f1fig.export.document import Page
from f1fig.options.values import PIXELS
from f1fig.support import limits
from f1fig.support.errors import InputError

_JOURNAL_POINTS = 7
_LINES = 32
"""Text grows with the axes, so that about this many lines fill its height."""
_MOST_GROWTH = 1.5
"""A layout engine may yet make an axes this much larger, so it is not refused for less."""


class _AxesBuilder(Builder):
    def __init__(self, specification: Specification, width: float, height: float) -> None:
        super().__init__(specification)
        self.inches = width, height

    def venue(self, format: Format | None = None) -> Venue:
        across, down = (max(1, side * PIXELS["in"]) for side in self.inches)
        return venues.styled(venues.column(across, down), self.options)

    def pages(self, venue: Venue, paged: bool, only: int | None = None) -> list[Page]:
        return self.unnumbered(venue, paged, only)

    @property
    def fits(self) -> bool:
        if self.options.steps:
            return self._once(self._lesson, self.venue()) is not None
        return fitting.is_possible(self.view, self.venue(), frames.figure)


def _least(specification: Specification, width: float, height: float) -> Builder:
    """For the axes, or else for the least of its shape that holds the figure."""
    problem = f"the figure does not fit an axes of {width:.2f} by {height:.2f} in"
    less, growth = "show less with bare=True, panels or top", 1.0
    while max(width, height, 1) * growth * PIXELS["in"] < limits.CANVAS_SIDE:
        if (builder := _AxesBuilder(specification, width * growth, height * growth)).fits:
            if growth <= _MOST_GROWTH:
                return builder
            across, down = (ceil(10 * side) / 10 for side in builder.inches)
            raise InputError(f"{problem}; {across} by {down} in would hold it, or {less}")
        growth *= 1.07
    raise InputError(f"{problem}; {less}")


def builder_for(specification: Specification, width: float, height: float) -> Builder:
    """With a journal's text, or with larger text where that costs nothing. Sides are in inches."""
    options = specification.options
    points = min(300, int(72 * min(height, width * 3 / 4) / _LINES))
    if points > _JOURNAL_POINTS and not options.font_size:
        larger = specification._replace(options=replace(options, font_size=f"{points}pt"))
        builder = _AxesBuilder(larger, width, height)
        if builder.fits and not builder.notices(Format()):
            return builder
    return _least(specification, width, height)
