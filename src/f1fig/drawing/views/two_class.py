"""A card for each result: its grid, its rates and its denominator blocks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import compress, product, zip_longest
from typing import Self

from f1fig.content import course, description, sentences
from f1fig.content.facts import Facts, Shown, Topic
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import blocks, dots, grid, rates
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.view import Chapter, View
from f1fig.layout.boxes import Box, Sized, Tag, matched
from f1fig.layout.stacks import Stack, Tiles
from f1fig.layout.table import row
from f1fig.scores.metrics import Rate

_STACKED_EMS, _BESIDE_EMS = 23, 46
"""The width that a card needs to be comfortable."""
_STACKED_HEIGHT_EMS = 31


class Shape(Enum):
    BESIDE = auto()
    """The grid with its rates, and the blocks beside it."""
    STACKED = auto()
    ROW = auto()
    """The grid, the rates and the blocks in one low row."""
    NARROW = auto()
    """The rates under the grid, and the blocks under them."""


@lru_cache(maxsize=64)
def _shapes(venue: Venue, count: int, grows: bool) -> list[tuple[Shape, int]]:
    """Each shape to try for so many cards, with the number across. Full rows come first."""
    ems = venue.room // venue.style.size
    most = max(1, min(count, ems // _STACKED_EMS))
    stacked = next(across for across in range(most, 0, -1) if count % across == 0)
    deep = min(venue.room, max(venue.room * 7 // 10, venue.style.em(_STACKED_HEIGHT_EMS)))
    is_tall = grows or (venue.height or 0) > deep
    shapes = [(Shape.STACKED, stacked)] if stacked > 1 or (is_tall and count == 1) else []
    if ems >= _BESIDE_EMS - 10:
        shapes.append((Shape.BESIDE, max(1, min(count, ems // _BESIDE_EMS))))
    shapes += [(Shape.ROW, 1)] if venue.tallest and count > 1 else []
    shapes += [(Shape.STACKED, most), (Shape.STACKED, 1), (Shape.BESIDE, 1), (Shape.NARROW, 1)]
    return list(dict.fromkeys(shapes))


@dataclass(frozen=True, eq=False)
class TwoClass(View):
    shape: Shape = Shape.BESIDE
    across: int = 1

    @classmethod
    def of(cls, facts: Facts) -> Self | None:
        usual = (*panels.MAIN, "disclaimer")
        return cls(facts, panels.chosen(facts.options.panels, usual), facts.results)

    @property
    def optional(self) -> Detail:
        own = Detail.REDUCED | Detail.FINDING
        # The whiskers repeat the cards' numbers, so they give way as a list of errors does.
        return own | Detail.ERRORS if self._has_whiskers else own

    @property
    def _has_whiskers(self) -> bool:
        is_wanted = len(self.results) > 1 and self.shown.scores and Detail.ERRORS in self.details
        return is_wanted and any(self.facts.headline(each).interval for each in self.results)

    @property
    def has_frames(self) -> bool:
        """Whether each result has an outline, which a lone one may not need."""
        return len(self.results) > 1 or not (self.facts.options.bare or self.grows)

    def displays(self) -> Shown:
        has_grid = "grid" in self.panels
        return Shown(
            self.results,
            grid=has_grid,
            cells=has_grid and self.facts.options.cell_form != "share",
            counts="blocks" in self.panels,
            rates="rates" in self.panels,
            scores="scores" in self.panels,
        )

    @property
    def shows_every_count(self) -> bool:
        return self.shown.cells and self.results == self.facts.results

    def arrangements(self, venue: Venue) -> Iterator[View]:
        for shape, across in _shapes(venue, len(self.results), self.grows):
            is_own = shape is self.shape and across == self.across
            yield self if is_own else replace(self, shape=shape, across=across)

    def last_resorts(self, venue: Venue) -> Iterator[View]:
        for across, shape in product(range(2, min(len(self.results), 8) + 1), Shape):
            yield replace(self, shape=shape, across=across)

    def _grids(self, kit: Kit) -> Sequence[Box | None]:
        style, shown, reduced = kit.style, self.shown, Detail.REDUCED in self.details
        attached = shown.grid and self.shape in (Shape.BESIDE, Shape.STACKED)
        labels = []
        if shown.rates and self.shape is not Shape.ROW:
            labels = rates.labels(kit, self.results, reduced=reduced, attached=attached)
        grids: Sequence[Box | None] = [None] * len(self.results)
        if shown.grid:
            height = 1.6 if self.shape is Shape.ROW else 2.5
            is_alone = kit.venue.fills and len(self.results) == 1 and self.shape is Shape.STACKED
            widens = self.grows or is_alone or not self.has_frames
            # Cells that span their canvas must deepen too, or they become stripes.
            stretch = kit.venue.room // 6 if is_alone and not self.grows else 0
            grids = grid.build(
                kit, self.results, labels if attached else (), height, widens, stretch
            )
        if attached or not labels:
            return grids
        both = zip(grids, labels, strict=True)
        return [Stack([own, *each.values()], style.snug) for own, each in both]

    def _sums(self, kit: Kit) -> Sequence[Box | None]:
        facts, shown, style = self.facts, self.shown, kit.style
        if not (shown.counts or shown.scores):
            return [None] * len(self.results)
        is_contest = len(facts.results) > 1 and not kit.blank
        wins = facts.winners([each.positive.f for each in facts.results]) if is_contest else []
        best, reduced = list(compress(facts.results, wins)), Detail.REDUCED in self.details
        titled = not kit.venue.is_slide or self.shape is Shape.BESIDE
        tops: Sequence[Box] = [
            kit.keyed(blocks.bar(kit, each.positive, bracket=False), Topic.BLOCKS, at)
            if self.shape is Shape.ROW and not kit.blank
            else blocks.denominator(kit, each.positive, at, given=not shown.cells, titled=titled)
            for at, each in enumerate(self.results)
            if shown.counts
        ]
        made: list[Box] = []
        for at, (each, top) in enumerate(zip_longest(self.results, matched(tops))):
            end = (
                blocks.result(kit, each.positive, at, reduced=reduced, is_best=each in best)
                if shown.scores
                else None
            )
            made.append(Stack([top, end], style.snug if kit.blank else style.hair, loose=style.gap))
        return matched(made) if self.shape is Shape.ROW else made

    def _middles(self, kit: Kit, names: Sequence[str]) -> list[Box]:
        """In a low row, each result's name stands over its rates."""
        return [
            Stack(
                [
                    kit.prose(kit.strong(name, kit.style.lead), 12),
                    *(rates.equations(kit, each, at) if self.shown.rates else ()),
                ]
            )
            for at, (each, name) in enumerate(zip(self.results, names, strict=True))
        ]

    def build(self, kit: Kit) -> Box:
        style, names = kit.style, [self.facts.name(each) for each in self.results]
        # Only a result that is alone can lack a name.
        headings = matched([kit.prose(kit.strong(name, style.lead)) for name in names if name])
        middles = matched(self._middles(kit, names)) if self.shape is Shape.ROW else []
        cards = []
        parts = zip_longest(headings, self._grids(kit), self._sums(kit))
        for at, (top, first, second) in enumerate(parts):
            if self.shape is Shape.ROW:
                body: Box = row([first, middles[at], second], style.wide, [0, 1, 2])
            elif self.shape is Shape.BESIDE and first and second:
                body = Stack([top, row([first, second], style.em(1.5), [1, 3])])
            else:
                body = Stack([top, Stack([first, second], style.gap, loose=style.wide)])
            if self.has_frames:
                # On a fixed canvas a card may deepen, so that it does not float in white space.
                body = kit.card(Sized(body, stretch=body.stretch + style.em(5)))
            cards.append(Tag(body, names[at] or kit.say("result")))
        tiles = Tiles(cards, style.wide, self.across, style.gap) if len(cards) > 1 else cards[0]
        if self._has_whiskers:
            return Stack([tiles, dots.by_result(kit, self.results, ())], style.gap)
        return tiles

    def title(self) -> str:
        positives = {each.positive.label for each in self.facts.results}
        if positives == {"P"} or len(positives) > 1:
            return self.facts.say("{f} from counts")
        return self.facts.say("{f} for {label}", label=self.facts.class_name(positives.pop()))

    def finding(self) -> str:
        if len(self.facts.results) == 1:
            return sentences.hits_and_false_alarms(self.facts, self.shown)
        is_whole = self.results == self.facts.results
        return sentences.comparison(self.facts) if self.shown.scores and is_whole else ""

    def describe(self) -> Iterator[str]:
        for each in self.results:
            yield from description.two_class(self.facts, self.shown, each)

    def given(self) -> list[str]:
        return [
            description.grid_counts(self.facts, self.shown, each)
            for each in self.results
            if self.has_main
        ]

    @property
    def taught(self) -> tuple[str, ...]:
        return ("accuracy",)

    def _only(self, *names: str) -> Self:
        return replace(self, panels=tuple(n for n in self.panels if n in names), grows=True)

    def workings(
        self, order: Iterable[Rate], whole: Facts, label: str | None = None
    ) -> Iterator[Chapter]:
        """From the counts to the score. It can be the class `label` of the results in `whole`."""
        from f1fig.drawing.views.boards.why_twice import WhyTwice

        facts, shown = self.facts, self.shown
        if shown.rates:
            beats = [course.rate(whole, rate, label) for rate in order]
            yield Chapter(self._only("grid", "rates"), beats)
        beats = [course.blocks(whole, label)] if shown.counts else []
        beats += [course.score(whole, label)] if shown.scores else []
        if shown.scores and len(facts.results) > 1 and label is None:
            beats.append(course.comparison(facts))
        if beats:
            yield Chapter(self._only("grid", "blocks", "scores"), beats)
        # Where the two rates differ, their mean has something to show.
        scored = (each for each in self.results if each.positive.tally.tp)
        has_hit = sorted(scored, key=lambda s: s.positive.tally.fp == s.positive.tally.fn)[:1]
        if has_hit and shown.rates and shown.counts and shown.scores and not facts.options.blank:
            beat = course.why_twice(facts, has_hit[0])
            yield Chapter(WhyTwice(facts, (), tuple(has_hit)), [beat])

    def chapters(self) -> Iterator[Chapter]:
        from f1fig.drawing.views.boards.meaning import Meaning

        facts, shown, grids = self.facts, self.shown, self._only("grid")
        few = len(facts.results) <= sentences.MOST_IN_A_CAPTION
        for at in range(len(facts.results) if few else 1) if shown.grid else ():
            own = replace(grids, results=facts.results[at : at + 1])
            words = Meaning(facts, (), own.results) if shown.cells else own
            yield Chapter(words, [course.result(facts, shown, at)], (own,))
        if shown.grid and not few:
            yield Chapter(grids, [course.other_results(facts)])
        yield from self.workings(facts.terms.rates, facts)
