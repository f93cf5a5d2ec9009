"""Each class's own 2×2 table, and their sum."""

from f1fig.content.facts import Facts, Plan, scored_among
from f1fig.content.sentences import tally_text
from f1fig.drawing.cards.card import Panel
from f1fig.drawing.parts import grid
from f1fig.drawing.style import HEADING, TABLE, Look
from f1fig.layout.boxes import Box, Pad, Rigid, Sized, matched
from f1fig.layout.measure import inert
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.scores.counts import Tally, pooled
from f1fig.scores.metrics import Scores
from f1fig.support.messages import plural

_MOST_TABLES = 30


def _tables(facts: Facts, plan: Plan, scores: Scores) -> list[tuple[str, Tally]]:
    labels = scores.counts.classes if facts.two_class else plan.shown[:_MOST_TABLES]
    counted = scored_among(scores, filter(scores.by_class.__contains__, labels))
    # A worksheet keeps a class with no score, since a missing table would tell that.
    tables = [(inert(s.label), s.tally) for s in counted if s.f.bottom or facts.options.blank]
    if rest := [score.tally for score in scores.present if score.label not in labels]:
        tables.append((plural(len(rest), "other class"), pooled(rest)))
    return [*tables, ("sum", scores.micro.tally)]


def _say(facts: Facts, plan: Plan, scores: Scores) -> str:
    return f"the tables add up to {tally_text(scores.micro.tally)}"


def _table(facts: Facts, look: Look, name: str, tally: Tally) -> Box:
    cells = []
    for part in grid.parts(facts):
        text = Text(
            grid.cell_text(tally, part), look.pen(TABLE, True, f"on-{part}", "middle"), "cell"
        )
        padded = Sized(text, max(text.max_width, look.px(56)))
        tile = Pad(padded, look.px(7), look.gap(8), Paint(part, None, look.px(4)))
        cells.append(look.answer(tile, (76, 34), cell=True))
    table = Part(f"{name} against the rest" if name != "sum" else name, range(2))
    return Table([cells[:2], cells[2:]], 3, 3, [1, 1], [table], [(0, 1)])


def _build(facts: Facts, plan: Plan, look: Look, scores: Scores) -> Box:
    tables = _tables(facts, plan, scores)
    names = matched([look.prose(look.strong(name, TABLE, "middle"), 170) for name, _ in tables])
    grids = matched([_table(facts, look, name, tally) for name, tally in tables])
    signs = [*"+" * (len(tables) - 2), "=", ""][-len(tables) :]
    terms = [
        Table(
            [[name], [own, Rigid(look.quiet(sign, HEADING, "middle"), look.px(16))]],
            look.gap(10),
            4,
        )
        for name, own, sign in zip(names, grids, signs, strict=True)
    ]
    return look.prose(Flow(terms, look.gap(10), look.gap(14)), 1100)


PANEL = Panel(
    "Each class against the rest",
    "Each class has its own 2×2 table, and they add cell by cell",
    _say,
    _build,
)
