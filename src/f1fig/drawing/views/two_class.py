"""A card for each result: its grid, its rates and its denominator blocks."""

from collections.abc import Iterator

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.parts import blocks, grid, rates
from f1fig.drawing.style import HEADING, Look
from f1fig.layout.boxes import Box, Hug, Sized, Tag, matched
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.layout.table import row

BESIDE, STACKED, RATES_BELOW = 0, 1, 2


def tiers(facts: Facts, panels: tuple[str, ...]) -> Iterator[list[Plan]]:
    count = len(facts.results)
    usual = count if count < 4 else 2 if count == 4 else 3 if count < 10 else 4
    acrosses = [*range(usual, 0, -1), *range(usual + 1, min(count, 8) + 1)]
    folds = (BESIDE, STACKED) if count == 1 else (STACKED, BESIDE)
    yield [Plan("two-class", panels, (), across, fold) for fold in folds for across in acrosses]
    yield [Plan("two-class", panels, (), across, RATES_BELOW) for across in acrosses]


def _counts_and_rates(facts: Facts, plan: Plan, look: Look) -> list[Box | None]:
    labels = rates.side_labels(facts, look) if "rates" in plan.panels else None
    attached = "grid" in plan.panels and plan.folds != RATES_BELOW
    parts: list[list[Box]] = [[] for _ in facts.results]
    if "grid" in plan.panels:
        for own, table in zip(
            parts, grid.build(facts, look, labels if attached else None), strict=True
        ):
            own.append(table)
    if labels and not attached:
        for own, pair in zip(parts, labels, strict=True):
            own.append(Flow([pair["precision"], pair["recall"]], look.px(24), look.px(8)))
    return [Stack(own, look.px(12)) if own else None for own in parts]


def _blocks_and_results(facts: Facts, plan: Plan, look: Look) -> list[Box]:
    scores = list(enumerate(each.positive for each in facts.results))
    anchor = "end" if plan.folds != BESIDE and "blocks" in plan.panels else "start"
    best = facts.leaders([score.f for _, score in scores]) if not look.blank else []
    results = [
        blocks.result(facts, look, score, index, anchor, index in best) for index, score in scores
    ]
    if "blocks" not in plan.panels:
        return [Hug(result) for result in results]
    bars = matched([blocks.bar(facts, look, plan, score, index) for index, score in scores])
    totals = [blocks.total(facts, look, score, index) for index, score in scores]
    endings = blocks.sums_and_results(look, totals, results, plan.folds != BESIDE)
    title = f"{facts.f} denominator blocks"
    return [
        Tag(Stack([bar, ending], max(7, look.gap(10)), look.px(6)), title)
        for bar, ending in zip(bars, endings, strict=True)
    ]


def build(facts: Facts, plan: Plan, look: Look) -> Box:
    names = [facts.name(scores) for scores in facts.results]
    headings = matched([look.prose(look.strong(name, HEADING)) for name in names])
    halves = _counts_and_rates(facts, plan, look), _blocks_and_results(facts, plan, look)
    cards = []
    for number, (name, heading, first, second) in enumerate(
        zip(names, headings, *halves, strict=True), 1
    ):
        body: Box = Stack([first, second], look.gap(16), look.px(10))
        if first and plan.folds == BESIDE:
            body = row([first, second], look.gap(40), [1, 6])
        contents = Stack([heading if name else None, body], look.gap(6))
        # On a fixed canvas a card may deepen, so that it does not float in white space.
        card = look.card(
            Sized(contents, stretch=contents.stretch + look.px(120)), 16 if name else 22
        )
        cards.append(look.keyed(Tag(card, name or "result"), f"result-{number}"))
    return Tiles(cards, look.gap(24), plan.across)
