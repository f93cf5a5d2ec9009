"""Confidence intervals for independent examples, and where each method does not hold."""

from dataclasses import replace
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, fsum, isqrt, sqrt
from typing import NamedTuple

from f1fig.scores.counts import Counts
from f1fig.scores.metrics import Average, ClassScore, Scores
from f1fig.scores.notation import Notation
from f1fig.scores.ratio import Ratio
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

FEWEST_IN_A_CLASS = 25
FEWEST_OF_EACH_OUTCOME = 10
"""The delta method needs this many right predictions, and this many wrong ones."""
MOST_PLACES = 12
"""The normal quantile is a float, so further places would be noise."""
_FINE = 1 << 128


class Interval(NamedTuple):
    low: Fraction
    high: Fraction

    def outwards(self, places: int) -> tuple[Ratio, Ratio]:
        """Its ends as decimals that enclose it."""
        one = 10**places
        return Ratio(floor(self.low * one), one), Ratio(ceil(self.high * one), one)

    def written(self, numbers: Notation) -> str:
        """`(0.261–0.919)`"""
        places = min(MOST_PLACES, max(numbers.places, 2 if numbers.form == "percent" else 1))
        numbers = replace(numbers, places=places)
        return "({}–{})".format(*map(numbers.cell, self.outwards(places)))


class Withheld(Enum):
    """Why a score has no interval."""

    POOLED = "pooled rows may repeat an example"
    PICKED = "they need a threshold fixed beforehand"
    BETA = "the method is for F1 only"
    NO_METHOD = "no method is offered"
    MULTILABEL = "an example counts in several classes"
    NO_MATRIX = "the method needs the whole matrix"
    EXCLUDED = "the method needs every class scored"
    SMALL_CLASSES = "too few examples in a class"
    ONE_SIDED = "too few right or wrong predictions"


def parse_level(value: object) -> float:
    try:
        level = float(str(value))
    except ValueError:
        level = 0
    if not 0.5 <= level <= 0.999:
        raise InputError(f"expected a level from 0.5 to 0.999, such as 0.95, not {quoted(value)}")
    return level


def percentage(level: float) -> str:
    """`95` or `99.9`"""
    return f"{100 * level:.10g}"


@lru_cache(maxsize=8)
def _quantile(level: float) -> Fraction:
    from statistics import NormalDist

    return Fraction(NormalDist().inv_cdf((1 + level) / 2))


def _around(centre: Fraction, reach: Fraction) -> Interval:
    return Interval(max(Fraction(0), centre - reach), min(Fraction(1), centre + reach))


def of_share(share: Ratio, level: float) -> Interval | None:
    """Wilson's interval, for a ratio of counts. It is in fractions, since counts reach 10^18."""
    hits, total = share
    if not total:
        return None
    z = _quantile(level)
    square = Fraction(hits * (total - hits), total) + z * z / 4
    root = Fraction(isqrt(floor(square * _FINE**2)) + 1, _FINE)
    return _around((hits + z * z / 2) / (total + z * z), z * root / (total + z * z))


def of_f1(score: ClassScore, level: float) -> Interval | None:
    """Wilson's interval of J = TP/(TP+FP+FN), mapped by F1 = 2J/(1+J).

    Lam, Gopal and Qian, arXiv 2309.14621.
    """
    ends = of_share(Ratio(score.tally.tp, sum(score.tally[:3])), level)
    return ends and Interval(*(2 * j / (1 + j) for j in ends))


def _macro_error(scores: Scores) -> float:
    """The delta method's standard error. Takahashi and others, doi 10.1007/s10489-021-02635-5."""
    # What one more hit adds to a class's F1, and what one more error takes from it.
    gain = {s.label: 2 * (s.f.bottom - s.f.top) / s.f.bottom**2 for s in scores.present}
    loss = {s.label: s.f.top / s.f.bottom**2 for s in scores.present}
    squares = (
        count * (gain[actual] if actual == predicted else loss[actual] + loss[predicted]) ** 2
        for (actual, predicted), count in (scores.counts.cells or {}).items()
    )
    return sqrt(fsum(squares)) / len(scores.present)


def _macro_bias(scores: Scores) -> float:
    """How far macro F1 falls short on average, from the curvature of 2J/(1+J)."""
    shares = ((s.tally.tp / (size := sum(s.tally[:3])), size) for s in scores.present)
    return fsum(2 * j * (1 - j) / (size * (1 + j) ** 3) for j, size in shares) / len(scores.present)


def _of_macro(scores: Scores, level: float) -> Interval | Withheld:
    if min((score.support for score in scores.present), default=0) < FEWEST_IN_A_CLASS:
        return Withheld.SMALL_CLASSES
    if min(scores.micro.tally.tp, scores.micro.tally.fn) < FEWEST_OF_EACH_OUTCOME:
        return Withheld.ONE_SIDED
    error = _macro_error(scores)
    # More classes shrink the error but not the bias, so hundreds of them must each be larger.
    if _macro_bias(scores) > error / 3:
        return Withheld.SMALL_CLASSES
    top, bottom = scores.macro_f
    return _around(Fraction(top * _FINE // bottom, _FINE), _quantile(level) * Fraction(error))


def obstacle(counts: Counts) -> Withheld | None:
    """Why no method holds for any of a result's numbers, if that is so."""
    if counts.pooled_over:
        return Withheld.POOLED
    return Withheld.PICKED if counts.picked else None


def of_average(
    kind: Average, scores: Scores, level: float, macro: str = "mean-of-f1"
) -> Interval | Withheld | None:
    """The interval of an average F-score, or why it has none. None if it is undefined."""
    counts = scores.counts
    obstacles = {
        Withheld.BETA: scores.formula.beta != 1,
        Withheld.NO_METHOD: kind is Average.WEIGHTED
        or (kind is Average.MACRO and macro != "mean-of-f1"),
        Withheld.MULTILABEL: counts.multilabel,
        Withheld.NO_MATRIX: counts.cells is None,
        Withheld.EXCLUDED: counts.excluded,
    }
    if why := obstacle(counts) or next((why for why, holds in obstacles.items() if holds), None):
        return why
    if kind is Average.MACRO:
        return _of_macro(scores, level)
    # Here micro F1 is accuracy. Its pooled FP and FN are the same errors, counted twice.
    return of_share(scores.micro.recall, level)
