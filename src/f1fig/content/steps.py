"""Steps: which facts appear when, and the caption that goes with each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from f1fig.content import description, sentences
from f1fig.content.facts import Facts, Plan, class_name
from f1fig.layout.measure import unisolated
from f1fig.layout.reveal import Focus
from f1fig.scores import notation
from f1fig.scores.metrics import PARTS, ClassScore, Scores
from f1fig.support.messages import listing, plural

_NAMED_IN_A_CAPTION = 3
_ASKS = {
    "precision": "Precision asks how many of those predicted positive are positive",
    "recall": "Recall asks how many of the actual positives were found",
}


class Step(NamedTuple):
    """One page of a lesson."""

    name: str
    heading: str
    caption: str
    description: str
    focus: Focus = Focus()


class Beat(NamedTuple):
    """A step before it is put in order. Its `name` is also the key of what it computes."""

    name: str
    heading: str
    question: str
    answer: str = ""
    """Left out of a worksheet."""
    uses: Sequence[str] = ()
    also: Sequence[str] = ()
    """Other keys that first appear with it."""
    marks: Sequence[str] | None = None
    """The keys to highlight, if not those that first appear."""


def for_each(facts: Facts, say: Callable[[Scores], str]) -> str:
    """`grid A has …; grid B has …`, for as many results as a caption can hold."""
    if len(facts.results) == 1:
        return say(facts.results[0])
    named = facts.results[:_NAMED_IN_A_CAPTION]
    rest = ["and so on"] if len(named) < len(facts.results) else []
    return "; ".join([*(f"{facts.name(scores)} has {say(scores)}" for scores in named), *rest])


def _tuple_text(facts: Facts, plan: Plan, scores: Scores) -> str:
    tally = sentences.shown_tally(facts, plan, scores.positive)
    if tally is None:
        return "counts that are not displayed"
    known = [notation.count(n) for n in tally if n is not None]
    name = facts.name(scores)
    name = name.removeprefix("grid ") if name.startswith("grid ") else ""
    parts = ", ".join(PARTS[: len(known)])
    return f"{name + ' = ' if name else ''}({parts}) = ({', '.join(known)})"


def _denominator(facts: Facts) -> str:
    if facts.formula.beta != 1:
        return f"lays {listing(facts.formula.terms)} end to end"
    return "adds those of precision and recall, so TP counts twice"


def _two_class(facts: Facts, plan: Plan) -> Iterator[Beat]:
    results, f = facts.results, facts.f
    one_by_one = len(results) <= _NAMED_IN_A_CAPTION
    for index, scores in enumerate(results if one_by_one else results[:1]):
        name, counts = facts.name(scores) or "the grid", _tuple_text(facts, plan, scores)
        opening = f"Show {name} too" if index else f"Start with {name}"
        heading = sentences.capital(facts.name(scores)) or "The counts"
        yield Beat(f"result-{index + 1}", heading, f"{opening}, with {counts}", marks=())
    if not one_by_one:
        rest = [f"result-{index + 1}" for index in range(2, len(results))]
        second = f"{facts.name(results[1])}, with {_tuple_text(facts, plan, results[1])}"
        caption = f"Show the other {len(results) - 1} too, such as {second}"
        yield Beat("result-2", "The other grids", caption, also=rest, marks=())

    def each(rate: str) -> str:
        return for_each(facts, lambda scores: sentences.rate_text(facts, scores.positive, rate))

    if "rates" in plan.panels:
        for rate, question in _ASKS.items():
            yield Beat(rate, rate.capitalize(), question, each(rate), [f"{rate}-counts"])
    uses = ["precision-counts", "recall-counts"]
    if "blocks" in plan.panels:
        sums = for_each(facts, lambda scores: sentences.block_sum(scores.positive))
        question = f"The denominator {_denominator(facts)}"
        yield Beat("blocks", "The denominator blocks", question, sums, uses, ["sum"])
        uses = ["blocks"]
    question = f"{f} is the share of the denominator that comes from TP"
    yield Beat("f1", f, question, each("f"), uses)


def _classes(facts: Facts, plan: Plan) -> Iterator[Beat]:
    f = facts.f
    label = facts.example(plan.shown)
    size = sentences.size_text(facts)
    if plan.shows_cells:
        axes = ("actual", "predicted")[:: -1 if facts.options.transpose else 1]
        caption = f"Start with the matrix: {size}, {axes[0]} in rows and {axes[1]} in columns"
        yield Beat("counts", "The matrix", caption, marks=())
        yield Beat(
            "class",
            "One class against the rest",
            f"TP for {class_name(label)} is on the diagonal; FN and FP are the rest of its "
            + ("column and row" if facts.options.transpose else "row and column"),
            for_each(facts, lambda s: sentences.tally_text(s.of(label).tally._replace(tn=None))),
            marks=["recall-counts", "precision-counts"],
        )
    else:
        shown = "the lowest of " if facts.hidden(plan) else ""
        caption = f"Start with the counts of {shown}{plural(len(facts.scales.order), 'class')}"
        yield Beat("counts", "The counts", caption, marks=())

    def worked(say: Callable[[ClassScore], str]) -> str:
        return f"for {class_name(label)}, " + for_each(
            facts, lambda s: "no score" if label in s.counts.excluded else say(s.of(label))
        )

    def each(rate: str) -> str:
        return worked(lambda score: sentences.rate_text(facts, score, rate))

    if "rates" in plan.panels:
        for rate in ("recall", "precision"):
            yield Beat(rate, rate.capitalize(), _ASKS[rate], each(rate), [f"{rate}-counts"])
    if "blocks" in plan.panels:
        sums = worked(sentences.block_sum)
        question = f"Each denominator {_denominator(facts)}"
        uses = ["recall-counts", "precision-counts"]
        yield Beat("blocks", "The denominator blocks", question, sums, uses)
    question = f"A class’s {f} is the share of its denominator that comes from TP"
    yield Beat("f1", f"{f} for each class", question, each("f"), ["blocks"])
    covered = "every class" + " that is not excluded" * bool(facts.excluded)
    questions = {
        "macro": f"Macro {f} is the mean of the class {f}s",
        "micro": f"Micro {f} pools the counts of {covered} first",
        "weighted": f"Weighted {f} weights each class’s {f} by its actual count",
    }
    if facts.options.macro == "f1-of-means":
        questions["macro"] = f"This macro {f} is the {f} of mean precision and mean recall"
    for kind, question in questions.items():
        answer = for_each(facts, partial(_average, facts, kind))
        uses = ["blocks" if kind == "micro" else "f1"]
        yield Beat(kind, f"{kind.capitalize()} {f}", question, answer, uses)


def _average(facts: Facts, kind: str, scores: Scores) -> str:
    """An average's value, with its working if there is one result and that is short."""
    name, value, _ = sentences.averages(facts, scores)[kind]
    working = sentences.working(facts, scores, kind) if len(facts.results) == 1 else None
    return f"{working or name} {value}"


def beats(facts: Facts, plan: Plan, panels: Iterable[Beat], claims: Sequence[str]) -> list[Beat]:
    """The lesson's course: the main view, the other panels, the comparison, the disclaimer."""
    course = list((_two_class if facts.two_class else _classes)(facts, plan)) * plan.has_view
    course += panels
    if len(facts.results) > 1 and plan.has_view:
        verdict = sentences.comparison(facts)
        course.append(Beat("comparison", "The comparison", "Compare them", verdict, marks=["best"]))
    if claims or not course:
        caption = f"{facts.f} describes these counts only"
        caption += ", and makes none of the claims below" * bool(claims)
        course.append(Beat("disclaimer", "What it does not claim", caption))
    return course


def caption_of(beat: Beat, blank: bool) -> str:
    return f"{beat.question}: {beat.answer}." if beat.answer and not blank else f"{beat.question}."


def steps_of(facts: Facts, plan: Plan, course: Sequence[Beat]) -> list[Step]:
    steps = []
    counts = [description.counts(facts, plan, scores) for scores in facts.results]
    for index, beat in enumerate(course):
        later = [key for each in course[index + 1 :] for key in (each.name, *each.also)]
        # A `-label` key appears with its fact, but is not highlighted with it.
        hidden = {*later, *(f"{key}-label" for key in later)}
        computed = {beat.name, *beat.also} if beat.marks is None else set(beat.marks)
        caption = caption_of(beat, facts.options.blank)
        visible = (said for n, said in enumerate(counts, 1) if f"result-{n}" not in hidden)
        described = unisolated(" ".join([f"{beat.heading}.", caption, *visible]))
        focus = Focus(hidden, computed, set(beat.uses))
        steps.append(Step(beat.name, beat.heading, caption, described, focus))
    return steps
