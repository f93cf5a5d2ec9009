"""What a sweep's curves show, and what its lesson says."""

from collections.abc import Iterator
from decimal import Decimal
from math import isfinite
from typing import NamedTuple

from f1fig.content.facts import Facts, Named
from f1fig.content.steps import Beat
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import ClassScore, Part, Scores, score_class
from f1fig.scores.sweep import Sweep

SAMPLES = 400
"""Thresholds along the axis. The counts at each are exact, however many scores there are."""
MOVES = Named("moves")


class Trace(NamedTuple):
    ticks: list[Decimal]
    points: list[tuple[float, ClassScore]]
    """Each one's share of the way along the axis, and the scores there."""
    mark: float


def sweep_of(scores: Scores) -> Sweep:
    assert isinstance(scores.counts, Sweep)
    return scores.counts


def _ticks(low: float, high: float) -> list[Decimal]:
    """Up to eight round numbers around the scores. Probabilities get 0 to 1 if they spread."""
    first, last = Decimal(repr(low)), Decimal(repr(high))
    if 0 <= first <= last <= 1 and (last - first > Decimal("0.4") or first == last):
        first, last = Decimal(0), Decimal(1)
    unit = Decimal(1).scaleb(((last - first) or abs(last) or Decimal(1)).adjusted() - 1)
    for step in (unit * times for times in (2, 5, 10, 20, 50, 100)):
        start = (first / step).to_integral_value("ROUND_FLOOR")
        count = int((last / step).to_integral_value("ROUND_CEILING") - start) or 1
        if count <= 7:
            break
    return [(start + at) * step for at in range(count + 1)]


def trace(facts: Facts, scores: Scores) -> Trace:
    sweep = sweep_of(scores)
    marked, ends = sweep.threshold or 0.0, sweep.curve.span()
    ends = (min(ends[0], marked), max(ends[1], marked)) if isfinite(marked) else ends
    ticks = _ticks(*ends)
    low, length = ticks[0], ticks[-1] - ticks[0]
    mark = min(1.0, max(0.0, float((Decimal(repr(marked)) - low) / length)))
    cuts = {at / SAMPLES: float(low + length * at / SAMPLES) for at in range(SAMPLES + 1)}
    points = [
        (share, score_class("", sweep.curve.at(cut), facts.formula))
        for share, cut in sorted((cuts | {mark: marked}).items())
    ]
    return Trace(ticks, points, mark)


def number(facts: Facts, value: Decimal) -> str:
    short = value.normalize()
    text = f"{short:f}" if abs(short.adjusted()) < 7 else f"{short:e}"
    return text.replace(".", facts.numbers.point).replace("-", "−") if short else "0"


def described(facts: Facts, scores: Scores) -> str:
    ticks = facts.once(trace, scores).ticks
    text = facts.say(
        "Curves show {precision}, {recall} and {f} at each threshold from {low} to {high}.",
        low=number(facts, ticks[0]),
        high=number(facts, ticks[-1]),
    )
    return facts.about(scores, text)


def stops(facts: Facts, scores: Scores) -> Iterator[tuple[str, Sweep]]:
    """A low, the best and a high threshold, wherever their counts differ."""
    sweep, ticks = sweep_of(scores), facts.once(trace, scores).ticks
    best, inset = sweep.marked(None, facts.formula), (ticks[-1] - ticks[0]) / 10
    middle, (least, most) = best.threshold or 0.0, sweep.curve.span()

    def other(*cuts: float) -> Sweep | None:
        marked = (sweep.marked(sweep.curve.shortened(cut)) for cut in cuts)
        return next((each for each in marked if each.cells != best.cells), None)

    low = other(*(cut for cut in (float(ticks[0] + inset), least) if cut < middle))
    high = other(*(cut for cut in (float(ticks[-1] - inset), most) if middle < cut <= most))
    walk = {"low": low, "best": best, "high": high}
    return ((name, each) for name, each in walk.items() if each)


def moves(before: Tally, after: Tally) -> list[tuple[Part, Part, int]]:
    """The examples that a higher threshold takes out of the positive predictions."""
    return [(Part.TP, Part.FN, before.tp - after.tp), (Part.FP, Part.TN, before.fp - after.fp)]


def beat(facts: Facts, name: str, before: Tally | None) -> Beat:
    """`facts` are those of the result at this stop."""
    say, score = facts.say, facts.results[0].positive
    heading, question = {
        "low": (say("A low threshold"), say("More is predicted positive, so less is missed.")),
        "best": (say("The best threshold"), say("{f} is highest here, on these examples.")),
        "high": (say("A high threshold"), say("Less is predicted positive, so more is missed.")),
    }[name]
    answer = [say("Here, {text}.", text=facts.equation(facts.score(score), reduced=False))]
    if before:
        lost, cleared = (facts.numbers.amount(count) for *_, count in moves(before, score.tally))
        moved = say(
            "Raising it moved {lost} from {TP} to {FN} and {cleared} from {FP} to {TN}.",
            lost=lost,
            cleared=cleared,
        )
        answer.insert(0, moved)
    return Beat(
        name, heading, question, say.paragraph(answer), (MOVES,), is_drawn=True, keeps=(MOVES,)
    )
