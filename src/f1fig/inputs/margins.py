"""Totals that were saved along with the counts. One is dropped only if it equals the sums."""

from collections import Counter
from collections.abc import Mapping, Sequence

from f1fig.errors import InputError
from f1fig.inputs.vocabulary import COUNT_COLUMNS, is_margin, squashed
from f1fig.words import quoted

Axis = dict[int, str]
"""The names along one side of a matrix, by position."""
Counts = Mapping[tuple[int, int], int]
SIDES = ("row", "column")


def _is_sum(counts: Counts, axes: Sequence[Axis], side: int, at: int) -> bool:
    """Whether one line equals the sum of the others on its side."""
    own: Counter[int] = Counter()
    others: Counter[int] = Counter()
    for place, count in counts.items():
        if place[side] in axes[side]:
            (own if place[side] == at else others)[place[1 - side]] += count
    # Where two margins meet, the grand total is often left out.
    return len(axes[side]) > 1 and all(
        own[across] == others[across]
        or (not own[across] and is_margin(axes[1 - side].get(across, "")))
        for across in own.keys() | others.keys()
    )


def without_margins(counts: Counts, axes: Sequence[Axis]) -> list[Axis]:
    kept = [dict(axis) for axis in axes]
    for side in (0, 1):
        filled, partners = (
            {place[side] for place in counts},
            set(map(squashed, axes[1 - side].values())),
        )
        for at, name in reversed(axes[side].items()):
            # `N` is a total only if it is not also a class.
            total = is_margin(name) or (
                squashed(name) in COUNT_COLUMNS and squashed(name) not in partners
            )
            if (not name and at not in filled) or (total and _is_sum(counts, kept, side, at)):
                del kept[side][at]
    for side, word in enumerate(SIDES):
        for name in filter(is_margin, kept[side].values()):
            if not name or squashed(name) not in map(squashed, kept[1 - side].values()):
                raise InputError(
                    f"the {word} {quoted(name) if name else 'with no name'} is not the sum of the "
                    f"other {word}s, and no {SIDES[1 - side]} is a class of that name; "
                    "correct it or remove it"
                )
    return kept


def without_total_rows(
    counts: dict[tuple[str | None, str, str], int],
) -> dict[tuple[str | None, str, str], int]:
    """The same for long form, where a total is a row such as `Total,,22` or `cat,Sum,8`."""
    words = {
        label
        for label in {label for key in counts for label in key[1:]}
        if is_margin(label.strip())
    }
    totals = {key for key in counts if any(label in words and label.strip() for label in key[1:])}
    rest = {key: count for key, count in counts.items() if key not in totals} if totals else {}
    sums: Counter[tuple[str | None, ...]] = Counter()
    for (group, actual, predicted), count in rest.items():
        for line in ((actual, None), (None, predicted), (None, None)):
            sums[group, *line] += count
    lines = {
        key: (key[0], *(None if label in words else label for label in key[1:])) for key in totals
    }
    return (
        rest if len(rest) > 1 and all(counts[key] == sums[lines[key]] for key in totals) else counts
    )
