"""The score as the harmonic mean of precision and recall, on a number line."""

from f1fig.content.facts import Facts, Plan, class_name, scored_among
from f1fig.drawing.cards.card import Panel
from f1fig.drawing.style import LEAD, SMALL, TABLE, Look
from f1fig.layout.bars import NumberLine, Point
from f1fig.layout.boxes import Box
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Stack
from f1fig.scores import notation
from f1fig.scores.metrics import ClassScore, Scores
from f1fig.scores.ratio import Ratio, weighted_mean


def _subject(facts: Facts, plan: Plan, scores: Scores) -> ClassScore:
    """The positive class or, of many, the one whose precision and recall are furthest apart."""
    if facts.two_class:
        return scores.positive
    shown = scored_among(scores, plan.shown) or scored_among(scores, scores.counts.classes)
    return max(shown, key=lambda s: s.precision.distance(s.recall).rank)


def _plain_mean(score: ClassScore) -> Ratio:
    return weighted_mean([(score.precision, 1), (score.recall, 1)])


def _say(facts: Facts, plan: Plan, scores: Scores) -> str:
    score, f = _subject(facts, plan, scores), facts.f
    whose = "" if facts.two_class else f"for {class_name(score.label)}, "
    precision, recall, value = map(facts.brief, (score.precision, score.recall, score.f))
    if not (score.precision.bottom and score.recall.bottom):
        return f"{whose}P is {precision} and R is {recall}, so the counts alone give {f}: {value}"
    if not score.precision.minus(score.recall).top:
        return f"{whose}P and R are both {precision}, so {f} and their plain mean are too"
    where = "nearer the lower" if facts.formula.beta == 1 else "weighted by beta"
    plain = facts.brief(_plain_mean(score))
    return (
        f"{whose}{f} ({value}) lies between P ({precision}) and R ({recall}), {where}; "
        f"their plain mean is {plain}"
    )


def _formula(facts: Facts) -> str:
    both, fp, fn = (str(weight) if weight > 1 else "" for weight in facts.formula.weights)
    return f"{facts.f} = {both}PR/({fn}P+{fp}R)"


def _build(facts: Facts, plan: Plan, look: Look, scores: Scores) -> Box:
    score, sentence = _subject(facts, plan, scores), _say(facts, plan, scores)
    said = look.answer(
        look.prose(look.quiet(sentence.replace("for ", "For ", not facts.two_class) + ".", TABLE)),
        (420, 40),
    )
    formula = look.strong(_formula(facts), LEAD)
    if look.blank:
        return Stack([formula, look.answer(Box(), (420, 130)), said], look.gap(10), down=0)
    if not (score.precision.bottom and score.recall.bottom):
        return Stack([formula, said], look.gap(10), down=0)
    dot = look.px(11)

    # The line spans only the tenths around P and R, or the two means would be one dot.
    tenths = [10 * rate.top // rate.bottom for rate in (score.precision, score.recall)]
    low, high = max(0, min(tenths) - 1), min(10, max(tenths) + 1)

    def point(name: str, value: Ratio, paint: Paint) -> Point:
        decimal = notation.decimal(value, facts.options.digits)
        short = value.reduced(notation.SHORT_DIGITS)
        lines = [
            look.strong(
                f"{name} = {notation.lowest_terms(short)}" if short else name, TABLE, "middle"
            ),
            look.quiet(decimal, SMALL, "middle"),
        ]
        place = (100_000 * value.top // value.bottom - 10_000 * low) // (high - low)
        return Point(place, Stack(lines), paint)

    ring = Paint("paper", "ink", dot, 1.5)
    line = NumberLine(
        [
            point("P", score.precision, Paint("fp", "ink", dot)),
            point("R", score.recall, Paint("fn", "ink", dot)),
        ],
        [
            point(facts.f, score.f, Paint("tp", "ink", dot)),
            point("plain mean", _plain_mean(score), ring),
        ],
        [look.quiet(f"{end / 10:g}", SMALL) for end in (low, high)],
        dot,
    )
    return Stack([formula, line, said], look.gap(10), down=0)


PANEL = Panel(
    "{f} is a harmonic mean", "{f} is the harmonic mean of precision P and recall R", _say, _build
)
