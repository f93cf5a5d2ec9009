"""Exact ratios that keep the pair as it was counted."""

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple


class Ratio(NamedTuple):
    """`top/bottom`, unreduced. A bottom of 0 is undefined."""

    top: int
    bottom: int

    @property
    def rank(self) -> int:
        """A sort key, exact for ratios of counts. Undefined sorts below 0."""
        return (self.top << 256) // self.bottom if self.bottom else -1

    def plus(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def minus(self, other: "Ratio") -> "Ratio":
        return self.plus(Ratio(-other.top, other.bottom))

    def distance(self, other: "Ratio") -> "Ratio":
        top, bottom = self.minus(other)
        return Ratio(abs(top), bottom)

    def reduced(self, digits: int) -> "Ratio | None":
        """Lowest terms, or None if their bottom would have more than `digits` digits."""
        top, bottom = self
        limit = 10**digits
        if bottom.bit_length() < 4096:
            common = gcd(top, bottom)
            return Ratio(top // common, bottom // common) if bottom // common < limit else None
        # An average over thousands of classes can have 400,000 digits, where a gcd takes
        # seconds. Its continued fraction shows after a few terms that it is not short.
        previous, current = Ratio(0, 1), Ratio(1, 0)
        while bottom:
            term, rest = divmod(top, bottom)
            top, bottom = bottom, rest
            previous, current = (
                current,
                Ratio(term * current.top + previous.top, term * current.bottom + previous.bottom),
            )
            if current.bottom >= limit:
                return None
        return current


UNDEFINED = Ratio(0, 0)


def weighted_mean(terms: Iterable[tuple[Ratio, int]]) -> Ratio:
    """The mean of defined ratios by their weights; undefined if the weights sum to 0."""
    tops: dict[int, int] = {}
    total = 0
    for (top, bottom), weight in terms:
        tops[bottom] = tops.get(bottom, 0) + top * weight
        total += weight
    if not total:
        return UNDEFINED
    sums = [Ratio(top, bottom) for bottom, top in tops.items()]
    # Adding in pairs keeps the operands of one size, so that the cost is far below quadratic.
    while len(sums) > 1:
        odd = sums[-1:] if len(sums) % 2 else []
        sums = [a.plus(b) for a, b in zip(sums[::2], sums[1::2], strict=False)] + odd
    return Ratio(sums[0].top, sums[0].bottom * total)
