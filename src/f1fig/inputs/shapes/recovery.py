"""The whole counts behind printed rates, where there is exactly one set of them."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, islice
from math import ceil, floor
from typing import NamedTuple

from f1fig.scores.counts import Tally
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

SAVE_INSTEAD = "save the confusion matrix, or the actual and predicted labels"
_MOST_TRIES = 200_000
_MOST_OPEN_CLASSES = 200
_MOST_HITS = 1000


class Rate(NamedTuple):
    """A printed rate, which stands for any value within `error` of it."""

    value: Fraction
    error: Fraction

    def fits(self, value: float) -> bool:
        return abs(value - float(self.value)) <= float(self.error)

    def numerators(self, denominator: int) -> range:
        low, high = ((self.value + side * self.error) * denominator for side in (-1, 1))
        return range(max(0, ceil(low)), min(denominator, floor(high)) + 1)

    def denominators(self, numerator: int) -> range:
        low, high = self.value - self.error, self.value + self.error
        most = floor(numerator / low) if low > 0 else limits.COUNT
        return range(ceil(numerator / high), min(most, limits.COUNT) + 1)


class Line(NamedTuple):
    """A row of a report. A rate is None where it is printed as undefined."""

    precision: Rate | None
    recall: Rate | None
    f1: Rate | None
    support: int


Choice = tuple[int, range]
"""A class's hits, and how many predictions it could then have."""
Pick = tuple[int, int]


class _TooMany(Exception):
    """There are more possible counts than can be tried."""


def _overlap(*ranges: range) -> range:
    return range(max(each.start for each in ranges), min(each.stop for each in ranges))


def _choices(line: Line) -> list[Choice]:
    precision, recall, f1, support = line
    hits = recall.numerators(support) if recall and support else range(not support)
    if len(hits) > _MOST_HITS:
        raise _TooMany
    found = []
    for tp in hits:
        if not tp:
            # With no prediction, precision is whatever `zero_division` says: 0, 1 or NaN.
            if support and f1 and not f1.fits(0):
                continue
            if precision and precision.fits(0):
                found.append((0, range(limits.COUNT)))
            elif not precision or precision.fits(1):
                found.append((0, range(1)))
        elif precision and f1:
            both = f1.denominators(2 * tp)
            by_f1 = range(max(tp, both.start - support), both.stop - support)
            if predictions := _overlap(precision.denominators(tp), by_f1):
                found.append((tp, predictions))
    return found


def _rates(line: Line, tp: int, predictions: int) -> list[float | None]:
    if tp:
        return [tp / predictions, tp / line.support, 2 * tp / (predictions + line.support)]
    return [rate and float(rate.value) for rate in (line.precision, line.recall, line.f1)]


def _agrees(lines: Sequence[Line], picks: Sequence[Pick], averages: Mapping[str, Line]) -> bool:
    """Whether these counts give the report's averages."""
    hits, predictions = map(sum, zip(*picks, strict=True))
    total, pairs = sum(line.support for line in lines), list(zip(lines, picks, strict=True))
    # Each error is one class's FP and another's FN.
    if "accuracy" in averages and any(
        own + line.support - 2 * tp > total - hits for line, (tp, own) in pairs
    ):
        return False
    rates = [_rates(line, *pick) for line, pick in pairs]
    for kind, average in averages.items():
        for at, printed in enumerate((average.precision, average.recall, average.f1)):
            if kind == "micro":
                top, bottom = hits * 1.0, (predictions, total, (predictions + total) / 2)[at]
            elif kind in ("macro", "weighted"):
                weighed = [
                    (rate, line.support if kind == "weighted" else 1)
                    for line, own in zip(lines, rates, strict=True)
                    if (rate := own[at]) is not None
                ]
                top, bottom = sum(r * w for r, w in weighed), sum(w for _, w in weighed)
            else:
                continue
            if printed and bottom and not printed.fits(top / bottom):
                return False
    return True


def _sums(total: int, averages: Mapping[str, Line]) -> tuple[range, range]:
    """What all the classes' hits, and all their predictions, may add up to."""
    anything = range(limits.COUNT * limits.CLASSES)
    if (accuracy := averages.get("accuracy")) and accuracy.f1:
        return accuracy.f1.numerators(total), range(total, total + 1)
    if (micro := averages.get("micro")) and micro.recall and micro.precision and total:
        hits = micro.recall.numerators(total)
        if hits and hits[0]:
            least, most = (micro.precision.denominators(hits[at]) for at in (0, -1))
            return hits, range(least.start, most.stop)
    return anything, anything


def _size(choices: Sequence[Choice]) -> int:
    return sum(len(predictions) for _, predictions in choices)


def _solutions(
    lines: Sequence[Line], choices: Sequence[Sequence[Choice]], averages: Mapping[str, Line]
) -> Iterator[list[Pick]]:
    picks = [(own[0][0], own[0][1][0]) for own in choices]
    open_ = [at for at, own in enumerate(choices) if _size(own) > 1]
    if len(open_) > _MOST_OPEN_CLASSES:
        raise _TooMany
    # The widest class goes last, where the sums may leave it one value.
    open_.sort(key=lambda at: _size(choices[at]))
    bounds = [
        (own[0][0], own[-1][0], min(p[0] for _, p in own), max(p[-1] for _, p in own))
        for own in (choices[at] for at in reversed(open_))
    ]
    rest = [list(accumulate((each[at] for each in bounds), initial=0)) for at in range(4)]
    all_hits, all_predictions = _sums(sum(line.support for line in lines), averages)
    tries = 0

    def search(left: int, hits: int, predictions: int) -> Iterator[list[Pick]]:
        nonlocal tries
        tries += len(choices[open_[-left]]) if left else len(lines)
        if tries > _MOST_TRIES:
            raise _TooMany
        if not left:
            if (
                hits in all_hits
                and predictions in all_predictions
                and _agrees(lines, picks, averages)
            ):
                yield list(picks)
            return
        fewest_hits, most_hits, fewest, most = (sums[left - 1] for sums in rest)
        room = range(
            all_predictions.start - predictions - most, all_predictions.stop - predictions - fewest
        )
        for tp, possible in choices[open_[-left]]:
            if all_hits.start - most_hits <= hits + tp < all_hits.stop - fewest_hits:
                for own in _overlap(possible, room):
                    picks[open_[-left]] = tp, own
                    yield from search(left - 1, hits + tp, predictions + own)

    settled = [pick for pick, own in zip(picks, choices, strict=True) if _size(own) == 1]
    yield from search(len(open_), sum(p[0] for p in settled), sum(p[1] for p in settled))


def _unsettled(name: str | None = None) -> InputError:
    if name is not None:
        return InputError(
            f"{quoted(name)} has no hit, so its rates do not say how often it was predicted; "
            f"{SAVE_INSTEAD}"
        )
    return InputError(
        "the rates are too rounded to settle the counts; "
        f"{SAVE_INSTEAD}, or the report with output_dict=True"
    )


def recover(lines: Mapping[str, Line], averages: Mapping[str, Line]) -> list[Tally]:
    """Each class's counts. `averages` may have `accuracy`, `micro`, `macro` and `weighted`."""
    try:
        choices = list(map(_choices, lines.values()))
        for name, own in zip(lines, choices, strict=True):
            if not own:
                raise InputError(
                    f"no whole counts give the rates and support of {quoted(name)}, which may be "
                    f"weighted, averaged over folds or edited; {SAVE_INSTEAD}"
                )
        found = list(islice(_solutions(list(lines.values()), choices, averages), 2))
    except _TooMany:
        raise _unsettled() from None
    if not found:
        raise InputError(
            "no whole counts give both the classes' rates and their averages; "
            f"a row may be missing or edited; {SAVE_INSTEAD}"
        )
    if len(found) > 1:
        differing = {n: a[0] + b[0] for n, a, b in zip(lines, *found, strict=True) if a != b}
        raise _unsettled(None if any(differing.values()) else next(iter(differing)))
    total = sum(line.support for line in lines.values())
    return [
        Tally(
            tp,
            own - tp,
            line.support - tp,
            total - own - line.support + tp if "accuracy" in averages else None,
        )
        for line, (tp, own) in zip(lines.values(), found[0], strict=True)
    ]
