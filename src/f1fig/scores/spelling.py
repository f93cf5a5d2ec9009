"""Which spellings are one class. Reading a file and adding results share these rules."""

from collections.abc import Set

from f1fig.scores.classes import known_pair
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted_list

BOOLEANS = {"true": "1", "false": "0"}
NUMERIC = regex(r"[-+−]?(?:[0-9][0-9.,'’_ \xa0\u202f]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")


def loosely(label: str) -> str:
    """The same for labels that may be one class: `Cat` and `cat`, or `True` and `1`."""
    return BOOLEANS.get(label.lower(), label.casefold())


def _booleans(actual: Set[str], predicted: Set[str]) -> dict[str, str]:
    """true/false in any case and 1/0 are one pair, spelled as the actual column does."""
    truths = {label: BOOLEANS.get(label.lower(), label) for label in actual | predicted}
    if not set(truths.values()) <= {"0", "1"} or not truths:
        # Among other numbers, True is 1.
        return truths if all(map(NUMERIC.fullmatch, truths.values())) else {}
    pair = known_pair([min(actual or predicted)]) or ("1", "0")
    return {label: pair[truth == "0"] for label, truth in truths.items()}


def _letter_case(actual: Set[str], predicted: Set[str], case: str | None) -> dict[str, str]:
    by_fold: dict[str, set[str]] = {}
    for label in actual | predicted if case != "keep" else ():
        by_fold.setdefault(label.casefold(), set()).add(label)
    clashes = sorted((group for group in by_fold.values() if len(group) > 1), key=min)
    if case is None:
        if any(len(group & actual & predicted) > 1 for group in clashes):
            return {}
        for group in clashes:
            if len(group & actual) > 1 or len(group & predicted) > 1:
                raise InputError(
                    f"{quoted_list(sorted(group))} differ only in letter case; "
                    "give --case fold if they are one class, or --case keep if not"
                )
    changes = {}
    for group in clashes:
        # The spelling that both columns use is the usual one; a stray is in only one.
        usual = max(group, key=lambda label: (label in actual, label in predicted, label))
        changes.update(dict.fromkeys(group, usual))
    return changes


def respellings(actual: Set[str], predicted: Set[str], case: str | None) -> dict[str, str]:
    """The labels that are another spelling of a class, each with that class."""
    changes = _booleans(actual, predicted) or _letter_case(actual, predicted, case)
    return {old: new for old, new in changes.items() if old != new}
