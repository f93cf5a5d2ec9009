"""The labels in a multi-label cell, however the set was written down."""

import re
from collections.abc import Iterable, Sequence

from f1fig.errors import InputError
from f1fig.inputs.cells import LIST_MARK

_PRINTED_LIST = re.compile(r"\[(.*)\]|\{(.*)\}|\((['\"0-9].*|)\)|set\(()\)", re.DOTALL)
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")


_NOT_SETS = (
    "the rows are not sets of labels; flatten sequences of tags, "
    "and pass 0/1 indicators to from_labels as 2-D arrays"
)


def members(cell: str, separator: str | None) -> list[str]:
    """The labels in a multi-label cell."""
    if cell.startswith(LIST_MARK):
        items = cell.split(LIST_MARK)
    elif printed := _PRINTED_LIST.fullmatch(cell.strip()):
        # pandas saves a list as ['a', 'b'], and an array as ['a' 'b'] or [0 1].
        inside = "".join(filter(None, printed.groups()))
        items = list(map("".join, _QUOTED.findall(inside)))
        items = items or re.split(r",|(?<=[0-9.])\s+(?=[0-9])", inside)
    else:
        return cell.split(separator)
    filled = [item.strip() for item in items if item.strip()]
    if len(set(filled)) < len(filled):
        raise InputError(_NOT_SETS)
    return filled


def refuse_indicators(rows: Iterable[Sequence[str]], classes: set[str]) -> None:
    """Read as sets, rows of 0s and 1s would all be {0, 1}, and score perfectly."""
    lengths = set(map(len, rows))
    if classes <= {"0", "1"} and len(lengths) == 1 and lengths.pop() > 1:
        raise InputError(_NOT_SETS)
