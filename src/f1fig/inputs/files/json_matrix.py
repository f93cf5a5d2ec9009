"""Which value of a JSON document is its confusion matrix. Settings are nested lists too."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from f1fig.inputs.vocabulary import MATRIX_NAME, squashed
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted_list

_NAMES = ("labels", "classes", "classnames", "targetnames", "labelnames", "displaylabels")
_USUAL_KEYS = ("confusionmatrix", "matrix")


class Found(NamedTuple):
    key: str
    """With those that lead to it, as in `test.cm`."""
    value: Any
    beside: Mapping[str, Any]
    """The other fields of its object and of those around it, by their squashed keys."""

    @property
    def names(self) -> Any:
        return next((self.beside[key] for key in _NAMES if key in self.beside), None)

    @property
    def is_usual(self) -> bool:
        return squashed(self.key) in _USUAL_KEYS and isinstance(self.value, list)

    @property
    def is_nested(self) -> bool:
        items = self.value.values() if isinstance(self.value, dict) else self.value
        is_container = isinstance(self.value, dict | list)
        return is_container and any(isinstance(item, dict | list) for item in items)

    @property
    def has_fractions(self) -> bool:
        """A normalised copy often stands beside the counts. Numbers are still text here."""
        return re.search(r"'[0-9]*\.[0-9]*[1-9]", str(self.value)) is not None


def _fields(value: Mapping[str, Any]) -> dict[str, Any]:
    return {squashed(key): item for key, item in value.items()}


def _named(value: dict[str, Any], path: str, around: Mapping[str, Any]) -> Iterator[Found]:
    beside = {**around, **_fields(value)}
    for key, item in value.items():
        words = re.sub("(?<=[a-z])(?=[A-Z])", "_", key)
        is_named = any(
            not words[m.end() : m.end() + 1].isalpha() for m in MATRIX_NAME.finditer(words)
        )
        if is_named or (not path and squashed(key) in _USUAL_KEYS):
            yield Found(path + key, item, beside)
        elif isinstance(item, dict):
            yield from _named(item, f"{path}{key}.", {k: beside[k] for k in _NAMES if k in beside})


def called_matrices(value: dict[str, Any]) -> list[Found]:
    """The fields, at any depth, whose keys say that they are one."""
    return list(_named(value, "", {}))


def only(found: list[Found]) -> Found | None:
    """The one that holds the counts. Others may be empty, normalised or copies of it."""
    nested = sorted((each for each in found if each.is_nested), key=lambda each: not each.is_usual)
    counts = [each for each in nested if not each.has_fractions] or nested[:1]
    if any(each.value != counts[0].value for each in counts):
        raise InputError(
            f"the file holds several matrices, under {quoted_list(each.key for each in counts)}; "
            "keep the one to read, or give each its own file"
        )
    return counts[0] if counts else None


def unnamed(value: dict[str, Any]) -> Found | None:
    """A nested list under any key, if nothing else in the object could hold the counts."""
    fields = _fields(value)
    held = [
        Found(key, item, fields)
        for key, item in value.items()
        if isinstance(item, dict | list) and squashed(key) not in _NAMES
    ]
    is_lone_list = len(held) == 1 and isinstance(held[0].value, list) and held[0].is_nested
    return held[0] if is_lone_list else None
