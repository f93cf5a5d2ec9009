"""What each step of a lesson says, and which facts it computes from which."""

from collections.abc import Callable

from f1fig.content import description, sentences
from f1fig.content.facts import Facts, Shown, Topic
from f1fig.content.steps import Beat
from f1fig.layout.measure import inert
from f1fig.scores.metrics import BLOCKS, Average, ClassScore, Part, Rate, Scores

WORKINGS = (Rate.PRECISION, Rate.RECALL, Topic.BLOCKS, Topic.SCORE)


def _worked(facts: Facts, label: str | None, clause: Callable[[ClassScore], str]) -> str:
    """A clause for each result, about its positive class or else the class with that label."""
    say = facts.say

    def of(scores: Scores) -> str:
        if label in scores.counts.excluded:
            return say("there is no score")
        return clause(scores.positive if label is None else scores.of(label))

    if label is None:
        return sentences.for_each(facts, facts.results, of)
    name = facts.class_name(label)
    if len(facts.results) == 1:
        return say("For {name}, {text}.", name=name, text=of(facts.results[0]))
    return say.paragraph(
        [say("Take {label}.", label=name), sentences.for_each(facts, facts.results, of)]
    )


def result(facts: Facts, shown: Shown, at: int) -> Beat:
    """A two-class result's counts."""
    say, scores = facts.say, facts.results[at]
    name, counts = facts.name(scores) or say("the grid"), say("counts that are not displayed")
    if tally := description.shown_tally(facts, shown, scores.positive):
        known = {facts.terms.parts[p]: n for p in Part if (n := p.of(tally)) is not None}
        counts = f"({', '.join(known)}) = ({', '.join(map(facts.numbers.count, known.values()))})"
        if len(letter := scores.counts.name or "") == 1:
            counts = f"{inert(letter)} = {counts}"
    caption = say("Start with {name}, with {counts}.", name=name, counts=counts)
    if at:
        caption = say("Now {name}, with {counts}.", name=name, counts=counts)
    return Beat(f"result-{at + 1}", facts.name(scores, opening=True) or say("The counts"), caption)


def other_results(facts: Facts) -> Beat:
    say, others = facts.say, len(facts.results) - 1
    caption = say.many("There is {n} more result.", "There are {n} more results.", others)
    return Beat("result-2", say("The other grids"), caption)


def counts(facts: Facts, shown: Shown) -> Beat:
    """The blocks are given here, wherever they stand in for a matrix."""
    say, size = facts.say, sentences.size(facts, with_total=shown.cells)
    caption = say.paragraph([say("Start with the counts."), size])
    keeps = () if facts.options.blank else (Topic.BLOCKS,)
    return Beat("counts", say("The counts"), caption, keeps=keeps)


def orientation(facts: Facts) -> str:
    if facts.options.transpose:
        return facts.say("Each row is a prediction, and each column an actual class.")
    return facts.say("Each row is an actual class, and each column a prediction.")


def one_class(facts: Facts, label: str) -> Beat:
    say, name = facts.say, facts.class_name(label)
    where = say(
        "{TP} is on the diagonal, {FN} is the rest of its row, and {FP} the rest of its column."
    )
    if facts.options.transpose:
        where = say(
            "{TP} is on the diagonal, {FP} is the rest of its row, and {FN} the rest of its column."
        )
    answer = _worked(facts, label, lambda score: sentences.tally_text(facts, score.tally))
    heading = say("One class against the rest: {label}", label=name)
    return Beat("class", heading, where, answer, (Topic.OWN_COUNTS,), tuple(Part), is_drawn=True)


def rate(facts: Facts, which: Rate, label: str | None = None) -> Beat:
    say = facts.say
    question = {
        Rate.PRECISION: say("{Precision} asks how many of those predicted positive are positive."),
        Rate.RECALL: say("{Recall} asks how many of the actual positives were found."),
        Rate.SPECIFICITY: say("Specificity asks how many of the actual negatives were cleared."),
        Rate.NPV: say("NPV asks how many of those predicted negative are negative."),
    }[which]
    answer = _worked(
        facts, label, lambda s: sentences.explained(facts, facts.rate(which, s), s.tally)
    )
    heading = facts.terms.headings[which]
    return Beat(which.name.lower(), heading, question, answer, (which,), (which.right, which.wrong))


def blocks(facts: Facts, label: str | None = None) -> Beat:
    say, terms = facts.say, facts.say.listing(facts.terms.blocks)
    question = say("Lay {blocks} end to end: that is the denominator.", blocks=terms)
    answer = _worked(facts, label, lambda score: sentences.block_sum(facts, score))
    return Beat("blocks", say("The denominator blocks"), question, answer, (Topic.BLOCKS,), BLOCKS)


def score(facts: Facts, label: str | None = None) -> Beat:
    say = facts.say
    question = say("{f} is the share of the denominator that comes from {TP}.")
    answer = _worked(facts, label, lambda s: sentences.explained(facts, facts.score(s), s.tally))
    return Beat("f1", facts.f, question, answer, (Topic.SCORE,), (Topic.BLOCKS,))


def why_twice(facts: Facts, scores: Scores) -> Beat:
    say, score, (both, fp, fn) = facts.say, scores.positive, facts.formula.weights
    heading = say("Why {TP} counts twice")
    question = say("{Precision} and {recall} count the same hits. {f} lays the two end to end.")
    if facts.formula.beta != 1:
        heading = say("Why {TP} has a weight of {weight}", weight=both)
        question = say(
            "{Precision} and {recall} count the same hits. {f} weights their blocks {fp} to {fn}.",
            fp=fp,
            fn=fn,
        )
    slots = {"hits": facts.numbers.amount(score.f.top), "all": facts.numbers.amount(score.f.bottom)}
    answer = facts.about(scores, say("{hits} of the {all} blocks are hits.", **slots))
    return Beat("why-twice", heading, question, answer, (Topic.BOTH_RATES,), needs=WORKINGS)


def every_class(facts: Facts) -> Beat:
    say = facts.say
    question = say("Each class is scored in the same way, against all the rest.")
    return Beat("classes", say("{f} for each class"), question, computes=(Topic.SCORE,))


def average(facts: Facts, kind: Average, *, is_worked: bool) -> Beat:
    say = facts.say
    heading, question = {
        Average.MACRO: (say("Macro {f}"), say("Macro {f} is the mean of the class {f}s.")),
        Average.MICRO: (
            say("Micro {f}"),
            say("Micro {f} first pools the counts of the scored classes."),
        ),
        Average.WEIGHTED: (
            say("Weighted {f}"),
            say("Weighted {f} weights each class’s {f} by its actual count."),
        ),
    }[kind]
    if kind is Average.MACRO and facts.options.macro == "f1-of-means":
        question = say("This macro {f} is the {f} of mean {precision} and mean {recall}.")

    def clause(scores: Scores) -> str:
        if len(facts.results) == 1 and is_worked:
            return sentences.worked_average(facts, scores, kind)
        return facts.equation(facts.average(kind, scores), reduced=False)

    uses = Topic.BLOCKS if kind is Average.MICRO and is_worked else Topic.SCORE
    answer = sentences.for_each(facts, facts.results, clause)
    return Beat(kind.value, heading, question, answer, (kind,), (uses,), (uses,), is_drawn=True)


def comparison(facts: Facts) -> Beat:
    say = facts.say
    uses = (Average.MACRO, Topic.SCORE) if facts.by_class else (Topic.SCORE, Topic.BLOCKS)
    question = say("Compare them.")
    return Beat(
        "comparison",
        say("The comparison"),
        question,
        sentences.comparison(facts),
        (Topic.BEST,),
        uses,
    )


def closing(facts: Facts, has_claims: bool) -> Beat:
    """The whole figure."""
    say = facts.say
    caption = say("{f} describes these counts only.")
    if has_claims:
        return Beat(
            "disclaimer", say("What it does not claim"), caption, computes=(Topic.DISCLAIMER,)
        )
    return Beat("figure", say("The whole figure"), caption)
