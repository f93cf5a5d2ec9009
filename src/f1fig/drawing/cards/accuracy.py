"""Accuracy, beside the class that it says least about."""

from f1fig.content.facts import Facts, Shown, Topic
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.layout.bars import Bar
from f1fig.layout.boxes import Align, Box
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Part, Rate, Scores


def weakest(facts: Facts, shown: Shown, scores: Scores) -> str:
    """The class of which the least was found, in words that need no rate to be taught first."""
    classes = facts.named_classes(scores, shown)
    score = min(classes, key=lambda each: (not each.support, each.recall.rank))
    slots = {"hits": facts.numbers.amount(score.tally.tp), "label": facts.class_name(score.label)}
    if len(classes) < 2 or score.tally.tp == score.support:
        return ""
    return facts.say.many(
        "It does worst on {label}, finding {hits} of its {n} example.",
        "It does worst on {label}, finding {hits} of its {n} examples.",
        score.support,
        **slots,
    )


class Accuracy(Card):
    before = (Topic.OWN_COUNTS, *Rate, Topic.BLOCKS, Topic.SCORE)
    needs = ()
    uses = (Part.TP, Part.TN)

    def is_teachable(self, scores: Scores) -> bool:
        return scores.accuracy is not None

    def heading(self, facts: Facts) -> str:
        return facts.say("Accuracy is the diagonal over the total")

    def question(self, facts: Facts) -> str:
        return facts.say(
            "Accuracy counts every right prediction, so a large class can hide a small one."
        )

    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        say = facts.say
        if scores.accuracy is None:
            return say("Accuracy is not counted: it needs the whole matrix.")
        value = say("Here, {text}.", text=facts.equation(facts.accuracy(scores)))
        return say.paragraph([value, weakest(facts, shown, scores)])

    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        return [facts.accuracy(scores).name]

    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        facts, style = kit.facts, kit.style
        if scores.accuracy is None:
            return kit.prose(kit.text(self.finding(facts, shown, scores)))
        right, wrong = scores.accuracy.top, scores.accuracy.bottom - scores.accuracy.top
        amounts = {"right": facts.numbers.amount(right), "wrong": facts.numbers.amount(wrong)}
        bar = Bar(
            (right, wrong),
            ("tp", "error"),
            width=style.em(20),
            height=style.size,
            stretch=style.em(2),
        )
        lines = [
            kit.strong(facts.equation(facts.accuracy(scores), reduced=False), style.lead),
            bar,
            kit.quiet(kit.say("{right} on the diagonal, {wrong} off it", **amounts)),
            kit.text(said) if (said := weakest(facts, shown, scores)) else None,
        ]
        return kit.prose(Stack(lines, style.tight, loose=style.size, align=Align.START), 26)
