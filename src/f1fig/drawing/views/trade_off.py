"""A sweep: its curves, beside the two-class figure at the marked threshold."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from f1fig.content import thresholds
from f1fig.content.facts import Facts, Topic
from f1fig.drawing import panels
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import curves
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.two_class import Shape, TwoClass
from f1fig.drawing.views.view import Chapter, View
from f1fig.layout.boxes import Box, Overlay, Rigid, Sized
from f1fig.layout.stacks import Stack, Tiles
from f1fig.layout.table import row
from f1fig.scores.counts import Tally

_BESIDE_EMS = 66
_LEAST_CHART_EMS = 12


@dataclass(frozen=True, eq=False)
class TradeOff(TwoClass):
    beside: bool = False
    """Whether the curves stand beside the counts. If not, they are over them."""
    chart_ems: float = 14
    is_a_stop: bool = False
    """Whether it is one threshold of a lesson's walk."""
    before: Tally | None = None
    """The counts at the stop before."""
    has_curves = True

    @classmethod
    def of(cls, facts: Facts) -> Self | None:
        chosen = panels.chosen(facts.options.panels, (*panels.DRAWN, "disclaimer"))
        # A worksheet's answers could be read off the curves.
        is_wanted = "threshold" in chosen and not facts.options.blank
        return cls(facts, chosen, facts.results) if is_wanted else None

    @property
    def shows_every_count(self) -> bool:
        return False

    @property
    def has_frames(self) -> bool:
        return super().has_frames and not self.beside

    @property
    def has_counts(self) -> bool:
        return not set(panels.MAIN).isdisjoint(self.panels)

    @property
    def _is_scored_by_chart(self) -> bool:
        """A card with nothing but a score would only repeat the name over the chart."""
        return len(self.results) > 1 and set(panels.MAIN).intersection(self.panels) == {"scores"}

    def arrangements(self, venue: Venue) -> Iterator[View]:
        ems = venue.room // venue.style.size
        is_wide = venue.is_slide or (ems >= _BESIDE_EMS and (venue.height or 0) < venue.room)
        for shape in (Shape.STACKED, Shape.NARROW) if is_wide and len(self.results) == 1 else ():
            yield replace(self, beside=True, shape=shape, chart_ems=10)
        plans = [plan for plan in super().arrangements(venue) if isinstance(plan, TradeOff)]
        for ems in (14, 0) if venue.tallest else (14,):
            yield from (replace(plan, chart_ems=ems) for plan in plans)

    def _with_scores_alone(self, venue: Venue) -> Iterator[View]:
        lean = self.without("grid", lost="the grid").without("blocks", lost="the blocks")
        lean = replace(lean.without("rates", lost="the rates"), chart_ems=0)
        count, most = len(self.results), venue.room // venue.style.em(_LEAST_CHART_EMS)
        for across in dict.fromkeys(-(-count // rows) for rows in range(1, count + 1)):
            if across <= max(1, most):
                yield replace(lean, across=across)

    def leaner(self, venue: Venue) -> Iterable[View]:
        is_crowded = len(self.results) > 1 and self.has_counts and "threshold" in self.panels
        return self._with_scores_alone(venue) if is_crowded else []

    def last_resorts(self, venue: Venue) -> Iterator[View]:
        yield from super().last_resorts(venue)
        if self.has_counts:
            # The curves are what was asked for, so they stay.
            lean = self.without("grid", lost="the grid").without("blocks", lost="the blocks")
            yield from (*lean.arrangements(venue), *TwoClass.last_resorts(lean, venue))
            yield from lean.without("rates", "scores", lost="the rates").arrangements(venue)

    def main_splits(self) -> Iterator[Sequence[View]]:
        yield from super().main_splits()
        if self.has_counts and "threshold" in self.panels:
            yield [self.without(*panels.MAIN), self.without("threshold")]

    def _chart(self, kit: Kit, at: int) -> Box:
        name = self.facts.name(self.results[at]) if len(self.facts.results) > 1 else ""
        top = kit.prose(kit.strong(name, kit.style.lead), 12) if name else None
        score = None
        if self._is_scored_by_chart:
            text = self.facts.equation(self.facts.headline(self.results[at]), reduced=False)
            score = kit.keyed(kit.prose(kit.strong(text, kit.style.lead), 12), Topic.SCORE, at)
        chart = kit.once(curves.chart, self.results[at], self.chart_ems, len(self.results) == 1)
        return Stack([top, score, chart])

    def _counts(self, kit: Kit) -> Box:
        counts, now = super().build(kit), self.results[0].positive.tally
        if not self.is_a_stop:
            return counts
        # The first stop keeps the room, so that the grid stays where it is.
        moved = kit.keyed(curves.moves(kit, self.before or now, now), thresholds.MOVES)
        both = Stack([counts, Overlay([moved] if self.before else [], [moved])], kit.style.snug)
        return Sized(both, width=kit.style.em(28))

    def build(self, kit: Kit) -> Box:
        if "threshold" not in self.panels:
            return super().build(kit)
        style = kit.style
        charts = [self._chart(kit, at) for at in range(len(self.results))]
        if self.beside and self.has_counts:
            return row(
                [Rigid(Sized(charts[0], width=0), style.em(15)), self._counts(kit)],
                style.wide,
                [3, 1],
            )
        counts = self._counts(kit) if self.has_counts and not self._is_scored_by_chart else None
        key = curves.key(kit) if len(charts) > 1 else None
        tiles = Stack([Tiles(charts, style.em(1.5), self.across, style.gap), key], style.tight)
        return Stack([tiles, counts], style.gap)

    def title(self) -> str:
        label = self.results[0].positive.label
        if len({each.positive.label for each in self.facts.results}) > 1:
            return self.facts.say("{f} against the threshold")
        return self.facts.say("{f} for {label}, by threshold", label=self.facts.class_name(label))

    def describe(self) -> Iterator[str]:
        if "threshold" in self.panels:
            yield from (thresholds.described(self.facts, each) for each in self.results)
        if self.has_counts:
            yield from super().describe()

    @property
    def highlights(self) -> bool:
        return self.before is not None

    @property
    def taught(self) -> tuple[str, ...]:
        return ()

    def chapters(self) -> Iterator[Chapter]:
        """The first result, at a rising threshold."""
        before, kept = None, tuple(n for n in self.panels if n in panels.DRAWN and n != "blocks")
        for name, sweep in thresholds.stops(self.facts, self.results[0]):
            facts = Facts([sweep], self.facts.options)
            plan = TradeOff(facts, kept, facts.results, is_a_stop=True, before=before)
            yield Chapter(plan, [thresholds.beat(facts, name, before)])
            before = facts.results[0].positive.tally
