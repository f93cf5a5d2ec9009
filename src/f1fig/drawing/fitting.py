"""From a view to scenes. Detail gives way, then pages are added, and only then does text shrink."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from f1fig.content.facts import Topic
from f1fig.drawing.frames import Frame
from f1fig.drawing.kit import Kit
from f1fig.drawing.style import Detail
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.view import View
from f1fig.layout.boxes import Align, Box, Sized
from f1fig.layout.scene import Node, Scene
from f1fig.layout.stacks import Stack

_NARROWEST_EMS = 32
"""A figure hugs its contents, but a title and a disclaimer need this much."""


_MOST_ROWS_TRIED_UNSEEN = 30


class Layout(NamedTuple):
    scene: Scene
    plan: View
    size: int
    """Of its main text."""


class _Attempt:
    """One plan at one text size, measured against a venue."""

    def __init__(self, plan: View, frame: Frame, kit: Kit, frame_kit: Kit) -> None:
        self.plan, self.frame, self.kit, self.frame_kit = plan, frame, kit, frame_kit
        self.venue = kit.venue

    @cached_property
    def body(self) -> Box:
        return self.plan.body(self.kit)

    @cached_property
    def room(self) -> int:
        if self.venue.width:
            return self.venue.room
        if self.plan.facts.options.bare:
            return min(self.venue.room, self.body.max_width)
        # In steps, so that like figures have one width and can share their footer's layout.
        stepped = self.body.max_width + -self.body.max_width % self.venue.margins[0]
        return min(self.venue.room, max(stepped, self.kit.style.em(_NARROWEST_EMS)))

    @cached_property
    def root(self) -> Box:
        venue, style = self.venue, self.frame_kit.style
        top, bottom = self.frame(self.frame_kit, self.plan)
        body = self.kit.label(self.body, Topic.BODY)
        # The body takes all spare height, so the title and the footer hold to the edges.
        body = Sized(body, stretch=venue.height or 0) if venue.fills else body
        gap = style.snug + style.hair if venue.tallest else style.gap
        return Stack([top, body, bottom], gap, align=Align.START)

    @cached_property
    def is_too_wide(self) -> bool:
        if self.plan.least_width(self.kit) > self.venue.room:
            return True
        # What has the width that it would like needs no closer look.
        if self.body.max_width > self.room and self.body.min_width() > self.room:
            return True
        is_ample = self.room >= self.frame_kit.style.em(_NARROWEST_EMS)
        return not is_ample and self.root.min_width() > self.room

    def measure(self) -> int:
        """Its height. Plans share boxes, so this must come again if another has been measured."""
        self.height = self.root.fit(self.room) + sum(self.venue.margins[1:])
        return self.height

    @cached_property
    def fits(self) -> bool:
        return not self.is_too_wide and self.measure() <= (self.venue.tallest or self.height)

    def layout(self) -> Layout:
        venue, nodes = self.venue, list[Node]()
        (side, top, bottom), height = venue.margins, venue.height or self.height
        self.root.draw(side, top, self.room, height - top - bottom, nodes)
        scene = Scene(
            self.room + 2 * side, height, nodes, venue.unit, venue.physical, venue.style.face
        )
        return Layout(scene, self.plan, self.kit.style.size)


class _Fitter:
    def __init__(self, view: View, venue: Venue, frame: Frame) -> None:
        self.venue, self.frame, self.facts = venue, frame, view.facts
        self.size = venue.style.size
        self.kits: dict[int, Kit] = {}

    def kit(self, size: int) -> Kit:
        if size not in self.kits:
            self.kits[size] = Kit(self.facts, self.venue, self.venue.style.at(size))
        return self.kits[size]

    def attempt(self, plan: View, size: int) -> _Attempt:
        return _Attempt(plan, self.frame, self.kit(size), self.kit(min(size, self.size)))

    def settled(self, plan: View, size: int) -> _Attempt:
        """The plan with as little detail given up as makes it fit, or else with none left."""
        venue = self.venue
        while not (attempt := self.attempt(plan, size)).fits:
            # What makes a figure narrower can make it shorter too, since less of it wraps.
            order = (
                (*venue.narrowing, Detail.ERRORS)
                if attempt.is_too_wide
                else (*venue.shortening, *venue.narrowing)
            )
            spare = plan.details & plan.optional
            if not (detail := next((each for each in order if each in spare), None)):
                break
            plan = replace(plan, details=plan.details & ~detail)
        return attempt

    def can_fit(self, plan: View, size: int) -> bool:
        """Whether it fits with no detail at all."""
        too_many = len(plan.rows) * size > (self.venue.tallest or len(plan.rows) * size)
        if too_many or (plan.lost and not plan.has_main):
            return False
        return self.attempt(replace(plan, details=plan.details & ~plan.optional), size).fits

    def first(self, plans: Iterable[View], size: int) -> _Attempt | None:
        for at, plan in enumerate(plans):
            # Once two have failed most will, and one look at each shows that.
            is_likely = at < 2 and not plan.lost and len(plan.rows) <= _MOST_ROWS_TRIED_UNSEEN
            if (is_likely or self.can_fit(plan, size)) and (each := self.settled(plan, size)).fits:
                return each
        return None

    def shrunk(self, plans: Iterable[View]) -> Layout | None:
        """The first of the plans that fit at the largest size at which any does."""
        sizes = range(self.size, self.venue.min_size - 1, -1)
        if not (possible := [plan for plan in plans if self.can_fit(plan, sizes[-1])]):
            return None

        def any_fits(size: int) -> bool:
            return any(self.can_fit(plan, size) for plan in possible)

        attempt = self.first(
            possible, sizes[bisect_left(sizes, True, hi=len(sizes) - 1, key=any_fits)]
        )
        return attempt.layout() if attempt else None

    def grown(self, attempt: _Attempt) -> Layout:
        """The plan at up to half as large again, where that squeezes nothing."""
        if not (attempt.plan.grows and self.venue.fills):
            return attempt.layout()

        def is_too_large(size: int) -> bool:
            larger = self.attempt(attempt.plan, size)
            return larger.body.max_width > larger.room or not larger.fits

        sizes = range(self.size + self.size // 8, self.size * 3 // 2 + 1, max(1, self.size // 8))
        at = bisect_left(sizes, True, key=is_too_large)
        attempt = self.attempt(attempt.plan, sizes[at - 1]) if at else attempt
        attempt.measure()
        return attempt.layout()

    def pages(self, view: View) -> list[Layout] | None:
        """The view at its full size and with nothing lost, on as many pages as that takes."""
        if attempt := self.first(view.arrangements(self.venue), self.size):
            return [attempt.layout()]
        return self.continued(view)

    def continued(self, view: View) -> list[Layout] | None:
        for parts in view.splits():
            layouts: list[Layout] = []
            for part in parts:
                if not (own := self.pages(part)):
                    break
                layouts += own
            else:
                return layouts
        return None

    def narrowest(self, view: View) -> Layout:
        """With no size given, a figure that cannot keep to the usual width takes what it needs."""
        plans = list(view.arrangements(self.venue))
        room = min(self.settled(plan, self.size).root.min_width() for plan in plans)
        wider = self.venue._replace(max_width=room + 2 * self.venue.margins[0])
        attempt = _Fitter(view, wider, self.frame).first(plans, self.size)
        assert attempt, "a plan fits its own least width"
        return attempt.layout()

    def one_page(self, view: View) -> Layout | None:
        venue = self.venue
        whole, lean = view.arrangements(venue), view.leaner(venue)
        if view.is_asked:
            return self.shrunk(whole) or self.shrunk(lean) or self.shrunk(view.last_resorts(venue))
        if attempt := self.first(view.leaner(venue), self.size):
            return attempt.layout()
        return self.shrunk(chain(whole, lean)) or self.shrunk(view.last_resorts(venue))


def _for(view: View, venue: Venue) -> View:
    details = view.details & venue.details
    return view if details is view.details else replace(view, details=details)


def whole(view: View, venue: Venue, frame: Frame) -> Layout | None:
    """The view on one page with nothing lost, or None."""
    return _Fitter(view, venue, frame).shrunk(_for(view, venue).arrangements(venue))


def is_possible(view: View, venue: Venue, frame: Frame) -> bool:
    fitter, view = _Fitter(view, venue, frame), _for(view, venue)
    plans = chain(view.arrangements(venue), view.last_resorts(venue), view.leaner(venue))
    return any(fitter.can_fit(plan, venue.min_size) for plan in plans)


def fit(view: View, venue: Venue, frame: Frame, *, paged: bool = False) -> list[Layout] | None:
    """The view's pages: just one, unless it is `paged`. None if it cannot fit."""
    fitter, view = _Fitter(view, venue, frame), _for(view, venue)
    if attempt := fitter.first(view.arrangements(venue), fitter.size):
        return [fitter.grown(attempt)]
    if venue.width is None:
        return [fitter.narrowest(view)]
    if paged and venue.height and not view.facts.options.bare and (pages := fitter.continued(view)):
        return pages
    layout = fitter.one_page(view)
    return [layout] if layout else None
