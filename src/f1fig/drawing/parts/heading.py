"""The title, with the headline score or the finding."""

from f1fig.content.facts import Fact
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import intervals
from f1fig.layout.boxes import Align, Box, Either, Hug, Rigid, Tag
from f1fig.layout.stacks import Stack
from f1fig.layout.table import row


def title_box(kit: Kit, title: str) -> Box:
    return Tag(kit.strong(title, kit.style.title), role="heading")


def build(kit: Kit, title: Box | None, line: Box | None, headline: Fact | None) -> Box:
    """On a slide, a line with no headline beside the title takes its place there, if it fits."""
    style = kit.style
    if headline:
        text = kit.facts.equation(headline.point, reduced=False)
        score = kit.label(
            intervals.after(kit, kit.strong(text, style.score), headline), headline.key
        )
        top: Box = score
        if title:
            beside = row(
                [kit.prose(title, 12), Hug(Rigid(score), Align.END, Align.START)],
                style.wide,
                [1, 0],
            )
            top = Either(beside, Stack([title, score]))
        return Stack([top, line])
    stacked = Stack([title, line], style.hair)
    if kit.venue.is_slide and title and line:
        return Either(row([title, Hug(line, Align.END)], style.wide, [0, 1]), stacked)
    return stacked
