"""A matrix a row at a time, so that millions of cells need no key and no step of Python each."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any, NamedTuple

from f1fig.inputs.cells import Peers, parse_count
from f1fig.support.errors import InputError


class Strip(NamedTuple):
    """One row or column: all of its cells, or those of a sparse matrix that are filled."""

    places: Sequence[int]
    """In rising order."""
    values: Sequence[Any]
    """None is a blank."""

    def index_of(self, place: int) -> int | None:
        at = bisect_left(self.places, place)
        return at if at < len(self.places) and self.places[at] == place else None

    def at(self, place: int) -> Any:
        index = self.index_of(place)
        return None if index is None else self.values[index]

    def filled(self) -> Iterator[tuple[int, Any]]:
        return (each for each in zip(self.places, self.values, strict=True) if each[1] is not None)


def of_cells(cells: Mapping[tuple[int, int], object], height: int) -> list[Strip]:
    rows: list[dict[int, object]] = [{} for _ in range(height)]
    for (row, column), value in cells.items():
        rows[row][column] = value
    return [Strip(places := sorted(row), [row[place] for place in places]) for row in rows]


def transposed(rows: Sequence[Strip], width: int) -> list[Strip]:
    if rows and all(len(row.places) == width for row in rows):
        columns = zip(*(row.values for row in rows), strict=True)
        return [Strip(range(len(rows)), values) for values in columns]
    places: list[list[int]] = [[] for _ in range(width)]
    values: list[list[object]] = [[] for _ in range(width)]
    for at, row in enumerate(rows):
        for column, value in row.filled():
            places[column].append(at)
            values[column].append(value)
    return list(map(Strip, places, values))


def blanked(
    strips: Sequence[Strip], rows: Collection[int], columns: Collection[int], blank: int | None
) -> list[Strip]:
    """With `blank` throughout these rows and columns."""
    made = []
    for at, strip in enumerate(strips):
        values = strip.values
        if at in rows:
            values = [blank] * len(values)
        elif columns:
            own = zip(strip.places, values, strict=True)
            values = [blank if place in columns else value for place, value in own]
        made.append(Strip(strip.places, values))
    return made


def parsed(rows: Sequence[Strip]) -> tuple[list[Strip], dict[tuple[int, int], InputError]]:
    """The counts, with 0 for a blank, and the faults of cells that hold none."""
    peers = Peers(value for row in rows for _, value in row.filled())
    known: dict[str | None, int] = {None: 0}
    counts, faults = [], {}

    def at_once(values: Sequence[Any]) -> list[int] | None:
        """A row of text, in which each spelling is read only once."""
        if set(map(type, values)) <= {str, type(None)}:
            with suppress(InputError):
                for text in set(values).difference(known):
                    known[text] = parse_count(text, peers)
                return list(map(known.__getitem__, values))
        return None

    for at, (places, values) in enumerate(rows):
        if (own := at_once(values)) is None:
            own = [0] * len(values)
            for index, value in enumerate(values):
                try:
                    own[index] = 0 if value is None else parse_count(value, peers)
                except InputError as error:
                    faults[at, places[index]] = error
        counts.append(Strip(places, own))
    return counts, faults


def add_counts(
    rows: dict[str, dict[str, int]],
    counts: Sequence[Strip],
    actual: Sequence[str],
    predicted: Sequence[str],
) -> None:
    """Add a matrix to counts by actual and predicted class. Lines of one name are merged."""
    for label, (places, values) in zip(actual, counts, strict=True):
        names = predicted if len(places) == len(predicted) else [predicted[at] for at in places]
        row = dict(compress(zip(names, values, strict=True), values))
        if label in rows or len(row) + values.count(0) < len(values):
            row = rows.get(label, {})
            for name, count in compress(zip(names, values, strict=True), values):
                row[name] = row.get(name, 0) + count
        if row:
            rows[label] = row
