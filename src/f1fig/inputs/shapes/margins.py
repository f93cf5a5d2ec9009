"""Totals and rates saved along with a matrix. A line is dropped for its values, never its name."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from f1fig.inputs import strips
from f1fig.inputs.account import Fate
from f1fig.inputs.cells import is_fraction, text_of
from f1fig.inputs.labels import spelling
from f1fig.inputs.shapes.axes import aligned, key_of
from f1fig.inputs.strips import Strip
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
_MOST_MARGINS_AT_AN_END = 4


def _says_total(name: str) -> bool:
    return is_margin(name) or squashed(name) in (*COUNT_COLUMNS, "support")


def _is_word(value: object) -> bool:
    text = text_of(value)
    return not (re.search("[0-9]", text) or spelling.is_spreadsheet_error(text))


def _prints_as_percent(rate: Fraction, shown: int) -> bool:
    return -Fraction(1, 2) <= 100 * rate - shown < 1


class _Matrix:
    def __init__(
        self, cells: Sequence[Strip], names: Sequence[Sequence[str]], meant: Collection[str]
    ) -> None:
        self.cells, self.names = cells, names
        self.lines = [(side, at) for side in (0, 1) for at in range(len(names[side]))]
        self.meant = set(map(key_of, meant))
        self.fates: dict[Line, Fate] = {}
        self.counts: list[Strip] = []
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

    @cached_property
    def columns(self) -> list[Strip]:
        return strips.transposed(self.cells, len(self.names[1]))

    @cached_property
    def sums(self) -> list[list[int]]:
        columns = strips.transposed(self.counts, len(self.names[1]))
        return [[sum(line.values) for line in side] for side in (self.counts, columns)]

    def without_dropped(self, cells: Sequence[Strip], blank: int | None) -> list[Strip]:
        rows, columns = ({at for own, at in self.fates if own == side} for side in (0, 1))
        return strips.blanked(cells, rows, columns, blank)

    def name(self, line: Line) -> str:
        return self.names[line[0]][line[1]]

    def is_meant(self, line: Line) -> bool:
        return key_of(self.name(line)) in self.meant

    def is_suspect(self, line: Line) -> bool:
        name = self.name(line)
        return (is_aside(name) or _says_total(name)) and not self.is_meant(line)

    def cell(self, line: Line, across: Line) -> int:
        row, column = (across, line) if line[0] else (line, across)
        return self.counts[row[1]].at(column[1]) or 0

    def others(self, side: int, gone: Collection[Line]) -> list[Line]:
        return [
            line
            for line in self.lines
            if line[0] == side and line not in gone and line not in self.fates
        ]

    def total(self, line: Line, gone: Collection[Line]) -> int:
        whole = self.sums[line[0]][line[1]]
        return whole - sum(self.cell(line, each) for each in gone if each[0] != line[0])

    def hits(self, line: Line, gone: Collection[Line]) -> int:
        partner = self.partners.get(line)
        return self.cell(line, partner) if partner and partner not in gone else 0

    def drop_what_cannot_be_counts(self) -> None:
        for line in self.lines:
            name, (side, at) = self.name(line), line
            rates = is_metric(name) or is_error_sum(name)
            is_class = self.is_meant(line) or (line in self.partners and not rates)
            if name and is_class:
                continue
            filled = list((self.columns if side else self.cells)[at].filled())
            own = [
                ((1 - side, place), value)
                for place, value in filled
                if not (type(value) is int or str(value).isdigit())
            ]
            if is_class or not own:
                if not name and not filled:
                    self.fates[line] = Fate.EMPTY
                continue
            # A row of rates crosses every column, and says nothing about any of them.
            inside = [value for across, value in own if not self.is_suspect(across)]
            everywhere = len(own) == len(filled) and all(
                is_fraction(value) or _is_word(value) for _, value in own
            )
            if (everywhere and (inside or rates)) or (rates and any(map(is_fraction, inside))):
                self.fates[line] = Fate.NO_COUNTS

    def against_sums(
        self, line: Line, gone: Collection[Line], errors: bool
    ) -> Iterator[tuple[int, int]]:
        """Each of a line's values, and the sum of the others, or of their `errors` only."""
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
        whole = len(table) > 2 or name == "classerror"
        return any(
            all(_prints_as_percent(rates[kind], shown) for shown, rates in table)
            or (whole and all(rates[kind] == shown for shown, rates in table))
            for kind in range(4)
        )

    def verdict(self, line: Line, gone: Collection[Line]) -> Fate | None:
        """What the line is shown to be, if all the lines in `gone` are margins."""
        partner, name = self.partners.get(line), self.name(line)
        partner = None if partner in self.fates else partner
        across = self.others(1 - line[0], gone)
        # A few counts can equal the error sums by chance, and `error` is an everyday class.
        if not across or (partner and (partner not in gone or name.lower() == "error")):
            return None
        corner = self.cell(line, partner) if partner else 0
        if not any(self.cell(line, each) for each in across):
            return None if corner else Fate.NO_COUNTS
        # Beside one line a total is a copy, which proves nothing unless its partner is a sum.
        if len(self.others(line[0], gone)) < 2 and not (partner and len(across) > 1):
            return None
        if _says_total(name) or is_error_sum(name):
            pairs = list(self.against_sums(line, gone, is_error_sum(name)))
            if all(a == b for a, b in pairs) and corner in (0, sum(a for a, _ in pairs)):
                return Fate.TOTAL
        return Fate.RATE if not _says_total(name) and self.is_rate(line, gone) else None

    def ends(self, side: int, wanted: Callable[[Line], bool]) -> list[Line]:
        """The first and the last few such lines, which is where margins are."""
        own = list(filter(wanted, self.others(side, ())))
        return list(dict.fromkeys(own[:1] + own[-_MOST_MARGINS_AT_AN_END:]))

    def drop_verified(self) -> None:
        """Margins depend on each other, so the largest set that all hold is the one dropped."""
        suspects = self.ends(0, self.is_suspect) + self.ends(1, self.is_suspect)
        for size in range(len(suspects), 0, -1):
            for gone in combinations(suspects, size):
                fates = {}
                for line in gone:
                    if not (fate := self.verdict(line, gone)):
                        break
                    fates[line] = fate
                else:
                    self.fates |= fates
                    return

    def is_alone(self, line: Line) -> bool:
        return self.partners.get(line, line) in (line, *self.fates)

    def is_stale_total(self, line: Line) -> bool:
        """Whether a line named like a total is near enough to one to be a total gone wrong."""
        name, partner = self.name(line), self.partners.get(line, line)
        gone, errors = {line, partner, *self.fates}, is_error_sum(name)
        pairs = [pair for pair in self.against_sums(line, gone, errors) if any(pair)]
        equal = sum(shown == wanted for shown, wanted in pairs)
        if errors or len(self.others(line[0], gone)) < 2:
            return equal == len(pairs) > (0 if is_margin(name) else 1)
        corner = 0 if partner == line else self.cell(line, partner)
        grand = sum(wanted for _, wanted in pairs)
        if not pairs or 0 < 2 * corner < grand or (corner > 2 * grand and not is_margin(name)):
            return False
        return 2 * equal >= len(pairs) or all(shown >= wanted > 0 for shown, wanted in pairs)

    def is_unnamed_margin(self, line: Line, gone: Collection[Line]) -> bool:
        """Whether a line with no usual name holds the others' sums, error sums or rates."""
        across = self.others(1 - line[0], gone)
        values = [self.cell(line, each) for each in across]
        if len(self.others(line[0], gone)) < 2 or sum(map(bool, values)) < 2:
            return False
        sums = (self.against_sums(line, gone, errors) for errors in (False, True))
        is_sum, is_errors = (all(a == b for a, b in pairs) for pairs in sums)
        # Small counts match a rate or the error sums by chance.
        distinct = self.is_alone(line) and max(values) > 5
        return is_sum or (distinct and (is_errors or self.is_rate(line, gone)))

    def refuse_unsettled(self) -> None:
        def refuse(line: Line, problem: str) -> InputError:
            name = quoted(self.name(line)) if self.name(line) else "with no name"
            return InputError(
                f"the {SIDES[line[0]]} {name} {problem}, or list it in --labels if it is a class"
            )

        kept = [line for line in self.lines if line not in self.fates and not self.is_meant(line)]
        for line in filter(self.is_suspect, kept):
            name, partner = self.name(line), self.partners.get(line, line)
            summing = _says_total(name) or is_error_sum(name)
            stale = summing and self.is_stale_total(line)
            # `N` and `error` are ordinary classes, unless their values say otherwise.
            if not is_margin(name) and not self.is_alone(line):
                stale = stale and self.is_stale_total(partner)
            if stale or (self.is_alone(line) and (is_margin(name) or is_metric(name))):
                what = f"the sum of two or more other {SIDES[line[0]]}s" if summing else "that rate"
                raise refuse(line, f"is not {what}; correct it or remove it")
        odd = [line for side in (0, 1) for line in self.ends(side, self.is_alone)]
        last = [line for side in (0, 1) for line in self.others(side, ())[-1:]]
        corner = last if last and self.partners.get(last[0]) in last else []
        for line in (line for line in (*odd, *corner) if not self.is_meant(line)):
            together = corner if line in corner else [line]
            for gone in (
                {*together},
                {*together, *odd},
                {*together, *filter(self.is_suspect, kept), *odd},
            ):
                if all(self.is_unnamed_margin(each, gone) for each in together):
                    raise refuse(line, "is worked out from the others; remove it")


def separate(
    cells: Sequence[Strip], names: Sequence[Sequence[str]], meant: Collection[str]
) -> tuple[list[Strip], dict[Line, Fate]]:
    """The classes' counts, and the lines that are not classes. Those in `meant` always are."""
    matrix = _Matrix(cells, names, meant)
    matrix.drop_what_cannot_be_counts()
    matrix.counts, faults = strips.parsed(matrix.without_dropped(cells, None))
    matrix.drop_verified()
    fates = matrix.fates
    # Where two margins meet, a cell may hold anything, such as the accuracy.
    for (row, column), error in faults.items():
        if (0, row) not in fates or (1, column) not in fates:
            place = f"row {quoted(names[0][row])}, column {quoted(names[1][column])}"
            raise InputError(f"{place}: {error}")
    matrix.refuse_unsettled()
    return matrix.without_dropped(matrix.counts, 0), fates
