"""Precision and recall: side labels for a grid, and columns for a class table."""

from f1fig.content.facts import Facts, Plan
from f1fig.content.sentences import WHY_UNDEFINED
from f1fig.drawing.parts.columns import Columns, header, no_score, ratio_cells
from f1fig.drawing.style import HEADING, SMALL, TABLE, Look
from f1fig.layout.boxes import Box, Tag, matched
from f1fig.layout.stacks import Stack
from f1fig.scores import notation
from f1fig.scores.metrics import ClassScore

_NARROW = 900
FORMULAS = {"recall": "TP/(TP+FN)", "precision": "TP/(TP+FP)"}


def _side_label(facts: Facts, look: Look, score: ClassScore, rate: str, index: int) -> Box:
    ratio = getattr(score, rate)
    value: Box = look.prose(look.strong(notation.worked(ratio, facts.options.digits), HEADING), 330)
    if not ratio.bottom:
        value = Stack([value, look.quiet(f"0/0: {WHY_UNDEFINED[rate]}", SMALL)])
    lines = [look.quiet(f"{rate} {FORMULAS[rate]}"), look.answer(value, (190, 28), rate, index)]
    return look.keyed(Tag(Stack(lines, 5, down=0), rate), f"{rate}-label")


def side_labels(facts: Facts, look: Look) -> list[dict[str, Box]]:
    """Each result's two labels, by rate."""
    scores = list(enumerate(each.positive for each in facts.results))
    by_rate = (
        matched([_side_label(facts, look, score, rate, index) for index, score in scores])
        for rate in FORMULAS
    )
    return [dict(zip(FORMULAS, pair, strict=True)) for pair in zip(*by_rate, strict=True)]


def _has_decimals(facts: Facts, plan: Plan) -> bool:
    """Decimals need width, which a slide spends better on larger type."""
    roomy = plan.view == "classes" and (
        len(plan.shown) < 8 or plan.folds == 1 or not plan.shows_cells
    )
    narrow = (facts.options.width or _NARROW) < _NARROW
    return roomy and not (narrow or facts.options.size or facts.options.steps)


def columns(
    facts: Facts, plan: Plan, look: Look, rows: list[ClassScore], index: int
) -> list[Columns]:
    made, decimals = [], _has_decimals(facts, plan)
    excluded = facts.results[index].counts.excluded
    gap = look.gap(26 if decimals else 16)
    for rate, formula in FORMULAS.items():
        ratios = [getattr(score, rate) for score in rows]
        texts = ratio_cells(facts, look, ratios, decimals, bold=False)
        title = look.keyed(look.strong(rate, TABLE, "end"), f"{rate}-label")
        under = header(look.quiet(formula, SMALL - 1, "end"), f"{rate}, {formula}")
        room = (110 if decimals else 64, 20)
        answers = (look.answer(text, room, rate, index, cell=True) for text in texts)
        cells = [
            [look.keyed(no_score(look), rate, index) if score.label in excluded else answer]
            for score, answer in zip(rows, answers, strict=True)
        ]
        made.append(Columns(title, [look.keyed(under, f"{rate}-label")], cells, [gap]))
    return made
