"""What a card provides."""

from abc import ABC, abstractmethod
from typing import ClassVar

from f1fig.content.course import WORKINGS
from f1fig.content.facts import Facts, Named, Shown, Subject, Topic
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Align, Box, Tag
from f1fig.layout.stacks import Flow, Stack
from f1fig.scores.metrics import Part, Scores


class Card(ABC):
    """A teaching panel. Its step, worksheet and part of the description follow from this."""

    before: ClassVar[tuple[Subject, ...]] = (Topic.BEST,)
    """Its step comes before the first that computes any of these."""
    needs: ClassVar[tuple[Subject, ...]] = WORKINGS
    """The answers that it tells."""
    uses: ClassVar[tuple[Part, ...]] = ()
    """The cells that it is worked out from, if its step should have the grid."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def topic(self) -> Subject:
        return Named(self.name)

    @abstractmethod
    def heading(self, facts: Facts) -> str: ...

    @abstractmethod
    def question(self, facts: Facts) -> str:
        """How its step's caption starts. It gives away no result."""

    @abstractmethod
    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        """What it comes to for one result, in sentences. Empty if that result gets no card."""

    @abstractmethod
    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        """What a worksheet asks for in place of its contents."""

    @abstractmethod
    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box: ...

    def is_teachable(self, scores: Scores) -> bool:
        """Whether a lesson that did not ask for it has something to show."""
        return True

    def findings(self, facts: Facts, shown: Shown) -> list[tuple[Scores, str]]:
        """The results that get a card. On a worksheet all do, since a missing one would tell."""
        if facts.options.blank:
            return [(scores, "") for scores in shown.results]
        return [(s, text) for s in shown.results if (text := self.finding(facts, shown, s))]

    def body(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        if not kit.blank:
            return self.contents(kit, shown, scores)
        questions = list(map(kit.question, self.prompts(kit.facts, shown, scores)))
        return kit.prose(Flow(questions, kit.style.wide, kit.style.snug), 40)

    def build(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        title = kit.facts.about(scores, self.heading(kit.facts))
        parts = [kit.prose(kit.strong(title)), self.body(kit, shown, scores)]
        return Tag(kit.card(Stack(parts, kit.style.snug, align=Align.START)), title)
