"""Accuracy, beside the class that it says least about."""

from f1fig.content.facts import Facts, Plan, class_name, scored_among
from f1fig.content.sentences import rate_text
from f1fig.drawing.cards.card import Panel
from f1fig.drawing.style import HEADING, TABLE, Look
from f1fig.layout.bars import Bar
from f1fig.layout.boxes import Box, Hug
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Scores

_NOT_COUNTED = "accuracy is not counted: it needs the whole matrix"


def _weakest(facts: Facts, plan: Plan, scores: Scores) -> str:
    labels = scores.counts.classes if facts.two_class else plan.shown
    shown = scored_among(scores, labels) or scored_among(scores, scores.counts.classes)
    score = min(shown, key=lambda s: (not s.support, s.recall.rank))
    recall, precision = (rate_text(facts, score, rate) for rate in ("recall", "precision"))
    return f"{class_name(score.label)}, {recall} and {precision}"


def _say(facts: Facts, plan: Plan, scores: Scores) -> str:
    if scores.accuracy is None:
        return _NOT_COUNTED
    return f"accuracy {facts.worked(scores.accuracy)}, while for {_weakest(facts, plan, scores)}"


def _build(facts: Facts, plan: Plan, look: Look, scores: Scores) -> Box:
    if scores.accuracy is None:
        return look.prose(look.text(_NOT_COUNTED))
    right, total = scores.accuracy
    value = look.prose(look.strong(f"accuracy {facts.worked(scores.accuracy)}", HEADING), 520)
    bar = Bar((right, total - right), ("tp", "error5"), 0, look.px(360), look.px(20))
    split = look.quiet(f"{right:,} on the diagonal, {total - right:,} off it", TABLE)
    weakest = look.text(f"Lowest recall: for {_weakest(facts, plan, scores)}.", TABLE)
    parts = [
        Hug(look.equation(value, "accuracy", look.pen(HEADING, True), "")),
        look.answer(Stack([bar, look.prose(split)], look.px(4)), (360, 44)),
    ]
    return Stack([*parts, look.answer(look.prose(weakest), (360, 40))], look.gap(10), down=0)


PANEL = Panel(
    "Accuracy is the diagonal over the total",
    "Accuracy is the diagonal over the total",
    _say,
    _build,
)
