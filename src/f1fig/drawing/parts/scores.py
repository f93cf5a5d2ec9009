"""A class table's columns of rates, denominators and scores."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.content.facts import Fact, Topic
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import blocks, intervals
from f1fig.drawing.parts.table import Columns, Row, header
from f1fig.layout.bars import Bar
from f1fig.layout.boxes import Box, Pad, Rigid, Tag
from f1fig.layout.marks import Swatched
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Pair, Stack
from f1fig.layout.text import Text
from f1fig.scores.metrics import ClassScore, Part, Rate, Scores
from f1fig.scores.notation import after_name
from f1fig.scores.ratio import Ratio

BEST = "▲"
_COUNTABLE_IN_A_ROW = 16
_BAR_EMS = 10


class Rows(NamedTuple):
    """One result's rows of a table."""

    result: Scores
    scores: tuple[ClassScore, ...]
    at: int = 0
    """Which of the page's results it is."""

    def is_excluded(self, score: ClassScore) -> bool:
        return score.label in self.result.counts.excluded


def _no_score(kit: Kit, text: str = "–") -> Box:
    """A cell of an excluded class, so that its row is as long as the others."""
    return Tag(kit.quiet(text, 0, "end"), kit.say("excluded"), "cell")


def _decimal_room(kit: Kit) -> int:
    sample = f"≈ {kit.facts.numbers.decimal(Ratio(1, 3))[1]}"
    return kit.pen(bold=True).width(sample) + kit.style.snug


def least_width(kit: Kit, fact: Fact, fractions: bool) -> int:
    """The least that a column takes, with its gap, if it has this fact."""
    if not fractions:
        return kit.style.size // 2 + kit.strong(fact.name).min_width()
    width = kit.quiet(fact.working).min_width()
    if fact.value.bottom:
        fraction = kit.pen().width(kit.facts.numbers.fraction(fact.value))
        width = max(width, fraction + kit.once(_decimal_room))
    return kit.style.wide + width


def ratio_cell(kit: Kit, fact: Fact, *, fraction: bool, bold: bool = False) -> Box:
    """A decimal, after its fraction if there is room."""
    numbers, write = kit.facts.numbers, kit.strong if bold else kit.text
    ratio = fact.value
    if kit.blank:
        return kit.answer_cell()
    if not ratio.bottom:
        return kit.quiet(kit.say("undefined"), 0, "end", "cell")
    if not fraction and fact.interval:
        return intervals.cell(kit, write(numbers.cell(ratio), 0, "end"), fact)
    if not fraction:
        return write(numbers.cell(ratio), 0, "end", "cell")
    decimal = write(after_name([numbers.decimal(ratio)]), 0, "end")
    both = Pair(
        Rigid(kit.quiet(numbers.fraction(ratio), 0, "end")), decimal, kit.once(_decimal_room)
    )
    return intervals.cell(kit, both, fact)


def _column(
    kit: Kit, rows: Rows, facts: Sequence[Fact], cells: Sequence[Box], fractions: bool, total: Fact
) -> Columns:
    key, name, formula = facts[0][:3]
    absent = "–" if isinstance(key, Rate) or not fractions else kit.say("excluded")
    own: list[Row] = [
        [kit.keyed(_no_score(kit, absent) if rows.is_excluded(score) else cell, key, rows.at)]
        for score, cell in zip(rows.scores, cells, strict=True)
    ]
    under: Box = kit.strong(name, 0, "end")
    if fractions:
        under = Stack([under, kit.quiet(formula, 0, "end")])
    head = kit.label(header(under, kit.say.commas([name, formula])), key)
    return Columns([head], own, [kit.style.wide if fractions else kit.style.size // 2], total=total)


def mean_cell(kit: Kit, mean: Fact, fractions: bool) -> Box:
    is_score = not isinstance(mean.key, Rate)
    if kit.blank or not (fractions and mean.value.bottom):
        return ratio_cell(kit, mean, fraction=False, bold=is_score)
    # Among exact values no footnote says that rates are rounded, so the mean has its own sign.
    write = kit.strong if is_score else kit.text
    text = after_name([kit.facts.numbers.decimal(mean.value)])
    box = Rigid(write(text, 0, "end", None if mean.interval else "cell"))
    return intervals.cell(kit, box, mean) if mean.interval else box


def rate_column(kit: Kit, rows: Rows, rate: Rate, fractions: bool) -> Columns:
    facts = [kit.facts.rate(rate, score) for score in rows.scores]
    cells = [ratio_cell(kit, fact, fraction=fractions) for fact in facts]
    macro = rows.result.macro
    total = facts[0].point._replace(value=macro.recall if rate is Rate.RECALL else macro.precision)
    return _column(kit, rows, facts, cells, fractions, total)


def compared(kit: Kit, fact: Fact, is_best: bool) -> Box:
    """A score among rivals, with room after it for the sign of the highest."""
    if kit.blank:
        return kit.answer_cell()
    # Bold would give the winner away before the step that compares.
    write = kit.strong if is_best and not kit.facts.options.steps else kit.text
    text = kit.facts.numbers.cell(fact.value) if fact.value.bottom else kit.say("undefined")
    mark = kit.label(kit.text(BEST, 0, "end"), Topic.BEST) if is_best else Box()
    room = _mark_room(kit)
    return intervals.cell(kit, Pair(write(text, 0, "end"), mark, room), fact, room)


def _mark_room(kit: Kit) -> int:
    return 0 if kit.blank else kit.pen().width(BEST) + kit.style.tight


def score_column(
    kit: Kit, rows: Rows, fractions: bool, best: tuple[bool, ...] | None = None
) -> Columns:
    """Each class's score. Among rivals, `best` says where this result is the highest."""
    facts = [kit.facts.score(score) for score in rows.scores]
    total = kit.facts.headline(rows.result)
    if best is None:
        cells = [ratio_cell(kit, fact, fraction=fractions, bold=True) for fact in facts]
        return _column(kit, rows, facts, cells, fractions, total)
    cells = [compared(kit, fact, own) for fact, own in zip(facts, best, strict=True)]
    column = _column(kit, rows, facts, cells, False, total)
    return column._replace(headers=[Pair(column.headers[0] or Box(), Box(), _mark_room(kit))])


def _swatched(kit: Kit, role: str | None) -> list[Box]:
    pen, radius = kit.pen(ink="muted", anchor="end" if role else "start"), kit.style.hair
    terms = zip(blocks.FILLS, kit.facts.terms.blocks, strict=True)
    return [Swatched(Paint(fill, radius=radius), Text(term, pen, role)) for fill, term in terms]


def least_counts_width(kit: Kit) -> int:
    heads = sum(head.min_width() for head in _swatched(kit, None))
    return kit.style.wide + 2 * kit.style.gap + heads


def count_columns(kit: Kit, rows: Rows, given: bool) -> Columns:
    """Each class's 2TP, FP and FN. `given` says that no matrix shows where they come from."""
    facts, style = kit.facts, kit.style
    with_tn = not facts.has_cells and all(score.tally.tn is not None for score in rows.scores)
    cells: list[Row] = []
    for score in rows.scores:
        values = [*score.blocks, score.tally.tn or 0] if with_tn else score.blocks
        row: list[Box] = [kit.text(facts.numbers.count(n), 0, "end", "cell") for n in values]
        # Counts that no matrix holds are kept, since this is their only place.
        if rows.is_excluded(score) and facts.has_cells:
            row = [_no_score(kit) for _ in row]
        elif kit.blank and not given:
            row = [kit.answer_cell() for _ in row]
        cells.append(
            [
                kit.singled_out(box, Topic.BLOCKS, rows.at)
                if given
                else kit.keyed(box, Topic.BLOCKS, rows.at)
                for box in row
            ]
        )
    headers = _swatched(kit, "columnheader")
    headers += [kit.quiet(facts.terms.parts[Part.TN], 0, "end", "columnheader")] if with_tn else []
    headers = [
        kit.singled_out(b, Topic.BLOCKS, None) if given else kit.label(b, Topic.BLOCKS)
        for b in headers
    ]
    gaps = [style.wide, *[style.gap] * (len(headers) - 1)]
    return Columns(headers, cells, gaps, [0] * len(headers))


def least_bar_width(kit: Kit, keyed: bool) -> int:
    style = kit.style
    if keyed:
        return style.wide + Flow(_swatched(kit, None), style.snug).max_width
    return style.gap + style.em(_BAR_EMS) // 2


def bar_column(kit: Kit, rows: Rows, keyed: bool) -> Columns:
    """Each class's denominator as a bar. It has a key where no count columns are one."""
    style, units = kit.style, blocks.units(kit.facts, _COUNTABLE_IN_A_ROW)
    scored = [score for score in rows.scores if not rows.is_excluded(score)]
    # A pooled row for the classes not shown would be far off any scale of single blocks.
    units = units if all(score.f.bottom <= units for score in scored) else 0
    cells: list[Row] = []
    for score in rows.scores:
        bar = Bar(
            score.blocks, blocks.FILLS, width=style.em(_BAR_EMS), height=style.size, units=units
        )
        shown = kit.label(Pad(bar, 0, style.hair), Topic.BLOCKS)
        cells.append([None if rows.is_excluded(score) else shown])
    key = kit.label(Rigid(Flow(_swatched(kit, None), style.snug)), Topic.BLOCKS) if keyed else None
    return Columns([key], cells, [style.wide if keyed else style.gap], [4])
