"""The names that people give to columns, margins and the sides of a matrix."""

import re
from functools import lru_cache

from f1fig.support.lazy import regex

_ACTUAL = (
    "actuals?|true|truth|groundtruth|gt|gold|golden|"
    "obs|observed|reference|ref|targets?|expected|real"
)
_PREDICTED = (
    "preds?|predicted|predictions?|predict|yhat|guess|guessed|estimated?|forecast|classifiedas"
)
_FILLER = "(?:y|labels?|class|classes|category|values?|names?|tags?|standard|model|condition|as)"
_ROLES = {
    "actual": regex(f"{_FILLER}*(?:{_ACTUAL}|ytest|yval){_FILLER}*"),
    "predicted": regex(f"{_FILLER}*(?:{_PREDICTED}){_FILLER}*"),
}
_PARTS = {
    f"{truth[0]}{side[0]}": regex(
        f"(?:n|num|numberof)?(?:{truth[0]}{side[0]}s?|{truth}(?:{side[:3]}|{side}s?))"
        f"(?:{truth[0]}{side[0]}|counts?)?"
    )
    for truth, side in (
        ("true", "positive"),
        ("false", "positive"),
        ("false", "negative"),
        ("true", "negative"),
    )
}
_MARGIN = regex(
    "(?:grand|row|col|column)?(?:all|(?<=.)counts?|totals?|sums?|overall|σ|allclasses|gesamt(?:ergebnis)?|summe|totale|totaal|somme|合計|总计|итого)"
)
_METRIC = regex(
    "(?:class|overall|users?|producers?)?(?:precision|recall|f1(?:score)?|fscore|fmeasure|acc|"
    "accuracy|support|rate|sensitivity|specificity|(?<=.)error|errorrate|ppv|npv|tpr|fpr|iou|kappa|"
    "ua|pa|(?:percent|percentage|pct)(?:correct)?)(?:percent)?"
)
_TOTAL_WORD = regex(r"\b(?:sub)?total\b", re.IGNORECASE)
_ERRORS = regex("(?:total)?(?:err|errors?|errs|wrong|misclassified|fp|fn)")
_AVERAGE = regex("(?:macro(?:ofmeans)?|micro|weighted|samples)(?:avg|average)")
MATRIX_NAME = regex(r"(?i:(?<![a-z])(?:cm|confusion(?:[ _-]?matrix)?|conf[ _-]?mat(?:rix)?))")
SETTING = regex(r"(?i)kernel|stride|size|shape|anchor|pad|pool|dilation|dims|layer|filter|box")
"""In the name of a nested list that is plainly no result."""
OTHER = {"actual": "predicted", "predicted": "actual"}
WEAK_ACTUAL = ("label", "labels", "class", "y")
COUNT_COLUMNS = ("count", "counts", "freq", "frequency", "n", "countstar", "count1")
PERHAPS_COUNTS = (
    "len",
    "size",
    "0",
    "cnt",
    "num",
    "number",
    "total",
    "value",
    "proportion",
    "weight",
    "sampleweight",
)
POOLING_COLUMNS = ("model", "run", "method", "split")
AMBIGUOUS_ACTUAL = ("target", "targets", "ref", "reference")
INDEX_COLUMNS = ("", "index", "idx", "id", "row", "unnamed0")
NAME_COLUMNS = (
    "",
    "name",
    "model",
    "class",
    "label",
    "run",
    "classid",
    "id",
    "fold",
    "epoch",
    "threshold",
)
_SIGNS = regex(r"[\W_]+")


@lru_cache(maxsize=1024)
def squashed(name: str) -> str:
    """`True Label`, `true_label` and `TrueLabel` are one name."""
    return _SIGNS.sub("", name).casefold()


def role_of(name: str) -> str | None:
    """`actual` or `predicted`, if the name says that and nothing more."""
    key = squashed(name) if len(name) < 60 else ""
    return next((role for role, words in _ROLES.items() if words.fullmatch(key)), None)


def qualified_role(name: str) -> tuple[str, str] | None:
    """(`predicted`, `species`) for a name such as `pred_species` or `SpeciesPredicted`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_A-Za-z]+", name[:200])
    for at in (0, -1) if len(words) > 1 else ():
        if role := role_of(words[at]):
            return role, squashed("".join(words[1:] if at == 0 else words[:-1]))
    return None


def part_of(name: str) -> str | None:
    """`tp`, `fp`, `fn` or `tn`, if the name is one of them."""
    key = squashed(name)
    return next((part for part, words in _PARTS.items() if words.fullmatch(key)), None)


def is_margin(name: str) -> bool:
    key = squashed(name)
    # A name made of signs alone, such as `+`, is a class and not an empty name.
    return not name or bool(key and (_MARGIN.fullmatch(key) or _TOTAL_WORD.search(name)))


def is_metric(name: str) -> bool:
    return _METRIC.fullmatch(squashed(name.replace("%", "percent"))) is not None


def is_average(name: str) -> bool:
    return _AVERAGE.fullmatch(squashed(name)) is not None


def is_error_sum(name: str) -> bool:
    return _ERRORS.fullmatch(squashed(name)) is not None


def is_aside(name: str) -> bool:
    """Whether a line of this name is often not a class. Its values decide."""
    return is_margin(name) or is_metric(name) or is_error_sum(name)
