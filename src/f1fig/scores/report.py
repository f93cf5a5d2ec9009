"""A result's numbers as plain data."""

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
from f1fig.scores.ratio import Ratio
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import quoted

FRACTION_DIGITS = 1_000
DECIMAL_PLACES = 30


def _text(ratio: Ratio | None) -> str | None:
    if ratio is None or not ratio.bottom:
        return None
    if short := ratio.reduced(FRACTION_DIGITS):
        return str(short.top) if short.bottom == 1 else f"{short.top}/{short.bottom}"
    one = 10**DECIMAL_PLACES
    whole, places = divmod((2 * ratio.top * one + ratio.bottom) // (2 * ratio.bottom), one)
    return f"{whole}.{places:0{DECIMAL_PLACES}}"


def report(counts: Counts, beta: object = 1, undefined: object = "zero") -> dict[str, Any]:
    if not isinstance(undefined, str) or undefined not in UNDEFINED_POLICIES:
        raise InputError(f"--undefined: expected zero, one or skip, not {quoted(undefined)}")
    with naming("--beta"):
        formula = Formula(parse_beta(beta))
    plain = Scores(counts, Formula(), undefined)
    # `f1` always means F1; another beta adds `fbeta` beside it.
    scored = {"f1": plain}
    if formula.beta != 1:
        scored["fbeta"] = Scores(counts, formula, undefined)

    def rates(sources: list[Rates | ClassScore]) -> dict[str, str | None]:
        values = {"precision": sources[0].precision, "recall": sources[0].recall}
        values.update((key, source.f) for key, source in zip(scored, sources, strict=True))
        return {key: _text(value) for key, value in values.items()}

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
