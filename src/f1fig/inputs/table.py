"""What every file format yields: rows of text, and a way to count them."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from f1fig.inputs.threshold import ABOVE, number_in, side_of
from f1fig.inputs.vocabulary import squashed
from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, plural, quoted, quoted_list

HEAD_ROWS = 1000
TITLE_ROWS = 50
"""How far down a header is looked for."""
BATCH_ROWS = 100_000


class Row(NamedTuple):
    number: int
    cells: list[str]


class Query(NamedTuple):
    """Count the distinct values of some columns."""

    after: int
    """The number of the last row that is not data."""
    width: int
    columns: tuple[int, ...]
    """Actual and predicted, then any others."""
    threshold: float | None = None
    """If set, the second column holds scores, which are cut here so that they do not pile up."""
    more_models: int = 0
    """How many of the last columns are further predictions, each to take the second's place."""
    keeps_scores: bool = False
    """Whether the second column's numbers are kept, all under the one key `ABOVE`."""
    separator: str = ""
    """If set, the cells are sets of labels, and a row may be counted as a row for each label."""

    def each_model(self) -> list["Query"]:
        """Counted together, n models could give a key for every mix of their n predictions."""
        shared = self.columns[: len(self.columns) - self.more_models]
        return [
            self._replace(columns=(shared[0], at, *shared[2:]), more_models=0)
            for at in (shared[1], *self.columns[len(shared) :])
        ]


Counted = dict[tuple[str, ...], list[Any]]
"""For each distinct key: how many rows have it, the number of the first, and any kept scores."""


EMPTY_ROW: tuple[str, ...] = ()
"""The key for rows of separators alone."""


def of_models(batches: Iterable[Counted]) -> Counted:
    """Each model's counts in one batch. After the first model, a key ends in its number."""
    whole, *others = batches
    for model, counted in enumerate(others, 1):
        whole.update(((*key, str(model)), entry) for key, entry in counted.items() if key)
    return whole


def trimmed(cells: Iterable[str]) -> list[str]:
    """Without the spaces around each cell, or the empty cells at the end."""
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return kept


class Table:
    def __init__(
        self,
        source: Callable[[], Iterable[tuple[int, list[str]]]],
        unit: str = "row",
        keyed: bool = False,
    ) -> None:
        self.source, self.unit = source, unit
        self.keyed = keyed
        """Whether the format itself names the columns, in the first row."""
        self.about_rows = ""
        """Said of a matrix, where the format leaves doubt about what its rows are."""
        self.order: Callable[[int], Sequence[str]] = lambda column: ()
        """A column's own class order, where the format records one."""
        self.bits: Callable[[int], int] = lambda column: 64
        """The precision of a column of floats."""
        self.may_spread = False
        """Whether `count` may follow a query's `separator`."""
        self._empty_rows: int | None = None

    def place(self, number: int) -> str:
        return f"{self.unit} {number:,}"

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty."""
        empty = 0
        for number, cells in self.source():
            if kept := trimmed(cells):
                yield Row(number, kept)
            else:
                empty += len(cells) > 1
        self._empty_rows = empty

    def empty_rows(self, last: int | None = None) -> int:
        """How many rows hold separators alone, in all or down to the number `last`."""
        if last is None and self._empty_rows is not None:
            # A large matrix is not parsed again for this.
            return self._empty_rows
        rows = takewhile(lambda row: last is None or row[0] <= last, self.source())
        return sum(len(cells) > 1 and not trimmed(cells) for _, cells in rows)

    @cached_property
    def head(self) -> list[Row]:
        return list(islice(self.rows(), HEAD_ROWS))

    def fitted(self, number: int, cells: list[str], width: int) -> list[str]:
        """A row of exactly `width` cells. Any other could put a value in the wrong column."""
        if len(cells) < width or any(cell.strip() for cell in cells[width:]):
            found = len(cells) if len(cells) < width else len(trimmed(cells))
            cause = (
                "the file may be cut short, or this may be a note to delete"
                if found < width
                else "quote any separator in a cell, or name every column"
            )
            raise InputError(
                f"{self.place(number)} has {plural(found, 'cell')} where the header has {width}; "
                f"{cause}"
            )
        return cells[:width]

    def body(self, after: int, width: int) -> Iterator[Row]:
        for number, cells in self.source():
            if number > after and (trimmed(cells) or self.keyed):
                yield Row(number, [cell.strip() for cell in self.fitted(number, cells, width)])

    def count_rows(self, rows: Iterable[tuple[int, list[str]]], query: Query) -> Counted:
        if query.more_models:
            rows = list(rows)
            return of_models(self.count_rows(rows, own) for own in query.each_model())
        after, width, columns, threshold, _, keeps_scores, _ = query
        pick, counted = itemgetter(*columns), Counted()
        for number, cells in rows:
            if number <= after:
                continue
            regular = len(cells) == width and cells[0].strip()
            # A record with no values is a missing label; a row with none is nothing.
            if regular or self.keyed or trimmed(cells):
                key = pick(cells if regular else self.fitted(number, cells, width))
                if keeps_scores and (score := number_in(key[1])) is not None:
                    key = (key[0], ABOVE, *key[2:])
                    if key not in counted:
                        counted[key] = [0, number, array("d")]
                    counted[key][2].append(score)
                elif threshold is not None:
                    key = (key[0], side_of(key[1], threshold), *key[2:])
            elif len(cells) >= width:
                key = EMPTY_ROW
            else:
                continue
            if entry := counted.get(key):
                entry[0] += 1
            else:
                counted[key] = [1, number]
        return counted

    def count(self, query: Query) -> Iterator[Counted]:
        """The counts a batch at a time, so that the reader can stop early."""
        rows = iter(self.source())
        for first in rows:
            yield self.count_rows(chain([first], islice(rows, BATCH_ROWS - 1)), query)


def rectangle(rows: Iterable[Iterable[str]], first: int = 1, keyed: bool = False) -> Table:
    """A table of rows that are already in memory."""
    numbered = [(number, list(row)) for number, row in enumerate(rows, first)]
    return Table(lambda: numbered, "record" if keyed else "row", keyed)


def turned(rows: Iterable[list[str]]) -> Table:
    """The rows on their side, so that each row of the table is a column of the input."""
    table = rectangle(zip_longest(*rows, fillvalue=""))
    table.unit = "column"
    return table


def column_index(header: Sequence[str], wanted: str, option: str) -> int:
    """A column by its name, by its name in another spelling, or by its position from 1."""
    position = int(wanted) if wanted.isascii() and wanted.isdigit() and len(wanted) < 9 else 0
    if 1 <= position <= len(header):
        return position - 1
    found = [at for at, name in enumerate(header) if name == wanted.strip()] or [
        at for at, name in enumerate(header) if squashed(name) == squashed(wanted) != ""
    ]
    if len(found) > 1:
        raise InputError(f"{option}: several columns are called {quoted(wanted)}; give a position")
    if not found:
        raise InputError(
            f"{option}: there is no column {quoted(wanted)}.{did_you_mean(wanted, header, 0.4)} "
            f"The columns are {quoted_list(header, 8)}"
        )
    return found[0]
