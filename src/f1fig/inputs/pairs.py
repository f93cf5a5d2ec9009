"""From counted (actual, predicted) pairs to results. Every source of labels ends here."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from f1fig import limits
from f1fig.errors import InputError
from f1fig.inputs import labels
from f1fig.inputs.cells import ABOVE, BELOW, LIST_MARK
from f1fig.inputs.label_sets import members, refuse_indicators
from f1fig.options import InputOptions
from f1fig.scores.classes import known_pair, natural_order
from f1fig.scores.confusion import Confusion, Tally, check_class_count
from f1fig.words import plural, quoted, quoted_list

Key = tuple[str | None, str, str]
"""The group, the actual label and the predicted label, as they were found."""


class Pairs(NamedTuple):
    counts: Mapping[Key, int]
    """In order of first appearance."""
    where: Callable[[Key], str]
    """The place of a pair's first row, for an error."""
    order: Sequence[str] = ()
    """The source's own class order, if it has one."""
    axes: tuple[Sequence[str], Sequence[str]] = ((), ())
    """Actual and predicted classes that are named even if their counts are all 0."""


def refuse_free_text(actual: Collection[str], predicted: Collection[str]) -> None:
    """Stop a long read early. Spellings can merge, so the bar is well above the limit."""
    for role, found in (("actual", actual), ("predicted", predicted)):
        if len(found) > 3 * limits.CLASSES:
            labels.refuse_scores({labels.tidy(label) for label in actual}, predicted)
            raise InputError(
                f"the {role} column has more than the limit of {limits.CLASSES:,} classes; "
                f"if it is free text, name another with --{role}"
            )


def class_order(found: set[str], own: Iterable[str], options: InputOptions) -> tuple[str, ...]:
    """`--labels` first, then the source's own order, then natural order."""
    check_class_count(len(found))
    listed = labels.listed_classes(options.labels or (), found, options.case)
    if listed and found and found.isdisjoint(listed):
        raise InputError(
            f"none of --labels is in the data, which has {quoted_list(natural_order(found))}"
        )
    order = dict.fromkeys([*listed, *(label for label in own if label in found)])
    return (*order, *natural_order(found.difference(order)))


def with_positive(
    results: Sequence[Confusion], options: InputOptions, known: bool = True
) -> list[Confusion]:
    """Apply `--positive` or, where `known`, a pair such as yes/no. The results share classes."""
    classes = results[0].classes
    pair = known_pair(classes) if known else None
    if pair and len(classes) == 1:
        classes = natural_order(pair)
        results = [replace(result, classes=classes) for result in results]
    positive = pair and pair[0]
    if options.positive is not None:
        positive = labels.find_positive(options.positive, classes)
    return [result.against_rest(positive) for result in results] if positive else list(results)


class _Groups:
    """Each group's name, and the rows that it lost."""

    def __init__(self, pairs: Pairs, options: InputOptions) -> None:
        self.pairs, self.options = pairs, options
        found = dict.fromkeys(key[0] for key in pairs.counts) or {None: None}
        self.names = {raw: None if raw is None else labels.tidy(raw) for raw in found}
        self.dropped: dict[str | None, int] = {n: 0 for n in self.names.values() if n != ""}

    def drop(self, key: Key, what: str) -> None:
        if not self.options.drop_missing:
            raise InputError(
                f"{self.pairs.where(key)} has no {what}; fill it in, or give --drop-missing"
            )
        # A row with no group is counted against the first, so that some figure reports it.
        name = self.names[key[0]]
        name = next(iter(self.dropped), None) if name == "" else name
        self.dropped[name] = self.dropped.get(name, 0) + self.pairs.counts[key]

    def refuse_if_all_dropped(self) -> None:
        if any(self.dropped.values()) and sum(self.dropped.values()) == sum(
            self.pairs.counts.values()
        ):
            raise InputError(
                f"{plural(sum(self.dropped.values()), 'row')} dropped, and none is left"
            )


def _refuse_unrelated(actual: set[str], predicted: set[str], options: InputOptions) -> None:
    listed = labels.listed_classes(options.labels or (), actual | predicted, options.case)
    labels.refuse_unrelated(actual, predicted, listed)


def _single_label(pairs: Pairs, options: InputOptions) -> list[Confusion]:
    raw_actual = {key[1] for key in pairs.counts}.union(pairs.axes[0])
    raw_predicted = {key[2] for key in pairs.counts}.union(pairs.axes[1])
    scored = options.threshold is not None
    if any(label.startswith(LIST_MARK) for label in raw_actual | raw_predicted):
        raise InputError("some cells hold lists of labels; give --multilabel ,")
    actual, predicted = labels.clean(raw_actual, () if scored else raw_predicted, options.case)
    if scored:
        predicted = _sides_of_threshold(pairs, set(actual.values()) - {""}, options)
    groups = _Groups(pairs, options)
    cells: dict[str | None, dict[tuple[str, str], int]] = {name: {} for name in groups.dropped}
    # Thousands of groups can then hold the same few pairs.
    shared: dict[tuple[str, str], tuple[str, str]] = {}
    for key, count in pairs.counts.items():
        name, pair = groups.names[key[0]], (actual[key[1]], predicted[key[2]])
        if "" in pair or name == "":
            what = "group" if name == "" else "predicted label" if pair[0] else "actual label"
            groups.drop(key, "score" if scored and what == "predicted label" else what)
        else:
            own = cells[name]
            own[shared.setdefault(pair, pair)] = own.get(pair, 0) + count
    groups.refuse_if_all_dropped()
    found = [
        {pair[side] for pair in shared} | {spelled[raw] for raw in pairs.axes[side] if spelled[raw]}
        for side, spelled in enumerate((actual, predicted))
    ]
    if scored:
        found[1] = set(predicted.values()) - {""}
    else:
        _refuse_unrelated(found[0], found[1], options)
    own_order = (actual.get(raw) or predicted.get(raw, "") for raw in pairs.order)
    classes = class_order(found[0] | found[1], own_order, options)
    results = [
        Confusion(
            classes, own, name=name, dropped=groups.dropped[name], threshold=options.threshold
        )
        for name, own in cells.items()
    ]
    return with_positive(results, options)


def _sides_of_threshold(pairs: Pairs, classes: set[str], options: InputOptions) -> labels.Spellings:
    """The class that each side of the threshold predicts."""
    known = {*classes, *labels.listed_classes(options.labels or (), classes, options.case)}
    pair = known_pair(known)
    if options.positive is not None:
        positive = labels.find_positive(options.positive, natural_order(known.union(pair or ())))
    elif pair:
        positive = pair[0]
    else:
        raise InputError(
            f"say which of {quoted_list(natural_order(known))} a high score predicts, "
            "with --positive"
        )
    others = known.union(pair or ()) - {positive}
    sides = {ABOVE: positive, BELOW: others.pop() if len(others) == 1 else f"not {positive}"}
    for key in pairs.counts:
        if key[2] not in sides:
            if not labels.is_no_value(key[2]):
                raise InputError(f"{pairs.where(key)}: the score {quoted(key[2])} is not a number")
            sides[key[2]] = ""
    return sides


def _multilabel(pairs: Pairs, options: InputOptions) -> list[Confusion]:
    cells = [
        {cell: members(cell, options.multilabel) for cell in side}
        for side in ({key[1] for key in pairs.counts}, {key[2] for key in pairs.counts})
    ]
    raw = ({label for split in side.values() for label in split} for side in cells)
    spellings = labels.clean(next(raw), next(raw), options.case)
    actual, predicted = (
        {cell: {spelled[label] for label in split} - {""} for cell, split in side.items()}
        for side, spelled in zip(cells, spellings, strict=True)
    )
    found = [set(spelled.values()) - {""} for spelled in spellings]
    _refuse_unrelated(found[0], found[1], options)
    refuse_indicators([*cells[0].values(), *cells[1].values()], found[0] | found[1])
    classes = class_order(found[0] | found[1], (), options)
    if not classes:
        raise InputError("no row has any label")
    groups = _Groups(pairs, options)
    totals: Counter[str | None] = Counter()
    sums: Counter[tuple[str | None, str, int]] = Counter()
    for key, count in pairs.counts.items():
        name, truth, guess = groups.names[key[0]], actual[key[1]], predicted[key[2]]
        if name == "":
            groups.drop(key, "group")
            continue
        totals[name] += count
        for part, part_labels in enumerate((truth & guess, guess - truth, truth - guess)):
            for label in part_labels:
                sums[name, label, part] += count
    groups.refuse_if_all_dropped()
    results = []
    for name, dropped in groups.dropped.items():
        counts = {label: [sums[name, label, part] for part in range(3)] for label in classes}
        given = {c: Tally(n[0], n[1], n[2], totals[name] - sum(n)) for c, n in counts.items()}
        results.append(Confusion(classes, None, given, None, name, totals[name], dropped))
    return with_positive(results, options, known=False)


def assemble(pairs: Pairs, options: InputOptions) -> list[Confusion]:
    """One result for each group, all with the same classes."""
    if not pairs.counts and not any(pairs.axes):
        raise InputError("there are no rows to count")
    if options.multilabel is None:
        return _single_label(pairs, options)
    if options.threshold is not None:
        raise InputError("give --multilabel or --threshold, not both")
    return _multilabel(pairs, options)
