"""What every board shares."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from f1fig.drawing.kit import Kit
from f1fig.drawing.style import Detail
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Align, Box, Tag
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Scores


@dataclass(frozen=True, eq=False)
class Board(View):
    """Its step gives it a heading and a caption, so it has no title or finding of its own."""

    grows: bool = field(default=True, kw_only=True)

    @property
    def has_main(self) -> bool:
        return True

    @property
    def is_asked(self) -> bool:
        return False

    @property
    def optional(self) -> Detail:
        return Detail(0)

    def named(self, kit: Kit, scores: Scores, box: Box) -> Box:
        """The box under its result's name, where the lesson has several."""
        if len(self.facts.results) == 1:
            return box
        name = self.facts.name(scores)
        top = kit.prose(kit.strong(name, kit.style.lead), 12)
        return Tag(Stack([top, box], kit.style.tight, align=Align.START), name)

    def title(self) -> str:
        return ""

    def finding(self) -> str:
        return ""

    def describe(self) -> Iterable[str]:
        return self.given()
