"""Type sizes, spacing and the small pieces that every panel is made of."""

from f1fig.layout.boxes import Box, Pad, Sized, Space, Tag
from f1fig.layout.marks import Prompt
from f1fig.layout.scene import Paint, Pen
from f1fig.layout.text import Text

TITLE, RESULT, HEADING, LEAD, BODY, TABLE, SMALL = 30, 24, 20, 18, 16, 15, 14
BLOCK_FILLS = ("tp", "fp", "fn")


class Look:
    """Sizes at one zoom. No text is made smaller than `floor`."""

    def __init__(self, zoom: int, floor: int, steps: bool, blank: bool) -> None:
        self.zoom, self.floor, self.blank = zoom, floor, blank
        self.marking = steps or blank

    def px(self, length: int) -> int:
        return (length * self.zoom + 50) // 100

    def gap(self, length: int) -> int:
        """White space gives way faster than text when a figure has to shrink."""
        return self.px(length) if self.zoom >= 100 else max(1, length * self.zoom**2 // 10_000)

    def pen(self, size: int, bold: bool = False, ink: str = "ink", anchor: str = "start") -> Pen:
        return Pen(max(self.floor, self.px(size)), bold, ink, anchor)

    def text(self, text: str, size: int = BODY, anchor: str = "start") -> Text:
        return Text(text, self.pen(size, False, "ink", anchor))

    def strong(self, text: str, size: int = BODY, anchor: str = "start") -> Text:
        return Text(text, self.pen(size, True, "ink", anchor))

    def quiet(self, text: str, size: int = BODY, anchor: str = "start") -> Text:
        return Text(text, self.pen(size, False, "muted", anchor))

    def prose(self, box: Box, wide: int = 420) -> Box:
        """Text that would rather wrap than widen the figure past `wide`."""
        return box if box.max_width <= self.px(wide) else Sized(box, self.px(wide))

    def name(self, text: Text, wide: int = 260) -> Box:
        """A name, never cut. A very long one gets a wider column, so that it takes few lines."""
        return self.prose(text, max(wide, min(2 * wide, text.max_width * 25 // self.zoom)))

    def card(self, box: Box, down: int = 16) -> Box:
        return Pad(box, self.gap(22), self.gap(down), Paint(None, "rule", self.px(10)))

    def keyed(self, box: Box, name: str, index: int = 0) -> Box:
        """Let steps show, hide and highlight the box by name."""
        return Tag(box, key=(name, index)) if self.marking else box

    def answer(
        self, box: Box, room: tuple[int, int], name: str = "", index: int = 0, cell: bool = False
    ) -> Box:
        """Like `keyed`, for a result. A worksheet leaves an empty box in its place.

        That box is as wide and tall as `room` whatever the result, since its size would be a clue.
        """
        if self.blank:
            wide, tall = map(self.px, room)
            box = Sized(Space(min(wide * 2 // 3, self.px(120)), tall), wide)
            box = Tag(box, role="cell") if cell else box
        return Tag(box, key=(name, index), answer=True) if self.marking else box

    def equation(self, whole: Box, start: str, pen: Pen, name: str, index: int = 0) -> Box:
        """A result such as `F1 = 2/3`. A worksheet keeps `F1 =` and leaves a box after it."""
        if self.blank:
            prompt = Text(f"{start} =", pen._replace(anchor="start"))
            least = Space(prompt.max_width + 4 * pen.size, max(prompt.leading, self.px(26)))
            room = Sized(least, prompt.max_width + self.px(170))
            whole = Prompt(
                room, prompt, Tag(Space(stretch=room.max_width), key=("", 0), answer=True)
            )
        return self.keyed(whole, name, index)
