"""From labels as written to classes. This works on distinct labels, after the rows are counted."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from f1fig.scores.classes import known_pair
from f1fig.scores.spelling import BOOLEANS, NUMERIC, loosely, respellings
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

_WHOLE = regex(r"(-?(?:0|[1-9][0-9]*))(?:\.0+|,00?)")
_SCIENTIFIC = regex(r"-?[0-9](\.[0-9]+)?[eE][-+][01][0-9]")
NO_VALUE = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"}
_SPREADSHEET_ERROR = regex(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|UNCALCULATED)!)")

Spellings = dict[str, str]
"""Each label as it was found, and the class that it stands for; empty if it is missing."""


def as_written(label: str) -> str:
    """Trimmed and in NFC, and otherwise unchanged, as the name of a group or a result is."""
    label = label.strip()
    if not label.isascii():
        label = unicodedata.normalize("NFC", label.strip("\ufeff\u200b").strip())
    if len(label) > limits.LABEL_CHARACTERS:
        raise InputError(
            f"the label {quoted(label)} has {len(label):,} characters, "
            f"over the limit of {limits.LABEL_CHARACTERS:,}"
        )
    return label


def result_name(name: object) -> str | None:
    return None if name is None else as_written(str(name)) or None


def tidy(label: str) -> str:
    """A class's label: as written, but with `1.0` as `1`."""
    label = as_written(label)
    if whole := _WHOLE.fullmatch(label):
        return "0" if whole[1] == "-0" else whole[1]
    if _SCIENTIFIC.fullmatch(label) and (number := Decimal(label)) == int(number):
        return str(int(number))
    return label


def is_no_value(text: str) -> bool:
    return text.strip().lower() in NO_VALUE or not text.strip()


def is_spreadsheet_error(text: str) -> bool:
    return _SPREADSHEET_ERROR.fullmatch(text) is not None


def respell(column: Spellings, changes: Mapping[str, str]) -> None:
    column.update({raw: changes[label] for raw, label in column.items() if label in changes})


def classes_of(column: Spellings) -> set[str]:
    return set(column.values()) - {""}


def _missing(actual: set[str], predicted: set[str]) -> set[str]:
    """`NA` and `None` are names among names, and missing among numbers or beside a known pair."""
    words = set(filter(is_no_value, actual | predicted))
    errors = set(filter(is_spreadsheet_error, actual | predicted))

    def is_coded(labels: set[str]) -> bool:
        rest = {label.lower() for label in labels - words - errors}
        numbers = rest and all(NUMERIC.fullmatch(label) or label in BOOLEANS for label in rest)
        return bool(numbers or known_pair(rest))

    # Each side may have its own coding, which `--names` then joins.
    sides = [side for side in (actual, predicted) if side - words - errors]
    return errors | words if words and sides and all(map(is_coded, sides)) else errors


def unify(columns: Sequence[Spellings], case: str | None) -> bool:
    """Give each class one spelling in both columns. True if any differed only in letter case."""
    changes = respellings(classes_of(columns[0]), classes_of(columns[1]), case)
    for column in columns:
        respell(column, changes)
    return any(old.casefold() == new.casefold() for old, new in changes.items())


def tidied(
    actual: Iterable[str], predicted: Iterable[str], meant: Collection[str]
) -> tuple[Spellings, Spellings]:
    """Each label tidied, or empty if it is missing. Those in `meant` are never missing."""
    columns = {raw: tidy(raw) for raw in actual}, {raw: tidy(raw) for raw in predicted}
    missing = _missing(*map(classes_of, columns)).difference(meant)
    for column in columns:
        respell(column, dict.fromkeys(missing, ""))
    return columns


def find(wanted: str, classes: Collection[str]) -> str | None:
    """The one class that an option's value means, in its own spelling or another."""
    label = tidy(wanted)
    found = [label] if label in classes else [c for c in classes if loosely(c) == loosely(label)]
    return found[0] if len(found) == 1 else None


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


class GroupNames:
    """Names for the groups of several columns. Two groups must never be joined into one name."""

    def __init__(self, renamable: str = "a group") -> None:
        self._renamable = renamable
        self._sources: dict[str, tuple[int, list[str]]] = {}

    def of(self, cells: Iterable[str], model: int = 0) -> str:
        parts = list(map(as_written, cells))
        if self._sources.setdefault(name := ", ".join(parts), (model, parts)) != (model, parts):
            raise InputError(
                f"two results would be called {quoted(name)}; rename {self._renamable}"
            )
        return name

    def model_of(self, name: str | None) -> int:
        return self._sources[name][0] if name in self._sources else 0
