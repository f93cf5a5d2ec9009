"""The labels in a multi-label cell, however the set was written down."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from f1fig.inputs.cells import LIST_MARK
from f1fig.inputs.labels import printed_lists
from f1fig.inputs.labels.spelling import is_no_value
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

Sets = dict[str, list[str]]
"""The labels in each cell."""

SEPARATORS = ("|", ";", ",")
_PIECE_OF_A_LIST = re.compile(r"""[\w.]*[\[{(]+(?:['"].*|.*,.*[]})]|\w[^]})]*)""", re.DOTALL)
_ENOUGH_JOINED = 3


def _listed(cell: str, bare_words: bool) -> list[str] | None:
    if cell.startswith(LIST_MARK):
        return [item.strip() for item in cell.split(LIST_MARK)]
    # No printed list ends in a letter or a digit, and a long file has a million such cells.
    return None if cell[-1:].isalnum() else printed_lists.items(cell, bare_words)


def members(cell: str, separator: str | None, bare_lists: bool = False) -> list[str]:
    """The labels in a multi-label cell. With `bare_lists`, `[a, b]` is a list too."""
    items = _listed(cell, bare_lists)
    return cell.split(separator) if items is None else [*filter(None, items)]


def _set_in(cell: str, separator: str | None, bare_lists: bool) -> list[str]:
    labels = members(cell, separator, bare_lists)
    if len(set(labels)) < len(labels) and _listed(cell, bare_lists):
        raise InputError(
            f"the rows are not sets of labels: {quoted(', '.join(labels))} has one twice; remove "
            "the repeat, flatten sequences of tags, or pass 0/1 indicators to from_labels as 2-D "
            "arrays"
        )
    return labels


def _holds_lists(cells: Iterable[str], bare_words: bool) -> bool:
    return all(_listed(cell, bare_words) is not None for cell in cells)


def split(columns: Sequence[Collection[str]], separator: str | None) -> list[Sets]:
    """The labels in each cell that has a set. Among lists, a blank or `NA` is a missing one.

    Brackets around bare words are part of a label, as in `[bug]|[ui]`, unless every cell is one
    bracketed list, as Spark prints them.
    """
    filled = [[c for c in own if c[:1] == LIST_MARK or not is_no_value(c)] for own in columns]
    bare = _holds_lists(chain(*filled), bare_words=True)
    kept = (
        own if own and (bare or _holds_lists(own, bare_words=False)) else cells
        for own, cells in zip(filled, columns, strict=True)
    )
    return [{cell: _set_in(cell, separator, bare) for cell in cells} for cells in kept]


def refuse_indicators(rows: Iterable[Sequence[str]], classes: set[str]) -> None:
    """Read as sets, rows of 0s and 1s would all be {0, 1}, and score perfectly."""
    lengths = set(map(len, rows))
    if classes <= {"0", "1"} and len(lengths) == 1 and lengths.pop() > 1:
        raise InputError(
            "the rows are not sets of labels; pass 0/1 indicators to from_labels as 2-D arrays"
        )


def refuse_pieces(classes: Iterable[str], meant: Collection[str]) -> None:
    """What is left of a list that was printed in some other way would be counted as a class."""
    for label in sorted(filter(_PIECE_OF_A_LIST.fullmatch, classes)):
        if label not in meant:
            raise InputError(
                f"{quoted(label)} looks like a printed list, or a piece of one, that cannot be "
                "read; write sets as a|b or as JSON, or list it in --labels if it is a class"
            )


def refuse_unsplit(classes: Collection[str], meant: Collection[str]) -> None:
    """Sets that were taken for classes: lists of several lengths, or other classes joined."""
    lists = {c: own for c in classes if c[-1] in "]})" and (own := _listed(c, False)) is not None}
    found = {",": [*lists] if len(set(map(len, lists.values()))) > 1 else []}
    for separator in () if found[","] else SEPARATORS:
        joined = [label for label in classes if separator in label]
        alone = set(classes).difference(joined) if joined else set()
        sets = [c for c in joined if alone.issuperset(map(str.strip, c.split(separator)))]
        found[separator] = sets if len(sets) >= max(_ENOUGH_JOINED, len(joined) / 2) else []
    for separator, sets in found.items():
        if sets and set(sets).isdisjoint(meant):
            raise InputError(
                f"classes such as {quoted(max(sorted(sets), key=len))} look like sets of labels; "
                f'give --multilabel "{separator}", or list one in --labels if they are classes'
            )
