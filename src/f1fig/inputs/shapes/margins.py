"""Totals and rates saved along with a matrix. A line is dropped for its values, never its name."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from f1fig.inputs.account import Fate
from f1fig.inputs.cells import all_decimals, is_fraction, parse_count, text_of
from f1fig.inputs.labels import spelling
from f1fig.inputs.shapes.axes import aligned, key_of
from f1fig.inputs.vocabulary import (
    COUNT_COLUMNS,
    is_aside,
    is_error_sum,
    is_margin,
    is_metric,
    squashed,
)
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

SIDES = ("row", "column")
Line = tuple[int, int]
"""0 for a row or 1 for a column, and its position."""
Counts = dict[tuple[int, int], int]
_MOST_MARGINS_AT_AN_END = 3


def _says_total(name: str) -> bool:
    return is_margin(name) or squashed(name) in (*COUNT_COLUMNS, "support")


def _is_word(value: object) -> bool:
    text = text_of(value)
    return not (re.search("[0-9]", text) or spelling.is_spreadsheet_error(text))


def _prints_as_percent(rate: Fraction, shown: int) -> bool:
    return -Fraction(1, 2) <= 100 * rate - shown < 1


class _Matrix:
    def __init__(self, names: Sequence[Sequence[str]], meant: Collection[str]) -> None:
        self.names = names
        self.lines = [(side, at) for side in (0, 1) for at in range(len(names[side]))]
        self.meant = set(map(key_of, meant))
        self.fates: dict[Line, Fate] = {}
        self.counts: Counts = {}
        plain = [[name for name in side if not is_aside(name)] for side in names]
        short = aligned(*plain) if all(plain) else None
        shortened = [
            dict(zip(own, short[side].names, strict=True)) if short else {}
            for side, own in enumerate(plain)
        ]
        keys = [[key_of(shortened[s].get(n, n)) for n in own] for s, own in enumerate(names)]
        places = [{key: at for at, key in enumerate(own) if key} for own in keys]
        self.partners = {
            (side, at): (1 - side, places[1 - side][keys[side][at]])
            for side, at in self.lines
            if keys[side][at] in places[1 - side]
        }
        """The line of the same name on the other side."""
        self.sums: Counter[Line] = Counter()

    def name(self, line: Line) -> str:
        return self.names[line[0]][line[1]]

    def is_meant(self, line: Line) -> bool:
        return key_of(self.name(line)) in self.meant

    def is_suspect(self, line: Line) -> bool:
        name = self.name(line)
        return (is_aside(name) or _says_total(name)) and not self.is_meant(line)

    def cell(self, line: Line, across: Line) -> int:
        return self.counts.get((across[1], line[1]) if line[0] else (line[1], across[1]), 0)

    def others(self, side: int, gone: Collection[Line]) -> list[Line]:
        return [
            line
            for line in self.lines
            if line[0] == side and line not in gone and line not in self.fates
        ]

    def total(self, line: Line, gone: Collection[Line]) -> int:
        return self.sums[line] - sum(self.cell(line, each) for each in gone if each[0] != line[0])

    def hits(self, line: Line, gone: Collection[Line]) -> int:
        partner = self.partners.get(line)
        return self.cell(line, partner) if partner and partner not in gone else 0

    def drop_what_cannot_be_counts(self, cells: Mapping[tuple[int, int], object]) -> None:
        odd: dict[Line, list[tuple[Line, object]]] = {}
        for (row, column), value in cells.items():
            if not (type(value) is int or str(value).isdigit()):
                odd.setdefault((0, row), []).append(((1, column), value))
                odd.setdefault((1, column), []).append(((0, row), value))
        filled = Counter(line for row, column in cells for line in ((0, row), (1, column)))
        for line in self.lines:
            name, own = self.name(line), odd.get(line, [])
            rates = is_metric(name) or is_error_sum(name)
            if self.is_meant(line) or not own or (line in self.partners and not rates):
                if not name and not filled[line]:
                    self.fates[line] = Fate.EMPTY
                continue
            # A row of rates crosses every column, and says nothing about any of them.
            inside = [value for across, value in own if not self.is_suspect(across)]
            everywhere = len(own) == filled[line] and all(
                is_fraction(value) or _is_word(value) for _, value in own
            )
            if (everywhere and (inside or rates)) or (rates and any(map(is_fraction, inside))):
                self.fates[line] = Fate.NO_COUNTS

    def parse(self, cells: Mapping[tuple[int, int], object]) -> dict[tuple[int, int], InputError]:
        """Read the counts, and return the faults of cells that hold none."""
        kept = {
            (row, column): value
            for (row, column), value in cells.items()
            if (0, row) not in self.fates and (1, column) not in self.fates
        }
        decimals, faults = all_decimals(kept.values()), {}
        for (row, column), value in kept.items():
            try:
                count = self.counts[row, column] = parse_count(value, decimals)
            except InputError as error:
                faults[row, column] = error
                continue
            self.sums[0, row] += count
            self.sums[1, column] += count
        return faults

    def against_sums(self, line: Line, gone: Collection[Line]) -> Iterator[tuple[int, int]]:
        """Each of a line's values, and the sum that it would be if its name were true."""
        errors = is_error_sum(self.name(line))
        for across in self.others(1 - line[0], gone):
            hits = self.hits(across, gone) if errors else 0
            yield self.cell(line, across), self.total(across, gone) - hits

    def is_rate(self, line: Line, gone: Collection[Line]) -> bool:
        """Whether it is one rate of each class: in whole percent, or where all are 0 or 1."""
        name, table = squashed(self.name(line)), []
        for across in self.others(1 - line[0], gone):
            partner, hits = self.partners.get(across), self.hits(across, gone)
            own, other = self.total(across, gone), self.total(partner, gone) if partner else 0
            pairs = [
                (hits, own),
                (hits, other),
                (2 * hits, own + other),
                (hits, own + other - hits),
            ]
            rates = [Fraction(top, bottom or 1) for top, bottom in pairs]
            table.append((self.cell(line, across), [1 - r if "err" in name else r for r in rates]))
        # Counts of 0 and 1 would match the rates of a few perfect classes by chance.
        whole = len(table) > 2 or not any(shown for shown, _ in table)
        return any(
            all(_prints_as_percent(rates[kind], shown) for shown, rates in table)
            or (whole and all(rates[kind] == shown for shown, rates in table))
            for kind in range(4)
        )

    def verdict(self, line: Line, gone: Collection[Line]) -> Fate | None:
        """What the line is shown to be, if all the lines in `gone` are margins."""
        partner, name = self.partners.get(line), self.name(line)
        if partner and partner not in gone and partner not in self.fates:
            return None
        # Beside one line a total is a copy, which proves nothing unless its partner is a sum.
        sums_several = len(self.others(line[0], gone)) > 1
        vouched = partner in gone and len(self.others(1 - line[0], gone)) > 1
        if not (sums_several or vouched) or not self.others(1 - line[0], gone):
            return None
        if _says_total(name) or is_error_sum(name):
            grand = sum(wanted for _, wanted in self.against_sums(line, gone))
            corner = self.cell(line, partner) if partner else 0
            if corner in (0, grand) and all(a == b for a, b in self.against_sums(line, gone)):
                return Fate.TOTAL
        return Fate.RATE if not _says_total(name) and self.is_rate(line, gone) else None

    def drop_verified(self) -> None:
        """Margins depend on each other, so the largest set that all hold is the one dropped."""
        suspects: list[Line] = []
        for side in (0, 1):
            own = list(filter(self.is_suspect, self.others(side, ())))
            suspects += dict.fromkeys(own[:1] + own[-_MOST_MARGINS_AT_AN_END - 1 :])
        for size in range(len(suspects), 0, -1):
            for gone in combinations(suspects, size):
                if all(self.verdict(line, gone) for line in gone):
                    self.fates |= {line: self.verdict(line, gone) or Fate.TOTAL for line in gone}
                    return

    def looks_like_total(self, line: Line, exactly: bool) -> bool:
        """Whether it is the sum of the others or, unless `exactly`, was before an edit."""
        gone = {line, self.partners.get(line, line), *self.fates}
        pairs = [pair for pair in self.against_sums(line, gone) if any(pair)]
        equal = sum(shown == wanted for shown, wanted in pairs)
        if len(self.others(line[0], gone)) < 2 or not pairs:
            return not exactly and is_margin(self.name(line)) and 0 < equal == len(pairs)
        if exactly:
            return equal == len(pairs) > 1
        return 2 * equal >= len(pairs) or all(shown >= wanted > 0 for shown, wanted in pairs)

    def refuse_unsettled(self) -> None:
        for side, word in enumerate(SIDES):
            kept = self.others(side, ())
            for line in kept:
                name, partner = self.name(line), self.partners.get(line)
                alone = partner is None or partner in self.fates
                if self.is_suspect(line):
                    # `N` and `error` are ordinary classes, unless their values say otherwise.
                    usually_margin = is_margin(name) or is_metric(name)
                    summing = _says_total(name) or is_error_sum(name)
                    if (alone and usually_margin) or (
                        summing and self.looks_like_total(line, False)
                    ):
                        what = f"the sum of the other {word}s" if summing else "that rate"
                        raise InputError(
                            f"the {word} {quoted(name) if name else 'with no name'} is not {what}; "
                            "correct it or remove it, or list it in --labels if it is a class"
                        )
                elif line == kept[-1] and not self.is_meant(line):
                    both = partner is None or self.looks_like_total(partner, True)
                    if both and self.looks_like_total(line, True):
                        raise InputError(
                            f"the {word} {quoted(name)} is the sum of the other {word}s; remove "
                            "it or call it Total, or list it in --labels if it is a class"
                        )


def separate(
    cells: Mapping[tuple[int, int], object], names: Sequence[Sequence[str]], meant: Collection[str]
) -> tuple[Counts, dict[Line, Fate]]:
    """The classes' counts, and the lines that are not classes. Those in `meant` always are."""
    matrix = _Matrix(names, meant)
    matrix.drop_what_cannot_be_counts(cells)
    faults = matrix.parse(cells)
    matrix.drop_verified()
    fates = matrix.fates
    # Where two margins meet, a cell may hold anything, such as the accuracy.
    for (row, column), error in faults.items():
        if (0, row) not in fates or (1, column) not in fates:
            place = f"row {quoted(names[0][row])}, column {quoted(names[1][column])}"
            raise InputError(f"{place}: {error}")
    matrix.refuse_unsettled()
    counts = matrix.counts.items()
    return {at: n for at, n in counts if (0, at[0]) not in fates and (1, at[1]) not in fates}, fates
