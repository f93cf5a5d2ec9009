"""Which value of a JSON document is its confusion matrix. Settings are nested lists too."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from f1fig.inputs.shapes.columns import candidates
from f1fig.inputs.shapes.counts import count_columns
from f1fig.inputs.table import HEAD_ROWS
from f1fig.inputs.vocabulary import MATRIX_NAME, SETTING, squashed
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted_list

_USUAL_KEYS = ("confusionmatrix", "matrix")
_USUAL_NAMES = ("labels", "classes")
_NAMES = (*_USUAL_NAMES, "classnames", "targetnames", "labelnames", "displaylabels")


class Field(NamedTuple):
    key: str
    value: Any
    holders: tuple[dict[str, Any], ...]
    """The objects around it, from the nearest."""
    path: str
    """As in `test.cm`."""

    def beside(self, key: str) -> Any:
        return _by_name(self.holders[0]).get(key)

    @property
    def names(self) -> Any:
        """Of its classes. Any but the usual ones beside it may name something else."""
        own = (names for key in _USUAL_NAMES if (names := self.beside(key)) is not None)
        others = (_by_name(holder).get(key) for holder in self.holders for key in _NAMES)
        fitting = (n for n in others if isinstance(n, list) and len(n) == len(self.value))
        return next(chain(own, fitting), None)

    @property
    def is_usual(self) -> bool:
        is_on_top = len(self.holders) == 1
        return is_on_top and squashed(self.key) in _USUAL_KEYS and isinstance(self.value, list)


def _by_name(holder: dict[str, Any]) -> dict[str, Any]:
    return {squashed(key): item for key, item in holder.items()}


@lru_cache(maxsize=256)
def _is_called_one(key: str) -> bool:
    words = re.sub("(?<=[a-z])(?=[A-Z])", "_", key)
    ends = (found.end() for found in MATRIX_NAME.finditer(words))
    return squashed(key) == "matrix" or any(not words[at : at + 1].isalpha() for at in ends)


def _fields(value: Any, holders: tuple[Any, ...], path: str, in_lists: bool) -> Iterator[Field]:
    """Every field that holds a list or an object."""
    if isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, dict | list):
                yield Field(key, item, (value, *holders), path + key)
                yield from _fields(item, (value, *holders), f"{path}{key}.", in_lists)
    elif in_lists and isinstance(value, list):
        for at, item in enumerate(value[:HEAD_ROWS]):
            if isinstance(item, dict):
                yield from _fields(item, holders, f"{path}{at}.", in_lists)


def _is_square(value: Any) -> bool:
    return bool(value) and all(isinstance(row, list) and len(row) == len(value) for row in value)


def _cells(value: Any) -> list[str]:
    """Those of a square of numbers, or of objects of numbers. Numbers are still text here."""
    if isinstance(value, dict) and all(isinstance(row, dict) for row in value.values()):
        cells = [cell for row in value.values() for cell in row.values()]
    elif _is_square(value):
        cells = list(chain.from_iterable(value))
    else:
        return []
    are_numbers = set(map(type, cells)) == {str} and all(map(NUMERIC.fullmatch, set(cells)))
    return cells if are_numbers else []


def _is_matrix(value: Any) -> bool:
    """Objects of TP, FP and FN are counts, which are read as such."""
    if isinstance(value, list):
        # A cell that is no count is left to be refused by name.
        return _is_square(value)
    return bool(_cells(value)) and not count_columns(list(next(iter(value.values()))))


def _counts(field: Field) -> list[str]:
    """The same for any copy of a matrix, and empty for a normalised one."""
    cells = sorted(re.sub(r"\.0*$", "", cell) for cell in _cells(field.value))
    return cells if all(map(str.isdigit, cells)) and "norm" not in field.key.lower() else []


def _refuse(chosen: Field, rivals: Sequence[Field]) -> None:
    if rivals:
        raise InputError(
            "the file holds several results, under "
            f"{quoted_list(each.path for each in (chosen, *rivals))}; "
            "keep the one to read, or give each its own file"
        )


def usual(value: dict[str, Any]) -> Field | None:
    """The list under `confusion_matrix` or `matrix`, at the top."""
    called = [each for each in _fields(value, (), "", False) if _is_called_one(each.key)]
    tops = sorted((each for each in called if each.is_usual), key=lambda each: squashed(each.key))
    if not tops:
        return None
    others = [each for each in called if each is not tops[0] and _counts(each)]
    _refuse(tops[0], [each for each in others if _counts(each) != _counts(tops[0])])
    return tops[0]


def _could_replace(field: Field, chosen: Field) -> bool:
    """Whether it is another matrix, set of counts or table of labels."""
    first = field.value[0] if isinstance(field.value, list) and field.value else field.value
    keys = list(first) if isinstance(first, dict) else []
    if count_columns(keys) or all(candidates(keys).values()):
        return not any(field.value is holder for holder in chosen.holders)
    if field is chosen or not _cells(field.value) or SETTING.search(field.key):
        return False
    counts = _counts(field)
    # Shares beside a matrix are its own, and elsewhere they may be another's.
    return counts != _counts(chosen) if counts else field.holders[0] is not chosen.holders[0]


def called(value: dict[str, Any]) -> Field | None:
    """The one under a key such as `val_cm`, at any depth."""
    fields = list(_fields(value, (), "", True))
    squares = [each for each in fields if _is_called_one(each.key) and _is_matrix(each.value)]
    if not (chosen := next(filter(_counts, squares), None) or next(iter(squares), None)):
        return None
    _refuse(chosen, [each for each in fields if _could_replace(each, chosen)])
    return chosen


def unnamed(value: dict[str, Any]) -> Field | None:
    """A square under any key, if nothing else in the object could hold the counts."""
    held = [key for key, item in value.items() if isinstance(item, dict | list)]
    held = [key for key in held if squashed(key) not in _NAMES]
    if len(held) != 1 or any(map(_is_called_one, value.keys() - held)):
        return None
    field = Field(held[0], value[held[0]], (value,), held[0])
    return field if isinstance(field.value, list) and _cells(field.value) else None
