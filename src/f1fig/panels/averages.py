"""The averages, worked out term by term while that is short."""

from f1fig.facts import Facts, Plan
from f1fig.layout.boxes import Box, Either, Hug
from f1fig.layout.stacks import Stack
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.lesson import sentences
from f1fig.panels.look import BODY, TABLE, Look
from f1fig.panels.panel import Panel
from f1fig.scores import notation
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import Ratio

_LONGEST_WORKING = 64
_NOT_COUNTED = "averages over both classes need TN, which was not counted"


def _mean(scores: Scores, rate: str, noun: str, weighted: bool = False) -> str:
    terms = scores.terms(rate)
    divisor = sum(weight for _, weight in terms) if weighted else len(terms)
    if 0 < len(terms) < _LONGEST_WORKING and divisor:
        written = " + ".join(
            f"{notation.count(weight)}×" * weighted + notation.lowest_terms(value)
            for value, weight in terms
        )
        if len(written) <= _LONGEST_WORKING:
            return f"({written})/{notation.count(divisor)}"
    how = ", weighted by actual count" if weighted else ""
    return f"mean of {len(terms):,} class {noun}{'s' * (len(terms) != 1)}{how}"


def _of_means(facts: Facts, scores: Scores) -> str:
    both, fp, fn = facts.formula.weights
    rates: list[Ratio] = [scores.macro.precision, scores.macro.recall]
    if not all(rate.top and rate.reduced(notation.SHORT_DIGITS) for rate in rates):
        return "harmonic mean of macro precision and macro recall"
    precision, recall = (facts.equals(rate).split()[1] for rate in rates)
    first, second = (f"{weight}×" * (weight > 1) for weight in (fn, fp))
    return f"{both} × {precision} × {recall} / ({first}{precision} + {second}{recall})"


def _lines(facts: Facts, scores: Scores) -> list[tuple[str, str, str]]:
    """The name, working and value of each average."""
    named, pooled = sentences.averages(facts, scores), scores.micro
    of_means = facts.options.macro == "f1-of-means"
    workings = {
        "macro": _of_means(facts, scores) if of_means else _mean(scores, "f", facts.f),
        "micro": "{0}/({0} + {1} + {2})".format(*map(notation.count, pooled.blocks)),
        "weighted": _mean(scores, "f", facts.f, weighted=True),
    }
    return [
        *(
            (f"macro {rate}", _mean(scores, rate, rate), facts.equals(getattr(scores.macro, rate)))
            for rate in ("precision", "recall")
        ),
        *((name, workings[kind], value) for kind, (name, value, _) in named.items()),
    ]


def _say(facts: Facts, plan: Plan, scores: Scores) -> str:
    if not scores.complete:
        return _NOT_COUNTED
    return ", ".join(f"{name} {value}" for name, _, value in _lines(facts, scores)[:4])


def _build(facts: Facts, plan: Plan, look: Look, scores: Scores) -> Box:
    if not scores.complete:
        return look.prose(look.text(_NOT_COUNTED))
    plain, bold = look.pen(BODY), look.pen(BODY, True)
    lines = _lines(facts, scores)
    rows = [
        [
            Text(name, bold, "rowheader"),
            look.answer(look.prose(Text(f"= {working}", plain, "cell"), 560)),
            look.answer(look.prose(Text(value, bold, "cell"))),
        ]
        for name, working, value in lines
    ]
    table = Table(rows, look.px(14), look.gap(8), parts=[Part("averages", range(len(rows)))])
    narrow = [
        Stack([look.strong(name), look.answer(look.text(f"= {working} {value}"))])
        for name, working, value in lines
    ]
    summed = f"Micro uses the summed table: {sentences.tally_text(scores.micro.tally)}."
    note = look.answer(look.prose(look.quiet(summed, TABLE), 560))
    return Stack([Either(Hug(table), Stack(narrow, look.gap(8))), note], look.gap(10), down=0)


PANEL = Panel(
    "The averages, worked out",
    "Macro averages the classes, and micro pools their counts",
    _say,
    _build,
)
