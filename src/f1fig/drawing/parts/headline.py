"""The macro, micro and weighted scores, each saying what it is."""

from f1fig.content import sentences
from f1fig.content.facts import Facts
from f1fig.drawing.style import HEADING, TABLE, Look
from f1fig.layout.boxes import Box, Tag
from f1fig.layout.stacks import Flow, Stack


def build(facts: Facts, look: Look) -> Box:
    cards = []
    for kind, (name, value, meaning) in sentences.averages(facts, facts.results[0]).items():
        whole = look.prose(look.strong(f"{name} {value}", HEADING), 640)
        line = look.equation(whole, name, look.pen(HEADING, True), kind)
        lines = Stack([line, look.quiet(meaning, TABLE)], 3)
        cards.append(look.keyed(Tag(look.card(lines, 12), name), f"{kind}-label"))
    flow = Flow(cards, look.gap(20), look.gap(10), justify=True)
    return look.prose(flow, 1300)
