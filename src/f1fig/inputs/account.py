"""What became of every row and column of an input. A row with no place in it is refused."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NamedTuple

from f1fig.scores.confusion import Confusion
from f1fig.support.errors import InputError
from f1fig.support.messages import plural, quoted_list


class Fate(Enum):
    __hash__ = object.__hash__

    TITLE = "title or note"
    HEADER = "header"
    COUNTED = "counted"
    ACTUAL = "actual"
    PREDICTED = "predicted"
    SCORE = "score"
    GROUP = "group"
    WEIGHT = "count"
    NAMES = "names"
    TOTAL = "verified total"
    RATE = "verified rate"
    NO_COUNTS = "dropped as holding no counts"
    EMPTY = "empty"
    MISSING = "dropped for a missing label"
    NO_GROUP = "dropped for having no group"
    IGNORED = "ignored"
    UNUSED = "not used"


class Lines:
    """The rows, or the columns, by what became of them."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self.counts: Counter[Fate] = Counter()
        self.names: dict[Fate, list[str]] = {}

    def place(self, fate: Fate, count: int = 1) -> None:
        self.counts[fate] += count

    def place_named(self, fate: Fate, names: Iterable[str]) -> None:
        for name in names:
            self.counts[fate] += 1
            self.names.setdefault(fate, []).append(name)

    def place_each(self, names: Iterable[str], fates: Mapping[int, Fate]) -> None:
        """Every line, by its position. One with no fate is not used."""
        for at, name in enumerate(names):
            self.place_named(fates.get(at, Fate.UNUSED), [name])

    def __str__(self) -> str:
        parts = [
            f"{self.counts[fate]:,} {fate.value}"
            + (f" ({quoted_list(self.names[fate], 3)})" if fate in self.names else "")
            for fate in Fate
            if self.counts[fate]
        ]
        return f"{plural(self.counts.total(), self.noun)}: {', '.join(parts)}"


class Shape(NamedTuple):
    name: str
    options: tuple[str, ...]
    """The input options that apply to it, beside those that apply to any classes."""


class Account:
    def __init__(self, shape: Shape) -> None:
        self.shape, self.rows, self.columns = shape, Lines("row"), Lines("column")
        self.notices: list[str] = []
        """What the user should hear even without asking for the account."""

    def close(self, rows: int) -> None:
        """Check the rows that were placed against the number that the input has."""
        if (placed := self.rows.counts.total()) != rows:
            raise InputError(
                f"read as {self.shape.name}, only {placed:,} of its {plural(rows, 'row')} can be "
                "accounted for; remove whatever is not part of the table"
            )

    def turn_back(self, titles: int) -> None:
        """For a table that was read on its side, without the titles above it."""
        self.rows, self.columns = self.columns, self.rows
        self.rows.noun, self.columns.noun = "row", "column"
        self.rows.place(Fate.TITLE, titles)

    def lines(self) -> list[str]:
        if not self.rows.counts:
            return []
        return [f"{self.shape.name} in {self.rows}", str(self.columns)]


class Recognised(NamedTuple):
    results: list[Confusion]
    account: Account
