"""Labels that would give a wrong score if they were counted as they stand."""

from collections.abc import Collection, Iterable, Sequence

from f1fig.inputs.labels import spelling
from f1fig.inputs.labels.names import PADDING
from f1fig.scores.classes import known_pair, natural_order
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import pooled
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted, quoted_list

_FRACTIONAL = regex(r"[-+]?[0-9]*[.,][0-9]+(?:[eE][-+]?[0-9]+)?|[0-9][eE]-[0-9]+|[0-9.,]+ ?%")
_ENOUGH_TO_SHOW_A_CODING = 20
"""In fewer examples, a class may well be missing from one column by chance."""


def refuse_scores(actual: Collection[str], predicted: Iterable[str]) -> None:
    fractional = [label for label in predicted if _FRACTIONAL.fullmatch(label)]
    if fractional and not any(label in actual for label in fractional):
        raise InputError(
            f"predictions such as {quoted(min(fractional))} are scores or probabilities, not "
            "classes; give --score COLUMN --threshold X (in Python, threshold=X)"
        )


def refuse_free_text(actual: Collection[str], predicted: Collection[str]) -> None:
    """Stop a long read early. Spellings can merge, so the bar is well above the limit."""
    for role, found in (("actual", actual), ("predicted", predicted)):
        if len(found) > 3 * limits.CLASSES:
            refuse_scores({spelling.tidy(label) for label in actual}, predicted)
            raise InputError(
                f"the {role} column has more than the limit of {limits.CLASSES:,} classes; "
                f"if it is free text, name another with --{role}"
            )


def _sides(actual: set[str], predicted: set[str]) -> str:
    shown = (quoted_list(natural_order(side), 4) for side in (actual, predicted))
    return "actual ({}) and predicted ({})".format(*shown)


def refuse_unrelated(actual: set[str], predicted: set[str], listed: Collection[str]) -> None:
    """Columns with no class in common are far more often misspelt than always wrong."""
    refuse_scores(actual | set(listed), predicted)
    both = actual | predicted
    related = known_pair(both) or both <= set(listed) or not actual.isdisjoint(predicted)
    if actual and predicted and not related:
        raise InputError(
            f"{_sides(actual, predicted)} have no class in common; say which is which with "
            "--predicted-names OLD=NEW,… or --names, or pick other columns with --actual and "
            "--predicted"
        )


def refuse_other_coding(
    actual: set[str], predicted: set[str], listed: Collection[str], examples: int
) -> None:
    """0/1 against -1/1, or ids from 0 against ids from 1."""
    size, both = len(actual), actual | predicted
    if examples < _ENOUGH_TO_SHOW_A_CODING or not 1 < size == len(predicted) == len(both) - 1:
        return
    from_zero = set(map(str, range(size)))
    others = [set(map(str, range(1, size + 1))), {"-1", "1"}]
    differ = any((actual, predicted) in ((from_zero, o), (o, from_zero)) for o in others)
    if differ and not both <= set(listed):
        raise InputError(
            f"{_sides(actual, predicted)} look like two codings of the same classes; say which "
            "actual class each prediction means, with --predicted-names=OLD=NEW,…"
        )


def refuse_padding(actual: set[str], predicted: set[str], listed: Collection[str]) -> None:
    if PADDING in actual and PADDING not in predicted and PADDING not in listed:
        raise InputError(
            f"the actual class {PADDING} is never predicted, and is the usual mark of padding; "
            f"drop it with --ignore={PADDING}"
        )


def refuse_background(results: Sequence[Confusion], settled: Collection[str]) -> None:
    """A detector's matrix keeps its misses and false alarms in a class that it can never hit."""
    for label in results[0].classes:
        if label.lower() == "background" and label not in settled:
            tp, fp, fn, _ = pooled(result.tally(label) for result in results)
            if fp and fn and not tp:
                raise InputError(
                    f"{quoted(label)} has errors both ways and no hit, as in a detector's matrix, "
                    f"so its F1 of 0 would pull down the averages; give --exclude {label}"
                )


def ignored_but_absent(ignored: set[str], actual: set[str]) -> list[str]:
    """A notice for each label that `--ignore` does not find. A shard need not hold padding."""
    absent = sorted(ignored - actual)
    for label in absent:
        if other := spelling.find(label, actual - ignored):
            raise InputError(f"--ignore {quoted(label)}: the data spells it {quoted(other)}")
    return [f"--ignore: no example is of the class {quoted(label)}" for label in absent]
