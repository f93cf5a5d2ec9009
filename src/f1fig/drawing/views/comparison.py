"""Several many-class results in columns, lined up class by class."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

from f1fig.content.facts import Facts
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import (
    confusions,
    grid,
    matrix,
    scores,
    table,
)
from f1fig.drawing.parts.table import Columns, Row
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.by_class import has_room_for_every_class
from f1fig.drawing.views.class_rows import row_counts
from f1fig.drawing.views.dot_plot import DotPlot
from f1fig.drawing.views.rivals import Rivals
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Align, Box, Hug, Pad, Space
from f1fig.layout.table import Section, Span, Table
from f1fig.scores.metrics import Average, Scores


@dataclass(frozen=True, eq=False)
class Comparison(Rivals):
    @classmethod
    def of(cls, facts: Facts) -> Self:
        own = cls(
            facts,
            cls.panels_for(facts, ("grid", "blocks", "scores")),
            facts.results,
            facts.scales.order,
        )
        return (
            own if has_room_for_every_class(facts) else own.with_rows(row_counts(facts, 15, 2)[0])
        )

    def with_rows(self, count: int) -> Self:
        """With no matrix, the blocks are the counts."""
        kept = tuple(dict.fromkeys("blocks" if name == "grid" else name for name in self.panels))
        return replace(super().with_rows(count), panels=kept)

    @cached_property
    def _dots(self) -> DotPlot:
        return DotPlot(
            self.facts, self.panels, self.results, self.rows, self.details, self.lost, self.pools
        )

    def arrangements(self, venue: Venue) -> Iterator[View]:
        is_for_a_hall = venue.is_slide and not (self.is_asked or self.facts.options.blank)
        if is_for_a_hall:
            yield from self._dots.plots(venue, row_counts(self.facts, len(self.rows), 5))
        elif self.facts.level and self.shown.scores:
            # Only the plot has whiskers.
            yield from (*self._dots.arrangements(venue), self)
        else:
            yield from (self, *self._dots.arrangements(venue))

    def leaner(self, venue: Venue) -> Iterator[View]:
        yield from self._dots.leaner(venue)
        for count in row_counts(self.facts, len(self.rows), 5):
            yield replace(self.with_rows(count), lost=("the matrices",) if self.has_matrix else ())

    def last_resorts(self, venue: Venue) -> Iterator[View]:
        lost = ("the matrices",) if self.has_matrix else ()
        for count in row_counts(self.facts, 4, 2):
            own = replace(self.with_rows(count), lost=lost)
            yield from (own, own.without("rates", "blocks", lost="the bars"))
            yield replace(own._dots, has_plot=False)
            if self.shown.scores and not self.facts.options.blank:
                yield from self._dots.plots(venue, [count])

    def main_splits(self) -> Iterator[Sequence[View]]:
        return self._dots.main_splits()

    def _across(self, boxes: Iterable[Box | None], span: int, lead: Row | None = None) -> Row:
        return [
            *(lead or [None, None]),
            *(cell for box in boxes for cell in table.spanning(box, span)),
        ]

    def _sections(
        self, title: Callable[[Scores], str], rows: range, span: int
    ) -> Iterator[Section]:
        """A table for each result, so that a screen reader can tell whose a number is."""
        for place, result in enumerate(self.results):
            first = 2 + place * span
            yield Section(title(result), rows, range(first if place else 0, first + span))

    def _average_rows(self, kit: Kit, span: int) -> Iterator[Row]:
        facts = self.facts
        for kind in Average:
            own = [facts.average(kind, result) for result in self.results]
            best = facts.winners([fact.value for fact in own])
            cells = [
                kit.keyed(scores.compared(kit, f, best[at]), kind, at) for at, f in enumerate(own)
            ]
            name = kit.label(kit.strong(own[0].name, 0, "end", "rowheader"), kind)
            yield self._across((Hug(cell, Align.END) for cell in cells), span, [name, None])

    def build(self, kit: Kit) -> Box:
        facts, style, results = self.facts, kit.style, self.results
        heads = kit.once(matrix.heads_for, 0.8 / len(results))
        each = [self.score_columns(kit, result) for result in results]
        span = max(1, sum(len(group.headers) for group in each[0]))
        called = (kit.prose(kit.strong(facts.name(result), style.lead), 18) for result in results)
        rows = [self._across(called, span), self._across((kit.rule() for _ in results), span)]
        sections: list[Section] = []
        if self.has_matrix:
            side = _two_wide(kit.once(matrix.row_names, self.rows, heads))
            grids = [kit.once(matrix.columns, result, self.rows, heads) for result in results]
            lines = [self._across(own[2:], span, own[:2]) for own in table.rows_of([side, *grids])]
            sections += self._sections(partial(grid.title, kit), range(2, 2 + len(lines)), span)
            key = (
                None
                if kit.venue.is_slide
                else Pad(kit.prose(kit.once(matrix.key), 20), 0, style.snug)
            )
            rows += [
                *lines,
                [None, None, Span(key or Space(height=style.gap), span * len(results))],
            ]
        groups = [_two_wide(self.names(kit))]
        for at, own in enumerate(each):
            first, *others = own or [Columns([None], [], [0], [1])]
            groups += [
                first._replace(gaps=[style.em(1.6) if at else style.snug, *first.gaps[1:]]),
                *others,
            ]
        if each[0]:
            lines = table.rows_of(groups)
            sections += self._sections(
                self.table_title, range(len(rows), len(rows) + len(lines)), span
            )
            rows += lines
        if self.shown.scores:
            rows.append(self._across((kit.rule() for _ in results), span))
            lines = list(self._average_rows(kit, span))
            title = partial(_averages_title, facts)
            sections += self._sections(title, range(len(rows), len(rows) + len(lines)), span)
            rows += lines
        if Detail.ERRORS in self.details and (self.shown.cells or self.shown.counts):
            moves = (confusions.moved(kit, result, self.rows) for result in results)
            rows.append(
                self._across(
                    (m and Hug(Pad(m, 0, style.snug), None, Align.START) for m in moves), span
                )
            )
        growth = table.growth_of(groups)
        growth = growth if any(growth) else [0, 0, *[1] * (len(growth) - 2)]
        equal = [range(2 + offset, 2 + span * len(results), span) for offset in range(span)]
        gaps = table.gaps_of(groups)
        return Table(rows, gaps, row_gap=style.hair, grow=growth, sections=sections, equal=equal)


def _averages_title(facts: Facts, result: Scores) -> str:
    return facts.say("averages, {name}", name=facts.name(result))


def _two_wide(names: Columns) -> Columns:
    """Row names with a column for keys, whether or not they have any, so that all line up."""
    if len(names.headers) == 2:
        return names
    return Columns([*names.headers, None], [[*own, None] for own in names.cells], [0, 0], [0, 0])
