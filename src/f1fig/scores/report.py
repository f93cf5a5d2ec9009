"""A result's numbers as plain data."""

import math
import zlib
from collections.abc import Iterable
from typing import Any

from f1fig.scores.counts import Counts
from f1fig.scores.metrics import (
    UNDEFINED_POLICIES,
    Average,
    ClassScore,
    Formula,
    Rates,
    Scores,
    parse_beta,
)
from f1fig.scores.ratio import UNDEFINED, Ratio
from f1fig.support.errors import InputError, naming
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

FRACTION_DIGITS = 1_000
DECIMAL_PLACES = 30
_KEY_BYTES = 200
"""MLflow takes keys of 250 characters, and may use one as a file's name."""
_UNFIT_FOR_KEY = regex(r"[^\w. -]+|^[. ]+|[. ]+$")


def _text(ratio: Ratio | None) -> str | None:
    if ratio is None or not ratio.bottom:
        return None
    if short := ratio.reduced(FRACTION_DIGITS):
        return str(short.top) if short.bottom == 1 else f"{short.top}/{short.bottom}"
    one = 10**DECIMAL_PLACES
    whole, places = divmod((2 * ratio.top * one + ratio.bottom) // (2 * ratio.bottom), one)
    return f"{whole}.{places:0{DECIMAL_PLACES}}"


def _scored(counts: Counts, beta: object, undefined: object) -> dict[str, Scores]:
    if not isinstance(undefined, str) or undefined not in UNDEFINED_POLICIES:
        raise InputError(f"--undefined: expected zero, one or skip, not {quoted(undefined)}")
    with naming("--beta"):
        formula = Formula(parse_beta(beta))
    counts = counts.tuned(formula.beta)
    # `f1` always means F1; another beta adds `fbeta` beside it.
    scored = {"f1": Scores(counts, Formula(), undefined)}
    if formula.beta != 1:
        scored["fbeta"] = Scores(counts, formula, undefined)
    return scored


def _rates(keys: Iterable[str], sources: list[Rates | ClassScore]) -> dict[str, Ratio]:
    """Precision, recall, and each source's F-score under its key."""
    scores = {key: source.f for key, source in zip(keys, sources, strict=True)}
    return {"precision": sources[0].precision, "recall": sources[0].recall} | scores


def _key(label: str) -> str:
    """The label, or if a logger would refuse it, what is fit of it and a checksum of the whole.

    A key depends on its label alone, so it names one class from step to step.
    """
    fit = _UNFIT_FOR_KEY.sub("_", label).encode()[:_KEY_BYTES].decode(errors="ignore")
    if fit == label:
        return label
    return f"{fit}-{zlib.crc32(label.encode(errors='surrogatepass')):08x}"


def metrics(counts: Counts, beta: object = 1, undefined: object = "zero") -> dict[str, float]:
    scored = _scored(counts, beta, undefined)
    plain = scored["f1"]
    found = {"accuracy": plain.accuracy}

    def add(sources: list[Rates | ClassScore], before: str = "", after: str = "") -> None:
        found.update((before + key + after, rate) for key, rate in _rates(scored, sources).items())

    if counts.positive is not None:
        add([scores.positive for scores in scored.values()])
    unknown = Rates(UNDEFINED, UNDEFINED, UNDEFINED)
    for kind in Average:
        add([s.average(kind) if s.complete else unknown for s in scored.values()], f"{kind.value}_")
    for label in plain.by_class:
        if label not in counts.excluded:
            add([scores.by_class[label] for scores in scored.values()], after=f"/{_key(label)}")
    return {key: r.top / r.bottom if r and r.bottom else math.nan for key, r in found.items()}


def report(counts: Counts, beta: object = 1, undefined: object = "zero") -> dict[str, Any]:
    scored = _scored(counts, beta, undefined)
    plain, formula = scored["f1"], scored.get("fbeta", scored["f1"]).formula
    counts = plain.counts

    def rates(sources: list[Rates | ClassScore]) -> dict[str, str | None]:
        return {key: _text(value) for key, value in _rates(scored, sources).items()}

    averages = {
        kind.value: rates([scores.average(kind) for scores in scored.values()]) for kind in Average
    }
    averages["macro"] |= {f"{key}_of_means": _text(s.f_of_means) for key, s in scored.items()}
    if not plain.complete:
        averages = {kind: dict.fromkeys(values) for kind, values in averages.items()}
    return {
        "name": counts.name,
        "classes": list(counts.classes),
        "positive": counts.positive,
        "total": counts.total,
        **({"picked_threshold": counts.threshold} if counts.picked else {}),
        **({"dropped": counts.dropped} if counts.dropped else {}),
        **({"ignored": sum(n for _, n in counts.ignored)} if counts.ignored else {}),
        **({"excluded": list(counts.excluded)} if counts.excluded else {}),
        **({"pooled_over": list(counts.pooled_over)} if counts.pooled_over else {}),
        **({"beta": str(formula.beta)} if formula.beta != 1 else {}),
        "accuracy": _text(plain.accuracy),
        "per_class": {
            label: tally._asdict() | rates([scores.by_class[label] for scores in scored.values()])
            for label, tally in counts.tallies.items()
            if label not in counts.excluded
        },
        **averages,
    }
