"""Many classes: the lowest with their bars, the spread, the commonest confusions, the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from f1fig.content.facts import Facts
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import confusions, spread, table
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.by_class import ByClass
from f1fig.drawing.views.class_rows import row_counts
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Align, Box
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import row


@dataclass(frozen=True, eq=False)
class Summary(ByClass):
    """In a summary, the panel `grid` is the commonest confusions."""

    beside: bool = True
    """Whether the spread and the confusions stand beside the table."""
    has_side: bool = True

    @classmethod
    def of(cls, facts: Facts) -> Self:
        own = cls(facts, cls.panels_for(facts, panels.MAIN), facts.results)
        return own.with_rows(row_counts(facts, 15, 2)[0])

    def with_rows(self, count: int) -> Self:
        rows = self.facts.lowest(count)
        return replace(self, rows=rows, pools=bool(self.facts.hidden(rows)))

    @property
    def has_matrix(self) -> bool:
        return False

    @property
    def has_confusions(self) -> bool:
        has_room = Detail.ERRORS in self.details or self.is_asked
        return "grid" in self.panels and has_room and self.has_side and not self.facts.options.blank

    @property
    def optional(self) -> Detail:
        return super().optional | Detail.ERRORS

    def _with_each_row_count(self, venue: Venue, usual: int, fewest: int) -> Iterator[Self]:
        counts = row_counts(self.facts, usual, fewest) if venue.tallest and self.pools else []
        for own in map(self.with_rows, counts) if counts else [self]:
            plans = [own, replace(own, beside=False)] if venue.folds else [own]
            if not self.is_asked and venue.tallest:
                # Each class's bar already tells its rates, and the spread is nowhere else.
                plans += [own.without("rates"), replace(own.without("rates"), has_side=False)]
            yield from plans

    def arrangements(self, venue: Venue) -> Iterator[View]:
        return self._with_each_row_count(venue, 10 if venue.is_slide else 15, 5)

    def last_resorts(self, venue: Venue) -> Iterator[View]:
        for count in row_counts(self.facts, 4, 2):
            own = self.with_rows(count)
            narrow = replace(own, has_side=False)
            yield from (own, replace(own, beside=False), narrow)
            yield narrow.without("rates", lost="the rates")
            yield narrow.without("rates", "blocks", lost="the rates and the bars")

    def leaner(self, venue: Venue) -> Iterator[View]:
        narrow = replace(self, beside=False)
        yield narrow.without("rates", lost="the rates")
        yield narrow.without("rates", "blocks", lost="the rates and the bars")

    def build(self, kit: Kit) -> Box:
        style, (result,) = kit.style, self.results
        columns = self.score_columns(kit, result)
        main = (
            table.build(kit, [self.names(kit), *columns], self.table_title(result))
            if columns
            else None
        )
        side = []
        if self.has_side and self.shown.scores and not kit.blank:
            side.append(kit.once(spread.build, result))
        if self.has_confusions:
            side.append(kit.once(confusions.commonest, result, max(2, min(8, len(self.rows) // 2))))
        if not (main and side and self.beside):
            under = [Flow(side, style.em(2), style.gap, justify=True)] if side else []
            return self.with_averages(kit, [main, *under] if main else under)
        card = kit.card(Stack(side, style.gap, align=Align.START))
        return self.with_averages(kit, [row([main, card], style.wide, [3, 1])])
