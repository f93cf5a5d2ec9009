"""A row for each class: its name, and its columns of rates, counts and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from f1fig.content.facts import Facts
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import scores, table
from f1fig.drawing.parts.scores import Rows
from f1fig.drawing.parts.table import Columns
from f1fig.drawing.views.view import View
from f1fig.scores.counts import pooled
from f1fig.scores.metrics import ClassScore, Rate, Scores, score_class


def row_counts(facts: Facts, usual: int, fewest: int) -> list[int]:
    """How many classes to give a row: what --top says, or fewer and fewer until they fit."""
    total, top = len(facts.scored), facts.options.top
    if top is not None:
        return [total if isinstance(top, str) else min(top, total)]
    counts = (usual, 15, 12, 10, 8, 6, 5, 4, 3, 2)
    return sorted(
        {min(count, total) for count in counts if min(fewest, usual) <= count <= usual},
        reverse=True,
    )


def _remainder(facts: Facts, result: Scores, rows: tuple[str, ...]) -> ClassScore:
    shown = set(rows)
    return score_class(
        "", pooled(s.tally for s in result.present if s.label not in shown), facts.formula
    )


@dataclass(frozen=True, eq=False)
class ClassRows(View):
    pools: bool = False
    """Whether a last row has the exact sum of the classes that have none."""

    def with_rows(self, count: int) -> Self:
        """The lowest classes, or all of them in their order."""
        facts = self.facts
        rows = facts.lowest(count) if count < len(facts.scored) else facts.scales.order
        return replace(self, rows=rows, pools=bool(facts.hidden(rows)))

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
