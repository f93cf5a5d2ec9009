"""The figure in plain sentences, for readers who cannot see it."""

from collections.abc import Iterator

from f1fig.content import sentences
from f1fig.content.facts import Facts, Shown, scored_among
from f1fig.layout.measure import inert
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import ClassScore, Part, Rate, Scores
from f1fig.scores.ratio import Ratio

_SPOKEN_ROWS = 30


def shown_tally(facts: Facts, shown: Shown, score: ClassScore) -> Tally | None:
    """A class's counts as far as the figure shows them."""
    if shown.cells or (shown.counts and shown.rows and not facts.has_cells):
        return score.tally
    return score.tally._replace(tn=None) if shown.counts else None


def share_text(facts: Facts, count: int, whole: int) -> str:
    """A cell's share of its line."""
    return facts.shares.cell(Ratio(count, whole)) if count else "0"


def grid_counts(facts: Facts, shown: Shown, scores: Scores) -> str:
    """A two-class result's counts, with nothing worked out from them."""
    say, score = facts.say, scores.positive
    name = facts.name(scores, opening=True) or say("The grid")
    if score.label != "P":
        label = facts.class_name(score.label)
        name = say("{name}, with {label} as positive,", name=name, label=label)
    if not (tally := shown_tally(facts, shown, score)):
        return say("{name} has counts that are not displayed.", name=name)
    known = [facts.terms.counted(p, count) for p in Part if (count := p.of(tally)) is not None]
    said = [say("{name} has {counts}.", name=name, counts=say.listing(known))]
    if score.tally.tn is None:
        said.append(say("True negatives were not counted."))
    return say.paragraph(said)


def two_class(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    say, score = facts.say, scores.positive
    yield grid_counts(facts, shown, scores)
    if facts.options.blank:
        return
    rates = [facts.rate(rate, score) for rate in facts.terms.rates] if shown.rates else []
    said = [sentences.explained(facts, fact, score.tally) for fact in rates]
    said += [sentences.block_sum(facts, score)] if shown.counts else []
    said += [sentences.explained(facts, facts.score(score), score.tally)] if shown.scores else []
    if said:
        yield say("From these, {text}.", text=say.listing(said))


def _spoken(facts: Facts, shown: Shown) -> tuple[str, ...]:
    """The classes to read out: all that are shown or, if that is long, the lowest of them."""
    if len(shown.rows) * len(shown.results) <= _SPOKEN_ROWS:
        return shown.rows
    lowest = () if facts.options.blank else facts.lowest(3)
    return tuple(label for label in lowest if label in shown.rows)


def _matrix_rows(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    say, cells = facts.say, scores.counts.cells or {}
    by_prediction = facts.options.normalize == "predicted"
    for row in _spoken(facts, shown):
        found = []
        for column in facts.scales.order:
            if count := cells.get((row, column), 0):
                whole = scores.of(column).precision if by_prediction else scores.of(row).recall
                amount = (
                    facts.numbers.amount(count)
                    if shown.cells
                    else share_text(facts, count, whole.bottom)
                )
                found.append(say("{count} as {label}", count=amount, label=inert(column)))
        counts = say.listing(found) or say("none")
        yield say("Of {label}, predicted: {counts}.", label=facts.class_name(row), counts=counts)


def by_class(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    say, total = facts.say, scores.counts.total
    name = facts.name(scores, opening=True) or say("The result")
    counts = facts.terms.classes(len(facts.scales.order))
    if total is not None and shown.cells:
        counts = say.listing([facts.terms.examples(total), counts])
    yield say("{name} has {counts}.", name=name, counts=counts)
    # A class's TP, FP and FN are what a worksheet asks for, so it gets the cells instead.
    is_bare_grid = shown.grid and (facts.options.blank or not (shown.rates or shown.scores))
    if is_bare_grid:
        yield from _matrix_rows(facts, shown, scores)
    for score in () if is_bare_grid else scored_among(scores, _spoken(facts, shown)):
        tally, own = shown_tally(facts, shown, score), []
        if not facts.options.blank:
            own += [facts.rate(r, score) for r in (Rate.PRECISION, Rate.RECALL) if shown.rates]
            own += [facts.score(score)] if shown.scores else []
        said = [sentences.tally_text(facts, tally)] if tally else []
        said += [sentences.explained(facts, f, score.tally, fractions=shown.fractions) for f in own]
        if said:
            yield say(
                "For {name}, {text}.", name=facts.class_name(score.label), text=say.commas(said)
            )
    if shown.averages and not facts.options.blank:
        averages = (facts.average(kind, scores) for kind in shown.averages)
        said = [facts.equation(fact, fractions=shown.fractions) for fact in averages]
        yield say("Over the scored classes, {text}.", text=say.listing(said))
