"""What the score is made of, what keeps it honest, and what it does not claim."""

from collections.abc import Callable, Iterable, Iterator

from f1fig.content.facts import Facts, Plan, wording
from f1fig.content.sentences import unlike
from f1fig.drawing.parts.blocks import BEST
from f1fig.drawing.style import SMALL, TABLE, Look
from f1fig.layout.boxes import Box, Hug, Pad, Tag
from f1fig.layout.measure import inert
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import row
from f1fig.scores.counts import Counts
from f1fig.scores.metrics import Scores
from f1fig.scores.notation import STAND_INS
from f1fig.support.messages import listing, plural

_ROOMY = 860
"""From this width on, the items hang beside their heading."""
_MOST_NAMED = 30
NOT_CLAIMED = (
    "best metric",
    "future performance",
    "accuracy",
    "calibration",
    "fairness",
    "safety",
    "generalization",
    "probability truth",
)


def claims(facts: Facts, plan: Plan) -> list[str]:
    """The `NOT …` items. A figure that shows accuracy cannot deny it."""
    if "disclaimer" not in plan.panels:
        return []
    given = NOT_CLAIMED if facts.options.not_claim is None else facts.options.not_claim
    items = [(item[4:] if item[:4].lower() == "not " else item).strip() for item in given]
    micro_shown = not facts.two_class and plan.has_view
    if any(
        (scores.accuracy and "accuracy" in plan.panels)
        or (scores.micro_is_accuracy and micro_shown)
        for scores in facts.results
    ):
        items = [item for item in items if item.lower() != "accuracy"]
    return [f"NOT {wording(item)}" for item in items if item]


def method(facts: Facts, plan: Plan) -> str:
    classes, panels = len(facts.scales.order), plan.panels
    source = "displayed counts"
    if not (plan.shows_cells or "blocks" in panels or "rates" in panels or "one-vs-rest" in panels):
        source = "counts that are not displayed"
    elif facts.hidden(plan):
        source = f"the counts of all {classes:,} classes, {len(plan.shown):,} of them displayed"
    denominator = " plus ".join(facts.formula.terms)
    return f"{facts.f} is computed from {source}; denominator is {denominator}"


def _named(labels: list[str], plan: Plan) -> str:
    """Classes by name while they are few and on the figure, otherwise by number."""
    if len(labels) > 3 or (plan.shown and not set(labels).issubset(plan.shown)):
        return plural(len(labels), "class")
    return ("class " if len(labels) == 1 else "classes ") + listing(list(map(inert, labels)))


def _origins(counts: Counts) -> Iterator[str]:
    """What reading did to a result, without which its numbers would be misread."""
    if counts.multilabel:
        yield "Multi-label: an example may have several classes, and each is counted on its own."
    if columns := [inert(column) for column in counts.pooled_over]:
        noun = "column" if len(columns) == 1 else "columns"
        yield f"Pooled over several values of the {noun} {listing(columns, _MOST_NAMED)}."
    for label, count in counts.ignored:
        yield f"Ignored {plural(count, 'example')} whose actual class is {inert(label)}."
    if labels := [inert(label) for label in counts.excluded]:
        which = f"{'class' if len(labels) == 1 else 'classes'} {listing(labels, _MOST_NAMED)}"
        yield f"Excluded, with no score: {which}. Averages cover the other classes."


def _of_each(facts: Facts, say: Callable[[Scores], Iterable[str]]) -> Iterator[str]:
    """Each statement once, led by the results that it is true of."""
    whose: dict[str, list[str]] = {}
    for scores in facts.results:
        for statement in say(scores):
            whose.setdefault(statement, []).append(facts.name(scores))
    for statement, names in whose.items():
        who = "each result" if len(names) == len(facts.results) else listing(names, _MOST_NAMED)
        several = len(facts.results) > 1
        yield f"In {who}, {statement[0].lower()}{statement[1:]}" if several else statement


def _none_right(scores: Scores) -> bool:
    tallies = scores.counts.tallies.values()
    # Of two classes, a true negative is a right prediction, and so may an uncounted one be.
    if scores.counts.positive is not None and scores.positive.tally.tn != 0:
        return False
    return not any(tally.tp for tally in tallies) and any(t.fp or t.fn for t in tallies)


def warnings(facts: Facts) -> Iterator[str]:
    """Results that suggest a fault in the input. A worksheet leaves them out."""
    warning = "No prediction is right; the input may list errors only."
    return _of_each(facts, lambda scores: [warning] * _none_right(scores))


def conditions(facts: Facts, plan: Plan) -> Iterator[str]:
    """How the counts were chosen and how to read them. These give no result away."""
    results, options = facts.results, facts.options
    yield from _of_each(facts, lambda scores: _origins(scores.counts))
    if dropped := sum(scores.counts.dropped for scores in results):
        yield f"Dropped {plural(dropped, 'row')} with a missing label."
    cuts = {
        s: repr(cut).removesuffix(".0") for s in results if (cut := s.counts.threshold) is not None
    }
    if len(cuts) == len(results) and len(set(cuts.values())) == 1:
        yield f"A score of {cuts[results[0]]} or more is predicted positive."
    elif cuts:
        yield f"Thresholds: {', '.join(f'{cut} for {facts.name(s)}' for s, cut in cuts.items())}."
    if options.steps:
        yield "TP: true positives. FP: false positives. FN: false negatives." + (
            " TN: true negatives." * facts.two_class
        )
    if hidden := facts.hidden(plan):
        covered = "every class" + " that is not excluded" * bool(facts.excluded)
        yield f"Not shown: {plural(hidden, 'class')}. Averages cover {covered}."
    if options.normalize and plan.shows_cells:
        yield f"Percentages are shares of each {options.normalize} class."
    if facts.formula.beta != 1:
        _, fp, fn = facts.formula.weights
        yield f"With beta = {facts.formula.beta}, an FN weighs {fn} and an FP weighs {fp}."
    if plan.view == "comparison" and plan.has_view:
        macro = "mean of class" if options.macro == "mean-of-f1" else "harmonic mean of the mean"
        what = f"{facts.f}s" if options.macro == "mean-of-f1" else "precision and recall"
        accuracy = " (equals accuracy)" * all(scores.micro_is_accuracy for scores in results)
        yield (
            f"{BEST} highest in its row{unlike(facts)}. Macro: {macro} {what}. Micro: from pooled "
            f"counts{accuracy}. Weighted: class {facts.f}s by actual count."
        )


def policies(facts: Facts, plan: Plan) -> Iterator[str]:
    """What was done about 0/0, wherever an average met one."""
    if facts.two_class and "averages" not in plan.panels:
        return
    results = [scores for scores in facts.results if scores.complete]
    some = " in some results" if len(facts.results) > 1 else ""
    for rate, reason in (("precision", "never predicted"), ("recall", "no actual example")):
        undefined = (s.label for r in results for s in r.present if not getattr(s, rate).bottom)
        if labels := list(dict.fromkeys(undefined)):
            yield (
                f"{rate.capitalize()} is undefined for {_named(labels, plan)}{some} ({reason}) and "
                f"{STAND_INS[facts.options.undefined]} averages."
            )
    met = [{*(score.label for score in s.present), *s.counts.excluded} for s in results]
    everywhere = set.intersection(*met) if met else set(facts.scales.order)
    if absent := [label for label in facts.scored if label not in everywhere]:
        which = _named(absent, plan)
        yield f"No actual or predicted example{some}, so left out of averages: {which}."


def build(facts: Facts, plan: Plan, look: Look, width: int | None) -> Box:
    lines: list[Box] = [look.quiet(method(facts, plan), TABLE)]
    if said := " ".join(conditions(facts, plan)):
        lines.append(look.quiet(said, SMALL))
    if look.blank:
        lines.append(look.quiet("Write “undefined” for 0/0.", SMALL))
    elif said := " ".join([*warnings(facts), *policies(facts, plan)]):
        lines.append(look.quiet(said, SMALL))
    parts: list[Box] = [Tag(Stack(lines, 2), "method")]
    if items := claims(facts, plan):
        lead = look.strong("does not claim:", TABLE)
        words, gap = [look.text(item, SMALL) for item in items], look.gap(13)
        listed: Box = Flow([lead, *words], gap, 4)
        if (width or _ROOMY) >= _ROOMY:
            listed = row([Hug(lead, 0, 0), Flow(words, gap, 4)], gap, [0, 1])
        band = Pad(listed, look.gap(16), look.gap(13), Paint("panel", None, 8))
        parts.append(look.keyed(Tag(band, "does not claim"), "disclaimer"))
    return Stack(parts, max(6, look.gap(10)))
