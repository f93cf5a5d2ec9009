"""The labels in a multi-label cell, however the set was written down."""

import re
from collections.abc import Collection, Iterable, Sequence

from f1fig.inputs.cells import LIST_MARK
from f1fig.support.errors import InputError

_PRINTED_LIST = re.compile(r"\[(.*)\]|\{(.*)\}|\((['\"0-9].*|)\)|set\(()\)", re.DOTALL)
_PLAINLY_A_LIST = re.compile(r"""(?:\s*(?:'[^']*'|"[^"]*"|[-0-9.]++)\s*,?)*+""")
_BRACKET = re.compile(r"[][{}()]")
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")


_NOT_SETS = (
    "the rows are not sets of labels; flatten sequences of tags, "
    "and pass 0/1 indicators to from_labels as 2-D arrays"
)


def _inside(cell: str) -> str | None:
    printed = _PRINTED_LIST.fullmatch(cell.strip())
    return printed and "".join(filter(None, printed.groups()))


def members(cell: str, separator: str | None, bare_lists: bool = False) -> list[str]:
    """The labels in a multi-label cell. With `bare_lists`, `[a, b]` is a list too."""
    if cell[-1:].isalnum() and cell[0] != LIST_MARK:
        # No printed list ends this way, and a long file has a million such cells.
        return cell.split(separator)
    inside = _inside(cell)
    if cell.startswith(LIST_MARK):
        items = cell.split(LIST_MARK)
    elif inside is not None and (bare_lists or _PLAINLY_A_LIST.fullmatch(inside)):
        # pandas saves a list as ['a', 'b'], and an array as ['a' 'b'] or [0 1].
        items = list(map("".join, _QUOTED.findall(inside)))
        items = items or re.split(r",|(?<=[0-9.])\s+(?=[0-9])", inside)
    else:
        return cell.split(separator)
    filled = [item.strip() for item in items if item.strip()]
    if len(set(filled)) < len(filled):
        raise InputError(_NOT_SETS)
    return filled


def split(columns: Sequence[Collection[str]], separator: str | None) -> list[dict[str, list[str]]]:
    """The labels in each cell. Brackets around bare words are part of a label, as in `[bug]|[ui]`,
    unless every cell is one bracketed list, as Spark prints them."""
    insides = (_inside(cell) for column in columns for cell in column if cell.strip())
    bare = all(
        inside is not None and not _BRACKET.search(_QUOTED.sub("", inside)) for inside in insides
    )
    return [{cell: members(cell, separator, bare) for cell in column} for column in columns]


def refuse_indicators(rows: Iterable[Sequence[str]], classes: set[str]) -> None:
    """Read as sets, rows of 0s and 1s would all be {0, 1}, and score perfectly."""
    lengths = set(map(len, rows))
    if classes <= {"0", "1"} and len(lengths) == 1 and lengths.pop() > 1:
        raise InputError(_NOT_SETS)
