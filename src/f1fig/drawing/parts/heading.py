"""The title, and under it the summary or each step's caption."""

from collections.abc import Sequence

from f1fig.content import sentences
from f1fig.content.facts import Facts, Plan, wording
from f1fig.content.steps import Step
from f1fig.drawing.style import LEAD, RESULT, SMALL, TITLE, Look
from f1fig.layout.boxes import Box, Either, Hug, Overlay, Tag
from f1fig.layout.marks import Keyed
from f1fig.layout.reveal import COMPUTED, USED
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import row


def page_key(number: int) -> str:
    return f"page-{number}"


def _led_by_name(facts: Facts, line: str) -> str:
    """A lone class table has no card to carry its name, so the heading must."""
    name = "" if facts.two_class or len(facts.results) > 1 else facts.name(facts.results[0])
    if not name or name in facts.title or name in line:
        return line
    return f"{name}: {line}" if line else name


def plain(facts: Facts, plan: Plan, look: Look) -> Box:
    title = Tag(look.strong(facts.title, TITLE), role="heading") if facts.title else None
    subtitle = facts.options.subtitle
    if subtitle is None:
        line = "Fill in each box." if look.blank else sentences.summary(facts, plan)
    else:
        line = wording(subtitle)
    line = _led_by_name(facts, line)
    under = look.quiet(line, LEAD) if line else None
    return Stack([title, under], look.gap(2))


def stepped(facts: Facts, look: Look, steps: Sequence[Step]) -> Box:
    """Every step's words share one place, as large as the largest, so that nothing moves."""

    def each(boxes: Sequence[Box]) -> Box:
        return Overlay([look.keyed(box, page_key(n)) for n, box in enumerate(boxes)])

    numbered = (f"Step {number}: {step.heading}" for number, step in enumerate(steps, 1))
    headings = each([Tag(look.quiet(text, RESULT), role="heading") for text in numbered])
    titles = Flow([look.strong(facts.title, TITLE), headings], look.px(10))
    keys = [
        Keyed(
            COMPUTED._replace(radius=3, weight=1.5),
            look.quiet("highlighted = computed this step", SMALL),
        ),
        Keyed(USED._replace(radius=3, weight=1), look.quiet("dashed = what it uses", SMALL)),
    ]
    beside = row([titles, Hug(Stack(keys), 2)], look.px(16), [0, 1])
    top = Either(beside, Stack([titles, Flow(keys, look.px(16))], 4))
    line = _led_by_name(facts, wording(facts.options.subtitle or ""))
    captions = each([look.text(step.caption, LEAD) for step in steps])
    return Stack([top, look.quiet(line) if line else None, captions], look.gap(4))
