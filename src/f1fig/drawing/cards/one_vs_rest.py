"""Each class's own 2×2 table, and their sum."""

from collections.abc import Sequence

from f1fig.content import sentences
from f1fig.content.facts import Facts, Shown, Topic
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import grid
from f1fig.layout.boxes import Box, Pad, Rigid, Sized, matched
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Tiles
from f1fig.layout.table import Section, Table
from f1fig.layout.text import Text
from f1fig.scores.counts import Tally, pooled
from f1fig.scores.metrics import Average, Part, Scores

_MOST_TABLES = 30


def _tables(facts: Facts, shown: Shown, scores: Scores) -> list[tuple[str, Tally]]:
    drawn = [score for score in facts.named_classes(scores, shown)[:_MOST_TABLES] if score.f.bottom]
    tables, labels = [(inert(s.label), s.tally) for s in drawn], {s.label for s in drawn}
    if rest := [score.tally for score in scores.present if score.label not in labels]:
        tables.append(
            (facts.say.many("{n} other class", "{n} other classes", len(rest)), pooled(rest))
        )
    return [*tables, (facts.say("sum"), scores.micro.tally)]


def _cell(kit: Kit, part: Part, tally: Tally) -> Box:
    style, (paint, ink) = kit.style, kit.tile(part, part.of(tally))
    pen = kit.pen(bold=True, ink=ink, anchor="middle")
    text = Text(sentences.part_text(kit.facts, part, tally), pen, "cell")
    return Pad(Sized(text, stretch=style.em(1.5)), style.tight + style.hair, style.snug, paint)


def _grids(kit: Kit, tables: Sequence[tuple[str, Tally]]) -> list[Box]:
    """Tables of one shape. Only the TN's column is as wide as a TN, so that more fit in a row."""
    gap = kit.style.tight
    by_part = [
        matched([_cell(kit, p, tally) for _, tally in tables]) for p in grid.parts(kit.facts)
    ]
    return [
        Table(
            [cells[:2], cells[2:]],
            gap,
            row_gap=gap,
            grow=(1, 1),
            sections=[Section(kit.say("own table: {name}", name=name), range(2))],
        )
        for (name, _), *cells in zip(tables, *by_part, strict=True)
    ]


class OneVsRest(Card):
    before = (Average.MICRO,)
    needs = (Topic.OWN_COUNTS,)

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
        grids = _grids(kit, tables)
        signs = [*"+" * (len(tables) - 2), "=", ""][-len(tables) :]
        # A sign's column is the only space between two tables, so it stands midway.
        terms = [
            Table(
                [[name], [own, Rigid(kit.strong(sign, 0, "middle"), style.em(1.2))]],
                0,
                row_gap=style.tight,
                grow=(1, 0),
            )
            for name, own, sign in zip(names, grids, signs, strict=True)
        ]
        return kit.prose(Tiles(terms, 0, row_gap=style.gap), 54)
