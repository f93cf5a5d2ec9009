"""From a specification to the document that an exporter is given."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from f1fig.api import templates
from f1fig.api.specification import Specification
from f1fig.content.facts import Facts, wording
from f1fig.content.steps import Step
from f1fig.content.words import Words
from f1fig.drawing import fitting, frames, venues
from f1fig.drawing.fitting import Layout
from f1fig.drawing.refusal import refusal
from f1fig.drawing.venues import Venue
from f1fig.drawing.views import view_of
from f1fig.drawing.views.view import View
from f1fig.export import Format
from f1fig.export.document import Document, Page
from f1fig.export.pptx_template import Template
from f1fig.inputs import stored
from f1fig.layout import folio
from f1fig.layout.measure import unisolated
from f1fig.layout.scene import Pen
from f1fig.options.values import PIXELS
from f1fig.support.errors import InputError
from f1fig.support.messages import listing

if TYPE_CHECKING:
    from f1fig.drawing.lesson import Slide

Value = TypeVar("Value")


def controls(say: Words) -> dict[str, str]:
    return {
        "steps": say("Steps"),
        "previous": say("Previous"),
        "next": say("Next"),
        "place": say("Step {number} of {total}", number="{number}", total="{total}"),
        "full": say("Full screen (F)"),
        "counts": say("The counts"),
    }


def numbered(page: Page, number: int, venue: Venue) -> Page:
    pen = Pen(venue.style.footnote, ink="muted", face=venue.style.face)
    return page._replace(scene=folio.numbered(page.scene, number, pen, venue.margins[::2]))


def _grid_size(slide: "Slide") -> int:
    """For comparing layouts of one step: a matrix is more than a lone grid, and that than none."""
    shown = slide.layout.plan.shown
    return 1 + len(shown.rows) if shown.grid else 0


class Builder:
    """Lays a figure out once for each venue, and keeps what it has made."""

    def __init__(self, specification: Specification, first_page: int | None = None) -> None:
        self.first_page = first_page
        self.specification, self.options = specification, specification.options
        self._made: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def _once(self, make: Callable[..., Value], *arguments: Hashable) -> Value:
        with self._lock:
            if (make.__name__, arguments) not in self._made:
                self._made[make.__name__, arguments] = make(*arguments)
            value: Value = self._made[make.__name__, arguments]
        return value

    @cached_property
    def view(self) -> View:
        results, options, scales, _ = self.specification
        return view_of(Facts(results, options, scales))

    @cached_property
    def title(self) -> str:
        """For a file's metadata, which must not be empty even if the heading is."""
        return unisolated(frames.title_of(self.view)).strip() or self.view.facts.f

    @cached_property
    def template(self) -> Template | None:
        return templates.template_of(self.options)

    def _refusal(self, venue: Venue, fits: Callable[[Venue], bool]) -> InputError:
        if self.template and venue == templates.venue_of(self.template, self.options):
            return InputError(templates.NO_ROOM)
        return refusal(self.options, venue, fits)

    def venue(self, format: Format | None = None) -> Venue:
        options = self.options
        if format and format.slides and self.template:
            return templates.venue_of(self.template, options)
        own = venues.chosen(options)
        is_slide = (format and format.slides) or (options.steps and own is None)
        if is_slide and not (own and own.height):
            own = venues.SLIDE
        return venues.styled(own or venues.page(), options)

    def _layouts(self, venue: Venue, paged: bool) -> list[Layout]:
        if not (layouts := fitting.fit(self.view, venue, frames.figure, paged=paged)):
            fits = partial(fitting.is_possible, self.view, frame=frames.figure)
            raise self._refusal(venue, fits)
        return layouts

    def layouts(self, venue: Venue, paged: bool = False) -> list[Layout]:
        return self._once(self._layouts, venue, paged and venue.height is not None)

    def _lesson(self, venue: Venue) -> list["Slide"] | None:
        from f1fig.drawing import lesson

        return lesson.slides(self.view, self.specification.script, venue)

    def _slides(self, venue: Venue) -> list["Slide"]:
        if (made := self._once(self._lesson, venue)) is None:
            raise self._refusal(venue, lambda larger: self._lesson(larger) is not None)
        if not made:
            raise InputError("none of the chosen steps is in the figure with these options")
        return made

    def slides(self, venue: Venue) -> list["Slide"]:
        return self._once(self._slides, venue) if self.options.steps else []

    def steps(self, format: Format | None = None) -> list[Step]:
        return [s.step for s in self.slides(self.venue(format))] if self.options.steps else []

    def loses_nothing_at(self, venue: Venue) -> bool:
        return fitting.whole(self.view, venue, frames.figure) is not None

    def description(self, plan: View, write: Callable[[View], str] = frames.described) -> str:
        given = wording(self.options.description or "")
        return unisolated(given if given.strip() else write(plan))

    def last_plan(self) -> View:
        venue = self.venue()
        slides = self.slides(venue)
        return slides[-1].layout.plan if slides else self.layouts(venue)[0].plan

    def pages(self, venue: Venue, paged: bool, only: int | None = None) -> list[Page]:
        """Numbered, if there are several or they are a deck's."""
        pages = self.unnumbered(venue, paged, only)
        total = len(self.slides(venue) or pages)
        if (total == 1 and self.first_page is None) or self.options.bare:
            return pages
        first = (only or 0) + (self.first_page or 1)
        return [numbered(page, at, venue) for at, page in enumerate(pages, first)]

    def unnumbered(self, venue: Venue, paged: bool, only: int | None = None) -> list[Page]:
        say, slides = self.view.facts.say, self.slides(venue)
        if not slides:
            return [
                Page(layout.scene, self.title, self.description(layout.plan), language=say.language)
                for layout in self.layouts(venue, paged)
            ]
        pages = []
        for at in range(len(slides)) if only is None else [only]:
            step = slides[at].step
            slots = {
                "title": self.title,
                "number": at + 1,
                "total": len(slides),
                "heading": step.heading,
            }
            title = unisolated(say("{title}, step {number} of {total}: {heading}", **slots))
            pages.append(
                Page(
                    slides[at].scene(),
                    title,
                    step.description,
                    unisolated(step.caption),
                    say.language,
                )
            )
        return pages

    def _narrow(self) -> list[Page]:
        """The same pages for a phone, if nothing has to go for that."""
        phone = venues.styled(venues.PHONE, self.options)
        if self.options.steps:
            if (usual := self._once(self._lesson, phone)) is None:
                return []
            # A step about the matrix takes the smallest text rather than do without it.
            small = phone._replace(style=phone.style.at(phone.min_size))
            pages = self.unnumbered(phone, paged=True)
            for at, (own, wide) in enumerate(zip(usual, self.slides(self.venue()), strict=False)):
                if _grid_size(own) < _grid_size(wide):
                    other = self._once(self._lesson, small)
                    if other and _grid_size(other[at]) > _grid_size(own):
                        (pages[at],) = self.unnumbered(small, paged=True, only=at)
            return pages
        layout = fitting.whole(self.view, phone, frames.figure)
        language = self.view.facts.say.language
        return (
            [Page(layout.scene, self.title, self.description(layout.plan), language=language)]
            if layout
            else []
        )

    def _drawn(self, venue: Venue, paged: bool, only: int | None) -> Sequence[Layout]:
        if slides := self.slides(venue):
            return [slide.layout for slide in (slides if only is None else [slides[only]])]
        return self.layouts(venue, paged)

    def notices(self, format: Format) -> list[str]:
        """What gave way to the size."""
        venue = self.venue(format)
        layouts = self._drawn(venue, format.paged, None)
        lost = list(dict.fromkeys(each for layout in layouts for each in layout.plan.lost))
        said = [f"at this size there is no room for {listing(lost, last='or')}"] if lost else []
        if (size := min(layout.size for layout in layouts)) < venue.style.size:
            unit = "pt" if venue.physical or venue.is_slide else "px"
            small, usual = (
                f"{each * venue.unit / PIXELS[unit]:.3g}" for each in (size, venue.style.size)
            )
            said.append(f"to fit, the text was shrunk from {usual} {unit} to {small} {unit}")
        return said

    def document(self, format: Format, only: int | None = None) -> Document:
        venue, results, options = self.venue(format), self.specification.results, self.options
        pages, source = self.pages(venue, format.paged, only), None
        if format.stores and self._drawn(venue, format.paged, only)[0].plan.shows_every_count:
            is_partial = only is not None and self.slides(venue)[only].hides_an_answer
            source = None if is_partial else stored.write(results, options)
        narrow = self._once(self._narrow) if format.responsive and only is None else []
        template = self.template if format.slides else None
        return Document(
            self.title,
            pages,
            templates.theme_of(template, options),
            options.scale,
            source,
            narrow if len(narrow) == len(pages) else (),
            controls(self.view.facts.say) if format.responsive else {},
            template=template,
        )
