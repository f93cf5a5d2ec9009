"""The macro, micro and weighted scores, each saying what it is."""

from f1fig.facts import Facts
from f1fig.layout.boxes import Box, Either, Hug, Sized, Tag
from f1fig.layout.stacks import Stack
from f1fig.layout.table import row
from f1fig.lesson import sentences
from f1fig.panels.look import HEADING, TABLE, Look


def build(facts: Facts, look: Look) -> Box:
    cards = []
    for kind, (name, value, meaning) in sentences.averages(facts, facts.results[0]).items():
        whole = look.prose(look.strong(f"{name} {value}", HEADING), 640)
        line = look.equation(whole, name, look.pen(HEADING, True), kind)
        lines = Stack([Hug(line), look.quiet(meaning, TABLE)], 3)
        cards.append(look.keyed(Tag(look.card(lines, 12), name), f"{kind}-label"))
    gap = look.gap(20)
    beside, stacked = row(cards, gap, [1, 1, 1]), Stack(cards, gap // 2)
    return Sized(
        Either(beside, stacked), beside.wide if beside.wide < look.px(1300) else stacked.wide
    )
