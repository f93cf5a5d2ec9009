"""Sentences that the figure, its description and its captions share."""

from f1fig.content.facts import Facts, Plan, class_name
from f1fig.layout.measure import inert
from f1fig.scores import notation
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import PARTS, ClassScore, Scores
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import listing, plural

_LONGEST_WORKING = 64
WHY_UNDEFINED = {
    "precision": "no positive predictions",
    "recall": "no actual positives",
    "f": "no actual or predicted positives",
}


def capital(sentence: str) -> str:
    """Capitalise the project's own opening words. A user's name keeps its spelling."""
    own = sentence.startswith(("grid ", "result ", "both have ", "all have ", "macro "))
    return sentence[0].upper() + sentence[1:] if own else sentence


def tally_text(tally: Tally) -> str:
    known = zip(PARTS, tally, strict=True)
    return ", ".join(f"{part}={notation.count(n)}" for part, n in known if n is not None)


def block_sum(score: ClassScore) -> str:
    return f"{'+'.join(map(notation.count, score.blocks))} = {notation.count(score.f.bottom)}"


def rate_text(facts: Facts, score: ClassScore, rate: str) -> str:
    """`recall = 1/3 ≈ 0.333`, or that it is undefined and why."""
    value: Ratio = getattr(score, rate)
    reason = "" if value.bottom else f" ({WHY_UNDEFINED[rate]})"
    return f"{facts.f if rate == 'f' else rate} {facts.worked(value)}{reason}"


def shown_tally(facts: Facts, plan: Plan, score: ClassScore) -> Tally | None:
    """A class's counts as far as the figure shows them. Its other words must tell no more."""
    if plan.shows_cells:
        return score.tally
    if "blocks" not in plan.panels:
        return None
    with_tn = not (facts.two_class or facts.has_cells)
    return score.tally if with_tn else score.tally._replace(tn=None)


def size_text(facts: Facts) -> str:
    """`1,797 examples, 10 classes`."""
    totals = {scores.counts.total for scores in facts.results}
    total = totals.pop() if len(totals) == 1 else None
    each = " each" if len(facts.results) > 1 else ""
    examples = "" if total is None else f"{plural(total, 'example')}{each}, "
    return examples + plural(len(facts.scales.order), "class")


def averages(facts: Facts, scores: Scores) -> dict[str, tuple[str, str, str]]:
    """The name, value and meaning of the macro, micro and weighted scores."""
    f, classes = facts.f, len(scores.present)
    macro = f"mean of the {classes:,} class {f}s" if classes != 1 else f"the one class’s {f}"
    if facts.options.macro == "f1-of-means":
        macro = f"{f} of macro precision and macro recall"
    micro = "from pooled counts" + ("; equals accuracy" if scores.micro_is_accuracy else "")
    weighted = f"class {f}s weighted by actual count"
    return {
        "macro": (facts.macro_name, facts.equals(facts.macro(scores)), macro),
        "micro": (f"micro {f}", facts.worked(scores.micro.f), micro),
        "weighted": (f"weighted {f}", facts.equals(scores.weighted_f), weighted),
    }


def mean_working(scores: Scores, rate: str, weighted: bool = False) -> str | None:
    """`(2/3 + 0 + 0)/3`, or None if that would be long."""
    terms = scores.terms(rate) if len(scores.present) < _LONGEST_WORKING else []
    divisor = sum(weight for _, weight in terms) if weighted else len(terms)
    written = " + ".join(
        f"{notation.count(weight)}×" * weighted + notation.lowest_terms(value)
        for value, weight in terms
    )
    short = divisor and len(written) <= _LONGEST_WORKING
    return f"({written})/{notation.count(divisor)}" if short else None


def working(facts: Facts, scores: Scores, kind: str) -> str | None:
    """The sum behind the macro, micro or weighted score, or None if it would be long."""
    if kind == "micro":
        return "{0}/({0} + {1} + {2})".format(*map(notation.count, scores.micro.blocks))
    if kind == "weighted" or facts.options.macro == "mean-of-f1":
        return mean_working(scores, "f", weighted=kind == "weighted")
    rates = [rate.reduced(notation.SHORT_DIGITS) if rate.top else None for rate in scores.macro[:2]]
    if rates[0] is None or rates[1] is None:
        return None
    precision, recall = notation.lowest_terms(rates[0]), notation.lowest_terms(rates[1])
    both, fp, fn = facts.formula.weights
    first, second = (f"{weight}×" * (weight > 1) for weight in (fn, fp))
    return f"{both} × {precision} × {recall} / ({first}{precision} + {second}{recall})"


def unlike(facts: Facts) -> str:
    """What any sentence that ranks the results must end in, if they are not like for like."""
    reasons = ["are on different examples"] * (not facts.same_examples)
    if not facts.two_class and not facts.excluded.isdisjoint(facts.scored):
        reasons.append("exclude different classes")
    return f", but the results {listing(reasons)}" if reasons else ""


def comparison(facts: Facts) -> str:
    """Which result scores highest, as a clause."""
    return _ranking(facts) + unlike(facts)


def _ranking(facts: Facts) -> str:
    results, measure = facts.results, facts.f if facts.two_class else facts.macro_name
    values = [facts.headline(scores) for scores in results]
    best = facts.leaders(values)
    if not best:
        return f"{measure} is undefined for every result"
    value = facts.brief(values[best[0]])
    if any(values[index].minus(values[best[0]]).top for index in best):
        measure += f" to {plural(facts.options.digits, 'decimal place')}"
        value = f"about {notation.rounded(values[best[0]], facts.options.digits)[1]}"
    if len(best) == len(results):
        return f"{'both' if len(best) == 2 else 'all'} have the same {measure}, {value}"
    names = listing([facts.name(results[index]) for index in best], 3)
    if len(results) > 2:
        return f"{names} {'has' if len(best) == 1 else 'share'} the highest {measure}, {value}"
    other, name = values[1 - best[0]], facts.name(results[1 - best[0]])
    if not other.bottom:
        return f"{names} has {measure} {facts.equals(values[best[0]])}; for {name} it is undefined"
    return f"{names} has the higher {measure}, {value} against {facts.brief(other)} for {name}"


def summary(facts: Facts, plan: Plan) -> str:
    """The line under the title."""
    first, f = facts.results[0], facts.f
    if facts.two_class and len(facts.results) > 1:
        return f"{capital(comparison(facts))}."
    if facts.two_class:
        score, total = first.positive, first.counts.total
        examples = "" if total is None else f"{plural(total, 'example')}. "
        if not score.f.bottom:
            return f"{examples}With {WHY_UNDEFINED['f']}, {f} is undefined."
        share = " of ".join(map(notation.count, score.f))
        return f"{examples}{f} is {facts.formula.terms[0]}’s share of the denominator: {share}."
    if len(facts.results) > 1:
        return f"{size_text(facts)}; {comparison(facts)}."
    if "blocks" not in plan.panels:
        return f"{size_text(facts)}."
    share = f"its {facts.formula.terms[0]} share is the {f}"
    return f"{size_text(facts)}. Each bar is one class’s {f} denominator; {share}."


def confusion_text(pair: tuple[str, str]) -> str:
    return f"{inert(pair[0])} → {inert(pair[1])}"


def class_text(facts: Facts, score: ClassScore) -> str:
    rates = ", ".join(rate_text(facts, score, rate) for rate in ("precision", "recall", "f"))
    return f"For {class_name(score.label)}, {rates}."
