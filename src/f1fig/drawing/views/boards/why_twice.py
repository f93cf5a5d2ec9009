"""Precision's blocks and recall's, and the two laid end to end."""

from collections.abc import Sequence
from dataclasses import dataclass

from f1fig.content import sentences
from f1fig.content.facts import Facts, Shown, Topic
from f1fig.drawing.kit import Kit, fill_of
from f1fig.drawing.views.boards.board import Board
from f1fig.layout.bars import Bar, LabelledBar
from f1fig.layout.boxes import Align, Box, Either, Hug, Pad, Sized, Space, matched
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.layout.table import row
from f1fig.layout.tokens import Arrow, Blocks, Run
from f1fig.scores.metrics import Part, Rate, Scores

_MOST_NAMED_BLOCKS = 8
"""In half of the width."""
_RATES = (Rate.PRECISION, Rate.RECALL)


def _whose(facts: Facts, scores: Scores, rate: Rate) -> str:
    say, label = facts.say, facts.two_labels(scores)[0]
    count = rate.of(scores.positive.tally).bottom
    label = say("positive") if label == "P" else facts.class_name(scores.positive.label)
    if rate is Rate.PRECISION:
        return say.many(
            "{precision}: the {n} predicted {label}",
            "{precision}: the {n} predicted {label}",
            count,
            label=label,
        )
    return say.many(
        "{recall}: the {n} actually {label}",
        "{recall}: the {n} actually {label}",
        count,
        label=label,
    )


def _blocks(kit: Kit, runs: Sequence[tuple[Part, int]], whole: int, is_countable: bool) -> Box:
    """`whole` is the count that would fill the width, which gives every bar one scale."""
    style, names = kit.style, kit.facts.terms.parts
    if is_countable:
        own = [
            Run(
                count,
                names[part],
                kit.tile(part, 1)[0],
                kit.pen(bold=True, ink=kit.tile(part, 1)[1]),
            )
            for part, count in runs
        ]
        return Blocks(own, whole, style.em(1.7), style.size)
    counts, fills = [count for _, count in runs], [fill_of(part) for part, _ in runs]
    bar = Bar(counts, fills, width=style.em(12), height=style.size, stretch=style.size, whole=whole)
    labels = [kit.text(f"{names[part]}={kit.facts.numbers.count(n)}") for part, n in runs]
    return LabelledBar(bar, labels, None, style.tight)


@dataclass(frozen=True, eq=False)
class WhyTwice(Board):
    def displays(self) -> Shown:
        return Shown(self.results, counts=True, rates=True, scores=True)

    def _rate(self, kit: Kit, rate: Rate, blocks: Box) -> Box:
        facts, style, (scores,) = kit.facts, kit.style, self.results
        fact = facts.rate(rate, scores.positive)
        said = facts.value(fact, reduced=False)
        value = kit.question(fact.name) if kit.blank else kit.strong(said, style.lead)
        arrow = Arrow(style.em(1.5), kit.bracket(under=True).paint)
        under = row([Hug(value, y=Align.START), arrow, Space()], style.wide, [0, 0, 1])
        return Stack([blocks, under], style.tight)

    def build(self, kit: Kit) -> Box:
        facts, style, (scores,) = kit.facts, kit.style, self.results
        score, say, apart = scores.positive, kit.say, style.em(2)
        lines = {
            rate: [(part, part.of(score.tally) or 0) for part in (rate.right, rate.wrong)]
            for rate in _RATES
        }
        half = max(score.precision.bottom, score.recall.bottom, -(-score.f.bottom // 2))
        is_countable = half <= _MOST_NAMED_BLOCKS and half * style.em(4.2) < kit.venue.room
        names = matched([kit.prose(kit.strong(_whose(facts, scores, r)), 17) for r in _RATES])
        bars = matched([_blocks(kit, lines[rate], half, is_countable) for rate in _RATES])
        tops = [
            Stack([name, self._rate(kit, rate, bar)], style.tight)
            for rate, name, bar in zip(_RATES, names, bars, strict=True)
        ]
        joined = [
            (part, weight * count)
            for rate, weight in zip(_RATES, facts.formula.weights[1:], strict=True)
            for part, count in lines[rate]
        ]
        fact = facts.score(score)
        total = facts.equation(fact._replace(name=f"{fact.name} = {fact.working}"), reduced=False)
        both = Stack(
            [
                row([_blocks(kit, joined, 2 * half, is_countable), Space()], apart, [1, 0]),
                kit.question(fact.name) if kit.blank else kit.strong(total, style.lead),
            ],
            style.snug,
        )
        harmonic = sentences.as_harmonic_mean(facts, score)
        same = Flow(
            [kit.text(say("The same as the harmonic mean:")), kit.text(harmonic)], style.snug
        )
        parts = [
            Either(Tiles(tops, apart, 2), Stack(tops, style.snug), squeezed=True),
            kit.keyed(Pad(Sized(both, width=0), 0, style.snug), Topic.BOTH_RATES),
            kit.prose(same, 36) if harmonic and not kit.blank else None,
        ]
        return Stack(parts, style.snug, loose=style.snug)

    def given(self) -> list[str]:
        tally = self.results[0].positive.tally._replace(tn=None)
        return [self.facts.say("Here, {text}.", text=sentences.tally_text(self.facts, tally))]
