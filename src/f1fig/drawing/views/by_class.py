"""What the views that score every class share: their rows, columns, averages and words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from f1fig.content import description, sentences
from f1fig.content.facts import Fact, Facts, Shown
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import averages, matrix
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.class_rows import ClassRows
from f1fig.drawing.views.view import Chapter, View, halves
from f1fig.layout.boxes import Box
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Average

MOST_IN_A_GRID = 30


def has_room_for_every_class(facts: Facts) -> bool:
    top, total = facts.options.top, len(facts.scales.order)
    return total <= MOST_IN_A_GRID and not (isinstance(top, int) and top < total)


@dataclass(frozen=True, eq=False)
class ByClass(ClassRows):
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

    def chapters(self) -> Iterable[Chapter]:
        from f1fig.drawing.views import class_lesson

        return class_lesson.chapters(self)

    @property
    def taught(self) -> tuple[str, ...]:
        return ("accuracy", "one-vs-rest")
