"""What the views that compare many-class results share: winners, and words."""

from dataclasses import dataclass

from f1fig.content import sentences
from f1fig.content.facts import Facts, Shown
from f1fig.drawing.parts import (
    scores,
)
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.by_class import ByClass
from f1fig.scores.metrics import Average, Scores
from f1fig.scores.ratio import UNDEFINED


def _best_by_row(facts: Facts, rows: tuple[str, ...]) -> list[list[bool]]:
    return [
        facts.winners([UNDEFINED if c in s.counts.excluded else s.of(c).f for s in facts.results])
        for c in rows
    ]


@dataclass(frozen=True, eq=False)
class Rivals(ByClass):
    def displays(self) -> Shown:
        return super().displays()._replace(fractions=False)

    @property
    def optional(self) -> Detail:
        return (super().optional | Detail.ERRORS) & ~(Detail.FRACTIONS | Detail.AVERAGES)

    def averages(self) -> tuple[Average, ...]:
        return tuple(Average)

    def best(self, result: Scores) -> tuple[bool, ...]:
        at = self.facts.results.index(result)
        own = tuple(row[at] for row in self.facts.once(_best_by_row, self.rows))
        return (*own, False) if self.pools else own

    def finding(self) -> str:
        facts = self.facts
        ranking = (
            sentences.comparison(facts)
            if self.shown.averages and self.results == facts.results
            else ""
        )
        return facts.say.paragraph([sentences.size(facts, with_total=self.has_main), ranking])

    def headline(self, venue: Venue) -> None:
        return None

    @property
    def ranks_in_footnotes(self) -> bool:
        return self.shown.scores and not self.facts.options.blank

    def footnotes(self, venue: Venue) -> list[str]:
        if not self.ranks_in_footnotes:
            return []
        return [
            sentences.ranked(
                self.facts,
                self.facts.say("{mark} marks the highest of the results", mark=scores.BEST),
            )
        ]

    def asides(self, venue: Venue) -> list[str]:
        facts = self.facts
        # Only what holds for every result can be said once.
        shared = (
            {facts.average(kind, each)[1:3] for each in self.results}
            for kind in self.shown.averages
        )
        return [
            facts.say("{name}: {text}.", name=name, text=text)
            for own in shared
            if len(own) == 1
            for name, text in own
        ]
