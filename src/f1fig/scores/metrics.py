"""Precision, recall, F-scores and their averages, each computed once."""

from enum import Enum, IntEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from f1fig.scores.cells import Cells, Errors
from f1fig.scores.counts import Counts, Tally, pooled
from f1fig.scores.ratio import UNDEFINED, Ratio, weighted_mean
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

UNDEFINED_POLICIES = {"zero": Ratio(0, 1), "one": Ratio(1, 1), "skip": None}


class Part(IntEnum):
    """One of a class's four counts, as its place in a `Tally`."""

    TP, FP, FN, TN = range(4)

    def of(self, tally: Tally) -> int | None:
        return tally[self]


class Rate(Enum):
    """A count's share of one line of the grid. Its formula, value and cells follow from these."""

    __hash__ = object.__hash__

    PRECISION = Part.TP, Part.FP
    RECALL = Part.TP, Part.FN
    SPECIFICITY = Part.TN, Part.FP
    NPV = Part.TN, Part.FN

    @cached_property
    def right(self) -> Part:
        return self.value[0]

    @cached_property
    def wrong(self) -> Part:
        return self.value[1]

    @cached_property
    def is_of_actual(self) -> bool:
        """Whether its line is an actual class. If not, it is a line of predictions."""
        return (self.right is Part.TP) == (self.wrong is Part.FN)

    def of(self, tally: Tally) -> Ratio:
        right, wrong = tally[self.right], tally[self.wrong]
        return UNDEFINED if right is None or wrong is None else Ratio(right, right + wrong)


class Average(Enum):
    MACRO = "macro"
    MICRO = "micro"
    WEIGHTED = "weighted"


BLOCKS = (Part.TP, Part.FP, Part.FN)
"""The counts that make an F-score's denominator."""


def parse_beta(value: object) -> Fraction:
    """Beta as the exact number that was typed: 0.5 is 1/2 and 0.1 is 1/10."""
    text = str(value)
    try:
        beta = Fraction(text if len(text) < 20 and "e" not in text.lower() else "")
    except (ValueError, ZeroDivisionError):
        beta = Fraction(0)
    if beta <= 0 or max(beta.numerator, beta.denominator) > 1000:
        raise InputError(
            "expected a positive number such as 2, 0.5 or 1/3, with terms up to 1,000, "
            f"not {quoted(value)}"
        )
    return beta


class Formula:
    """F-beta with whole weights. F1 is 2TP/(2TP+FP+FN) and F2 is 5TP/(5TP+FP+4FN)."""

    def __init__(self, beta: Fraction = Fraction(1)) -> None:
        self.beta = beta
        fn, fp = beta.numerator**2, beta.denominator**2
        self.weights = (fp + fn, fp, fn)
        self.name = f"F{float(beta):g}" if 1000 % beta.denominator == 0 else f"F({beta})"

    def of_rates(self, precision: Ratio, recall: Ratio) -> Ratio:
        """The weighted harmonic mean. It is 0 where both rates are, as the counts give."""
        if not (precision.bottom and recall.bottom):
            return UNDEFINED
        both, fp, fn = self.weights
        bottom = fn * precision.top * recall.bottom + fp * recall.top * precision.bottom
        return Ratio(both * precision.top * recall.top, bottom or 1)


class Rates(NamedTuple):
    precision: Ratio
    recall: Ratio
    f: Ratio


class ClassScore(NamedTuple):
    label: str
    tally: Tally
    blocks: tuple[int, int, int]
    """The weighted TP, FP and FN that make the F-score's denominator."""
    precision: Ratio
    recall: Ratio
    f: Ratio

    @property
    def support(self) -> int:
        return self.recall.bottom


def score_class(label: str, tally: Tally, formula: Formula) -> ClassScore:
    tp, fp, fn, _ = tally
    tp_weight, fp_weight, fn_weight = formula.weights
    blocks = (tp_weight * tp, fp_weight * fp, fn_weight * fn)
    rates = Ratio(tp, tp + fp), Ratio(tp, tp + fn), Ratio(blocks[0], sum(blocks))
    return ClassScore(label, tally, blocks, *rates)


class Scores:
    """Every number that follows from one result."""

    def __init__(self, counts: Counts, formula: Formula, undefined: str = "zero") -> None:
        self.counts = counts
        self.formula = formula
        self.stand_in = UNDEFINED_POLICIES[undefined]
        self.met = {label: score_class(label, own, formula) for label, own in counts.met.items()}
        excluded = set(counts.excluded)
        self.present = [s for s in self.met.values() if s.label not in excluded]
        """The classes that averages cover: not excluded, with an actual or a predicted example."""

    @cached_property
    def by_class(self) -> dict[str, ClassScore]:
        """Every class whose counts are known, even if it has no example."""
        return {label: self.of(label) for label in self.counts.tallies}

    def of(self, label: str) -> ClassScore:
        return self.met.get(label) or score_class(label, self.counts.tally(label), self.formula)

    @cached_property
    def positive(self) -> ClassScore:
        assert self.counts.positive is not None
        return self.of(self.counts.positive)

    @property
    def complete(self) -> bool:
        """Whether every class's counts are known, as averages need."""
        counts = self.counts
        return counts.cells is not None or len(counts.tallies) == len(counts.classes)

    def terms(self, rate: Rate | None) -> list[tuple[Ratio, int]]:
        """Each class's rate, or else F-score, as an average counts it, with its actual count."""
        values = ((rate.of(s.tally) if rate else s.f, s.support) for s in self.present)
        filled = ((value if value.bottom else self.stand_in, weight) for value, weight in values)
        return [(value, weight) for value, weight in filled if value is not None]

    def _mean(self, rate: Rate | None, weighted: bool) -> Ratio:
        terms = self.terms(rate)
        # With no weight left, scikit-learn takes the plain mean too.
        if not weighted or not any(weight for _, weight in terms):
            terms = [(value, 1) for value, _ in terms]
        return weighted_mean(terms)

    @cached_property
    def macro_f(self) -> Ratio:
        return self._mean(None, weighted=False)

    @cached_property
    def weighted_f(self) -> Ratio:
        return self._mean(None, weighted=True)

    @cached_property
    def macro(self) -> Rates:
        return Rates(
            self._mean(Rate.PRECISION, False), self._mean(Rate.RECALL, False), self.macro_f
        )

    @cached_property
    def weighted(self) -> Rates:
        return Rates(
            self._mean(Rate.PRECISION, True), self._mean(Rate.RECALL, True), self.weighted_f
        )

    @cached_property
    def f_of_means(self) -> Ratio:
        return self.formula.of_rates(self.macro.precision, self.macro.recall)

    @cached_property
    def micro(self) -> ClassScore:
        return score_class("sum", pooled(score.tally for score in self.present), self.formula)

    def average(self, kind: Average) -> Rates:
        if kind is Average.MICRO:
            return Rates(*self.micro[3:])
        return self.macro if kind is Average.MACRO else self.weighted

    @cached_property
    def accuracy(self) -> Ratio | None:
        """The diagonal over the total, or None without a matrix."""
        if self.counts.cells is None:
            return None
        return Ratio(sum(s.tally.tp for s in self.met.values()), self.counts.total or 0)

    @property
    def micro_is_accuracy(self) -> bool:
        return self.counts.cells is not None and not self.counts.excluded

    @cached_property
    def lowest_first(self) -> list[ClassScore]:
        """Present classes by F-score; among equals, the one with more at stake comes first."""
        return sorted(self.present, key=lambda score: (score.f.rank, -score.f.bottom))

    @cached_property
    def errors(self) -> Errors:
        """The non-zero cells off the diagonal."""
        return Errors(Cells.of(self.counts.cells or {}))
