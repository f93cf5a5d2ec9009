"""Class names: their order, and the pairs whose positive half is known."""

import re
from collections.abc import Iterable
from typing import Any

from f1fig.support.lazy import regex

_PAIRS = (("1", "0"), ("true", "false"), ("yes", "no"), ("positive", "negative"))
_NUMBER = regex(r"[-+]?[0-9]{1,30}(\.[0-9]{1,30})?")


def natural_order(labels: Iterable[str]) -> tuple[str, ...]:
    """Numbers by value, then names with their digits read as numbers: 1, 2, 10, a2, a10."""

    def key(label: str) -> tuple[Any, ...]:
        if _NUMBER.fullmatch(label):
            return 0, float(label), label
        parts = re.split("([0-9]+)", label.casefold())
        return 1, [int(part) if i % 2 else part for i, part in enumerate(parts)], label

    return tuple(sorted(labels, key=key))


def known_pair(labels: Iterable[str]) -> tuple[str, str] | None:
    """(positive, negative) if the labels are one or both halves of a pair such as yes/no."""
    given = list(labels)
    spelled = {label.lower(): label for label in given}
    if not 1 <= len(given) == len(spelled) <= 2:
        return None
    style = str.upper if given[0].isupper() else str.title if given[0].istitle() else str.lower
    for positive, negative in _PAIRS:
        if spelled.keys() <= {positive, negative}:
            return spelled.get(positive, style(positive)), spelled.get(negative, style(negative))
    return None


def merged_order(orders: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """Every class once: in natural order if each list is, otherwise as first met."""
    distinct = list(dict.fromkeys(orders))
    if len(distinct) == 1:
        return distinct[0]
    union = tuple(dict.fromkeys(label for order in distinct for label in order))
    return natural_order(union) if all(o == natural_order(o) for o in distinct) else union
