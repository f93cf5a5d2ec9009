"""Sentences that the figure, its description and its captions share."""

from collections.abc import Callable, Sequence

from f1fig.content.facts import Fact, Facts, Shown
from f1fig.layout.measure import inert
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import Average, ClassScore, Part, Rate, Scores
from f1fig.scores.notation import SHORT_DIGITS, after_name

_LONGEST_WORKING = 64
MOST_IN_A_CAPTION = 3


def part_text(facts: Facts, part: Part, tally: Tally) -> str:
    """`TP=2`"""
    count = part.of(tally)
    if count is None:
        return facts.say("{TN} not counted")
    return f"{facts.terms.parts[part]}={facts.numbers.count(count)}"


def tally_text(facts: Facts, tally: Tally) -> str:
    return facts.say.commas(part_text(facts, p, tally) for p in Part if p.of(tally) is not None)


def block_sum(facts: Facts, score: ClassScore) -> str:
    """`2TP+FP+FN = 4+1+1 = 6`"""
    *blocks, total = map(facts.numbers.count, (*score.blocks, score.f.bottom))
    return f"{facts.terms.denominator} = {'+'.join(blocks)} = {total}"


def reason(facts: Facts, fact: Fact, tally: Tally) -> str:
    """Why a class's rate or score is undefined."""
    rate = fact.key if isinstance(fact.key, Rate) else None
    if rate and rate.right.of(tally) is None:
        return facts.say("{TN} not counted")
    return facts.terms.why_undefined(rate)


def explained(facts: Facts, fact: Fact, tally: Tally, *, fractions: bool = True) -> str:
    """`recall = 1/3 ≈ 0.333`, or that it is undefined and why."""
    text = facts.equation(fact, fractions=fractions)
    if fact.value.bottom:
        return text
    return facts.say("{text} ({reason})", text=text, reason=reason(facts, fact, tally))


def for_each(facts: Facts, results: Sequence[Scores], clause: Callable[[Scores], str]) -> str:
    """`For grid A, …. For grid B, ….`, for as many results as a caption can hold."""
    say = facts.say
    if len(facts.results) == 1:
        return say("Here, {text}.", text=clause(results[0]))
    named = results[:MOST_IN_A_CAPTION]
    return say.paragraph(
        say("For {name}, {text}.", name=facts.name(s), text=clause(s)) for s in named
    )


def size(facts: Facts, *, with_total: bool = True) -> str:
    """`1,797 examples, 10 classes.`"""
    say, totals = facts.say, {scores.counts.total for scores in facts.results}
    total = totals.pop() if len(totals) == 1 and with_total else None
    classes = facts.terms.classes(len(facts.scales.order))
    if total is None:
        return say("{text}.", text=classes)
    examples = facts.terms.examples(total)
    if len(facts.results) > 1:
        return say("{examples} each, {classes}.", examples=examples, classes=classes)
    return say("{examples}, {classes}.", examples=examples, classes=classes)


def mean_working(
    facts: Facts, scores: Scores, rate: Rate | None, weighted: bool = False
) -> str | None:
    """`(2/3 + 0 + 0)/3`, or None if that would be long."""
    terms = scores.terms(rate) if len(scores.present) < _LONGEST_WORKING else []
    numbers, divisor = facts.numbers, sum(weight for _, weight in terms) if weighted else len(terms)
    written = " + ".join(
        (f"{numbers.count(weight)}×" if weighted else "") + numbers.lowest(value)
        for value, weight in terms
    )
    is_short = divisor and len(written) <= _LONGEST_WORKING
    return f"({written})/{numbers.count(divisor)}" if is_short else None


def working(facts: Facts, scores: Scores, kind: Average) -> str | None:
    """The sum behind an average, or None if it would be long."""
    if kind is Average.MICRO:
        return "{0}/({0} + {1} + {2})".format(*map(facts.numbers.count, scores.micro.blocks))
    if kind is Average.WEIGHTED or facts.options.macro == "mean-of-f1":
        return mean_working(facts, scores, None, weighted=kind is Average.WEIGHTED)
    precision, recall = (rate.top and rate.reduced(SHORT_DIGITS) for rate in scores.macro[:2])
    if not (precision and recall):
        return None
    return facts.terms.harmonic(
        facts.numbers.lowest(precision), facts.numbers.lowest(recall), " × "
    )


def worked_average(facts: Facts, scores: Scores, kind: Average) -> str:
    """`macro F1 = (4/5 + 0 + 0)/3 = 4/15 ≈ 0.267`"""
    fact, sums = facts.average(kind, scores), working(facts, scores, kind)
    return facts.equation(fact._replace(name=f"{fact.name} = {sums}") if sums else fact)


def as_harmonic_mean(facts: Facts, score: ClassScore) -> str:
    """`2PR/(P+R) = 2 × 3/4 × 3/5 ÷ (3/4 + 3/5) = 2/3`, or nothing if a rate is 0 or undefined."""
    if not score.tally.tp:
        return ""
    symbols, numbers = (facts.say("P"), facts.say("R")), facts.numbers
    sums = facts.terms.harmonic(
        numbers.lowest(score.precision), numbers.lowest(score.recall), " × "
    )
    sums = f"{sums} {after_name(numbers.terms(score.f, counted=False)[:1])}"
    is_clear = facts.options.terms == "ml" and (score.label == "P" or score.label not in symbols)
    return f"{facts.terms.harmonic(*symbols)} = {sums}" if is_clear else sums


def ranked(facts: Facts, claim: str) -> str:
    """A claim that ranks the results as a sentence, which says if they are not like for like."""
    say = facts.say
    excludes = facts.by_class and not facts.excluded.isdisjoint(facts.scored)
    if not facts.same_examples:
        return say("{claim}, but the results are on different examples.", claim=claim)
    if excludes:
        return say("{claim}, but the results exclude different classes.", claim=claim)
    return say("{text}.", text=claim)


def comparison(facts: Facts) -> str:
    """Which result scores highest."""
    say, results = facts.say, facts.results
    headlines = list(map(facts.headline, results))
    values, measure = [fact.value for fact in headlines], headlines[0].name
    best = facts.leaders(values)
    if not best:
        return say("Every result’s {measure} is undefined.", measure=measure)
    value, name = facts.brief(values[best[0]]), facts.name(results[best[0]], opening=True)
    if any(values[at].minus(values[best[0]]).top for at in best):
        value = say("about {value}", value=facts.numbers.decimal(values[best[0]])[1])
        measure = say("{measure} to the digits shown", measure=measure)
    slots = {"name": name, "measure": measure, "value": value}
    if len(best) == len(results):
        claim = say("The results have the same {measure}, {value}", **slots)
    elif len(best) > 1:
        slots["name"] = say.listing([name, *(facts.name(results[at]) for at in best[1:])], 3)
        claim = say("{name} share the highest {measure}, {value}", **slots)
    elif len(results) > 2 or not values[1 - best[0]].bottom:
        claim = say("{name} has the highest {measure}, {value}", **slots)
    else:
        other = facts.brief(values[1 - best[0]])
        claim = say(
            "{name} has the higher {measure}, {value} against {other}", **slots, other=other
        )
    return ranked(facts, claim)


def hits_and_false_alarms(facts: Facts, shown: Shown) -> str:
    """What one two-class result comes to."""
    say, score = facts.say, facts.results[0].positive
    if not (shown.cells or shown.counts):
        return ""
    if not score.f.bottom:
        return say("No example is positive, and none is predicted positive.")
    alarms = say.many("{n} false alarm", "{n} false alarms", score.tally.fp)
    slots = {"hits": facts.numbers.amount(score.tally.tp), "alarms": alarms}
    if score.label == "P":
        return say.many(
            "Found {hits} of {n} actual positive, with {alarms}.",
            "Found {hits} of {n} actual positives, with {alarms}.",
            score.support,
            **slots,
        )
    return say.many(
        "Found {hits} of {n} example of {label}, with {alarms}.",
        "Found {hits} of {n} examples of {label}, with {alarms}.",
        score.support,
        **slots,
        label=facts.class_name(score.label),
    )


def weakest_class(facts: Facts, shown: Shown) -> str:
    """Where one many-class result does worst, if that is in one place."""
    say, scores = facts.say, facts.results[0]
    found = []
    if shown.scores and len(lowest := scores.lowest_first[:2]) > 1:
        units = [facts.numbers.rounded(score.f)[1] for score in lowest]
        if units[0] < units[1] and lowest[0].label in shown.rows:
            found.append(say("{f} is lowest for {label}.", label=facts.class_name(lowest[0].label)))
    if shown.cells and (errors := scores.errors):
        most = max(errors.values())
        pairs = [pair for pair, count in errors.items() if count == most]
        if len(pairs) == 1 and pairs[0][0] in shown.rows:
            actual, predicted = map(inert, pairs[0])
            found.append(
                say(
                    "The commonest error is {actual} taken for {predicted}.",
                    actual=actual,
                    predicted=predicted,
                )
            )
    return say.paragraph(found)


def confusion_text(pair: tuple[str, str]) -> str:
    return f"{inert(pair[0])} → {inert(pair[1])}"
