"""At most three exact caveats that these counts call for."""

from collections.abc import Iterator
from itertools import chain, islice, repeat, zip_longest

from f1fig.content.facts import Facts, Plan, class_name, scored_among
from f1fig.drawing.cards.card import Panel
from f1fig.drawing.style import TABLE, Look
from f1fig.layout.boxes import Box
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Stack
from f1fig.scores import notation
from f1fig.scores.metrics import ClassScore, Scores, score_class
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import plural

MOST = 3
_FRAGILE, _VISIBLE = Ratio(1, 20), Ratio(1, 100)


def _after_one_miss(facts: Facts, score: ClassScore) -> Ratio:
    tally = score.tally._replace(tp=score.tally.tp - 1, fn=score.tally.fn + 1)
    return score_class(score.label, tally, facts.formula).f


def caveats(facts: Facts, plan: Plan, scores: Scores) -> Iterator[str]:
    f, accuracy = facts.f, scores.accuracy
    if accuracy and len(scores.present) > 1:
        largest = max(scores.present, key=lambda score: score.support)
        if largest.support >= accuracy.top:
            verdict = "as accurate" if largest.support == accuracy.top else "more accurate"
            guess = notation.counted(Ratio(largest.support, accuracy.bottom))
            shown = facts.two_class or largest.label in plan.shown
            who = class_name(largest.label) if shown else "the largest class"
            yield (
                f"always guessing {who} would be {verdict} "
                f"({guess} against {notation.counted(accuracy)})"
            )
    if never := [score.label for score in scores.present if not score.precision.bottom]:
        named = len(never) == 1 and (facts.two_class or never[0] in plan.shown)
        who = f"class {inert(never[0])}" if named else plural(len(never), "class")
        yield f"{who} {'was' if len(never) == 1 else 'were'} never predicted"
    # One example moves a score with a larger denominator by less than 1/20.
    steady = 20 * facts.formula.weights[0] + facts.formula.weights[1]
    subjects = [scores.positive] if facts.two_class else scored_among(scores, plan.shown)
    if small := [score for score in subjects if score.tally.tp and score.f.bottom <= steady]:
        score = max(small, key=lambda each: each.f.minus(_after_one_miss(facts, each)).rank)
        after = _after_one_miss(facts, score)
        if score.f.minus(after).minus(_FRAGILE).top >= 0:
            whose = f if facts.two_class else f"the {f} of {class_name(score.label)}"
            before, then = map(notation.lowest_terms, (score.f, after))
            yield f"turning one TP into an FN would move {whose} from {before} to {then}"
    if scores.complete and (not facts.two_class or "averages" in plan.panels):
        mean, of_means = scores.macro_f, scores.f_of_means
        if mean.bottom and of_means.bottom and mean.distance(of_means).minus(_VISIBLE).top >= 0:
            yield (
                f"macro {f} has two definitions: the mean of class {f}s is {facts.brief(mean)}, "
                f"and the {f} of mean precision and recall is {facts.brief(of_means)}"
            )


def chosen(facts: Facts, plan: Plan) -> list[tuple[Scores, str]]:
    """The figure's notes, taken from the results in turn."""
    key = ("notes", plan.shown, "averages" in plan.panels)
    if key not in facts.memo:
        each = (zip(repeat(scores), caveats(facts, plan, scores)) for scores in facts.results)
        turns = chain.from_iterable(zip_longest(*each))
        facts.memo[key] = list(islice(filter(None, turns), MOST))
    notes: list[tuple[Scores, str]] = facts.memo[key]
    return notes


def _own(facts: Facts, plan: Plan, scores: Scores) -> list[str]:
    notes = chosen(facts, plan)
    asked = any(name.lower().endswith("notes") for name in facts.options.panels or ())
    if facts.options.blank:
        # Whether there is a caveat is a result too, so only the panels asked for get a box.
        return ["to be worked out"] * asked
    if asked and not notes and scores is facts.results[0]:
        return ["no caveat applies to these counts"]
    return [note for whose, note in notes if whose is scores]


def _say(facts: Facts, plan: Plan, scores: Scores) -> str:
    return "; ".join(_own(facts, plan, scores))


def _build(facts: Facts, plan: Plan, look: Look, scores: Scores) -> Box:
    notes = (f"{note[0].upper()}{note[1:]}." for note in _own(facts, plan, scores))
    lines = [
        look.prose(look.text(note, TABLE), 640 if len(facts.results) == 1 else 320)
        for note in notes
    ]
    return look.answer(Stack(lines, look.gap(4), down=0), (420, 64))


PANEL = Panel("Notes", "These counts call for care", _say, _build)
