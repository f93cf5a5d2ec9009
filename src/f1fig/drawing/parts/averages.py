"""The macro, micro and weighted scores, each saying what it is."""

from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import intervals
from f1fig.layout.boxes import Box, Either, Rigid, Tag
from f1fig.layout.stacks import Stack
from f1fig.layout.table import row
from f1fig.scores.metrics import Average, Scores


def cards(kit: Kit, scores: Scores) -> Box:
    style, made = kit.style, []
    for kind in Average:
        fact = kit.facts.average(kind, scores)
        text = kit.strong(kit.facts.equation(fact.point, reduced=False), style.lead)
        value = Rigid(text) if text.max_width < kit.venue.room // 2 else text
        line = kit.keyed(
            kit.question(fact.name) if kit.blank else intervals.under(kit, value, fact), kind
        )
        lines = Stack([line, kit.prose(kit.quiet(fact.working), 20)], style.hair)
        made.append(kit.label(Tag(kit.card(lines), fact.name), kind))
    # Side by side wherever their words can wrap to that.
    beside = row(made, style.gap, [1] * len(made))
    return kit.prose(Either(beside, Stack(made, style.snug), squeezed=True), 54)
