"""The averages, worked out term by term while that is short."""

from f1fig.content import sentences
from f1fig.content.facts import Fact, Facts, Shown
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Align, Box, Either, Sized
from f1fig.layout.stacks import Stack
from f1fig.layout.table import Section, Table
from f1fig.scores.metrics import Average, Rate, Scores


def _lines(facts: Facts, scores: Scores) -> list[tuple[Fact, str | None]]:
    """Each average, with its sum where that is short."""
    say, lines = facts.say, []
    for rate, value in zip((Rate.PRECISION, Rate.RECALL), scores.macro[:2], strict=True):
        name = say("macro {rate}", rate=facts.terms.rates[rate])
        fact = Fact(rate, name, say("mean over the classes"), value, counted=False)
        lines.append((fact, sentences.mean_working(facts, scores, rate)))
    return lines + [
        (facts.average(k, scores), sentences.working(facts, scores, k)) for k in Average
    ]


class Averages(Card):
    needs = (*Card.needs, *Average)

    def heading(self, facts: Facts) -> str:
        return facts.say("The averages, worked out")

    def question(self, facts: Facts) -> str:
        return facts.say("Macro averages the classes, and micro pools their counts.")

    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        say = facts.say
        if not scores.complete:
            return say("Averages over both classes need {TN}, which was not counted.")
        values = (facts.equation(fact, reduced=False) for fact, _ in _lines(facts, scores)[2:])
        return say("Here, {text}.", text=say.commas(values))

    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        return [fact.name for fact, _ in _lines(facts, scores)]

    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        facts, style = kit.facts, kit.style
        if not scores.complete:
            return kit.prose(kit.text(self.finding(facts, shown, scores)))
        rows, narrow = [], []
        for fact, sums in _lines(facts, scores):
            working, value = f"= {sums or fact.working}", facts.tail(fact, reduced=False)
            cells = kit.text(working, role="cell"), kit.strong(value, role="cell")
            rows.append(
                [kit.strong(fact.name, role="rowheader"), *(kit.prose(c, 24) for c in cells)]
            )
            narrow.append(Stack([kit.strong(fact.name), kit.text(f"{working} {value}")]))
        section = Section(kit.say("averages"), range(len(rows)))
        rows = [[Sized(name, stretch=style.size), *cells] for name, *cells in rows]
        table = Table(rows, style.gap, row_gap=style.tight, sections=[section])
        summed = sentences.tally_text(facts, scores.micro.tally)
        note = kit.prose(
            kit.quiet(kit.say("Micro uses the summed table: {counts}.", counts=summed)), 36
        )
        return Stack(
            [Either(table, Stack(narrow, style.snug)), note], style.snug, align=Align.START
        )
