"""The counts of one result, as plain data that scores are worked out from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from f1fig.scores.cells import Cells
from f1fig.support import limits
from f1fig.support.errors import InputError


class Tally(NamedTuple):
    """One class against the rest. TN is None where it was not counted."""

    tp: int
    fp: int
    fn: int
    tn: int | None = None


def pooled(tallies: Iterable[Tally]) -> Tally:
    tps, fps, fns, tns = zip(Tally(0, 0, 0, 0), *tallies, strict=True)
    return Tally(sum(tps), sum(fps), sum(fns), None if None in tns else sum(tns))


def check_class_count(count: int) -> None:
    if count > limits.CLASSES:
        raise InputError(f"there are {count:,} classes, over the limit of {limits.CLASSES:,}")


@dataclass(frozen=True, repr=False)
class Counts:
    """One result: a sparse confusion matrix, or each class's counts where there is no matrix."""

    classes: tuple[str, ...]
    cells: Mapping[tuple[str, str], int] | None = None
    """Non-zero counts by (actual, predicted)."""
    given: Mapping[str, Tally] | None = None
    """Each class's counts, when `cells` is None."""
    positive: str | None = None
    name: str | None = None
    examples: int | None = None
    """The number of examples, when `cells` is None and it is known."""
    dropped: int = 0
    """Examples left out for a missing label."""
    threshold: float | None = field(default=None, compare=False)
    """The score from which an example was predicted positive, if scores were cut."""
    ignored: tuple[tuple[str, int], ...] = ()
    """Each actual class that `ignore` left out, with its number of examples."""
    excluded: tuple[str, ...] = ()
    """Classes that stay in the counts, but have no score and no part in an average."""
    pooled_over: tuple[str, ...] = field(default=(), compare=False)
    """Columns such as `model` whose several values were counted together."""
    multilabel: bool = field(default=False, compare=False)
    case: str | None = field(default=None, compare=False)
    """`keep` or `fold`, where reading settled whether `Cat` and `cat` differ."""
    picked: bool = field(default=False, compare=False)
    """Whether the threshold was chosen for its score on these same examples."""

    def __post_init__(self) -> None:
        check_class_count(len(self.classes))
        if self.cells is not None:
            object.__setattr__(self, "cells", cells := Cells.of(self.cells))
            largest = max(cells.values(), default=0)
        else:
            object.__setattr__(self, "given", MappingProxyType(dict(self.given or {})))
            largest = max((max(tally[:3]) for tally in self.tallies.values()), default=0)
        # One class against the rest may pool many cells, each within the limit.
        if largest > limits.COUNT and self.positive is None:
            raise InputError(f"a count of {largest:,} is over the limit of 10^18")

    def __reduce__(self) -> tuple[Any, ...]:
        values = (getattr(self, each.name) for each in fields(self))
        return type(self), tuple(dict(v) if isinstance(v, MappingProxyType) else v for v in values)

    def __hash__(self) -> int:
        return hash((self.classes, self.positive, self.name, self.total))

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        if self.positive is not None:
            return f"<{type(self).__name__}{name}: {self.positive!r} {self.tallies[self.positive]}>"
        return f"<{type(self).__name__}{name}: {len(self.classes)} classes, total {self.total}>"

    @cached_property
    def total(self) -> int | None:
        return self.examples if self.cells is None else sum(self.cells.values())

    @cached_property
    def tallies(self) -> Mapping[str, Tally]:
        """The counts of each class whose counts are known, in class order."""
        if self.cells is None:
            return self.given or {}
        met, absent = self.met, Tally(0, 0, 0, self.total)
        return MappingProxyType({label: met.get(label, absent) for label in self.classes})

    @cached_property
    def met(self) -> Mapping[str, Tally]:
        """Those of `tallies` with an actual or a predicted example. A slice may have very few."""
        if self.cells is None:
            return {label: tally for label, tally in self.tallies.items() if any(tally[:3])}
        actual: dict[str, int] = {}
        hits: dict[str, int] = {}
        predicted: dict[str, int] = defaultdict(int)
        for label, row in Cells.of(self.cells).rows():
            actual[label], hits[label] = sum(row.values()), row.get(label, 0)
            for column, count in row.items():
                predicted[column] += count
        total, tallies = self.total or 0, {}
        for label in filter({*actual, *predicted}.__contains__, self.classes):
            tp = hits.get(label, 0)
            fp, fn = predicted[label] - tp, actual.get(label, 0) - tp
            tallies[label] = Tally(tp, fp, fn, total - tp - fp - fn)
        return MappingProxyType(tallies)

    @property
    def shown_threshold(self) -> float | None:
        """The threshold, or one that is easier to read and gives the same counts."""
        return self.threshold

    @property
    def has_curve(self) -> bool:
        """Whether the counts at other thresholds are known."""
        return False

    def tuned(self, beta: Fraction) -> Self:
        """If its threshold was picked for the highest F1, the result at the highest F-beta."""
        return self

    @property
    def negative(self) -> str:
        """The class that is not the positive one."""
        return next(label for label in self.classes if label != self.positive)

    def tally(self, label: str) -> Tally:
        """A class's counts. One that this result never met has only true negatives."""
        known = self.tallies if self.cells is None else self.met
        return known.get(label) or Tally(0, 0, 0, self.total)
