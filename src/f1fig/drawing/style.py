"""A style is a value: a font, one size from which the others follow, and a few named spaces."""

from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cached_property

from f1fig.layout.measure import ARIMO, Face


@dataclass(frozen=True)
class Style:
    """Lengths are in a scene's units."""

    size: int
    """The main text, and the em that every other length is taken from."""
    footnote: int
    face: Face = ARIMO
    min_blank: int = 0
    """The least height of a worksheet's box."""

    def at(self, size: int) -> "Style":
        return (
            self
            if size == self.size
            else replace(self, size=size, footnote=min(self.footnote, size))
        )

    def em(self, ems: float) -> int:
        return round(ems * self.size)

    @cached_property
    def lead(self) -> int:
        return self.size * 7 // 6

    @cached_property
    def title(self) -> int:
        return self.size * 3 // 2

    @cached_property
    def score(self) -> int:
        """A figure's result, which is larger than its title."""
        return self.size * 5 // 3

    @cached_property
    def display(self) -> int:
        return self.size * 5 // 2

    @cached_property
    def hair(self) -> int:
        """The width of a line, and the gap between cells."""
        return max(1, (self.size + 2) // 12)

    @cached_property
    def tight(self) -> int:
        return max(2, (self.size + 4) // 6)

    @cached_property
    def snug(self) -> int:
        return (self.size + 2) // 3

    @cached_property
    def gap(self) -> int:
        return self.size * 2 // 3

    @cached_property
    def wide(self) -> int:
        return self.size


class Detail(Flag):
    """What a figure can do without, when room is short."""

    __hash__ = object.__hash__

    REDUCED = auto()
    """Lowest terms that are no easier to read."""
    COUNTS = auto()
    """The columns of 2TP, FP and FN."""
    FRACTIONS = auto()
    """The fractions in a class table."""
    NOTES = auto()
    """Notes that nobody asked for."""
    AVERAGES = auto()
    """The averages' cards. The averages are then a headline and a footnote."""
    ERRORS = auto()
    """Lists of the commonest errors, or of those that moved most."""
    FINDING = auto()
    """The generated line under the title."""


EVERY_DETAIL = ~Detail(0)
