"""Totals saved as rows of a long table. A row is dropped for its value, never its name."""

from collections import Counter
from collections.abc import Collection, Mapping, Set

from f1fig.inputs.labels.pairs import Key
from f1fig.inputs.shapes.axes import key_of
from f1fig.inputs.vocabulary import is_margin
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted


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
            lines[key] = (group, *(None if c in words or not c.strip() else c for c in key[1:]))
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
        confused = any(label != word and label.strip() for key in sums for label in key[1:])
        near = sum(counts[key] >= total > 0 for key, (total, _) in sums.items())
        if not confused or 2 * near > len(sums):
            raise InputError(
                f"{quoted(word)} is not the sum of the other rows; correct it or remove it, "
                "or list it in --labels if it is a class"
            )
    return found
