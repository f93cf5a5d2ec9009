"""How each kind of value is checked, whether it came as text, from TOML or from Python."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.layout import theme
from f1fig.layout.faces import is_font_file
from f1fig.support import limits
from f1fig.support.errors import InputError, naming
from f1fig.support.files import read_text, read_toml
from f1fig.support.messages import listing, quoted

PIXELS = {"px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_LENGTH = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*(px|pt|mm|cm|in)?"
LANGUAGE_TAG = r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}"
Parser = Callable[[Any], Any]


def _expected(kind: str, value: object) -> InputError:
    return InputError(f"expected {kind}, not {quoted(value)}")


def as_text(value: object) -> str:
    if isinstance(value, bytes | Mapping | list | tuple | set):
        raise _expected("text", value)
    text = str(value)
    if len(text) > limits.WORDING_CHARACTERS:
        raise InputError(f"the text is over the limit of {limits.WORDING_CHARACTERS:,} characters")
    return text


def as_texts(value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return tuple(map(as_text, value))
    return (as_text(value),)


def as_columns(value: object) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(as_texts(value)))
    if not names or isinstance(value, set | frozenset):
        raise _expected("a column, or a list of columns", value)
    return names


def as_names(value: object) -> tuple[str, ...]:
    """A list, or names between commas; quotes protect a comma inside a name."""
    if not isinstance(value, str):
        return as_texts(value)
    import csv

    try:
        return tuple(name.strip() for name in next(csv.reader([value], skipinitialspace=True)))
    except csv.Error:
        raise _expected("names between commas", value) from None


class Names(NamedTuple):
    """New names for labels."""

    pairs: tuple[tuple[str, str], ...]
    is_list: bool
    """Whether the old labels are the ids 0, 1, 2, … because none was given."""


def as_renaming(value: object) -> Names:
    # A pandas Series names the ids in its index, whatever their order.
    value = dict(value.items()) if hasattr(value, "items") else value
    items = () if isinstance(value, Mapping) else as_names(value)
    # The sign in a class such as `<=50K` renames nothing.
    halves = [re.split(r"(?<![<>!])=", item, maxsplit=1) for item in items]
    renames = [len(each) == 2 and isinstance(value, str) for each in halves]
    if isinstance(value, Mapping):
        names = Names(tuple((as_text(old), as_text(new)) for old, new in value.items()), False)
    elif all(renames):
        names = Names(tuple((old.strip(), new.strip()) for old, new in halves), False)
    else:
        names = Names(tuple((str(at), name) for at, name in enumerate(items)), True)
    filled = names.pairs and all(old.strip() and new.strip() for old, new in names.pairs)
    if not filled or any(renames) != all(renames or [False]) or isinstance(value, set | frozenset):
        raise _expected("names in order, as in cat,dog, or pairs, as in 0=cat,1=dog", value)
    return names


def as_switch(value: object) -> bool:
    text = str(value).lower()
    if text not in ("true", "false"):
        raise _expected("true or false", value)
    return text == "true"


def one_of(*choices: str) -> tuple[Parser, str]:
    def parse(value: object) -> str:
        if str(value).lower() not in choices:
            raise _expected(listing(choices, last="or"), value)
        return str(value).lower()

    return parse, "|".join(choices)


def whole_number(low: int, high: int) -> Parser:
    def parse(value: object) -> int:
        if not re.fullmatch("[0-9]{1,9}", str(value)) or not low <= int(str(value)) <= high:
            raise _expected(f"a whole number from {low:,} to {high:,}", value)
        return int(str(value))

    return parse


def as_number(value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _expected("a number", value)
    return number


def as_scale(value: object) -> float:
    if not 0.1 <= as_number(value) <= 100:
        raise _expected("a number from 0.1 to 100", value)
    return as_number(value)


class Length(NamedTuple):
    number: float
    unit: str

    @property
    def pixels(self) -> float:
        return self.number * PIXELS[self.unit]

    def __str__(self) -> str:
        return f"{self.number:.9g}{self.unit}".removesuffix("px")


def length(value: object, unit: str = "px") -> Length:
    found = re.fullmatch(_LENGTH, str(value).strip().lower())
    own = found and Length(float(found[1]), found[2] or unit)
    if not own or not 1 <= own.pixels <= limits.CANVAS_SIDE:
        raise _expected(f"a length such as 720 or 89mm, up to {limits.CANVAS_SIDE:,} px", value)
    return own


def sides(size: str) -> tuple[Length, Length]:
    """`1600x900`, `89mmx60mm` or `89x60mm`."""
    found = re.fullmatch(rf"{_LENGTH}\s*[x×]\s*{_LENGTH}", size)
    if not found:
        raise _expected("slide, page, column or a size such as 1600x900", size)
    unit = found[4] or found[2] or "px"
    return length(found[1], found[2] or unit), length(found[3], unit)


def as_width(value: object) -> int | str:
    text = str(length(value))
    return int(text) if text.isdigit() else text


def as_size(value: object) -> str:
    """A size, or the name of a venue, which is checked where the venues are."""
    text = ("x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)).lower()
    return text if text[:1].isalpha() else "{}x{}".format(*sides(text.strip()))


def as_font(value: object) -> str:
    text = as_text(value).strip()
    if not text or "\0" in text:
        raise _expected("a font's file or family", value)
    return str(Path(text).absolute()) if is_font_file(text) else text


def as_font_size(value: object) -> str:
    own = length(value, "pt")
    if not 4 <= own.pixels <= 400:
        raise _expected("a size from 3pt to 300pt", value)
    return f"{own.number:.9g}{own.unit}"


def as_top(value: object) -> int | str:
    if str(value).lower() == "all":
        return "all"
    try:
        return int(whole_number(1, limits.CLASSES)(value))
    except InputError:
        raise _expected(f"all or a number from 1 to {limits.CLASSES:,}", value) from None


def is_theme_file(value: object) -> bool:
    return isinstance(value, str | PathLike) and fspath(value).lower().endswith(".toml")


def file_options(options: Mapping[str, Any]) -> list[str]:
    """The options that name a file, whose path starts from a manifest's or a page's folder."""
    named = (n for n, value in options.items() if isinstance(value, str | PathLike))
    return [
        name
        for name in named
        if (name == "words" and not isinstance(options[name], Contents))
        or (name == "theme" and is_theme_file(options[name]))
        or name == "template"
        or (name == "font" and is_font_file(options[name]))
    ]


def as_theme(value: Any) -> str | Mapping[str, Any]:
    if is_theme_file(value):
        with naming(value):
            settings = read_toml(Path(value))
            if is_font_file(settings.get("font")):
                settings["font"] = str(Path(value).parent / settings["font"])
            return as_theme(settings)
    if isinstance(value, Mapping):
        theme.resolve(value)
        return dict(value) | ({"font": as_font(value["font"])} if "font" in value else {})
    if str(value).lower() not in theme.NAMES:
        raise _expected("light, dark, auto, print or a .toml file", value)
    return str(value).lower()


def as_language(value: object) -> str:
    code = str(value).replace("_", "-")
    if not re.fullmatch(LANGUAGE_TAG, code):
        raise _expected("a language code such as de or pt-BR", value)
    primary, dash, rest = code.partition("-")
    return primary.lower() + dash + rest


class Contents(str):
    """A file's text, where an option's value is otherwise its name."""


def as_words(value: Any) -> Contents:
    if isinstance(value, Contents):
        return value
    if not isinstance(value, str | PathLike):
        raise _expected("a file's name", value)
    with naming(value):
        return Contents(read_text(Path(value)))


def as_template(value: Any) -> str:
    if not isinstance(value, str | PathLike) or not value or "\0" in str(value):
        raise _expected("a .pptx or .potx file", value)
    return str(Path(value).absolute())


class Unchosen(str):
    """A default that gives way to a template, as the same value from the user does not."""


def as_encoding(value: object) -> str:
    try:
        "".encode(str(value))
    except (LookupError, ValueError):
        raise _expected("an encoding such as cp1252 or utf-16", value) from None
    return str(value)


def as_separator(value: object) -> str:
    if not as_text(value):
        raise _expected("a separator such as '|'", value)
    return as_text(value)
