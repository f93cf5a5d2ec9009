"""The one definition of each option, shared by the command, Python, manifests and docs tools."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from f1fig.options import values
from f1fig.options.values import Names, Parser, Unchosen, whole_number
from f1fig.scores.intervals import parse_level
from f1fig.scores.metrics import UNDEFINED_POLICIES, parse_beta
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import did_you_mean, quoted


class Option(NamedTuple):
    parse: Parser
    """Takes the value as text or as a Python or TOML value, and returns it checked."""
    metavar: str | None
    """None for an on/off switch."""
    help: str
    repeats: bool = False


def _option(default: Any, *definition: Any, repeats: bool = False) -> Any:
    return field(default=default, metadata={"option": Option(*definition, repeats=repeats)})  # type: ignore[misc]


@dataclass(frozen=True)
class InputOptions:
    """How to read counts."""

    counts: tuple[str, ...] = _option(
        (), values.as_texts, "[NAME:]tp=,fp=,fn=[,tn=]", "Counts by name. Repeats.", repeats=True
    )
    actual: str | None = _option(
        None, values.as_text, "COLUMN", "Actual classes, by name or position."
    )
    predicted: tuple[str, ...] = _option(
        (), values.as_columns, "COLUMN", "Predicted classes. Repeats, for each model.", repeats=True
    )
    count: str | None = _option(
        None, values.as_text, "COLUMN|none", "How many examples each row is."
    )
    by: tuple[str, ...] = _option(
        (),
        values.as_columns,
        "COLUMN",
        "One result for each value of this column. Repeats.",
        repeats=True,
    )
    rows: str | None = _option(
        None, *values.one_of("actual", "predicted"), "What a matrix's rows are."
    )
    labels: tuple[str, ...] | None = _option(
        None,
        values.as_names,
        "A,B,C",
        "Class order, absent classes, or names for an unnamed matrix.",
    )
    names: Names | None = _option(
        None,
        values.as_renaming,
        "A,B|OLD=NEW,...",
        "Name the ids 0, 1, ..., or rename and merge classes.",
    )
    predicted_names: Names | None = _option(
        None,
        values.as_renaming,
        "A,B|OLD=NEW,...",
        "The same for predictions, in place of --names.",
    )
    ignore: tuple[str, ...] = _option(
        (), values.as_texts, "LABEL", "Drop examples of this actual class. Repeats.", repeats=True
    )
    exclude: tuple[str, ...] = _option(
        (),
        values.as_texts,
        "LABEL",
        "Keep this class, but give it no score. Repeats.",
        repeats=True,
    )
    positive: str | None = _option(
        None, values.as_text, "LABEL", "Score this class against the rest."
    )
    score: str | None = _option(None, values.as_text, "COLUMN", "Scores to cut at the threshold.")
    threshold: float | None = _option(None, values.as_number, "X", "Positive when score >= X.")
    sweep: bool = _option(False, values.as_switch, None, "Count at every threshold of --score.")
    per_class: bool = _option(
        False, values.as_switch, None, "Rows of TP, FP, FN are one result's classes."
    )
    multilabel: str | None = _option(
        None, values.as_separator, "SEP", "Cells hold labels between SEP."
    )
    drop_missing: bool = _option(False, values.as_switch, None, "Drop rows with a missing label.")
    case: str | None = _option(None, *values.one_of("keep", "fold"), "Whether Cat and cat differ.")
    header: bool | None = _option(
        None, values.as_switch, None, "Whether the first row names columns."
    )
    encoding: str | None = _option(
        None, values.as_encoding, "NAME", "Text encoding (default UTF-8)."
    )
    sheet: str | None = _option(
        None, values.as_text, "NAME", "Workbook sheet, by name or position."
    )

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

    title: str | None = _option(None, values.as_text, "TEXT", "The heading.")
    subtitle: str | None = _option(None, values.as_text, "TEXT", "The line under the heading.")
    description: str | None = _option(
        None, values.as_text, "TEXT", "Replaces the generated alt text."
    )
    not_claim: tuple[str, ...] | None = _option(
        None, values.as_texts, "TEXT", "Replaces the 'does not claim' list. Repeats.", repeats=True
    )
    theme: str | Mapping[str, Any] = _option(
        Unchosen("light"),
        values.as_theme,
        "NAME|FILE",
        "light (default), dark, auto, print or a TOML file.",
    )
    size: str | None = _option(
        None,
        values.as_size,
        "NAME|WxH",
        "page, slide, slide-4:3, column, two-column, a4, letter or WxH.",
    )
    width: int | str | None = _option(
        None,
        values.as_width,
        "LENGTH",
        "A fixed width in px, pt, mm, cm or in; the height follows.",
    )
    template: str | None = _option(
        None, values.as_template, "FILE", "A .pptx or .potx to build a PPTX on."
    )
    font: str | None = _option(
        None, values.as_font, "FILE|FAMILY", "The typeface, in every format."
    )
    font_size: str | None = _option(
        None, values.as_font_size, "SIZE", "The main text size, such as 9pt."
    )
    scale: float | None = _option(
        None, values.as_scale, "X", "PNG pixels for each px (default 2, and more on paper)."
    )
    panels: tuple[str, ...] | None = _option(
        None, values.as_names, "A,B,C", "The panels to draw; +NAME or -NAME changes the usual set."
    )
    transpose: bool = _option(False, values.as_switch, None, "Put predictions in rows.")
    sort: str | None = _option(None, *values.one_of("label", "f1", "support"), "Class order.")
    top: int | str | None = _option(
        None, values.as_top, "N|all", "Show the N lowest classes, or all."
    )
    normalize: str | None = _option(
        None, *values.one_of("actual", "predicted"), "Show shares beside the counts."
    )
    beta: Fraction = _option(Fraction(1), parse_beta, "B", "Draw F-beta in place of F1.")
    interval: float | None = _option(
        None, parse_level, "LEVEL", "Add confidence intervals, such as 0.95."
    )
    digits: int = _option(3, whole_number(1, 30), "N", "Decimal places (default 3).")
    macro: str = _option(
        "mean-of-f1", *values.one_of("mean-of-f1", "f1-of-means"), "Which macro F1 to show."
    )
    undefined: str = _option(
        "zero", *values.one_of(*UNDEFINED_POLICIES), "What a 0/0 rate counts as in averages."
    )
    numbers: str = _option(
        "exact", *values.one_of("exact", "decimal", "percent"), "How rates read (default exact)."
    )
    cells: str | None = _option(
        None, *values.one_of("count", "share", "both"), "What a cell holds."
    )
    bare: bool = _option(
        False, values.as_switch, None, "No title, footer or margin, for your own caption."
    )
    lang: str | None = _option(None, values.as_language, "CODE", "en (default), es, de, fr or zh.")
    words: str | None = _option(
        None, values.as_words, "FILE", "A PO file that replaces any phrase."
    )
    terms: str = _option(
        "ml", *values.one_of("ml", "medical"), "medical: sensitivity, PPV, specificity and NPV."
    )
    steps: bool = _option(False, values.as_switch, None, "Make a step-by-step lesson.")
    example: str | None = _option(
        None, values.as_text, "CLASS", "The class that a lesson works through."
    )
    blank: bool = _option(
        False, values.as_switch, None, "Make a worksheet with the results left out."
    )

    def __post_init__(self) -> None:
        if self.size and self.width:
            raise InputError("give --size or --width, not both")
        if self.normalize and self.cells == "count":
            raise InputError("--normalize cannot apply with --cells count")

    @property
    def is_sized(self) -> bool:
        return self.size is not None or self.width is not None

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
_DEFAULTS: dict[type, dict[str, Any]] = {kind: vars(kind()) for kind in _SCHEMAS}


def schema(kind: type) -> dict[str, Option]:
    return _SCHEMAS[kind]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def known_keys(given: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """The options that are set, with `-` in a name read as `_`. An unknown name is an error."""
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
    options, parsed = schema(kind), {}
    for name, value in known_keys(given, options).items():
        with naming(flag(name)):
            parsed[name] = options[name].parse(value)
    # A frozen class sets its fields one by one, which takes longer than all the checking.
    made = object.__new__(kind)
    vars(made).update(_DEFAULTS[kind], **parsed)
    made.__post_init__()
    return made


def changed(options: FigureOptions | InputOptions) -> dict[str, Any]:
    """The options that differ from their defaults."""
    defaults = _DEFAULTS[type(options)]
    return {
        name: value
        for name, value in vars(options).items()
        if value is not (default := defaults[name])
        and (value != default or isinstance(default, Unchosen) > isinstance(value, Unchosen))
    }


def overlay(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `over` on top. A new size or width replaces an old one of either kind."""
    replaced = ("size", "width") if "size" in over or "width" in over else ()
    return {key: value for key, value in base.items() if key not in replaced} | dict(over)
