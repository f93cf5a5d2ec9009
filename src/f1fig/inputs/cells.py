"""Single values: the text of a cell, and the count in it."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import Enum
from functools import cached_property
from numbers import Integral
from typing import Any

from f1fig.scores.floats import as_printed
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

LIST_MARK = "\x1f"
"""Leads each item of a cell that held a list, so that every cell can be text."""
NULL = "\x1e"
"""A typed source's null. It strips to nothing, but is not the empty set of labels."""

_GROUPED = regex(r"[1-9][0-9]{0,2}(?:([,.'’_ \xa0\u202f])[0-9]{3})(?:\1[0-9]{3})*")
_DECIMAL = regex(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
_THREE_PLACES = regex(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_ONE_COMMA = regex(r"[1-9][0-9]{0,2},[0-9]{3}")
_NOT_THERE = ("nan", "<NA>", "NaT")


def is_row(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def text_of(value: Any) -> str:
    """A typed value as a file would spell it. None and NaN are empty."""
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, str):
        return str(value)
    if is_row(value) or isinstance(value, set | frozenset):
        return "".join(LIST_MARK + text_of(item) for item in value) or LIST_MARK
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    text = "" if value is None else str(value)
    return "" if text in _NOT_THERE else text


def float_bits(dtype: object) -> int:
    """The precision of any library's type of float. Whatever is not narrow counts as 64."""
    name = str(dtype).lower()
    if "float16" in name or "halffloat" in name:
        return 16
    return 32 if "float32" in name or name in ("float", "float[pyarrow]") else 64


def cell_of(value: Any, bits: int = 64) -> str:
    """A typed value as a cell of labels or groups, from a column of that precision."""
    if type(value) is str:
        return value
    if isinstance(value, float) and abs(value) < 1e16:
        return repr(float(as_printed(value, bits)))
    return text_of(value) or ("" if isinstance(value, str) else NULL)


def _is_against_comma(text: str) -> bool:
    """Whether a number has a decimal comma, or another mark between its thousands."""
    if grouped := _GROUPED.fullmatch(text):
        return grouped[1] != ","
    return re.fullmatch(r"[^,]*[0-9],[0-9]+", text) is not None


class Peers:
    """Counts that were written together, which show what the mark in `7.000` or `7,000` is."""

    def __init__(self, values: Iterable[object] = ()) -> None:
        # Most files have no such count, and their values are never looked at.
        self._values = values

    @cached_property
    def _texts(self) -> list[str]:
        return [text.strip() for text in dict.fromkeys(map(str, self._values))]

    @cached_property
    def all_decimals(self) -> bool:
        return bool(self._texts) and all(re.fullmatch(r"[0-9]+\.000", t) for t in self._texts)

    @cached_property
    def against_comma(self) -> str | None:
        return next(filter(_is_against_comma, self._texts), None)


ALONE = Peers()


def _plain(text: str, peers: Peers) -> str:
    """A typed number without its thousands separators, and with a point for a decimal comma."""
    is_point = _THREE_PLACES.fullmatch(text)
    if is_point and peers.all_decimals:
        return text
    rival = _ONE_COMMA.fullmatch(text) and peers.against_comma
    if is_point or rival:
        beside = f", beside {quoted(rival)}," if rival else ""
        raise InputError(
            f"{quoted(text)}{beside} could be a decimal or hold a thousands separator; "
            "write each count as plain digits"
        )
    if _GROUPED.fullmatch(whole := re.sub(r"[.,]0{1,2}$", "", text)):
        return re.sub("[^0-9]", "", whole)
    return text.replace(",", ".").replace("−", "-")


def refuse_doubtful_marks(texts: Sequence[str]) -> None:
    """For counts that were written together but are then read in parts."""
    peers = Peers(texts)
    for text in texts:
        _plain(text, peers)


def is_fraction(value: object) -> bool:
    """Whether a value is a percentage or a number with a fractional part, so surely no count."""
    text = text_of(value).strip()
    if text.endswith("%") or re.fullmatch(r"[=(]? ?[0-9,.]+ ?/ ?[0-9,.]+\)?", text):
        return True
    plain = "" if _THREE_PLACES.fullmatch(text) else _plain(text, ALONE)
    return bool(_DECIMAL.fullmatch(plain)) and Decimal(plain) != Decimal(plain).to_integral_value()


def parse_count(value: object, peers: Peers = ALONE) -> int:
    """A whole number from 0 to 10^18, however a spreadsheet or NumPy wrote it."""
    if type(value) is int and 0 <= value <= limits.COUNT:
        return value
    number: int | Decimal
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
    else:
        text = _plain(value.strip(), peers) if isinstance(value, str) else text_of(value)
        if not _DECIMAL.fullmatch(text):
            raise InputError(f"{quoted(value) if text else 'an empty value'} is not a count")
        number = Decimal(text)
    if number < 0:
        raise InputError("a count cannot be negative")
    if number > limits.COUNT:
        raise InputError("the count is over the limit of 10^18")
    if number != int(number):
        raise InputError(f"{quoted(value)} is not a whole count; give counts, not proportions")
    return int(number)
