"""The matrix alone, and the matrix as one class sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from f1fig.content import course, description
from f1fig.content.facts import Facts, Shown, Topic
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import grid, matrix, table
from f1fig.drawing.parts.matrix import Grid, Heads
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.boards import meaning
from f1fig.drawing.views.boards.board import Board
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Box, Either, Pad
from f1fig.layout.scene import Key
from f1fig.layout.stacks import Stack, Tiles
from f1fig.layout.table import row
from f1fig.scores.metrics import Part, Scores

_MOST_LABELLED = 5
"""Classes. The cells of a larger matrix have no room for a second line."""


@dataclass(frozen=True, eq=False)
class Matrices(Board):
    keyed: bool = False
    """Whether the columns have keys, even where names could head them."""

    def displays(self) -> Shown:
        has_counts = self.facts.options.cell_form != "share"
        return Shown(self.results, self.rows, grid=True, cells=has_counts)

    def arrangements(self, venue: Venue) -> Iterator[View]:
        for count in range(len(self.results), 0, -1):
            yield replace(self, results=self.results[:count])
        yield replace(self, results=self.results[:1], keyed=True)

    def key(self, kit: Kit) -> Box | None:
        return kit.once(matrix.key)

    def cells(self, kit: Kit, scores: Scores) -> Grid:
        return kit.once(matrix.cells, scores, self.rows)

    def matrix(self, kit: Kit, scores: Scores, share_of_room: float) -> Box:
        heads = Heads.KEYS if self.keyed else kit.once(matrix.heads_for, share_of_room)
        names = kit.once(matrix.row_names, self.rows, heads)
        columns = matrix.columns_of(kit, self.cells(kit, scores), heads)
        return table.build(kit, [names, columns], grid.title(kit, scores))

    def build(self, kit: Kit) -> Box:
        count = len(self.results)
        made = [self.named(kit, s, self.matrix(kit, s, 0.8 / count)) for s in self.results]
        said = kit.quiet(course.orientation(self.facts), kit.venue.style.size)
        return Stack([kit.prose(said, 12), Tiles(made, kit.style.em(1.5), count)], kit.style.tight)

    def given(self) -> list[str]:
        facts, shown = self.facts, self.shown
        return [line for each in self.results for line in description.by_class(facts, shown, each)]


@dataclass(frozen=True, eq=False)
class OneClass(Matrices):
    """Each cell has the colour of the count that it adds to."""

    against_the_rest: Facts = field(kw_only=True)

    def key(self, kit: Kit) -> Box | None:
        return None

    def cells(self, kit: Kit, scores: Scores) -> Grid:
        facts, order = self.facts, self.facts.scales.order
        places, own, made = grid.parts(facts), facts.example, Grid()
        for label, cells in zip(self.rows, super().cells(kit, scores), strict=True):
            made.append([])
            for column, cell in zip(order, cells, strict=True):
                part = places[2 * (label != own) + (column != own)]
                paint, ink = kit.tile(part, int(cell.text != "0" or part is Part.TN))
                pen = cell.pen._replace(ink=ink, bold=part is not Part.TN)
                note = facts.terms.parts[part] if len(order) <= _MOST_LABELLED else ""
                paint = paint._replace(radius=kit.style.hair)
                made[-1].append(cell._replace(pen=pen, paint=paint, note=note, key=Key(part, None)))
        return made

    def build(self, kit: Kit) -> Box:
        style, own = kit.style, Kit(self.against_the_rest, kit.venue, kit.style)
        tiles = [meaning.tile(own, own.facts.results[0], part, in_words=False) for part in Part]
        key = kit.keyed(Pad(Stack(tiles, style.tight), style.hair, style.snug), Topic.OWN_COUNTS)
        cells = self.named(kit, self.results[0], self.matrix(kit, self.results[0], 0.6))
        beside = row([cells, key], style.em(1.5), [1, 0])
        return Either(beside, Stack([cells, key], style.gap), squeezed=True)
