"""A result as users hold it: counts that can be renamed, added and reported."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from f1fig.scores.classes import known_pair, merged_order, natural_order
from f1fig.scores.counts import Counts, Tally, pooled
from f1fig.scores.interval_report import add_intervals
from f1fig.scores.report import metrics, report
from f1fig.scores.spelling import loosely, respellings
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted


class Confusion(Counts):
    """Made by `from_counts`, `from_labels`, `from_matrix`, `from_frame` or `read`."""

    def against_rest(self, label: str) -> "Confusion":
        """The two-class result in which `label` is positive and every other class negative."""
        # A high score predicted the old positive class, so the threshold says nothing of another.
        threshold = self.threshold if self.positive in (None, label) else None
        if self.cells is not None and len(self.classes) == 2 and label in self.classes:
            return replace(self, positive=label, threshold=threshold)
        own = two_class(self.tally(label), label, f"not {label}")
        counts: dict[str, Any] = {"classes": own.classes, "cells": own.cells, "given": own.given}
        return replace(
            self, **counts, positive=label, examples=None, excluded=(), threshold=threshold
        )

    @property
    def sides(self) -> tuple[set[str], set[str]]:
        """The classes with an actual example, and those with a prediction."""
        tallies = self.met.items()
        return {c for c, t in tallies if t.tp or t.fn}, {c for c, t in tallies if t.tp or t.fp}

    def renamed(
        self, names: Mapping[str, str], predicted: Mapping[str, str] | None = None
    ) -> "Confusion":
        """With other class names, merged where they are one. Predictions may have their own."""
        actual = {label: names.get(label, label) for label in self.classes}
        guessed = actual if predicted is None else {c: predicted.get(c, c) for c in self.classes}
        has_actual, has_predicted = self.sides
        kept = [actual[c] for c in self.classes if c in has_actual or c not in has_predicted]
        kept += [guessed[c] for c in self.classes if c in has_predicted]
        classes = tuple(dict.fromkeys(actual.values() if predicted is None else kept))
        cells: Counter[tuple[str, str]] = Counter()
        for (row, column), count in (self.cells or {}).items():
            cells[actual[row], guessed[column]] += count
        if self.cells is None and (len(classes) < len(self.classes) or predicted is not None):
            raise InputError(
                "without a matrix, classes cannot be merged, nor predictions renamed apart from "
                "actual classes; give --names where the labels are read"
            )
        scored = {actual[label] for label in self.classes if label not in self.excluded}
        return replace(
            self,
            classes=classes,
            cells=None if self.cells is None else cells,
            given=self.given and {actual[label]: tally for label, tally in self.given.items()},
            positive=actual[self.positive] if self.positive and len(classes) == 2 else None,
            excluded=natural_order({actual[label] for label in self.excluded} - scored),
        )

    def named(self, name: str | None) -> Self:
        return replace(self, name=name)

    def report(self, *, interval: object = None, **options: object) -> dict[str, Any]:
        """The numbers that `f1fig report --json` prints. Also takes `beta` and `undefined`."""
        numbers = report(self, **options)
        if interval is not None:
            add_intervals(numbers, self, interval)
        return numbers

    def metrics(self, **options: object) -> dict[str, float]:
        """Floats for a logger, such as `macro_f1` and `f1/cat`. Takes `beta` and `undefined`."""
        return metrics(self, **options)

    def __add__(self, other: "Confusion") -> "Confusion":
        if not isinstance(other, Confusion):
            return NotImplemented
        first, second = _spelled_alike(self, other)
        ignored = Counter(dict(self.ignored))
        ignored.update(dict(other.ignored))
        return replace(
            _added(first, second),
            name=self.name if self.name == other.name else None,
            dropped=self.dropped + other.dropped,
            threshold=self.threshold if self.threshold == other.threshold else None,
            ignored=tuple(sorted(ignored.items())),
            excluded=_excluded_from_both(first, second),
            pooled_over=tuple(dict.fromkeys(self.pooled_over + other.pooled_over)),
            multilabel=self.multilabel or other.multilabel,
            case=self.case or other.case,
            picked=self.picked or other.picked,
        )

    def __radd__(self, other: int) -> "Confusion":
        # sum() starts from 0.
        return self if other == 0 else NotImplemented


def two_class(tally: Tally, positive: str = "P", negative: str = "N") -> Confusion:
    classes = (positive, negative)
    if tally.tn is None:
        return Confusion(classes, given={positive: tally}, positive=positive)
    pairs = (positive, positive), (negative, positive), (positive, negative), (negative, negative)
    return Confusion(classes, dict(zip(pairs, (*tally[:3], tally.tn), strict=True)), None, positive)


def _spelled_alike(first: Confusion, second: Confusion) -> tuple[Confusion, Confusion]:
    """Both with their classes spelled as they would be if their rows had been in one file."""
    ours, theirs = known_pair(first.classes), known_pair(second.classes)
    if ours and theirs and loosely(ours[0]) == loosely(theirs[0]):
        return first, second.renamed(dict(zip(theirs, ours, strict=True)))
    actual, predicted = (a | b for a, b in zip(first.sides, second.sides, strict=True))
    absent = {*first.classes, *second.classes} - actual - predicted
    changes = respellings(actual | absent, predicted, first.case or second.case)
    return (first.renamed(changes), second.renamed(changes)) if changes else (first, second)


def _excluded_from_both(first: Confusion, second: Confusion) -> tuple[str, ...]:
    for one, other in ((first, second), (second, first)):
        for label in one.excluded:
            if label in other.classes and label not in other.excluded:
                raise InputError(
                    f"cannot add a result that excludes {quoted(label)} to one that scores it; "
                    "give both the same exclude"
                )
    return natural_order({*first.excluded, *second.excluded})


def _added(first: Confusion, second: Confusion) -> Confusion:
    parts = first, second
    positive = first.positive if first.positive == second.positive else None
    # A shard that met only 1 was given the class 0, which the whole need not have.
    classes = merged_order(
        tuple(label for label in part.classes if any(part.tally(label)[:3]))
        if part.positive and not positive
        else part.classes
        for part in parts
    )
    if positive is None:
        for part in parts:
            # A shard that met only 0 and 1 is not really two-class; a chosen positive is.
            if part.positive and (known_pair(part.classes) or [None])[0] != part.positive:
                raise InputError(
                    f"cannot add a result whose positive class is {quoted(part.positive)} "
                    "to one whose is not; give both the same positive"
                )
    elif len(classes) > 2 or first.cells is None or second.cells is None:
        negative = first.negative if len(classes) == 2 else f"not {positive}"
        return two_class(pooled(part.tally(positive) for part in parts), positive, negative)
    if first.cells is not None and second.cells is not None:
        return Confusion(classes, Counter(first.cells) + Counter(second.cells), positive=positive)
    total = None if first.total is None or second.total is None else first.total + second.total
    given = {label: pooled(part.tally(label) for part in parts) for label in classes}
    return Confusion(classes, given=given, examples=total)
