"""The names along a matrix's two sides: which side is which, and how they match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from f1fig.inputs.labels import spelling
from f1fig.inputs.vocabulary import OTHER, WEAK_ACTUAL, is_aside, qualified_role, role_of
from f1fig.scores.spelling import loosely
from f1fig.support.lazy import regex

_LONGEST_AFFIX, _JOINERS = 40, " :=_"
_BOUNDARY = regex(r"(?<=[\W_])|(?=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)")


class Side(NamedTuple):
    names: Sequence[str]
    affix: str = ""
    """What was dropped from every name, such as `Predicted `."""


def is_numbered(names: Iterable[str]) -> bool:
    """Whether the names are 0, 1, 2 and so on, which is to say no names at all."""
    return all(spelling.tidy(name) == str(at) for at, name in enumerate(names))


def corner_role(corner: str) -> str | None:
    """What a corner cell says that the rows are. `A \\ B` is rows \\ columns."""
    halves = re.split(r"\s*(?:[\\/|]|\bvs\b\.?)\s*", corner[:200])
    roles = [role_of(half) or (qualified_role(half) or (None, ""))[0] for half in halves]
    if len(roles) == 2 and roles[0] != roles[1]:
        return roles[0] or OTHER[roles[1] or ""]
    words = re.split(r"[\W_]+", corner[:200])
    # Spark writes `label_prediction` for rows_columns, which reads like one name.
    both = set(map(role_of, words)) >= set(OTHER) or (
        words[0].lower() in WEAK_ACTUAL[:3] and roles[0] == "predicted"
    )
    return roles[0] if len(roles) == 1 and not both else None


def _shortened(names: Sequence[str]) -> Iterator[Side]:
    """The names as they are, and without each prefix or suffix that all of them have."""
    yield Side(names)
    first, shortest = names[0], min(map(len, names))
    for cut in (boundary.start() for boundary in _BOUNDARY.finditer(first)):
        prefix, suffix = first[:cut], first[cut:]
        room = min(shortest, _LONGEST_AFFIX)
        # A cut that leaves `: ` or `= ` on the names is not yet at their start.
        if (
            suffix[:1] not in _JOINERS
            and 0 < len(prefix) < room
            and all(name.startswith(prefix) for name in names)
        ):
            yield Side([name.removeprefix(prefix) for name in names], prefix)
        if (
            prefix[-1:] not in _JOINERS
            and 0 < len(suffix) < room
            and all(name.endswith(suffix) for name in names)
        ):
            yield Side([name.removesuffix(suffix) for name in names], suffix)


def without_role(names: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """`pred_a, pred_b` as `a, b`, and that they are predicted."""
    roles = ((side.names, corner_role(side.affix)) for side in _shortened(names))
    return next((found for found in roles if found[1]), (names, None))


def is_series(names: Sequence[str]) -> bool:
    """Whether all the names share a prefix or suffix, as `V1, V2` do."""
    return len(list(_shortened(names))) > 1


def key_of(name: str) -> str:
    """The same for a row and a column that are one class."""
    return loosely(spelling.tidy(name))


def _keys(names: Iterable[str]) -> set[str]:
    return set(map(key_of, names)) - {""}


def aligned(rows: Sequence[str], columns: Sequence[str]) -> tuple[Side, Side] | None:
    """Both sides, less the shortest affixes that make their names match. None if none do."""
    if _keys(rows) & _keys(columns):
        return Side(rows), Side(columns)
    named = [[name for name in side if not is_aside(name)] for side in (rows, columns)]
    if not all(named):
        return None
    choices = [[(side, _keys(side.names)) for side in _shortened(names)] for names in named]
    shared, _, best = max(
        (len(row_keys & column_keys), -len(row.affix + column.affix), (row, column))
        for row, row_keys in choices[0]
        for column, column_keys in choices[1]
    )
    if not shared:
        return None
    # Margins and metrics carry no affix, and keep their places.
    renamed = [
        dict(zip(names, side.names, strict=True)) for names, side in zip(named, best, strict=True)
    ]
    return (
        Side([renamed[0].get(name, name) for name in rows], best[0].affix),
        Side([renamed[1].get(name, name) for name in columns], best[1].affix),
    )
