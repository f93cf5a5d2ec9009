"""The averages, worked out term by term while that is short."""

from f1fig.content import sentences
from f1fig.content.facts import Facts, Plan
from f1fig.drawing.cards.card import Panel
from f1fig.drawing.style import BODY, TABLE, Look
from f1fig.layout.boxes import Box, Either, Hug
from f1fig.layout.stacks import Stack
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.scores.metrics import Scores

_NOT_COUNTED = "averages over both classes need TN, which was not counted"


def _lines(facts: Facts, scores: Scores) -> list[tuple[str, str, str]]:
    """The name, working and value of each average."""
    lines = []
    for rate in ("precision", "recall"):
        working = sentences.mean_working(scores, rate) or f"mean of the class {rate}s"
        lines.append((f"macro {rate}", working, facts.equals(getattr(scores.macro, rate))))
    for kind, (name, value, meaning) in sentences.averages(facts, scores).items():
        lines.append((name, sentences.working(facts, scores, kind) or meaning, value))
    return lines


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
            look.answer(look.prose(Text(f"= {working}", plain, "cell"), 560), (300, 24), cell=True),
            look.answer(look.prose(Text(value, bold, "cell")), (150, 24), cell=True),
        ]
        for name, working, value in lines
    ]
    table = Table(rows, look.px(14), look.gap(8), parts=[Part("averages", range(len(rows)))])
    narrow = [
        Stack([look.strong(name), look.answer(look.text(f"= {working} {value}"), (300, 44))])
        for name, working, value in lines
    ]
    summed = f"Micro uses the summed table: {sentences.tally_text(scores.micro.tally)}."
    note = look.answer(look.prose(look.quiet(summed, TABLE), 560), (460, 24))
    return Stack([Either(Hug(table), Stack(narrow, look.gap(8))), note], look.gap(10), down=0)


PANEL = Panel(
    "The averages, worked out",
    "Macro averages the classes, and micro pools their counts",
    _say,
    _build,
)
