"""The class figure: the matrix and, in line with each row, that class's rates, bar and score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from f1fig.content.facts import Fact, Facts, Shown, scored_among
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import (
    grid,
    matrix,
    scores,
    table,
)
from f1fig.drawing.parts.matrix import Heads
from f1fig.drawing.parts.table import Columns, Row
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.by_class import ByClass, has_room_for_every_class
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Box
from f1fig.layout.marks import Cell, Strip
from f1fig.scores.metrics import Rate, Scores


@dataclass(frozen=True, eq=False)
class Classes(ByClass):
    folded: bool = False
    """Whether the scores are a table of their own, under the matrix."""
    keyed: bool = False
    """Whether the columns have keys, even where names could head them."""
    has_column: bool = True
    """Whether each class's score is there. The averages can stay without it."""

    @classmethod
    def of(cls, facts: Facts) -> Self | None:
        if not has_room_for_every_class(facts):
            return None
        return cls(facts, cls.panels_for(facts, panels.MAIN), facts.results, facts.scales.order)

    def displays(self) -> Shown:
        shown = super().displays()
        return shown if self.has_column else shown._replace(scores=False)

    @property
    def has_table(self) -> bool:
        return not {"rates", "blocks", "scores"}.isdisjoint(self.panels)

    def arrangements(self, venue: Venue) -> Iterator[View]:
        yield self
        options = self.facts.options
        if not (venue.folds or self.is_asked or options.blank):
            # In a row that has its counts and its score, the bar adds only a picture of them.
            yield self.without("blocks", lost="the bars" if venue.is_slide else None)
        # Under columns, rates need wider cells than counts do.
        may_fold = venue.folds or self.is_asked or options.transpose or options.blank
        if self.has_matrix and self.has_table and may_fold:
            yield replace(self, folded=True)

    def _with_less(self) -> Iterator[Self]:
        if self.has_matrix:
            yield self.without("blocks", lost="the bars")
            lean = self.without("blocks", "rates", lost="the rates")
            yield from (
                lean,
                replace(lean, has_column=False, lost=("the rates and each class’s score",)),
            )
        else:
            yield self.without("rates", lost="the rates")
            yield self.without("rates", "blocks", lost="the rates and the bars")

    def _summary(self) -> View:
        from f1fig.drawing.views.summary import Summary

        lost = ("the matrix",) if self.has_matrix else ()
        return replace(Summary.of(self.facts), panels=self.panels, details=self.details, lost=lost)

    def leaner(self, venue: Venue) -> Iterator[View]:
        if venue.folds and self.has_matrix:
            folded = replace(self, folded=True)
            yield folded.without("blocks", lost="the bars")
        yield from self._with_less()
        if self.has_matrix:
            keyed = replace(self, keyed=True)
            yield from (*keyed.arrangements(venue), *keyed._with_less())
            lean = self.without("grid", lost="the matrix")
            yield from () if self.is_asked else (lean, *lean._with_less())
        summary = self._summary()
        yield from (*summary.arrangements(venue), *summary.leaner(venue))

    def last_resorts(self, venue: Venue) -> Iterable[View]:
        return self._summary().last_resorts(venue)

    def main_splits(self) -> Iterator[Sequence[View]]:
        if self.has_matrix and self.has_table:
            yield [self.without("rates", "blocks", "scores"), self.without("grid")]
            yield [self.without("grid", lost="the matrix")]
        else:
            yield from super().main_splits()

    def headline(self, venue: Venue) -> Fact | None:
        if self.has_column or self.has_cards:
            return super().headline(venue)
        return self.facts.headline(self.results[0]) if "scores" in self.panels else None

    def footnotes(self, venue: Venue) -> list[str]:
        facts = self.facts
        if facts.options.bare and self.shown.averages and not (self.has_column or self.has_cards):
            return [facts.equation(facts.headline(self.results[0]), fractions=False)]
        return []

    def least_width(self, kit: Kit) -> int:
        facts, shown, result = self.facts, self.shown, self.results[0]
        if not self.has_matrix or self.folded or not (own := scored_among(result, self.rows)):
            return 0
        largest = max(own, key=lambda score: score.f.bottom)
        rates = [Rate.PRECISION] if facts.options.transpose else [Rate.PRECISION, Rate.RECALL]
        columns = [facts.rate(rate, largest) for rate in rates if shown.rates]
        columns += [facts.score(largest)] if shown.scores else []
        width = sum(scores.least_width(kit, fact, shown.fractions) for fact in columns)
        width += kit.once(scores.least_counts_width) if shown.counts else 0
        if "blocks" in self.panels and not kit.blank:
            width += kit.once(scores.least_bar_width, not shown.counts)
        heads = self._heads(kit, is_joined=bool(width))
        return width + kit.once(matrix.least_width, result, self.rows, heads)

    def _heads(self, kit: Kit, *, is_joined: bool) -> Heads:
        return Heads.KEYS if self.keyed else kit.once(matrix.heads_for, 0.5 if is_joined else 0.8)

    def _recall_under(self, kit: Kit, result: Scores, heads: Heads) -> tuple[Columns, Row]:
        """With predictions in rows, an actual class is a column, so its recall goes under it."""
        pen, undefined = kit.pen(anchor="middle"), kit.pen(ink="muted", anchor="middle")
        own = [result.of(label) for label in self.facts.scales.order]
        cells = [
            Cell(kit.facts.numbers.cell(score.recall), pen, None)
            if score.recall.bottom and score.label not in result.counts.excluded
            else Cell("–", undefined, None)
            for score in own
        ]
        size = matrix.cell_size(kit, matrix.Grid([cells]))
        columns = kit.once(
            matrix.columns, result, self.rows, heads, size.min_width + kit.style.tight
        )
        name = kit.strong(self.facts.terms.rates[Rate.RECALL], 0, "end", "rowheader")
        strip = Strip(cells, size._replace(max_height=size.min_height))
        keys = [None] if heads is Heads.KEYS else []
        return columns, [kit.label(name, Rate.RECALL), *keys, kit.keyed(strip, Rate.RECALL)]

    def macro_row(self, kit: Kit, groups: Sequence[Columns], before: int) -> list[tuple[str, Row]]:
        """A bare figure has no headline, so the macro averages close its table."""
        if not (self.facts.options.bare and self.shown.scores and not self.has_cards):
            return []
        name = kit.quiet(kit.say("macro"), 0, "end", "rowheader")
        totals: Row = []
        for group in groups:
            mean = group.total and scores.mean_cell(kit, group.total, self.shown.fractions)
            totals += table.spanning(mean, len(group.headers))
        rule = [*[None] * before, *table.spanning(kit.rule("muted"), len(totals))]
        return [("", rule), (kit.say("averages"), [*table.spanning(name, before), *totals])]

    def tables(self, kit: Kit, result: Scores) -> list[Box]:
        facts, title = self.facts, self.table_title(result)
        own: Sequence[Columns] = self.score_columns(kit, result)
        made = []
        if self.has_matrix:
            is_joined = bool(own) and not self.folded
            heads = self._heads(kit, is_joined=is_joined)
            first, extra = kit.once(matrix.row_names, self.rows, heads), []
            # A matrix's column is too narrow for an interval.
            has_recall_row = facts.options.transpose and self.shown.rates and not facts.level
            if is_joined and has_recall_row and not kit.blank:
                cells, under = self._recall_under(kit, result, heads)
                own, extra = (
                    self.score_columns(kit, result, [Rate.PRECISION]),
                    [(facts.terms.rates[Rate.RECALL], under)],
                )
            else:
                cells = kit.once(matrix.columns, result, self.rows, heads)
            if is_joined:
                extra += self.macro_row(kit, own, len(first.headers) + 1)
                return [self.with_key(kit, table.build(kit, [first, cells, *own], title, extra))]
            made.append(
                self.with_key(kit, table.build(kit, [first, cells], grid.title(kit, result)))
            )
        if own:
            made.append(
                table.build(kit, [self.names(kit), *own], title, self.macro_row(kit, own, 1))
            )
        return made

    def build(self, kit: Kit) -> Box:
        return self.with_averages(kit, self.tables(kit, self.results[0]))
