"""From counted pairs to results. Every source of labels ends here."""

import re
from collections import Counter, defaultdict
from itertools import chain
from operator import and_, itemgetter
from typing import Any

from f1fig.inputs.cells import LIST_MARK, NULL
from f1fig.inputs.labels import checks, spelling
from f1fig.inputs.labels.classes import meant, refuse_background, scored
from f1fig.inputs.labels.label_sets import LabelSets, members, refuse_unsplit
from f1fig.inputs.labels.pairs import Groups, Key, MergedLabelsError, Pairs
from f1fig.inputs.labels.sides import Classes
from f1fig.inputs.labels.spelling import Spellings, classes_of
from f1fig.inputs.strips import add_counts
from f1fig.inputs.threshold import ABOVE, BELOW, THOUSANDS
from f1fig.options import InputOptions
from f1fig.scores.cells import Cells
from f1fig.scores.classes import natural_order
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import Tally
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted, quoted_list


def _sides_of_threshold(groups: Groups, classes: Classes) -> Spellings:
    """The class that each side of the threshold predicts."""
    held, wanted = classes_of(classes.actual), groups.options.positive
    pair = classes.pair_among(held)
    known = held.union(pair or (), classes.declared, classes.listed(held))
    # With names such as yes,no for 0,1, the ids and the names disagree on which is positive.
    is_settled = pair and len(known) == 2 and classes.pair != pair[::-1]
    if wanted is None and not is_settled:
        raise InputError(
            f"say which of {quoted_list(natural_order(known))} a high score predicts, "
            "with --positive"
        )
    positive = spelling.find(wanted, held.union(pair or ())) if wanted else pair and pair[0]
    if not positive:
        raise InputError(
            f"--positive {quoted(wanted)} is not among the actual classes, "
            f"{quoted_list(natural_order(held))}, so no score could be a hit; "
            "if it is another name for one of them, say which with --names"
        )
    others = known - {positive}
    sides = {ABOVE: positive, BELOW: others.pop() if len(others) == 1 else f"not {positive}"}
    for key in groups.kept:
        if key[2] not in sides:
            if not spelling.is_no_value(key[2]):
                problem = "is not a number"
                if re.match(THOUSANDS, key[2].strip()):
                    problem = (
                        "could hold a decimal comma or a thousands separator; write it plainly"
                    )
                raise InputError(f"{groups.pairs.where(key)}: the score {quoted(key[2])} {problem}")
            sides[key[2]] = ""
    return sides


def _single_label(groups: Groups, pairs: Pairs, options: InputOptions) -> list[Confusion]:
    ignored = set(map(spelling.tidy, options.ignore))
    axes = [[raw for raw in axis if spelling.tidy(raw) not in ignored] for axis in pairs.axes]
    raw_actual = {key[1] for key in groups.kept}.union(axes[0])
    raw_predicted = {key[2] for key in groups.kept}.union(axes[1])
    has_scores = options.threshold is not None
    if any(label.startswith(LIST_MARK) for label in raw_actual | raw_predicted):
        raise InputError(
            "some cells hold lists; flatten sequences of tags to a row for each tag, "
            "or give --multilabel , if they are sets of labels"
        )
    classes = Classes(raw_actual, () if has_scores else raw_predicted, pairs, options)
    actual, predicted = classes.sides
    pairs.actual = actual
    if has_scores and raw_actual:
        predicted = _sides_of_threshold(groups, classes)
    cells: dict[str | None, dict[str, dict[str, int]]] = {name: {} for name in groups.dropped}
    met: set[tuple[str, str]] = set()
    guess = "score" if has_scores else "predicted label"
    for key, count in groups.kept.items():
        name, pair = groups.names[key[0]], (actual[key[1]], predicted[key[2]])
        if "" in pair or name == "":
            groups.drop(key, guess if pair[0] else "actual label")
        else:
            met.add(pair)
            if count:
                row = cells[name].setdefault(pair[0], {})
                row[pair[1]] = row.get(pair[1], 0) + count
    if (block := pairs.block).counts:
        # A line that has no class holds only zeros.
        down = [actual.get(raw, "") for raw in block.actual]
        across = [predicted.get(raw, "") for raw in block.predicted]
        add_counts(cells[None], block.counts, down, across)
    groups.close()
    truths, guesses = (
        {pair[side] for pair in met}.union(spelled[raw] for raw in axes[side]) - {""}
        for side, spelled in enumerate((actual, predicted))
    )
    listed = classes.listed(truths | guesses)
    checks.refuse_padding(truths, guesses, listed)
    if has_scores:
        guesses = classes_of(predicted)
    else:
        checks.refuse_unrelated(truths, guesses, listed + classes.declared)
        examples = sum(groups.kept.values()) + block.total
        checks.refuse_other_coding(truths, guesses, listed, examples)
    if not any(axes):
        refuse_unsplit(truths | guesses, meant(options))
    order = classes.ordered(truths | guesses, pairs.order)
    results = [
        Confusion(
            order, Cells(own), threshold=options.threshold, case=classes.case, **groups.about(name)
        )
        for name, own in cells.items()
    ]
    return scored(results, options, classes.pair_among(order))


def _multilabel(groups: Groups, pairs: Pairs, options: InputOptions) -> list[Confusion]:
    columns = [dict.fromkeys(map(itemgetter(side), groups.kept)) for side in (1, 2)]
    sets = LabelSets([[c for c in own if c != NULL] for own in columns], options.multilabel)
    cells = sets.sides
    raw_actual, raw_predicted = (set(chain.from_iterable(side.values())) for side in cells)
    for label in set(map(spelling.tidy, options.ignore)) & set(map(spelling.tidy, raw_actual)):
        raise InputError(
            f"--ignore cannot drop {quoted(label)} where examples have sets of labels; "
            "--exclude leaves a class out of the averages"
        )
    classes = Classes(raw_actual, raw_predicted, pairs, options)
    # A cell that is only a missing value, as `NA` is among numbers, has no set.
    actual, predicted = (
        {
            cell: {*map(spelled.__getitem__, each)}
            for cell, each in side.items()
            if each != [cell] or spelled[cell] or not cell.strip()
        }
        for side, spelled in zip(cells, classes.sides, strict=True)
    )
    meanings = {(raw.strip(), c) for side in classes.sides for raw, c in side.items() if c}
    merges = any(len(set(own)) < len(own) for own in zip(*meanings, strict=True))
    # A row that was spread leaves a pair of empty sets behind.
    empty = (a == b and not any(members(a, options.multilabel)) for _, a, b in pairs.counts)
    if pairs.is_spread and (merges or sets.needs_whole_rows) and any(empty):
        raise MergedLabelsError
    truths, guesses = map(classes_of, classes.sides)
    sets.refuse_misread(set(map(spelling.tidy, raw_actual | raw_predicted)), meant(options))
    checks.refuse_unrelated(truths, guesses, classes.listed(truths | guesses) + classes.declared)
    # Nearly every pair of sets is rare, so those with one count are tallied together.
    alike: defaultdict[tuple[str | None, int], list[Key]] = defaultdict(list)
    for key, count in groups.kept.items():
        name = groups.names[key[0]]
        if name == "" or key[1] not in actual or key[2] not in predicted:
            groups.drop(key, "predicted label set" if key[1] in actual else "actual label set")
        else:
            alike[name, count].append(key)
    groups.close()
    totals: Counter[str | None] = Counter()
    sums: Counter[tuple[str | None, str, int]] = Counter()
    for (name, count), keys in alike.items():
        totals[name] += count * len(keys)
        real, guessed = [actual[key[1]] for key in keys], [predicted[key[2]] for key in keys]
        hits = Counter(chain.from_iterable(map(and_, real, guessed)))
        for part, side_sets in ((1, guessed), (2, real)):
            for label, times in Counter(chain.from_iterable(side_sets)).items():
                sums[name, label, part] += count * (times - hits[label])
        for label, times in hits.items():
            sums[name, label, 0] += count * times
    order = classes.ordered({label for _, label, _ in sums} - {""}, ())
    if not order:
        raise InputError("no row has any label")
    results = []
    for name in groups.dropped:
        counts = {label: [sums[name, label, part] for part in range(3)] for label in order}
        given = {c: Tally(n[0], n[1], n[2], totals[name] - sum(n)) for c, n in counts.items()}
        about: dict[str, Any] = groups.about(name) | {
            "examples": totals[name],
            "case": classes.case,
        }
        results.append(Confusion(order, given=given, multilabel=True, **about))
    return scored(results, options)


def assemble(pairs: Pairs, options: InputOptions) -> list[Confusion]:
    """One result for each group, all with the same classes."""
    if not pairs.counts and not any(pairs.axes):
        raise InputError("there are no rows to count")
    if options.multilabel is not None and options.threshold is not None:
        raise InputError("give --multilabel or --threshold, not both")
    count = _single_label if options.multilabel is None else _multilabel
    results = count(Groups(pairs, options), pairs, options)
    refuse_background(results, options)
    return results
