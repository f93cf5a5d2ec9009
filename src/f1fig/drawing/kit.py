"""The small pieces that every part is made of, in one style."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from f1fig.content.facts import Facts, Subject
from f1fig.content.words import Words
from f1fig.drawing.style import Style
from f1fig.drawing.venues import Venue
from f1fig.layout.boxes import Align, Box, Hug, Pad, Sized, Space, Tag
from f1fig.layout.marks import Bracket, Rule
from f1fig.layout.remembered import Answers, Remembered
from f1fig.layout.scene import Key, Paint, Pen
from f1fig.layout.stacks import Flow
from f1fig.layout.text import Text
from f1fig.scores.metrics import Part
from f1fig.support.memo import Memo

_pen = lru_cache(maxsize=512)(Pen)


def fill_of(part: Part) -> str:
    return part.name.lower()


@lru_cache(maxsize=64)
def _tile(part: Part, is_filled: bool, radius: int, size: int) -> tuple[Paint, str]:
    fill = fill_of(part)
    if is_filled:
        return Paint(fill, radius=radius), f"on-{fill}"
    return Paint("paper", "faint" if part is Part.TN else fill, radius, max(1.5, size / 10)), "ink"


@lru_cache(maxsize=64)
def _answers(*_: Hashable) -> Answers:
    return {}


class PlainKit:
    """What needs nothing of a figure's results."""

    def __init__(self, say: Words, venue: Venue, style: Style, has_steps: bool) -> None:
        self.say, self.venue, self.style, self.has_steps = say, venue, style, has_steps

    def shared(self, build: Callable[..., Box], *arguments: Hashable) -> Box:
        """`build(kit, *arguments)`, laid out once for all figures. Its kit has no facts to leak."""
        plain = self.say, self.venue, self.style, self.has_steps
        answers = _answers(build, arguments, plain)
        return Remembered(lambda: build(PlainKit(*plain), *arguments), answers)

    def pen(
        self, size: int = 0, *, bold: bool = False, ink: str = "ink", anchor: str = "start"
    ) -> Pen:
        return _pen(size or self.style.size, bold, ink, anchor, self.style.face)

    def text(
        self, text: str, size: int = 0, anchor: str = "start", role: str | None = None
    ) -> Text:
        return Text(
            text, _pen(size or self.style.size, False, "ink", anchor, self.style.face), role
        )

    def strong(
        self, text: str, size: int = 0, anchor: str = "start", role: str | None = None
    ) -> Text:
        return Text(text, _pen(size or self.style.size, True, "ink", anchor, self.style.face), role)

    def quiet(
        self, text: str, size: int = 0, anchor: str = "start", role: str | None = None
    ) -> Text:
        return Text(
            text, _pen(size or self.style.size, False, "muted", anchor, self.style.face), role
        )

    def prose(self, box: Box, ems: float = 28) -> Box:
        """Text that would rather wrap than widen the figure past `ems`."""
        width = self.style.em(ems)
        return box if box.max_width <= width else Sized(box, width=width)

    def name(self, text: Text, ems: float = 18) -> Box:
        """A name, never cut. A very long one gets a wider column, so that it takes few lines."""
        return self.prose(text, max(ems, min(2 * ems, text.max_width / (4 * self.style.size))))

    def card(self, box: Box) -> Box:
        style = self.style
        outline = Paint(None, "rule", style.snug, max(1, style.size / 16))
        pad_y = style.snug + style.hair if self.venue.tallest else style.gap + style.hair
        return Pad(box, style.gap + style.tight, pad_y, outline)

    def rule(self, role: str = "rule") -> Box:
        return Rule(self.style.snug, max(1, self.style.size // 14), role)

    def bracket(self, *, under: bool) -> Bracket:
        paint = Paint(stroke="muted", weight=max(1.5, self.style.size / 12))
        return Bracket(self.style.snug, paint, under=under)

    def tile(self, part: Part, count: int | None) -> tuple[Paint, str]:
        """A count's paint, and the ink for text on it. A count of 0 is hollow."""
        return _tile(part, bool(count), self.style.tight, self.style.size)

    def keyed(self, box: Box, topic: Subject, instance: int | None = 0) -> Box:
        """Let steps show, dim and highlight the box."""
        return Tag(box, key=Key(topic, instance)) if self.has_steps else box

    def label(self, box: Box, topic: Subject) -> Box:
        """Like `keyed`, for what comes with a fact and is not highlighted with it."""
        return self.keyed(box, topic, None)

    def singled_out(self, box: Box, topic: Subject, instance: int | None) -> Box:
        """Let a step highlight a box that is there before it."""
        return Tag(box, key=Key(topic, instance, hides=False)) if self.has_steps else box

    def answer_box(self) -> Box:
        """All of a worksheet's boxes are alike, since a size would be a clue."""
        style = self.style
        space = Space(
            style.em(7 if self.venue.physical and self.venue.height else 5.5),
            max(style.em(2), style.min_blank),
        )
        return Pad(space, 0, 0, Paint("paper", "muted", style.tight, max(1, style.size / 20)))

    def answer_cell(self) -> Box:
        return Tag(Hug(self.answer_box(), Align.END), self.say("blank"), "cell")

    def question(self, prompt: str, size: int = 0) -> Box:
        """`F1 =` and a box."""
        boxes = [self.prose(self.text(f"{prompt} =", size), 18), Hug(self.answer_box())]
        return Flow(boxes, self.style.snug, self.style.tight)


class Kit(PlainKit, Memo):
    def __init__(self, facts: Facts, venue: Venue, style: Style) -> None:
        PlainKit.__init__(self, facts.say, venue, style, facts.options.steps)
        Memo.__init__(self)
        self.facts, self.blank = facts, facts.options.blank
