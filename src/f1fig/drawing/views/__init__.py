"""Views arrange the grid, rates and blocks. Each offers plans, from the fullest to the leanest."""

from collections.abc import Iterable, Iterator

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.cards import chosen, notes
from f1fig.drawing.style import Look
from f1fig.drawing.views import classes, comparison, summary, two_class
from f1fig.layout.boxes import Box

MOST_IN_A_GRID = 30
_VIEWS = {"two-class": two_class, "classes": classes, "summary": summary, "comparison": comparison}


def _row_counts(facts: Facts, usual: int, sized: bool) -> list[int]:
    """How many classes to give a row: what --top says, or fewer and fewer until they fit."""
    total, top = len(facts.scales.order), facts.options.top
    if top is not None:
        return [total if isinstance(top, str) else min(top, total)]
    counts = [usual, 15, 12, 10, 8, 6, 4, 3, 2] if sized else [usual]
    return sorted({min(count, total) for count in counts if count <= usual}, reverse=True)


def _without_grid(panels: tuple[str, ...]) -> tuple[str, ...]:
    """Where no grid can be drawn, the blocks are the counts, so they stand in for it."""
    return tuple(dict.fromkeys("blocks" if name == "grid" else name for name in panels))


def _with_and_without_notes(facts: Facts, tiers: Iterable[list[Plan]]) -> Iterator[list[Plan]]:
    """Notes that nobody asked for are the first thing to go."""
    for tier in tiers:
        yield tier
        if facts.options.panels is None and notes.chosen(facts, tier[0]):
            yield [p._replace(panels=tuple(n for n in p.panels if n != "notes")) for p in tier]


def tiers(facts: Facts, sized: bool, bounded: bool) -> Iterator[list[Plan]]:
    """Sets of equally full plans. Leaner ones are offered only for a size that was asked for.

    A `bounded` height starts the summary from fewer rows, so that they are not crammed.
    """
    options, order = facts.options, facts.scales.order
    if facts.two_class:
        panels = chosen(options.panels, ("grid", "rates", "blocks", "disclaimer"))
        yield from two_class.tiers(facts, panels)
        return
    several = len(facts.results) > 1
    usual = ("grid", *["rates"] * (not several), "blocks", "notes", "disclaimer")
    panels = chosen(options.panels, usual)
    if not facts.has_cells:
        panels = _without_grid(panels)
    cut = isinstance(options.top, int) and options.top < len(order)
    whole = len(order) <= MOST_IN_A_GRID and not cut
    if whole:
        view = comparison if several else classes
        yield from _with_and_without_notes(facts, view.tiers(facts, panels, order))
    if sized or not whole:
        lean = _without_grid(panels) if several else panels
        view = comparison if several else summary
        summary_rows = 10 if bounded else 15
        for count in _row_counts(facts, len(order) if whole and several else summary_rows, sized):
            shown = order if whole and count == len(order) else facts.lowest(count)
            yield from _with_and_without_notes(facts, view.tiers(facts, lean, shown))


def build(facts: Facts, plan: Plan, look: Look) -> Box:
    box: Box = _VIEWS[plan.view].build(facts, plan, look)
    return box
