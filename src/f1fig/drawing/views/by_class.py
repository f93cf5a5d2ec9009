"""What the views that score every class share: their rows, columns, averages and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from f1fig.content import course, description, sentences
from f1fig.content.facts import Fact, Facts, Shown
from f1fig.content.steps import Beat
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import averages, matrix, scores, table
from f1fig.drawing.parts.scores import Rows
from f1fig.drawing.parts.table import Columns
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.view import View, halves
from f1fig.layout.boxes import Box
from f1fig.layout.stacks import Stack
from f1fig.scores.counts import pooled
from f1fig.scores.metrics import Average, ClassScore, Rate, Scores, score_class

MOST_IN_A_GRID = 30


def row_counts(facts: Facts, usual: int, fewest: int) -> list[int]:
    """How many classes to give a row: what --top says, or fewer and fewer until they fit."""
    total, top = len(facts.scored), facts.options.top
    if top is not None:
        return [total if isinstance(top, str) else min(top, total)]
    counts = (usual, 15, 12, 10, 8, 6, 5, 4, 3, 2)
    return sorted({min(count, total) for count in counts if fewest <= count <= usual}, reverse=True)


def has_room_for_every_class(facts: Facts) -> bool:
    top, total = facts.options.top, len(facts.scales.order)
    return total <= MOST_IN_A_GRID and not (isinstance(top, int) and top < total)


def _remainder(facts: Facts, result: Scores, rows: tuple[str, ...]) -> ClassScore:
    shown = set(rows)
    return score_class(
        "", pooled(s.tally for s in result.present if s.label not in shown), facts.formula
    )


@dataclass(frozen=True, eq=False)
class ByClass(View):
    pools: bool = False
    """Whether a last row has the exact sum of the classes that have none."""

    @staticmethod
    def panels_for(facts: Facts, usual: tuple[str, ...]) -> tuple[str, ...]:
        chosen = panels.chosen(facts.options.panels, (*usual, "notes", "disclaimer"))
        # Where there is no matrix the blocks are the counts, so they stand in for it.
        names = (name if name != "grid" or facts.has_cells else "blocks" for name in chosen)
        return tuple(dict.fromkeys(names))

    @property
    def has_matrix(self) -> bool:
        return "grid" in self.panels

    @property
    def optional(self) -> Detail:
        own = Detail.FINDING | Detail.NOTES if "notes" in self.shown.cards else Detail.FINDING
        own |= Detail.COUNTS if "blocks" in self.panels and not self.facts.options.blank else own
        own |= Detail.FRACTIONS if self.shown.rates or self.shown.scores else own
        return own | Detail.AVERAGES if self.shown.scores else own

    def displays(self) -> Shown:
        options, has_scores = self.facts.options, "scores" in self.panels
        return Shown(
            self.results,
            self.rows,
            grid=self.has_matrix,
            cells=self.has_matrix and options.cell_form != "share",
            counts="blocks" in self.panels and (Detail.COUNTS in self.details or options.blank),
            rates="rates" in self.panels,
            scores=has_scores,
            fractions=Detail.FRACTIONS in self.details
            and options.numbers == "exact"
            and not options.blank,
            averages=self.averages() if has_scores else (),
        )

    def averages(self) -> tuple[Average, ...]:
        is_brief = self.facts.options.bare and not self.has_cards
        return (Average.MACRO,) if is_brief else tuple(Average)

    @property
    def has_cards(self) -> bool:
        return "scores" in self.panels and (
            Detail.AVERAGES in self.details or self.facts.options.blank
        )

    @property
    def shows_every_count(self) -> bool:
        facts, shown = self.facts, self.shown
        has_matrices = any(each.counts.cells is not None for each in facts.results)
        is_whole = self.results == facts.results and len(self.rows) == len(facts.scales.order)
        return is_whole and (shown.cells if has_matrices else shown.counts)

    def main_splits(self) -> Iterator[Sequence[View]]:
        if len(self.rows) > 1:
            first, last = halves(self.rows)
            yield [replace(self, rows=first, pools=False), replace(self, rows=last, pools=False)]

    def rows_of(self, result: Scores) -> Rows:
        own = tuple(map(result.of, self.rows))
        rest = (self.facts.once(_remainder, result, self.rows),) if self.pools else ()
        return Rows(result, own + rest, self.results.index(result))

    def names(self, kit: Kit) -> Columns:
        say, hidden = kit.say, self.facts.hidden(self.rows)
        if not self.pools:
            return kit.once(table.names, self.rows, say("class"))
        corner = say.many("lowest {n}", "lowest {n}", len(self.rows))
        return kit.once(
            table.names,
            self.rows,
            corner,
            (),
            say.many("other {n}, pooled", "other {n}, pooled", hidden),
        )

    def score_columns(
        self, kit: Kit, result: Scores, rates: Sequence[Rate] = (Rate.RECALL, Rate.PRECISION)
    ) -> list[Columns]:
        """The columns that follow from the counts."""
        shown, rows = self.shown, self.rows_of(result)
        made = [
            kit.once(scores.rate_column, rows, rate, shown.fractions)
            for rate in rates
            if shown.rates
        ]
        if shown.counts:
            made.append(kit.once(scores.count_columns, rows, not shown.cells))
        if "blocks" in self.panels and not kit.blank:
            made.append(kit.once(scores.bar_column, rows, not shown.counts))
        if shown.scores:
            made.append(kit.once(scores.score_column, rows, shown.fractions, self.best(result)))
        return made

    def best(self, result: Scores) -> tuple[bool, ...] | None:
        """Among rivals, the rows in which a result is the highest."""
        return None

    def table_title(self, result: Scores) -> str:
        say, name = self.facts.say, self.facts.name(result)
        return (
            say("{f} by class, {name}", name=name)
            if len(self.facts.results) > 1
            else say("{f} by class")
        )

    def key(self, kit: Kit) -> Box | None:
        return kit.once(matrix.key) if self.has_matrix and kit.venue.is_slide else None

    def with_key(self, kit: Kit, grid: Box) -> Box:
        """On a slide the key is a footnote. Elsewhere it stands under the matrix."""
        if kit.venue.is_slide:
            return grid
        return Stack([grid, kit.prose(kit.once(matrix.key), 30)], kit.style.snug)

    def with_averages(self, kit: Kit, main: Sequence[Box]) -> Box:
        cards = kit.once(averages.cards, self.results[0]) if self.has_cards else None
        return Stack([*main, cards], kit.style.gap, loose=kit.style.gap)

    def title(self) -> str:
        say, name = self.facts.say, self.facts.name(self.results[0])
        return (
            say("{f} by class: {name}", name=name)
            if name and len(self.facts.results) == 1
            else say("{f} by class")
        )

    def finding(self) -> str:
        facts, shown = self.facts, self.shown
        size = sentences.size(facts, with_total=self.has_main)
        return facts.say.paragraph([size, sentences.weakest_class(facts, shown)])

    def headline(self, venue: Venue) -> Fact | None:
        is_wanted = self.shown.scores and (venue.is_slide or not self.has_cards)
        return (
            self.facts.headline(self.results[0])
            if is_wanted and not self.facts.options.blank
            else None
        )

    def asides(self, venue: Venue) -> list[str]:
        facts = self.facts
        if self.has_cards or not self.shown.scores:
            return []
        others = (facts.average(kind, self.results[0]) for kind in self.shown.averages[1:])
        text = facts.say.commas(facts.equation(fact, fractions=False) for fact in others)
        return [facts.say("Also, {text}.", text=text)]

    def describe(self) -> Iterator[str]:
        for each in self.results:
            yield from description.by_class(self.facts, self.shown, each)

    def beats(self) -> list[Beat]:
        facts, shown, label = self.facts, self.shown, self.facts.example
        beats = [course.counts(facts, shown)]
        beats += [course.one_class(facts, label)] if shown.cells else []
        beats += [
            course.rate(facts, rate, label) for rate in (Rate.RECALL, Rate.PRECISION) if shown.rates
        ]
        beats += [course.blocks(facts, label)] if "blocks" in self.panels else []
        if shown.scores:
            beats += [
                course.score(facts, label),
                *(course.average(facts, kind) for kind in Average),
            ]
            beats += [course.comparison(facts)] if len(facts.results) > 1 else []
        return beats
