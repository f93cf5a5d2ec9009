"""At most three exact caveats that these counts call for."""

from collections.abc import Iterator
from itertools import chain, islice, repeat, zip_longest

from f1fig.content.facts import Facts, Shown
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Align, Box
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import ClassScore, Part, Scores, score_class
from f1fig.scores.ratio import Ratio

MOST = 3
_FRAGILE, _VISIBLE = Ratio(1, 20), Ratio(1, 100)


def _after_one_miss(facts: Facts, score: ClassScore) -> Ratio:
    tally = score.tally._replace(tp=score.tally.tp - 1, fn=score.tally.fn + 1)
    return score_class(score.label, tally, facts.formula).f


def _guessing(facts: Facts, scores: Scores, named: set[str]) -> Iterator[str]:
    say, accuracy = facts.say, scores.accuracy
    largest = max(scores.present, key=lambda score: score.support, default=None)
    if accuracy and largest and len(scores.present) > 1 and largest.support >= accuracy.top:
        slots = {
            "label": facts.class_name(largest.label)
            if largest.label in named
            else say("the largest class"),
            "guess": facts.numbers.fraction(Ratio(largest.support, accuracy.bottom)),
            "accuracy": facts.numbers.fraction(accuracy),
        }
        if largest.support == accuracy.top:
            yield say(
                "Always guessing {label} would be as accurate ({guess} against {accuracy}).",
                **slots,
            )
        else:
            yield say(
                "Always guessing {label} would be more accurate ({guess} against {accuracy}).",
                **slots,
            )


def _caveats(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    say, named = facts.say, {score.label for score in facts.named_classes(scores, shown)}
    yield from _guessing(facts, scores, named)
    never = [score.label for score in scores.present if not score.precision.bottom]
    if len(never) == 1 and never[0] in named:
        yield say("Class {label} was never predicted.", label=inert(never[0]))
    elif never:
        yield say.many(
            "{n} class was never predicted.", "{n} classes were never predicted.", len(never)
        )
    # One example moves a score with a larger denominator by less than 1/20.
    steady = 20 * facts.formula.weights[0] + facts.formula.weights[1]
    if small := [s for s in facts.subjects(scores, shown) if s.tally.tp and s.f.bottom <= steady]:
        score = max(small, key=lambda each: each.f.minus(_after_one_miss(facts, each)).rank)
        after = _after_one_miss(facts, score)
        if score.f.minus(after).minus(_FRAGILE).top >= 0:
            measure = say("the {f} of {label}", label=facts.class_name(score.label))
            yield say(
                "Turning one {TP} into an {FN} would move {measure} from {before} to {after}.",
                measure=measure if facts.by_class else facts.f,
                before=facts.brief(score.f),
                after=facts.brief(after),
            )
    if scores.complete and shown.has_averages:
        mean, of_means = scores.macro_f, scores.f_of_means
        if mean.bottom and of_means.bottom and mean.distance(of_means).minus(_VISIBLE).top >= 0:
            yield say(
                "Macro {f} has two definitions: the mean of class {f}s is {mean}, "
                "and the {f} of mean {precision} and {recall} is {other}.",
                mean=facts.brief(mean),
                other=facts.brief(of_means),
            )


def _chosen(facts: Facts, shown: Shown) -> list[tuple[Scores, str]]:
    """The page's notes, taken from its results in turn."""
    each = (zip(repeat(scores), _caveats(facts, shown, scores)) for scores in shown.results)
    return list(islice(filter(None, chain.from_iterable(zip_longest(*each))), MOST))


def caveats(facts: Facts, shown: Shown) -> list[tuple[Scores, str]]:
    # The rest of what a page shows has no bearing on them, and varies from plan to plan.
    cards = tuple(name for name in shown.cards if name == "averages")
    return facts.once(
        _chosen, Shown(shown.results, shown.rows, averages=shown.averages[:1], cards=cards)
    )


class Notes(Card):
    uses = tuple(Part)

    def heading(self, facts: Facts) -> str:
        return facts.say("Notes")

    def question(self, facts: Facts) -> str:
        return facts.say("What else should be said of these counts?")

    def _own(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        notes = caveats(facts, shown)
        if not notes and scores is shown.results[0]:
            return [facts.say("No caveat applies to these counts.")]
        return [note for whose, note in notes if whose is scores]

    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        return facts.say.paragraph(self._own(facts, shown, scores))

    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        return [facts.say("accuracy of always guessing the largest class")]

    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        ems = 40 if len(shown.results) == 1 else 20
        lines = [kit.prose(kit.text(note), ems) for note in self._own(kit.facts, shown, scores)]
        return Stack(lines, kit.style.tight, loose=kit.style.em(2), align=Align.START)
