"""A table of the classes, with only the columns that one step works from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from f1fig.content import sentences
from f1fig.content.facts import Shown, Topic
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import table
from f1fig.drawing.parts.table import Columns, Row
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.boards.board import Board
from f1fig.drawing.views.class_rows import ClassRows, row_counts
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Box, Hug, Pad, Sized
from f1fig.layout.stacks import Stack, Tiles
from f1fig.layout.table import row
from f1fig.scores.metrics import Average, Scores

_MOST_ROWS = 10


@dataclass(frozen=True, eq=False)
class ClassTable(Board, ClassRows):
    """Its panels are `rates`, `blocks` and `scores`, and `counts` for the blocks in numbers."""

    average: Average | None = None
    is_worked: bool = True
    """Whether the average's sum is written out, which tells counts."""
    beside: bool = False
    """Whether the average stands beside the table."""
    has_fractions: bool = True

    def displays(self) -> Shown:
        options = self.facts.options
        return Shown(
            self.results,
            self.rows,
            counts="counts" in self.panels,
            rates="rates" in self.panels,
            scores="scores" in self.panels,
            fractions=self.has_fractions and options.numbers == "exact" and not options.blank,
            averages=(self.average,) if self.average else (),
        )

    @property
    def optional(self) -> Detail:
        return Detail(0)

    def _narrower(self) -> Iterator["ClassTable"]:
        for own in (self, replace(self, has_fractions=False)):
            yield own
            if self.average and len(self.results) == 1:
                yield replace(own, beside=True)
        yield replace(self, has_fractions=False).without("rates")
        if len(self.panels) > 1:
            yield replace(self, has_fractions=False).without("rates", "blocks")

    def arrangements(self, venue: Venue) -> Iterator[View]:
        """A class gives way before a result does, since a caption speaks of each result."""
        most = _MOST_ROWS if venue.tallest else len(self.rows)
        for results in range(len(self.results), 0, -1):
            for count in row_counts(self.facts, most, 3):
                own = replace(self.with_rows(count), results=self.results[:results])
                yield from own._narrower()

    def leaner(self, venue: Venue) -> Iterator[View]:
        own = replace(self.with_rows(2), results=self.results[:1], has_fractions=False)
        yield own.without("rates", "blocks")

    def _supports(self, kit: Kit, result: Scores) -> Columns:
        counts = (kit.facts.numbers.count(score.support) for score in self.rows_of(result).scores)
        head = kit.strong(kit.say("actual count"), 0, "end", "columnheader")
        cells = [[kit.label(kit.text(text, 0, "end", "cell"), Topic.SCORE)] for text in counts]
        return Columns([kit.label(head, Topic.SCORE)], cells, [kit.style.wide])

    def _sum(self, kit: Kit, result: Scores, kind: Average) -> Box:
        facts, style = self.facts, kit.style
        fact, at = facts.average(kind, result), self.results.index(result)
        if kit.blank:
            return kit.keyed(kit.question(fact.name), kind, at)
        sums = sentences.working(facts, result, kind) if self.is_worked else None
        size = style.score if len(self.results) == 1 else style.lead
        lines = [
            kit.prose(kit.text(f"{fact.name} = {sums or fact.working}"), 14 if self.beside else 24),
            kit.prose(kit.strong(facts.tail(fact, reduced=False), size), 14),
        ]
        return kit.keyed(Pad(Stack(lines, style.hair), style.snug, style.snug), kind, at)

    def of_result(self, kit: Kit, result: Scores) -> Box:
        style, columns = kit.style, self.score_columns(kit, result)
        if self.average is Average.WEIGHTED and self.is_worked:
            columns.append(self._supports(kit, result))
        names = self.names(kit)
        deep = [[Sized(own[0] or Box(), stretch=style.em(2.5))] for own in names.cells]
        extra: list[tuple[str, Row]] = []
        if self.average is Average.MICRO and self.shown.counts and not kit.blank:
            texts = map(kit.facts.numbers.count, result.micro.blocks)
            sums = [kit.label(kit.strong(text, 0, "end", "cell"), Average.MICRO) for text in texts]
            name = kit.label(kit.strong(kit.say("sum"), 0, "end", "rowheader"), Average.MICRO)
            extra = [
                ("", [None, *table.spanning(kit.rule("muted"), 3)]),
                (kit.say("sum"), [name, *sums]),
            ]
        groups = [names._replace(cells=deep), *columns]
        body = table.build(kit, groups, self.table_title(result), extra)
        total = self.average and self._sum(kit, result, self.average)
        if total and self.beside:
            return row([body, Hug(total)], style.em(1.5), [1, 0])
        return Stack([body, total], style.snug, loose=style.snug)

    def build(self, kit: Kit) -> Box:
        made: Sequence[Box] = [
            self.named(kit, each, self.of_result(kit, each)) for each in self.results
        ]
        return Tiles(made, kit.style.em(1.5), len(made))
