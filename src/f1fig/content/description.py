"""The figure in plain sentences, for readers who cannot see it."""

from f1fig.content import sentences
from f1fig.content.facts import Facts, Plan, class_name, scored_among
from f1fig.layout.measure import inert
from f1fig.scores.metrics import Scores
from f1fig.support.messages import listing, plural

_SPOKEN_ROWS = 30
_PARTS = ("true positive", "false positive", "false negative", "true negative")


def _spoken(facts: Facts, plan: Plan) -> tuple[str, ...]:
    """The classes to read out: all that are shown or, if that is long, the lowest of them."""
    if len(plan.shown) * len(facts.results) <= _SPOKEN_ROWS:
        return plan.shown
    return facts.lowest(min(len(plan.shown), 3))


def counts(facts: Facts, plan: Plan, scores: Scores) -> str:
    """One result's counts, with nothing worked out from them."""
    name = sentences.capital(facts.name(scores))
    if facts.two_class:
        label, tally = scores.positive.label, sentences.shown_tally(facts, plan, scores.positive)
        positive = "" if label == "P" else f", with {class_name(label)} as positive,"
        if tally is None:
            return f"{name or 'The grid'}{positive} has counts that are not displayed."
        parts = [plural(n, part) for n, part in zip(tally, _PARTS, strict=True) if n is not None]
        missing = "; true negatives were not counted" if scores.positive.tally.tn is None else ""
        return f"{name or 'The grid'}{positive} has {listing(parts)}{missing}."
    cells, shown, options = scores.counts.cells, _spoken(facts, plan), facts.options
    summarised = options.subtitle is None and not (options.blank or options.steps)
    total = scores.counts.total if plan.shows_cells or summarised else None
    size = plural(len(facts.scales.order), "class")
    size = size if total is None else f"{plural(total, 'example')} in {size}"
    said = [f"{name or 'The result'} has {size}."]
    if facts.options.blank and plan.shows_cells and cells is not None:
        # A class's TP, FP and FN are what the worksheet asks for, so give the cells instead.
        for row in shown if len(shown) == len(plan.shown) else ():
            found = [f"{cells[row, c]:,} as {inert(c)}" for c in shown if (row, c) in cells]
            said.append(f"Of {class_name(row)}, predicted: {listing(found, 30) or 'none'}.")
    else:
        # Where there are cells, only the matrix shows the counts of an excluded class.
        every = plan.shows_cells or not facts.has_cells
        tallies = [
            f"{class_name(score.label)}: {sentences.tally_text(tally)}"
            for score in (map(scores.of, shown) if every else scored_among(scores, shown))
            if (tally := sentences.shown_tally(facts, plan, score))
        ]
        said += [f"Counts for {'; '.join(tallies)}."] if tallies else []
    return " ".join(said)


def results(facts: Facts, plan: Plan, scores: Scores) -> str:
    """What one result's counts come to."""
    if facts.two_class:
        score = scores.positive
        precision, recall, f = (
            sentences.rate_text(facts, score, rate) for rate in ("precision", "recall", "f")
        )
        denominator = f"{facts.formula.denominator} = {sentences.block_sum(score)}"
        rated = f"Its {precision} and its {recall}. " * ("rates" in plan.panels)
        if "blocks" in plan.panels:
            return f"{rated}The denominator is {denominator}, so {f}."
        return f"{rated}Its {f}."
    shown = scored_among(scores, _spoken(facts, plan))
    said = [sentences.class_text(facts, score) for score in shown]
    averages = [f"{name} {value}" for name, value, _ in sentences.averages(facts, scores).values()]
    which = "the classes that are not excluded" if scores.counts.excluded else "all classes"
    return " ".join([*said, f"Over {which}, {listing(averages)}."])


def describe(facts: Facts, plan: Plan, closing: list[str]) -> str:
    """The whole figure. `closing` is what its other panels and its footer say."""
    said = []
    for scores in facts.results:
        said.append(counts(facts, plan, scores))
        if plan.has_view and not facts.options.blank:
            said.append(results(facts, plan, scores))
    if facts.options.blank:
        said.append("The results are left blank, to be worked out.")
    elif len(facts.results) > 1 and (plan.has_view or facts.options.subtitle is None):
        said.append(f"{sentences.capital(sentences.comparison(facts))}.")
    return " ".join([*said, *closing])
