"""A classifier's scores, from which the counts at any threshold follow."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from heapq import heappop, heappush
from math import isfinite, isnan
from numbers import Real
from typing import Self

from f1fig.scores.confusion import Confusion, two_class
from f1fig.scores.counts import Tally
from f1fig.scores.floats import as_printed, cutoff
from f1fig.scores.metrics import Formula, parse_beta
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import quoted


@dataclass(frozen=True, eq=False)
class Curve:
    """The scores of the actual positives and of the rest, each in rising order."""

    positives: Sequence[float]
    negatives: Sequence[float]
    bits: int = 64
    """The precision that the scores came in."""

    def _from(self, least: float) -> Tally:
        fn, tn = bisect_left(self.positives, least), bisect_left(self.negatives, least)
        return Tally(len(self.positives) - fn, len(self.negatives) - tn, fn, tn)

    def at(self, threshold: float) -> Tally:
        return self._from(cutoff(threshold, self.bits))

    def shortened(self, threshold: float) -> float:
        """A threshold with the same counts and, if it has over four digits, as few as can be."""
        if not isfinite(threshold):
            return threshold
        counts, exact = self.at(threshold), Decimal(repr(threshold))
        cuts = (float(Context(digits, ROUND_FLOOR).plus(exact)) for digits in range(4, 18))
        return next((cut for cut in cuts if self.at(cut) == counts), threshold)

    def span(self) -> tuple[float, float]:
        """The lowest and the highest finite score."""
        sides = self.positives, self.negatives
        ends = (
            next(filter(isfinite, way(side)), None) for side in sides for way in (iter, reversed)
        )
        finite = [as_printed(end, self.bits) for end in ends if end is not None] or [0.0]
        return min(finite), max(finite)

    def best(self, formula: Formula) -> float:
        """The score with the highest F-score as the threshold, and of several the lowest.

        It is a positive's score. No threshold in a run of those can beat the hits of the first
        with the false alarms of the last, so most runs are never looked into.
        """
        scores, (both, fp, fn) = self.positives, formula.weights
        if not scores:
            return next(filter(isfinite, reversed(self.negatives)), 0.0)

        def run(first: int, last: int) -> tuple[Fraction, int, int]:
            low, high = self._from(scores[first]), self._from(scores[last])
            return -Fraction(both * low.tp, both * low.tp + fp * high.fp + fn * low.fn), first, last

        runs = [run(0, len(scores) - 1)]
        while True:
            _, first, last = heappop(runs)
            if scores[first] == scores[last]:
                return as_printed(scores[first], self.bits)
            middle = (first + last) // 2
            heappush(runs, run(first, middle))
            heappush(runs, run(middle + 1, last))


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(Confusion):
    """The result at a marked threshold, with the scores that give it at any other."""

    curve: Curve = field(default=Curve((), ()))

    @classmethod
    def of(cls, result: Confusion, curve: Curve, threshold: float | None = None) -> "Sweep":
        """`result` names the classes. With no threshold, the highest F1 is marked."""
        own = {each.name: getattr(result, each.name) for each in fields(Confusion)}
        return cls(**own, curve=curve).marked(threshold)

    def marked(self, threshold: float | None, formula: Formula | None = None) -> Self:
        picked = threshold is None
        cut = self.curve.best(formula or Formula()) if threshold is None else threshold
        assert self.positive is not None
        cells = two_class(self.curve.at(cut), self.positive, self.negative).cells
        return replace(self, cells=cells, threshold=cut, picked=picked)

    @property
    def shown_threshold(self) -> float | None:
        is_ours = self.picked and self.threshold is not None
        return self.curve.shortened(self.threshold or 0.0) if is_ours else self.threshold

    def _plain(self) -> Confusion:
        return Confusion(**{each.name: getattr(self, each.name) for each in fields(Confusion)})

    def at(self, threshold: float) -> Confusion:
        """The result when a score of `threshold` or more is predicted positive."""
        if isinstance(threshold, bool) or not isinstance(threshold, Real) or isnan(threshold):
            raise InputError(f"a threshold must be a number, not {quoted(threshold)}")
        return self.marked(
            float(str(threshold)) if hasattr(threshold, "dtype") else float(threshold)
        )._plain()

    def best(self, beta: object = 1) -> Confusion:
        """The result at the threshold with the highest F1, or F-beta."""
        with naming("beta"):
            return self.marked(None, Formula(parse_beta(beta)))._plain()

    @property
    def has_curve(self) -> bool:
        """Whether its counts are still its scores', which `--ignore` or `--positive` can undo."""
        if self.positive is None or self.threshold is None:
            return False
        return self.curve.at(self.threshold) == self.tally(self.positive)

    def tuned(self, beta: Fraction) -> Self:
        is_open = beta != 1 and self.picked and self.has_curve
        return self.marked(None, Formula(beta)) if is_open else self
