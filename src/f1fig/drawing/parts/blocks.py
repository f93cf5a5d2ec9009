"""A two-class result's denominator blocks, and the score that they make."""

from f1fig.content import sentences
from f1fig.content.facts import Facts, Topic
from f1fig.drawing.kit import Kit, fill_of
from f1fig.drawing.parts import rates
from f1fig.layout.bars import Bar, LabelledBar
from f1fig.layout.boxes import Align, Box, Hug, Tag
from f1fig.layout.stacks import Flow, Stack
from f1fig.scores.metrics import BLOCKS, ClassScore

FILLS = tuple(map(fill_of, BLOCKS))
COUNTABLE = 40
"""Denominators up to this are drawn as blocks that one can count."""


def units(facts: Facts, most: int = COUNTABLE) -> int:
    """The blocks in a full bar, or 0 where they are too many to count."""
    largest = facts.scales.largest_denominator
    return largest if largest <= most else 0


def bar(kit: Kit, score: ClassScore, *, bracket: bool = True) -> Box:
    style, count = kit.style, kit.facts.numbers.count
    labels = [
        (kit.strong if size else kit.quiet)(f"{term}={count(size)}")
        for term, size in zip(kit.facts.terms.blocks, score.blocks, strict=True)
    ]
    blocks = Bar(
        score.blocks,
        FILLS,
        width=style.em(22),
        height=style.em(1.7 if bracket else 1),
        units=units(kit.facts),
        stretch=style.size,
    )
    return LabelledBar(blocks, labels, kit.bracket(under=True) if bracket else None, style.tight)


def denominator(kit: Kit, score: ClassScore, at: int, *, given: bool, titled: bool) -> Box:
    """The blocks and their sum. `given` keeps them on a worksheet that has no other counts."""
    style, terms = kit.style, kit.facts.terms
    title = kit.say("{f} denominator blocks")
    blocks: Box = bar(kit, score)
    # In a lesson the sum is a step's answer.
    write = kit.strong if kit.has_steps else kit.quiet
    total: Box = kit.prose(write(sentences.block_sum(kit.facts, score)), 40)
    if kit.blank:
        total = kit.question(terms.denominator)
    if kit.blank and not given:
        blocks = Flow([kit.question(term) for term in terms.blocks], style.gap, style.snug)
    lines = [
        kit.label(kit.quiet(title), Topic.BLOCKS) if titled else None,
        kit.label(blocks, Topic.BLOCKS),
        kit.keyed(Hug(total), Topic.BLOCKS, at),
    ]
    return Tag(Stack(lines, style.snug if kit.blank else style.tight, align=Align.START), title)


def result(kit: Kit, score: ClassScore, at: int, *, reduced: bool, is_best: bool) -> Box:
    facts, size = kit.facts, kit.style.score
    fact = facts.score(score)
    if kit.blank:
        box = kit.question(fact.name, kit.style.lead)
    else:
        # Cards side by side stay level if every interval is under its score.
        text, is_narrow = facts.equation(fact.point, reduced=reduced), len(facts.results) > 1
        box = rates.value(kit, text, fact, score.tally, size, reduced, is_narrow)
    box = kit.keyed(box, Topic.SCORE, at)
    return Hug(Tag(kit.singled_out(box, Topic.BEST, at) if is_best else box, fact.name))
