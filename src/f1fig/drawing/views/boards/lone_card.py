"""One card's contents for each result, with no heading, since its step has that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from f1fig.content.facts import Shown
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import grid
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.boards.board import Board
from f1fig.drawing.views.boards.class_table import ClassTable
from f1fig.drawing.views.boards.matrices import Matrices
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Box, Either, Hug, Pad, Sized
from f1fig.layout.stacks import Stack, Tiles
from f1fig.layout.table import row

_MOST_CLASSES = 6
_LEAST_EMS_FOR_COLUMNS = 30
"""In less room, as on a phone, a column would hold two or three words to a line."""


@dataclass(frozen=True, eq=False)
class LoneCard(Board):
    card: Card = field(kw_only=True)
    about: Shown = field(kw_only=True)
    """What the whole figure shows, which decides what the card speaks of."""
    has_grid: bool = False

    def displays(self) -> Shown:
        if self.has_grid and not self.about.cells:
            return self._table.shown
        return Shown(self.results, grid=self.has_grid, cells=self.has_grid)

    @cached_property
    def _table(self) -> ClassTable:
        """What stands in for a matrix that is too large."""
        return ClassTable(
            self.facts, ("blocks", "scores"), self.results, has_fractions=False
        ).with_rows(_MOST_CLASSES)

    def arrangements(self, venue: Venue) -> Iterator[View]:
        yield from (self, replace(self, has_grid=False))
        said = self.card.findings(self.facts, self.about)
        example, rows = self.facts.example if self.about.rows else "", self.about.rows
        rows = tuple(sorted(rows, key=lambda label: label != example))
        for count in (len(rows), *range(min(_MOST_CLASSES, len(rows) - 1), 0, -1)) if rows else ():
            # One result, and then fewer classes, where that leaves the step's caption true.
            kept = tuple(label for label in self.about.rows if label in rows[:count])
            about = self.about._replace(rows=kept)
            if self.card.findings(self.facts, about) == said:
                yield replace(self, has_grid=False, about=about, results=self.results[:1])

    def leaner(self, venue: Venue) -> Iterator[View]:
        for count in range(len(self.results) - 1, 0, -1):
            yield replace(self, results=self.results[:count], has_grid=False)

    @property
    def highlights(self) -> bool:
        return self.has_grid

    def _grids(self, kit: Kit) -> Sequence[Box]:
        if not self.facts.by_class:
            return grid.build(kit, self.results, (), 1.8, widens=True)
        if not self.about.cells:
            return [self._table.of_result(kit, each) for each in self.results]
        matrices = Matrices(self.facts, (), self.results, self.about.rows)
        return [matrices.matrix(kit, each, 0.4 / len(self.results)) for each in self.results]

    def build(self, kit: Kit) -> Box:
        style, made = kit.style, list[Box]()
        # A class of the figure can be called P, but this page names none unless it has the grid.
        about = self.about._replace(grid=self.has_grid)
        has_columns = bool(kit.venue.tallest) or kit.venue.room >= style.em(_LEAST_EMS_FOR_COLUMNS)
        grids = self._grids(kit) if self.has_grid else []
        for at, scores in enumerate(self.results):
            contents = Pad(self.card.body(kit, about, scores), style.gap, style.gap)
            # A highlight around a whole page of contents would mark nothing.
            body: Box = kit.keyed(contents, self.card.topic, at if grids else None)
            if grids:
                under = Stack([grids[at], body], style.gap)
                beside = row([grids[at], Hug(kit.prose(body, 17), None)], style.em(1.5), [1, 1])
                is_beside = has_columns and len(grids) == 1
                body = Either(beside, under, squeezed=True) if is_beside else under
            else:
                body = kit.card(Sized(body, stretch=body.stretch + style.em(6)))
            made.append(self.named(kit, scores, body))
        stacked = Stack(made, style.gap)
        if not has_columns:
            return stacked
        return Either(Tiles(made, style.wide, len(made)), stacked, squeezed=True)
