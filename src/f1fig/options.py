"""The one definition of each option, shared by the command, Python, manifests and docs tools."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from f1fig.layout import theme
from f1fig.layout.faces import is_font_file
from f1fig.scores.intervals import parse_level
from f1fig.scores.metrics import UNDEFINED_POLICIES, parse_beta
from f1fig.support import limits
from f1fig.support.errors import InputError, naming
from f1fig.support.files import read_text, read_toml
from f1fig.support.messages import did_you_mean, listing, quoted

PIXELS = {"px": 1.0, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_LENGTH = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*(px|pt|mm|cm|in)?"
LANGUAGE_TAG = r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}"
Parser = Callable[[Any], Any]


class Option(NamedTuple):
    parse: Parser
    """Takes the value as text or as a Python or TOML value, and returns it checked."""
    metavar: str | None
    """None for an on/off switch."""
    help: str
    repeats: bool = False


def _option(default: Any, *definition: Any, repeats: bool = False) -> Any:
    return field(default=default, metadata={"option": Option(*definition, repeats=repeats)})  # type: ignore[misc]


def _expected(kind: str, value: object) -> InputError:
    return InputError(f"expected {kind}, not {quoted(value)}")


def _text(value: object) -> str:
    if isinstance(value, bytes | Mapping | list | tuple | set):
        raise _expected("text", value)
    text = str(value)
    if len(text) > limits.WORDING_CHARACTERS:
        raise InputError(f"the text is over the limit of {limits.WORDING_CHARACTERS:,} characters")
    return text


def _texts(value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return tuple(map(_text, value))
    return (_text(value),)


def _columns(value: object) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(_texts(value)))
    if not names or isinstance(value, set | frozenset):
        raise _expected("a column, or a list of columns", value)
    return names


def _names(value: object) -> tuple[str, ...]:
    """A list, or names between commas; quotes protect a comma inside a name."""
    if not isinstance(value, str):
        return _texts(value)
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


def _renaming(value: object) -> Names:
    # A pandas Series names the ids in its index, whatever their order.
    value = dict(value.items()) if hasattr(value, "items") else value
    items = () if isinstance(value, Mapping) else _names(value)
    # The sign in a class such as `<=50K` renames nothing.
    halves = [re.split(r"(?<![<>!])=", item, maxsplit=1) for item in items]
    renames = [len(each) == 2 and isinstance(value, str) for each in halves]
    if isinstance(value, Mapping):
        names = Names(tuple((_text(old), _text(new)) for old, new in value.items()), False)
    elif all(renames):
        names = Names(tuple((old.strip(), new.strip()) for old, new in halves), False)
    else:
        names = Names(tuple((str(at), name) for at, name in enumerate(items)), True)
    filled = names.pairs and all(old.strip() and new.strip() for old, new in names.pairs)
    if not filled or any(renames) != all(renames or [False]) or isinstance(value, set | frozenset):
        raise _expected("names in order, as in cat,dog, or pairs, as in 0=cat,1=dog", value)
    return names


def _switch(value: object) -> bool:
    text = str(value).lower()
    if text not in ("true", "false"):
        raise _expected("true or false", value)
    return text == "true"


def _choice(*choices: str) -> tuple[Parser, str]:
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


def _number(value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _expected("a number", value)
    return number


def _scale(value: object) -> float:
    if not 0.1 <= _number(value) <= 100:
        raise _expected("a number from 0.1 to 100", value)
    return _number(value)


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


def _width(value: object) -> int | str:
    text = str(length(value))
    return int(text) if text.isdigit() else text


def _size(value: object) -> str:
    """A size, or the name of a venue, which is checked where the venues are."""
    text = ("x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)).lower()
    return text if text[:1].isalpha() else "{}x{}".format(*sides(text.strip()))


def _font(value: object) -> str:
    text = _text(value).strip()
    if not text or "\0" in text:
        raise _expected("a font's file or family", value)
    return str(Path(text).absolute()) if is_font_file(text) else text


def _font_size(value: object) -> str:
    own = length(value, "pt")
    if not 4 <= own.pixels <= 400:
        raise _expected("a size from 3pt to 300pt", value)
    return f"{own.number:.9g}{own.unit}"


def _top(value: object) -> int | str:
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


def _theme(value: Any) -> str | Mapping[str, Any]:
    if is_theme_file(value):
        with naming(value):
            settings = read_toml(Path(value))
            if is_font_file(settings.get("font")):
                settings["font"] = str(Path(value).parent / settings["font"])
            return _theme(settings)
    if isinstance(value, Mapping):
        theme.resolve(value)
        return dict(value) | ({"font": _font(value["font"])} if "font" in value else {})
    if str(value).lower() not in theme.NAMES:
        raise _expected("light, dark, auto, print or a .toml file", value)
    return str(value).lower()


def _language(value: object) -> str:
    code = str(value).replace("_", "-")
    if not re.fullmatch(LANGUAGE_TAG, code):
        raise _expected("a language code such as de or pt-BR", value)
    primary, dash, rest = code.partition("-")
    return primary.lower() + dash + rest


class Contents(str):
    """A file's text, where an option's value is otherwise its name."""


def _words(value: Any) -> Contents:
    if isinstance(value, Contents):
        return value
    if not isinstance(value, str | PathLike):
        raise _expected("a file's name", value)
    with naming(value):
        return Contents(read_text(Path(value)))


def _template(value: Any) -> str:
    if not isinstance(value, str | PathLike) or not value or "\0" in str(value):
        raise _expected("a .pptx or .potx file", value)
    return str(Path(value).absolute())


class Unchosen(str):
    """A default that gives way to a template, as the same value from the user does not."""


def _encoding(value: object) -> str:
    try:
        "".encode(str(value))
    except (LookupError, ValueError):
        raise _expected("an encoding such as cp1252 or utf-16", value) from None
    return str(value)


def _separator(value: object) -> str:
    if not _text(value):
        raise _expected("a separator such as '|'", value)
    return _text(value)


@dataclass(frozen=True)
class InputOptions:
    """How to read counts."""

    counts: tuple[str, ...] = _option(
        (), _texts, "[NAME:]tp=,fp=,fn=[,tn=]", "Counts by name. Repeats.", repeats=True
    )
    actual: str | None = _option(None, _text, "COLUMN", "Actual classes, by name or position.")
    predicted: tuple[str, ...] = _option(
        (), _columns, "COLUMN", "Predicted classes. Repeats, for each model.", repeats=True
    )
    count: str | None = _option(None, _text, "COLUMN|none", "How many examples each row is.")
    by: tuple[str, ...] = _option(
        (), _columns, "COLUMN", "One result for each value of this column. Repeats.", repeats=True
    )
    rows: str | None = _option(None, *_choice("actual", "predicted"), "What a matrix's rows are.")
    labels: tuple[str, ...] | None = _option(
        None, _names, "A,B,C", "Class order, absent classes, or names for an unnamed matrix."
    )
    names: Names | None = _option(
        None, _renaming, "A,B|OLD=NEW,...", "Name the ids 0, 1, ..., or rename and merge classes."
    )
    predicted_names: Names | None = _option(
        None, _renaming, "A,B|OLD=NEW,...", "The same for predictions, in place of --names."
    )
    ignore: tuple[str, ...] = _option(
        (), _texts, "LABEL", "Drop examples of this actual class. Repeats.", repeats=True
    )
    exclude: tuple[str, ...] = _option(
        (), _texts, "LABEL", "Keep this class, but give it no score. Repeats.", repeats=True
    )
    positive: str | None = _option(None, _text, "LABEL", "Score this class against the rest.")
    score: str | None = _option(None, _text, "COLUMN", "Scores to cut at the threshold.")
    threshold: float | None = _option(None, _number, "X", "Positive when score >= X.")
    sweep: bool = _option(False, _switch, None, "Count at every threshold of --score.")
    per_class: bool = _option(False, _switch, None, "Rows of TP, FP, FN are one result's classes.")
    multilabel: str | None = _option(None, _separator, "SEP", "Cells hold labels between SEP.")
    drop_missing: bool = _option(False, _switch, None, "Drop rows with a missing label.")
    case: str | None = _option(None, *_choice("keep", "fold"), "Whether Cat and cat differ.")
    header: bool | None = _option(None, _switch, None, "Whether the first row names columns.")
    encoding: str | None = _option(None, _encoding, "NAME", "Text encoding (default UTF-8).")
    sheet: str | None = _option(None, _text, "NAME", "Workbook sheet, by name or position.")

    def __post_init__(self) -> None:
        if self.score is not None and self.predicted:
            raise InputError("give --score or --predicted, not both")
        if self.sweep and self.score is None:
            raise InputError("--sweep needs --score COLUMN")
        if self.threshold is not None and self.predicted_names is not None:
            raise InputError("--predicted-names cannot apply to scores; give --names")


@dataclass(frozen=True)
class FigureOptions:
    """How to draw them."""

    title: str | None = _option(None, _text, "TEXT", "The heading.")
    subtitle: str | None = _option(None, _text, "TEXT", "The line under the heading.")
    description: str | None = _option(None, _text, "TEXT", "Replaces the generated alt text.")
    not_claim: tuple[str, ...] | None = _option(
        None, _texts, "TEXT", "Replaces the 'does not claim' list. Repeats.", repeats=True
    )
    theme: str | Mapping[str, Any] = _option(
        Unchosen("light"), _theme, "NAME|FILE", "light (default), dark, auto, print or a TOML file."
    )
    size: str | None = _option(
        None, _size, "NAME|WxH", "page, slide, slide-4:3, column, two-column, a4, letter or WxH."
    )
    width: int | str | None = _option(
        None, _width, "LENGTH", "A fixed width in px, pt, mm, cm or in; the height follows."
    )
    template: str | None = _option(None, _template, "FILE", "A .pptx or .potx to build a PPTX on.")
    font: str | None = _option(None, _font, "FILE|FAMILY", "The typeface, in every format.")
    font_size: str | None = _option(None, _font_size, "SIZE", "The main text size, such as 9pt.")
    scale: float | None = _option(
        None, _scale, "X", "PNG pixels for each px (default 2, and more on paper)."
    )
    panels: tuple[str, ...] | None = _option(
        None, _names, "A,B,C", "The panels to draw; +NAME or -NAME changes the usual set."
    )
    transpose: bool = _option(False, _switch, None, "Put predictions in rows.")
    sort: str | None = _option(None, *_choice("label", "f1", "support"), "Class order.")
    top: int | str | None = _option(None, _top, "N|all", "Show the N lowest classes, or all.")
    normalize: str | None = _option(
        None, *_choice("actual", "predicted"), "Show shares beside the counts."
    )
    beta: Fraction = _option(Fraction(1), parse_beta, "B", "Draw F-beta in place of F1.")
    interval: float | None = _option(
        None, parse_level, "LEVEL", "Add confidence intervals, such as 0.95."
    )
    digits: int = _option(3, whole_number(1, 30), "N", "Decimal places (default 3).")
    macro: str = _option(
        "mean-of-f1", *_choice("mean-of-f1", "f1-of-means"), "Which macro F1 to show."
    )
    undefined: str = _option(
        "zero", *_choice(*UNDEFINED_POLICIES), "What a 0/0 rate counts as in averages."
    )
    numbers: str = _option(
        "exact", *_choice("exact", "decimal", "percent"), "How rates read (default exact)."
    )
    cells: str | None = _option(None, *_choice("count", "share", "both"), "What a cell holds.")
    bare: bool = _option(False, _switch, None, "No title, footer or margin, for your own caption.")
    lang: str | None = _option(None, _language, "CODE", "en (default), es, de, fr or zh.")
    words: str | None = _option(None, _words, "FILE", "A PO file that replaces any phrase.")
    terms: str = _option(
        "ml", *_choice("ml", "medical"), "medical: sensitivity, PPV, specificity and NPV."
    )
    steps: bool = _option(False, _switch, None, "Make a step-by-step lesson.")
    example: str | None = _option(None, _text, "CLASS", "The class that a lesson works through.")
    blank: bool = _option(False, _switch, None, "Make a worksheet with the results left out.")

    def __post_init__(self) -> None:
        if self.size and self.width:
            raise InputError("give --size or --width, not both")
        if self.normalize and self.cells == "count":
            raise InputError("--normalize cannot apply with --cells count")

    @property
    def face_name(self) -> str | None:
        return self.font or (None if isinstance(self.theme, str) else self.theme.get("font"))

    @property
    def cell_form(self) -> str:
        return self.cells or ("both" if self.normalize else "count")


Options = TypeVar("Options", InputOptions, FigureOptions)


_SCHEMAS: dict[type, dict[str, Option]] = {
    kind: {each.name: each.metadata["option"] for each in fields(kind)}
    for kind in (InputOptions, FigureOptions)
}


def schema(kind: type) -> dict[str, Option]:
    return _SCHEMAS[kind]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def known_keys(given: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The options that are set, with `-` in a name read as `_`. An unknown name is an error."""
    names = set(known)
    result = {}
    for key, value in given.items():
        name = str(key).replace("-", "_")
        if name not in names:
            if name in schema(InputOptions) and "title" in names:
                raise InputError(f"{name} is an input option; give it where the counts are read")
            raise InputError(
                f"unknown option {quoted(key)}.{did_you_mean(name, sorted(names), 0.5)}"
            )
        if value is not None:
            result[name] = value
    return result


def parse(kind: type[Options], given: Mapping[str, Any]) -> Options:
    options, values = schema(kind), {}
    for name, value in known_keys(given, options).items():
        with naming(flag(name)):
            values[name] = options[name].parse(value)
    return kind(**values)


def changed(options: FigureOptions | InputOptions) -> dict[str, Any]:
    """The options that differ from their defaults."""
    values = ((each, getattr(options, each.name)) for each in fields(options))
    return {
        each.name: value
        for each, value in values
        if value != each.default or isinstance(each.default, Unchosen) > isinstance(value, Unchosen)
    }


def overlay(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `over` on top. A new size or width replaces an old one of either kind."""
    replaced = ("size", "width") if "size" in over or "width" in over else ()
    return {key: value for key, value in base.items() if key not in replaced} | dict(over)
