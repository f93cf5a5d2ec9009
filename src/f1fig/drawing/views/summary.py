"""Many classes: the lowest with their bars, the spread, the commonest confusions, the rest."""

from collections.abc import Iterator

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.parts import confusions, headline, spread
from f1fig.drawing.parts.columns import names
from f1fig.drawing.style import Look
from f1fig.drawing.views.classes import folded, score_columns, table
from f1fig.layout.boxes import Box
from f1fig.layout.stacks import Stack
from f1fig.layout.table import row
from f1fig.scores.counts import pooled
from f1fig.scores.metrics import ClassScore, Scores, score_class


def tiers(facts: Facts, panels: tuple[str, ...], shown: tuple[str, ...]) -> Iterator[list[Plan]]:
    # With no matrix to show, the bars are the counts.
    if "grid" in panels and "blocks" not in panels:
        panels = ("blocks", *panels)
    yield [Plan("summary", panels, shown)]
    if facts.options.panels is None:
        yield [Plan("summary", tuple(name for name in panels if name != "rates"), shown)]
    for folds in (1, 2):
        yield [Plan("summary", panels, shown, folds=folds)]


def remainder_name(facts: Facts, plan: Plan) -> list[str]:
    hidden = facts.hidden(plan)
    return [f"other {hidden:,}, pooled"] if hidden else []


def with_remainder(facts: Facts, plan: Plan, scores: Scores) -> list[ClassScore]:
    """The rows shown, then the exact sum of every class that is not."""
    rows, shown = list(map(scores.of, plan.shown)), set(plan.shown)
    for name in remainder_name(facts, plan):
        key = ("remainder", id(scores), plan.shown)
        if key not in facts.memo:
            facts.memo[key] = pooled(s.tally for s in scores.present if s.label not in shown)
        rows.append(score_class(name, facts.memo[key], facts.formula))
    return rows


def corner(facts: Facts, plan: Plan) -> str:
    return f"lowest {len(plan.shown):,}" if remainder_name(facts, plan) else "class"


def build(facts: Facts, plan: Plan, look: Look) -> Box:
    scores = facts.results[0]
    groups = score_columns(facts, plan, look, with_remainder(facts, plan, scores))
    tables = [
        table(
            look,
            names(look, plan.shown, corner(facts, plan), (), remainder_name(facts, plan)),
            own,
            max(2, look.gap(7)),
        )
        for own in folded(groups, plan.folds - 1 if plan.folds else 0)
    ]
    side = [spread.build(facts, look, scores)]
    if "grid" in plan.panels:
        side.append(confusions.commonest(look, scores, max(2, min(10, len(plan.shown) // 2))))
    gap = look.gap(22)
    if plan.folds:
        return Stack([*tables, *side, headline.build(facts, look)], gap)
    card = look.card(Stack(side, look.gap(14), look.px(12), down=0))
    body = row([Stack(tables, down=0), card], look.gap(32), [3, 1])
    return Stack([body, headline.build(facts, look)], gap, look.px(10))
