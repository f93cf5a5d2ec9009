"""Results compared as large scores and a dot plot, and then each result's own table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from f1fig.content import sentences
from f1fig.content.facts import Shown
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import (
    confusions,
    dots,
)
from f1fig.drawing.parts.table import Columns, Row
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.class_rows import row_counts
from f1fig.drawing.views.classes import Classes
from f1fig.drawing.views.rivals import Rivals
from f1fig.drawing.views.view import View, halves
from f1fig.layout.boxes import Box, Either, Tag
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import row
from f1fig.scores.metrics import Average, Scores


@dataclass(frozen=True, eq=False)
class _Band(Rivals, Classes):
    """One result's tables, with a mark where it is the highest."""

    has_key: bool = True

    def with_key(self, kit: Kit, grid: Box) -> Box:
        return super().with_key(kit, grid) if self.has_key else grid

    def macro_row(self, kit: Kit, groups: Sequence[Columns], before: int) -> list[tuple[str, Row]]:
        """The averages stand over it."""
        return []


@dataclass(frozen=True, eq=False)
class DotPlot(Rivals):
    has_plot: bool = True
    has_bands: bool = True
    folded: bool = False
    """Whether each result's scores go under its matrix."""

    @property
    def has_matrix(self) -> bool:
        return self.has_bands and super().has_matrix

    def displays(self) -> Shown:
        shown = super().displays()
        return shown if self.has_bands else shown._replace(counts=False, rates=False)

    def averages(self) -> tuple[Average, ...]:
        return tuple(Average) if self.has_bands else (Average.MACRO,)

    def arrangements(self, venue: Venue) -> Iterator[View]:
        yield self
        if self.has_matrix:
            yield replace(self, folded=True)

    def leaner(self, venue: Venue) -> Iterator[View]:
        if self.has_bands:
            yield replace(self, folded=True).without("rates", "blocks", lost="the bars")
        if self.has_plot and self.has_matrix and not venue.is_slide:
            # The tables hold all that the plot shows, and nothing else holds the matrices.
            tables = replace(self, has_plot=False, lost=(*self.lost, "the dot plot"))
            yield from (tables, tables.without("rates", "blocks", lost="the bars"))
        if self.has_plot and "scores" in self.panels and not self.facts.options.blank:
            yield from self.plots(venue, row_counts(self.facts, len(self.rows), 5))

    def plots(self, venue: Venue, counts: Iterable[int]) -> Iterator[View]:
        lost = ("the matrices",) if "grid" in self.panels else ()
        for count in counts:
            rows = self.rows if count >= len(self.rows) else self.facts.lowest(count)
            yield replace(self, has_bands=False, rows=rows, pools=False, lost=lost)

    def main_splits(self) -> Iterator[Sequence[View]]:
        if self.has_plot and self.has_bands:
            yield [replace(self, has_bands=False), replace(self, has_plot=False)]
        if self.has_bands and len(self.results) > 1:
            yield [replace(self, results=half, has_plot=False) for half in halves(self.results)]
        elif len(self.results) > dots.MOST_SERIES:
            yield [replace(self, results=half) for half in halves(self.results)]
        else:
            yield from super().main_splits()

    def _plot(self, kit: Kit) -> Box:
        facts, style = self.facts, kit.style
        if len(self.results) > dots.MOST_SERIES:
            return dots.by_result(kit, self.results, self.rows)
        # With no order asked for, the best classes come first, so that the dots form a slope.
        ranks = {
            c: -sum(each.of(c).f.rank for each in self.results)
            for c in self.rows
            if c in facts.scored
        }
        rows = tuple(ranks if facts.options.sort else sorted(ranks, key=ranks.__getitem__))
        plot, large = dots.by_class(kit, self.results, rows), dots.large_scores(kit, self.results)
        beside = row([Stack(large, style.snug, loose=style.em(2)), plot], style.em(2), [0, 1])
        return Either(
            beside,
            squeezed=True,
            tight=Stack([Flow(large, style.wide, style.snug), plot], style.gap),
        )

    def _band(self, kit: Kit, result: Scores) -> Box:
        facts, style = self.facts, kit.style
        band = _Band(
            facts,
            self.panels,
            (result,),
            self.rows,
            self.details,
            pools=self.pools,
            folded=self.folded,
            has_key=result is self.results[-1],
        )
        own = [facts.average(kind, result) for kind in self.shown.averages]
        values = [
            kit.keyed(
                kit.question(fact.name)
                if kit.blank
                else kit.text(facts.equation(fact, fractions=False)),
                fact.key,
                self.results.index(result),
            )
            for fact in own
        ]
        name = facts.name(result)
        top = kit.prose(Flow([kit.strong(name, style.lead), *values], style.wide, style.tight), 30)
        moved = confusions.moved(kit, result, self.rows) if Detail.ERRORS in self.details else None
        return Tag(Stack([kit.rule(), top, *band.tables(kit, result), moved], style.snug), name)

    def build(self, kit: Kit) -> Box:
        style, parts = kit.style, []
        if self.has_plot and self.shown.scores and not kit.blank:
            parts.append(self._plot(kit))
        if self.has_bands:
            parts += [self._band(kit, result) for result in self.results]
        elif Detail.ERRORS in self.details and len(self.results) <= sentences.MOST_IN_A_CAPTION:
            parts.append(
                Stack([confusions.moved(kit, each, self.rows, named=True) for each in self.results])
            )
        return Stack(parts, style.gap)

    @property
    def ranks_in_footnotes(self) -> bool:
        return self.has_bands and super().ranks_in_footnotes

    def asides(self, venue: Venue) -> list[str]:
        return super().asides(venue) if self.has_bands else []
