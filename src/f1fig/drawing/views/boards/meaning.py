"""One result's grid, with what each count means in words and a dot for each example."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from f1fig.content import description, sentences
from f1fig.content.facts import Facts, Shown
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import grid
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.boards.board import Board
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Align, Box, Pad, Sized, Tag, matched
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import Section, Table
from f1fig.layout.text import Text
from f1fig.layout.tokens import Dots
from f1fig.scores.metrics import Part, Scores

_DOT_EMS = {12: 1.0, 40: 0.6, 150: 0.4}
"""A dot's size, by the most that a cell must hold."""


def _dot_ems(facts: Facts) -> float:
    """One size for every result, or 0 if their examples are too many to draw."""
    most = max(count or 0 for scores in facts.results for count in scores.positive.tally)
    return next((ems for limit, ems in _DOT_EMS.items() if most <= limit), 0)


def _meaning(facts: Facts, scores: Scores, part: Part) -> str:
    say, (positive, negative) = facts.say, facts.two_labels(scores)
    if (positive, negative) == ("P", "N"):
        positive, negative = say("positive"), say("negative")
    actual = positive if part in (Part.TP, Part.FN) else negative
    predicted = positive if part in (Part.TP, Part.FP) else negative
    return say("actually {actual}, predicted {predicted}", actual=actual, predicted=predicted)


def tile(kit: Kit, scores: Scores, part: Part, *, in_words: bool, dot_ems: float = 0) -> Box:
    facts, style, tally = kit.facts, kit.style, scores.positive.tally
    count = part.of(tally)
    paint, ink = kit.tile(part, count)
    plain = kit.pen(ink=ink)
    top = Text(sentences.part_text(facts, part, tally), kit.pen(style.lead, bold=True, ink=ink))
    lines: list[Box] = [Flow([top, Text(facts.terms.spelt_out[part], plain)], style.size // 2)]
    if in_words:
        lines.append(kit.prose(Text(_meaning(facts, scores, part), plain), 17))
    if dot_ems and count:
        side = style.em(dot_ems)
        lines.append(Pad(Dots(count, side, Paint(ink, radius=side)), 0, style.tight))
    inner = Sized(Stack(lines, style.hair, align=Align.CENTER), stretch=style.em(5))
    return Pad(Tag(inner, role="cell" if in_words else None), style.gap, style.snug, paint)


@dataclass(frozen=True, eq=False)
class Meaning(Board):
    has_dots: bool = True
    is_named: bool = False
    """Whether it says whose counts these are, as its step's heading otherwise does."""

    def displays(self) -> Shown:
        return Shown(self.results, grid=True, cells=True)

    def arrangements(self, venue: Venue) -> Iterator[View]:
        yield from (self, replace(self, has_dots=False))

    @property
    def dot_ems(self) -> float:
        return self.facts.once(_dot_ems) if self.has_dots else 0

    def key(self, kit: Kit) -> Box | None:
        said = kit.say("Each dot is one example.")
        return kit.quiet(said, kit.style.footnote) if self.dot_ems else None

    def build(self, kit: Kit) -> Box:
        style, (scores,) = kit.style, self.results
        heads, order = grid.heads(kit, scores), grid.parts(kit.facts)
        tiles = [tile(kit, scores, part, in_words=True, dot_ems=self.dot_ems) for part in order]
        cells = [kit.keyed(box, part) for box, part in zip(matched(tiles), order, strict=True)]
        table = Table(
            [heads[:3], [heads[3], *cells[:2]], [heads[4], *cells[2:]]],
            [style.gap, style.tight],
            row_gap=style.tight,
            grow=[0, 1, 1],
            sections=[Section(grid.title(kit, scores), range(3))],
            equal=[(1, 2)],
        )
        return self.named(kit, scores, table) if self.is_named else table

    def given(self) -> list[str]:
        return [description.grid_counts(self.facts, self.shown, self.results[0])]
