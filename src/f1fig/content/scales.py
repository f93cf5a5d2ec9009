"""What results must share for their figures to be compared."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from f1fig.scores.classes import merged_order, natural_order
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import Ratio


class Scales(NamedTuple):
    order: tuple[str, ...]
    largest_denominator: int


def scales_of(results: Iterable[Scores], sort: str | None) -> Scales:
    """One pass, so that a batch of any length need not hold every result's scores at once."""
    orders: dict[tuple[str, ...], None] = {}
    sums: dict[str, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    denominator = 0
    for scores in results:
        orders[scores.counts.classes] = None
        drawn = scores.present if scores.counts.positive is None else [scores.positive]
        denominator = max(denominator, *(score.f.bottom for score in drawn), 0)
        for score in scores.present if sort else ():
            top, bottom, support = sums[score.label]
            sums[score.label] = top + score.f.top, bottom + score.f.bottom, support + score.support

    def rank(label: str) -> tuple[bool, int]:
        top, bottom, support = sums[label]
        return not bottom, Ratio(top, bottom).rank if sort == "f1" else -support

    order = merged_order(orders)
    if sort:
        order = natural_order(order) if sort == "label" else tuple(sorted(order, key=rank))
    return Scales(order, denominator)
