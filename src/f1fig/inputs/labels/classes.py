"""What the options say of a result's classes: their order, the positive one, the excluded ones."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from f1fig.inputs.labels import checks, spelling
from f1fig.inputs.labels.names import Renamer
from f1fig.options import InputOptions, changed, flag, parse
from f1fig.scores.classes import known_pair, natural_order
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import check_class_count
from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, quoted, quoted_list

OPTIONS = ("labels", "names", "predicted_names", "ignore", "exclude", "positive")
"""The options that apply to the classes of any input."""


def refuse_unused(given: Iterable[str], usable: Collection[str], input: str) -> None:
    for name in given:
        if name not in OPTIONS and name not in usable:
            raise InputError(f"{flag(name)} cannot apply to {input}; leave it out")


def parse_options(given: Mapping[str, Any], usable: Collection[str]) -> InputOptions:
    """A Python reader's keywords, of which `usable` and the class options apply to it."""
    options = parse(InputOptions, given)
    refuse_unused(changed(options), usable, "this input")
    return options


def meant(options: InputOptions) -> set[str]:
    """The labels that the user has called classes, whatever else they look like."""
    renamed = (names.pairs for names in (options.names, options.predicted_names) if names)
    old = (label for pairs in renamed for label, _ in pairs)
    return set(map(spelling.tidy, (*(options.labels or ()), *old)))


def _are_ids(classes: Iterable[str]) -> bool:
    return all(label.lstrip("-").isdigit() for label in classes)


def find_class(option: str, wanted: str, classes: Collection[str]) -> str:
    if label := spelling.find(wanted, classes):
        return label
    advice = " If it just never occurs, list it in --labels"
    if _are_ids(classes) and not _are_ids([wanted]):
        advice = " Name the ids with --names"
    raise InputError(
        f"{option} {quoted(wanted)} is not a class; they are {quoted_list(classes)}."
        + (did_you_mean(wanted, classes) or advice)
    )


def class_order(found: set[str], own: Iterable[str], options: InputOptions) -> tuple[str, ...]:
    """`--labels` first, then the source's own order, then natural order."""
    check_class_count(len(found))
    listed = spelling.listed_classes(options.labels or (), found, options.case)
    if listed and found and found.isdisjoint(listed):
        raise InputError(
            f"none of --labels is in the data, which has {quoted_list(natural_order(found))}; "
            "to rename classes, give --names"
        )
    order = dict.fromkeys([*listed, *(label for label in own if label in found)])
    return (*order, *natural_order(found.difference(order)))


def scored(
    results: Sequence[Confusion], options: InputOptions, pair: tuple[str, str] | None = None
) -> list[Confusion]:
    """Apply `--exclude` and `--positive` to results that share their classes.

    `pair` is the positive and the negative class, where their names say which is which.
    """
    classes = results[0].classes
    if pair and len(classes) == 1:
        classes = natural_order(pair)
        results = [replace(result, classes=classes) for result in results]
    asked = (find_class("--exclude", label, classes) for label in options.exclude)
    excluded = natural_order({*results[0].excluded, *asked})
    if len(excluded) == len(classes):
        raise InputError("--exclude leaves no class to score")
    positive = pair[0] if pair and pair[0] not in excluded else None
    if options.positive is not None:
        positive = find_class("--positive", options.positive, classes)
    if (positive or results[0].positive) in excluded:
        raise InputError("the positive class cannot be excluded; give another --positive")
    if excluded:
        results = [replace(result, excluded=excluded) for result in results]
    return [result.against_rest(positive) for result in results] if positive else list(results)


def refuse_background(results: Sequence[Confusion], options: InputOptions) -> None:
    if results[0].positive is None:
        listed = spelling.listed_classes(options.labels or (), results[0].classes, options.case)
        checks.refuse_background(results, {*results[0].excluded, *listed})


def _without_ignored(result: Confusion, options: InputOptions, notices: list[str]) -> Confusion:
    if result.cells is None:
        raise InputError(
            "--ignore cannot apply without a matrix, since the other classes' FP may come from "
            "the ignored examples; --exclude leaves a class out of the averages"
        )
    ignored = set(map(spelling.tidy, options.ignore))
    if result.positive and not ignored <= set(result.classes):
        raise InputError(
            f"--ignore cannot apply: these counts hold only {quoted_list(result.classes)}, "
            "and any other class is merged into them"
        )
    notices += checks.ignored_but_absent(ignored, set(result.classes))
    cells = {pair: count for pair, count in result.cells.items() if pair[0] not in ignored}
    gone = ignored - {predicted for _, predicted in cells}
    classes = tuple(label for label in result.classes if label not in gone)
    if not cells:
        raise InputError("--ignore leaves no example")
    sizes = {c: size for c, t in result.tallies.items() if c in ignored and (size := t.tp + t.fn)}
    return replace(
        result,
        classes=result.classes if result.positive else classes,
        cells=cells,
        ignored=tuple(sorted([*result.ignored, *sizes.items()])),
        excluded=tuple(label for label in result.excluded if label not in gone),
    )


def _renamed(result: Confusion, options: InputOptions, notices: list[str]) -> Confusion:
    renamer, classes = Renamer(options), result.classes
    guessed = result.sides[1] if options.predicted_names else classes
    actual, predicted = renamer.changes(classes, guessed, notices)
    if result.positive in actual and result.negative == f"not {result.positive}":
        actual.setdefault(result.negative, f"not {actual[result.positive]}")
    return result.renamed(actual, predicted if options.predicted_names else None)


def reshaped(result: Confusion, options: InputOptions, notices: list[str]) -> Confusion:
    """Apply the class options to counts that are already a result."""
    if options.ignore:
        result = _without_ignored(result, options, notices)
    if options.names or options.predicted_names:
        result = _renamed(result, options, notices)
    declared = Renamer(options).declared if options.names and result.positive is None else []
    if options.labels or declared:
        classes = class_order({*result.classes, *declared}, [*declared, *result.classes], options)
        if result.positive is not None and len(classes) > 2:
            raise InputError("--labels cannot add a class to a two-class result")
        has_given = result.cells is None and result.positive is None
        given = {label: result.tally(label) for label in classes} if has_given else result.given
        result = replace(result, classes=classes, given=given)
    chosen = options.positive and spelling.find(options.positive, result.classes)
    if result.cells is None and result.positive and chosen not in (None, result.positive):
        raise InputError("--positive cannot change the positive class of counts with no TN")
    is_changed = result.cells is not None and (options.names or options.ignore)
    return scored([result], options, known_pair(result.classes) if is_changed else None)[0]
