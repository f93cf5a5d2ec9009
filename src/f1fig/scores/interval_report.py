"""A result's intervals, as data and as lines of text."""

from collections.abc import Iterator
from typing import Any

from f1fig.scores import intervals
from f1fig.scores.counts import Counts
from f1fig.scores.intervals import Interval, Withheld
from f1fig.scores.metrics import Average, ClassScore, Formula, Scores
from f1fig.scores.notation import Notation
from f1fig.scores.ratio import UNDEFINED, Ratio
from f1fig.support.errors import naming
from f1fig.support.messages import printable

Found = Interval | Withheld | None
METHOD = "Wilson, or the delta method for macro F1"


def of_share(scores: Scores, share: Ratio | None, level: float) -> Found:
    return intervals.obstacle(scores.counts) or intervals.of_share(share or UNDEFINED, level)


def of_class(scores: Scores, score: ClassScore, level: float) -> list[Found]:
    """For its precision, recall and F-score."""
    rates = [of_share(scores, rate, level) for rate in (score.precision, score.recall)]
    if why := intervals.obstacle(scores.counts):
        return [*rates, why]
    return [*rates, intervals.of_f1(score, level) if scores.formula.beta == 1 else Withheld.BETA]


def add_intervals(report: dict[str, Any], counts: Counts, interval: object) -> None:
    """Put `NAME_interval` beside each rate of a report for which there is a method."""
    with naming("--interval"):
        level = intervals.parse_level(interval)
    scores, withheld = Scores(counts, Formula()), {}

    def put(place: dict[str, Any], key: str, found: Found, name: str) -> None:
        ends = found.outwards(intervals.MOST_PLACES) if isinstance(found, Interval) else None
        place[f"{key}_interval"] = ends and [end.top / end.bottom for end in ends]
        if isinstance(found, Withheld):
            withheld[name] = found.value

    put(report, "accuracy", of_share(scores, scores.accuracy, level), "accuracy")
    for label, own in report["per_class"].items():
        found = of_class(scores, scores.by_class[label], level)
        for key, each in zip(("precision", "recall", "f1"), found, strict=True):
            put(own, key, each, "per_class")
    for kind in Average:
        put(report[kind.value], "f1", intervals.of_average(kind, scores, level), kind.value)
    report["interval"] = {
        "level": level,
        "method": METHOD,
        "assumes": "independent examples",
        "withheld": withheld,
    }


def interval_lines(scores: Scores, level: float, numbers: Notation, macro: str) -> Iterator[str]:
    def listed(name: str, found: Found) -> str:
        if isinstance(found, Interval):
            return f"{name} {found.written(numbers)}"
        return f"{name} has none: {found.value}" if found else f"{name} is undefined"

    if why := intervals.obstacle(scores.counts):
        yield f"no intervals: {why.value}"
        return
    percent, f = intervals.percentage(level), scores.formula.name
    yield f"{percent}% confidence intervals ({METHOD}), assuming independent examples:"
    for label, score in scores.by_class.items():
        if label not in scores.counts.excluded:
            own = map(listed, ("precision", "recall", f), of_class(scores, score, level))
            yield f"  {printable(label)}: {', '.join(own)}"
    for kind in Average if scores.complete else ():
        yield "  " + listed(f"{kind.value} {f}", intervals.of_average(kind, scores, level, macro))
    if scores.accuracy:
        yield "  " + listed("accuracy", of_share(scores, scores.accuracy, level))
