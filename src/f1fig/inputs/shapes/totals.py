"""Totals saved as rows of a long table. A row is dropped for its value, never its name."""

from collections import Counter
from collections.abc import Collection, Mapping, Set

from f1fig.inputs.labels.pairs import Key
from f1fig.inputs.labels.spelling import is_no_value
from f1fig.inputs.shapes.axes import key_of
from f1fig.inputs.vocabulary import is_margin
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted


def _is_blank(label: str) -> bool:
    return is_no_value(label) or label.strip() == "-"


def _totalled(label: str, words: Set[str]) -> str | None:
    """The class that a label of a total row stands for, as in `cat Total`. None is every class."""
    if label not in words:
        return None if _is_blank(label) else label
    name, _, last = label.strip().rpartition(" ")
    return name if last == "Total" and name not in ("", "Grand") else None


def _refuse_unnamed_total(counts: Mapping[Key, int], classes: Set[str]) -> None:
    last = next(reversed(list(counts)))
    others = {key: count for key, count in counts.items() if key != last and key[0] == last[0]}
    is_apart = all(label not in key[1:] for key in others for label in last[1:])
    is_sum = len(others) > 2 and counts[last] == sum(others.values()) > 0
    if is_apart and is_sum and key_of(last[1]) not in classes:
        raise InputError(
            f"the last row, {quoted(last[1])}, is the sum of the others; remove it, "
            "or list it in --labels if it is a class"
        )


def _against_sums(counts: Mapping[Key, int], words: Set[str]) -> dict[Key, tuple[int, int]]:
    """For each row with one of the words: the sum of the rows it would total, and their number."""
    sums: Counter[tuple[str | None, ...]] = Counter()
    rows: Counter[tuple[str | None, ...]] = Counter()
    lines = {}
    for key, count in counts.items():
        group, actual, predicted = key
        if words.isdisjoint(key[1:]):
            for line in ((actual, None), (None, predicted), (None, None)):
                sums[group, *line] += count
                rows[group, *line] += bool(count)
        else:
            lines[key] = (group, *(_totalled(label, words) for label in key[1:]))
    return {key: (sums[line], rows[line]) for key, line in lines.items()}


def _are_totals(counts: Mapping[Key, int], sums: Mapping[Key, tuple[int, int]]) -> bool:
    several = any(rows > 1 for _, rows in sums.values())
    return several and all(counts[key] == total for key, (total, _) in sums.items())


def total_rows(counts: Mapping[Key, int], meant: Collection[str]) -> list[Key]:
    """The rows such as `Total,,22` or `cat,Sum,8`. The labels in `meant` are classes."""
    named = {label for key in counts for label in key[1:] if label.strip()}
    classes = set(map(key_of, meant))
    words = {label for label in named if is_margin(label.strip()) and key_of(label) not in classes}
    if words and _are_totals(counts, sums := _against_sums(counts, words)):
        return list(sums)
    found: list[Key] = []
    for word in sorted(words):
        if _are_totals(counts, sums := _against_sums(counts, {word})):
            found += sums
            continue
        confused = any(label != word and not _is_blank(label) for key in sums for label in key[1:])
        near = sum(counts[key] >= total > 0 for key, (total, _) in sums.items())
        if not confused or 2 * near > len(sums):
            raise InputError(
                f"{quoted(word)} is not the sum of the other rows; correct it or remove it, "
                "or list it in --labels if it is a class"
            )
    if counts and not found:
        _refuse_unnamed_total(counts, classes)
    return found
