"""What a view provides. An instance is a plan: one way to arrange one page."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, TypeVar

from f1fig.content import statements
from f1fig.content.facts import Fact, Facts, Shown
from f1fig.content.steps import Beat
from f1fig.drawing import panels
from f1fig.drawing.cards import CARDS, card_named, notes
from f1fig.drawing.kit import Kit
from f1fig.drawing.style import EVERY_DETAIL, Detail
from f1fig.drawing.venues import Venue
from f1fig.layout.boxes import Box, Sized
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.scores.metrics import Scores

Item = TypeVar("Item")


def halves(items: tuple[Item, ...]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    middle = -(-len(items) // 2)
    return items[:middle], items[middle:]


class Chapter(NamedTuple):
    """Steps that share one layout, so that nothing moves between them."""

    plan: "View"
    beats: Sequence[Beat]
    spares: Sequence["View"] = ()
    """What to draw where the plan does not fit."""


@dataclass(frozen=True, eq=False)
class View(ABC):
    facts: Facts
    panels: tuple[str, ...]
    results: tuple[Scores, ...]
    rows: tuple[str, ...] = ()
    """The classes that get a row."""
    details: Detail = EVERY_DETAIL
    lost: tuple[str, ...] = ()
    """What there was no room for, as the command names it."""

    grows: bool = field(default=False, kw_only=True)
    """Whether its text is made larger where there is room to spare."""

    has_curves: ClassVar[bool] = False
    """Whether it can draw the `threshold` panel."""

    # What it shows.

    @property
    def has_main(self) -> bool:
        return not set(panels.DRAWN).isdisjoint(self.panels)

    @property
    def is_asked(self) -> bool:
        """Whether the user chose its panels, which then go only after the text has shrunk."""
        return self.facts.options.panels is not None

    @property
    def optional(self) -> Detail:
        """The details that it has, and so can give up."""
        return Detail.FINDING

    @abstractmethod
    def displays(self) -> Shown:
        """What its main part displays."""

    @cached_property
    def shown(self) -> Shown:
        shown = self.displays()._replace(cards=tuple(n for n in self.panels if n in CARDS))
        is_wanted = any(name.lower().endswith("notes") for name in self.facts.options.panels or ())
        if "notes" in shown.cards and not is_wanted:
            has_room = Detail.NOTES in self.details and not self.facts.options.blank
            if not (has_room and notes.caveats(self.facts, shown)):
                return shown._replace(cards=tuple(n for n in shown.cards if n != "notes"))
        return shown

    @property
    def shows_every_count(self) -> bool:
        return False

    # How else it can be arranged.

    def arrangements(self, venue: Venue) -> Iterable["View"]:
        """Plans that show all of it, best first."""
        return [self]

    def leaner(self, venue: Venue) -> Iterable["View"]:
        """Plans that leave something out."""
        return []

    def last_resorts(self, venue: Venue) -> Iterable["View"]:
        """Plans that are worse than smaller text."""
        return []

    def main_splits(self) -> Iterator[Sequence["View"]]:
        if len(self.results) > 1:
            yield [replace(self, results=half) for half in halves(self.results)]

    def splits(self) -> Iterator[Sequence["View"]]:
        """Ways to continue on further pages."""
        cards = self.shown.cards
        is_usual_note = cards == ("notes",) and not self.is_asked
        if cards and self.has_main and not is_usual_note:
            yield [self.without(*CARDS), self.without(*panels.DRAWN)]
        elif len(cards) > 1:
            yield [self.without(*half) for half in reversed(halves(cards))]
        else:
            yield from self.main_splits()

    def without(self, *names: str, lost: str | None = None) -> Self:
        kept = tuple(name for name in self.panels if name not in names)
        if lost is None:
            return replace(self, panels=kept)
        # A panel goes only after the details that take width have gone.
        details = self.details & ~(Detail.COUNTS | Detail.FRACTIONS)
        return replace(self, panels=kept, details=details, lost=(*self.lost, lost))

    def without_intervals(self) -> Self:
        """For a lesson's steps, which work out values. Only its whole figure has intervals."""
        return replace(self, facts=self.facts.without_intervals())

    # Its boxes.

    def least_width(self, kit: Kit) -> int:
        """A width that it surely needs, if that is known without building it."""
        return 0

    @abstractmethod
    def build(self, kit: Kit) -> Box: ...

    def key(self, kit: Kit) -> Box | None:
        """A key that belongs among the footnotes."""
        return None

    def body(self, kit: Kit) -> Box:
        main, style = self.build(kit) if self.has_main else None, kit.style
        groups = [
            kit.keyed(
                Tiles([card.build(kit, self.shown, s) for s, _ in found], style.gap), card.topic
            )
            for card in map(card_named, self.shown.cards)
            if (found := card.findings(self.facts, self.shown))
        ]
        if not groups:
            return main or Box()
        cards = Flow(groups, style.gap, style.gap, justify=True)
        wanted = max(main.max_width if main else 0, *(group.max_width for group in groups))
        return Stack([main, Sized(cards, width=min(wanted, cards.max_width))], style.gap)

    # Its words.

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def finding(self) -> str:
        """The line under the title."""

    def headline(self, venue: Venue) -> Fact | None:
        """A score to set beside the title."""
        return None

    def footnotes(self, venue: Venue) -> list[str]:
        """Its own, which a bare figure keeps."""
        return []

    @property
    def ranks_in_footnotes(self) -> bool:
        """Whether its own footnotes say when the results are not like for like."""
        return False

    def asides(self, venue: Venue) -> list[str]:
        """Footnotes that a bare figure can do without."""
        return []

    @abstractmethod
    def describe(self) -> Iterable[str]: ...

    def given(self) -> list[str]:
        """What a step's description says of the counts, with nothing worked out from them."""
        return []

    @cached_property
    def claims(self) -> tuple[str, ...]:
        is_drawn = "disclaimer" in self.panels and not self.facts.options.bare
        return statements.claims(self.facts, self.shown) if is_drawn else ()

    # Its lesson.

    def chapters(self) -> Iterable[Chapter]:
        """What teaches its main part."""
        return []

    @property
    def highlights(self) -> bool:
        """Whether a step that computes something marks it."""
        return True

    @property
    def taught(self) -> tuple[str, ...]:
        """The cards that its lesson needs, though the figure does not show them."""
        return ()
