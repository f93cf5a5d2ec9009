"""A confusion matrix's non-zero counts, held by row so that a cell costs no key of its own."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from itertools import chain, repeat

Pair = tuple[str, str]
"""The actual and the predicted class."""


class Cells(Mapping[Pair, int]):
    def __init__(self, rows: Mapping[str, Mapping[str, int]]) -> None:
        """`rows` holds no 0, and is not copied."""
        self._rows = rows

    @classmethod
    def of(cls, counts: Mapping[Pair, int]) -> "Cells":
        if isinstance(counts, cls):
            return counts
        rows: dict[str, dict[str, int]] = {}
        for (actual, predicted), count in counts.items():
            if count:
                rows.setdefault(actual, {})[predicted] = count
        return cls(rows)

    def rows(self) -> Iterator[tuple[str, Mapping[str, int]]]:
        """Each actual class, with its counts by predicted class."""
        return iter(self._rows.items())

    def __getitem__(self, pair: Pair) -> int:
        try:
            return self._rows[pair[0]][pair[1]]
        except KeyError:
            raise KeyError(pair) from None

    def __iter__(self) -> Iterator[Pair]:
        return chain.from_iterable(zip(repeat(actual), row) for actual, row in self.rows())

    def __len__(self) -> int:
        return sum(len(row) for _, row in self.rows())

    def __repr__(self) -> str:
        return repr(dict(self.items()))

    def values(self) -> ValuesView[int]:
        return _Values(self)

    def items(self) -> ItemsView[Pair, int]:
        return _Items(self)


class Errors(Cells):
    """The cells off the diagonal, with no second copy of them kept."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells._rows)

    def rows(self) -> Iterator[tuple[str, Mapping[str, int]]]:
        for actual, row in self._rows.items():
            wrong = dict(row)
            wrong.pop(actual, None)
            if wrong:
                yield actual, wrong

    def __getitem__(self, pair: Pair) -> int:
        if pair[0] == pair[1]:
            raise KeyError(pair)
        return super().__getitem__(pair)

    def __len__(self) -> int:
        return sum(len(row) - (actual in row) for actual, row in self._rows.items())

    def largest(self, most: int) -> list[tuple[Pair, int]]:
        """The commonest errors. Equal ones are in the order of their names."""
        # Only the rows with the largest errors can hold any of them.
        peaks = sorted((-max(row.values()), actual) for actual, row in self.rows())
        ranked = sorted(
            (-count, (actual, predicted))
            for _, actual in peaks[:most]
            for predicted, count in self._rows[actual].items()
            if predicted != actual
        )
        return [(pair, -count) for count, pair in ranked[:most]]


class _Values(ValuesView[int]):
    _mapping: Cells

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(row.values() for _, row in self._mapping.rows())


class _Items(ItemsView[Pair, int]):
    _mapping: Cells

    def __iter__(self) -> Iterator[tuple[Pair, int]]:
        return zip(self._mapping, self._mapping.values(), strict=True)
