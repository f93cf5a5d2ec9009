"""Which spellings are one class. This works on distinct labels, after the rows are counted."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from f1fig import limits
from f1fig.errors import InputError
from f1fig.inputs.cells import NUMERIC
from f1fig.scores.classes import known_pair, natural_order
from f1fig.words import did_you_mean, quoted, quoted_list

_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.0+|,00?)")
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]+)?[eE][-+][01][0-9]")
_FRACTIONAL = re.compile(r"[-+]?[0-9]*[.,][0-9]+(?:[eE][-+]?[0-9]+)?|[0-9][eE]-[0-9]+|[0-9.,]+ ?%")
_NO_VALUE = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"}
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|UNCALCULATED)!)")
_BOOLEANS = {"true": "1", "false": "0"}

Spellings = dict[str, str]
"""Each label as it was found, and the class that it stands for; empty if it is missing."""


def tidy(label: str) -> str:
    """Trimmed and in NFC, with `1.0` as `1`."""
    label = label.strip()
    if not label.isascii():
        label = unicodedata.normalize("NFC", label.strip("\ufeff\u200b").strip())
    if len(label) > limits.LABEL_CHARACTERS:
        raise InputError(
            f"the label {quoted(label)} has {len(label):,} characters, "
            f"over the limit of {limits.LABEL_CHARACTERS:,}"
        )
    if whole := _WHOLE.fullmatch(label):
        return "0" if whole[1] == "-0" else whole[1]
    if _SCIENTIFIC.fullmatch(label) and (number := Decimal(label)) == int(number):
        return str(int(number))
    return label


def is_no_value(text: str) -> bool:
    return text.strip().lower() in _NO_VALUE or not text.strip()


def _respell(columns: Iterable[Spellings], changes: Mapping[str, str]) -> None:
    for column in columns if changes else ():
        column.update({raw: changes[label] for raw, label in column.items() if label in changes})


def _classes(column: Spellings) -> set[str]:
    return set(column.values()) - {""}


def _missing_words(labels: set[str]) -> dict[str, str]:
    """`NA` and `None` are names among names, and missing among numbers or booleans."""
    words = {label for label in labels if is_no_value(label)}
    rest = labels - words
    numeric = words and rest and all(NUMERIC.fullmatch(x) or x.lower() in _BOOLEANS for x in rest)
    errors = filter(_SPREADSHEET_ERROR.fullmatch, labels)
    return dict.fromkeys([*errors, *(words if numeric else ())], "")


def _booleans(actual: set[str], predicted: set[str]) -> dict[str, str]:
    """true/false in any case and 1/0 are one pair, spelled as the actual column does."""
    truths = {label: _BOOLEANS.get(label.lower(), label) for label in actual | predicted}
    if not set(truths.values()) <= {"0", "1"} or not truths:
        # Among other numbers, True is 1.
        return truths if all(map(NUMERIC.fullmatch, truths.values())) else {}
    model = min(actual or predicted)
    pair = known_pair([model]) or ("1", "0")
    return {label: pair[truth == "0"] for label, truth in truths.items()}


def _letter_case(actual: set[str], predicted: set[str], case: str | None) -> dict[str, str]:
    by_fold: dict[str, list[str]] = {}
    for label in sorted(actual | predicted) if case != "keep" else ():
        by_fold.setdefault(label.casefold(), []).append(label)
    clashes = [group for group in by_fold.values() if len(group) > 1]
    if case is None:
        if any(len(actual.intersection(group) & predicted) > 1 for group in clashes):
            return {}
        for group in clashes:
            if len(actual.intersection(group)) > 1 or len(predicted.intersection(group)) > 1:
                raise InputError(
                    f"{quoted_list(group)} differ only in letter case; "
                    "give --case fold if they are one class, or --case keep if not"
                )
    changes = {}
    for group in clashes:
        # The spelling that both columns use is the usual one; a stray is in only one.
        usual = max(group, key=lambda label: (label in actual, label in predicted, label))
        changes.update(dict.fromkeys(group, usual))
    return changes


def clean(
    actual: Iterable[str], predicted: Iterable[str], case: str | None
) -> tuple[Spellings, Spellings]:
    columns = {raw: tidy(raw) for raw in actual}, {raw: tidy(raw) for raw in predicted}
    _respell(columns, _missing_words(_classes(columns[0]) | _classes(columns[1])))
    _respell(columns, _booleans(*map(_classes, columns)))
    _respell(columns, _letter_case(_classes(columns[0]), _classes(columns[1]), case))
    return columns


def refuse_scores(actual: Collection[str], predicted: Iterable[str]) -> None:
    fractional = [label for label in predicted if _FRACTIONAL.fullmatch(label)]
    if fractional and not any(label in actual for label in fractional):
        raise InputError(
            f"predictions such as {quoted(min(fractional))} are scores or probabilities, not "
            "classes; give --score COLUMN --threshold X (in Python, threshold=X)"
        )


def refuse_unrelated(actual: set[str], predicted: set[str], listed: Collection[str]) -> None:
    """Columns with no class in common are far more often misspelt than always wrong."""
    refuse_scores(actual | set(listed), predicted)
    both = actual | predicted
    if (
        actual
        and predicted
        and actual.isdisjoint(predicted)
        and not (known_pair(both) or both <= set(listed))
    ):
        raise InputError(
            f"actual ({quoted_list(natural_order(actual), 4)}) and predicted "
            f"({quoted_list(natural_order(predicted), 4)}) have no class in common; "
            "spell them alike, or list them all in --labels"
        )


def loosely(label: str) -> str:
    """The same for labels that may be one class: `Cat` and `cat`, or `True` and `1`."""
    return _BOOLEANS.get(label.lower(), label.casefold())


def find_positive(wanted: str, classes: Collection[str]) -> str:
    label = tidy(wanted)
    found = [label] if label in classes else [c for c in classes if loosely(c) == loosely(label)]
    if len(found) != 1:
        raise InputError(
            f"--positive {quoted(wanted)} is not a class; they are {quoted_list(classes)}."
            + (did_you_mean(wanted, classes) or " If it just never occurs, list it in --labels")
        )
    return found[0]


def names_for(size: int, wanted: Sequence[str] | None) -> list[str]:
    """Names for classes that have none: `--labels`, or else 0, 1, 2."""
    if wanted and len(wanted) != size:
        raise InputError(f"there are {size} classes, but --labels names {len(wanted)}")
    return listed_classes(wanted, (), None) if wanted else list(map(str, range(size)))


def listed_classes(wanted: Iterable[str], classes: Collection[str], case: str | None) -> list[str]:
    """`--labels`, each spelled as the data spells it."""
    given = [tidy(label) for label in wanted]
    unlisted = set(classes).difference(given) if given and case != "keep" else ()
    spelled = {loosely(label): label for label in sorted(unlisted)}
    listed = [label if label in classes else spelled.get(loosely(label), label) for label in given]
    if "" in listed or len(set(listed)) < len(listed):
        raise InputError("--labels must name each class once, and none may be empty")
    return listed
