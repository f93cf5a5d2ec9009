"""Each class's own 2×2 table, and their sum."""

from f1fig.content import sentences
from f1fig.content.facts import Facts, Shown
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import grid
from f1fig.layout.boxes import Box, Pad, Rigid, Sized, matched
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Flow
from f1fig.layout.table import Section, Table
from f1fig.layout.text import Text
from f1fig.scores.counts import Tally, pooled
from f1fig.scores.metrics import Average, Scores

_MOST_TABLES = 30


def _tables(facts: Facts, shown: Shown, scores: Scores) -> list[tuple[str, Tally]]:
    drawn = [score for score in facts.named_classes(scores, shown)[:_MOST_TABLES] if score.f.bottom]
    tables, labels = [(inert(s.label), s.tally) for s in drawn], {s.label for s in drawn}
    if rest := [score.tally for score in scores.present if score.label not in labels]:
        tables.append(
            (facts.say.many("{n} other class", "{n} other classes", len(rest)), pooled(rest))
        )
    return [*tables, (facts.say("sum"), scores.micro.tally)]


def _table(kit: Kit, name: str, tally: Tally) -> Box:
    style, cells = kit.style, []
    for part in grid.parts(kit.facts):
        paint, ink = kit.tile(part, part.of(tally))
        pen = kit.pen(bold=True, ink=ink, anchor="middle")
        text = Text(sentences.part_text(kit.facts, part, tally), pen, "cell")
        inner = Sized(text, width=max(text.max_width, style.em(3)), stretch=style.em(1.5))
        cells.append(Pad(inner, style.snug, style.snug, paint))
    sections = [Section(kit.say("own table: {name}", name=name), range(2))]
    gap = style.tight
    return Table([cells[:2], cells[2:]], gap, row_gap=gap, sections=sections, equal=[(0, 1)])


class OneVsRest(Card):
    name = "one-vs-rest"
    before = (Average.MICRO,)

    def heading(self, facts: Facts) -> str:
        return facts.say("Each class against the rest")

    def question(self, facts: Facts) -> str:
        return facts.say("Each class has its own 2×2 table, and they add cell by cell.")

    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        counts = sentences.tally_text(facts, scores.micro.tally)
        return facts.say("The tables add up to {counts}.", counts=counts)

    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        labels = [score.label for score in facts.named_classes(scores, shown)[:_MOST_TABLES]]
        parts = facts.terms.parts.values()
        return [
            facts.say("{part} of {label}", part=p, label=inert(c)) for c in labels for p in parts
        ]

    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        style, tables = kit.style, _tables(kit.facts, shown, scores)
        names = matched([kit.prose(kit.strong(name, 0, "middle"), 9) for name, _ in tables])
        grids = matched([_table(kit, name, tally) for name, tally in tables])
        signs = [*"+" * (len(tables) - 2), "=", ""][-len(tables) :]
        terms = [
            Table([[name], [own, Rigid(kit.quiet(sign, 0, "middle"), style.gap)]], style.tight)
            for name, own, sign in zip(names, grids, signs, strict=True)
        ]
        return kit.prose(Flow(terms, style.tight, style.gap), 54)
