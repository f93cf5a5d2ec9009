"""Figures and lessons in one file, with a title slide and running numbers."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from f1fig import export
from f1fig.api.documents import Builder
from f1fig.api.figure import Figure
from f1fig.api.packed import Packed
from f1fig.api.saving import Target, format_of, saved, step_files
from f1fig.api.specification import Specification
from f1fig.content.facts import wording
from f1fig.drawing import title_slide, venues
from f1fig.drawing.venues import Venue
from f1fig.export import Format
from f1fig.export.document import Document, Page
from f1fig.export.pptx_template import Template
from f1fig.layout.measure import unisolated
from f1fig.layout.units import in_units
from f1fig.options import FigureOptions, parse
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import plural, quoted


class _Made(NamedTuple):
    document: Document
    scales: list[float | None]
    """Each page's, for PNG."""
    notices: list[str]


def _on_one_slide_size(figures: list[Figure]) -> list[Figure]:
    """Figures with no size take that of the first figure that has a slide's."""
    sized = (each.options for each in figures if each.options.size)
    size = next((o.size for o in sized if (own := venues.chosen(o)) and own.is_slide), None)
    return [f.with_options(size=size) if size and not f.options.is_sized else f for f in figures]


def _as_page(figure: Specification, format: Format) -> Specification:
    """PPTX makes slides by itself, in its template's size if it has one."""
    if format.slides or figure.options.is_sized:
        return figure
    return figure._replace(options=replace(figure.options, size="slide"))


def _refuse_mixed_sizes(places: list[Venue]) -> None:
    sizes = [f"{(v.width or 0) * v.unit:.0f}×{(v.height or 0) * v.unit:.0f}" for v in places]
    for number, size in enumerate(sizes, 1):
        if size != sizes[0]:
            raise InputError(
                f"a PPTX has one slide size, but figure 1 is {sizes[0]} px and figure {number} is "
                f"{size}; give them the same --size, or write PDF or HTML"
            )


class Deck:
    """Figures and lessons in one PPTX, PDF or HTML file. A `title` gives it a title slide.

    A figure with no size becomes a slide. `template` is a .pptx or .potx to build on.
    """

    __slots__ = ("_figures", "_made", "_subtitle", "_title")

    def __init__(
        self,
        *figures: Figure | Iterable[Figure],
        title: str | None = None,
        subtitle: str | None = None,
        template: str | PathLike[str] | None = None,
    ) -> None:
        listed = [each for f in figures for each in (f if isinstance(f, Iterable) else [f])]
        if not listed or not all(isinstance(each, Figure) for each in listed):
            raise InputError("a Deck takes one or more figures, as in Deck(Figure(result))")
        own = parse(FigureOptions, {"title": title, "subtitle": subtitle})
        self._title, self._subtitle = (wording(t or "").strip() for t in (own.title, own.subtitle))
        if self._subtitle and not self._title:
            raise InputError("a deck's subtitle goes on its title slide; give it a title too")
        if template is not None:
            listed = [each.with_options(template=template) for each in listed]
        # Specifications, and not figures, since a figure keeps every layout that is made of it.
        self._figures: list[Specification] = [
            each._builder.specification for each in _on_one_slide_size(listed)
        ]
        self._made: dict[Format, _Made] = {}

    def __repr__(self) -> str:
        return f"<Deck of {plural(len(self._figures), 'figure')}>"

    def _title_page(self, first: Builder, venue: Venue) -> Page:
        facts, words = first.view.facts, (self._title, self._subtitle)
        said = unisolated("\n".join(words)).strip()
        scene = title_slide.scene(facts, venue, *words)
        title, subtitle = map(unisolated, words)
        return Page(scene, title, said, subtitle, facts.say.language, is_title=True)

    def _lay_out(self, format: Format) -> _Made:
        """One figure at a time, of which only the packed pages are kept."""
        figures = [_as_page(each, format) for each in self._figures]
        if format.slides and len({each.options.template for each in figures}) > 1:
            raise InputError("a PPTX has one template; give it to the deck, not to its figures")
        templates: dict[str | None, Template | None] = {}

        def builder_of(figure: Specification, first_page: int = 1) -> Builder:
            """A template is read once, and not for every figure."""
            builder, font = Builder(figure, first_page), figure.options.face_name
            if format.slides:
                if font not in templates:
                    templates[font] = builder.template
                builder.template = templates[font]
            return builder

        places = [builder_of(each).venue(format) for each in figures]
        if format.slides:
            _refuse_mixed_sizes(places)
        unit = min(venue.unit for venue in places)
        pages, narrow = Packed[Page](), Packed[Page | None]()
        scales: list[float | None] = []
        notices: list[str] = []

        def add(own: Document) -> None:
            pages.extend(
                page._replace(scene=in_units(page.scene, unit), theme=own.theme)
                for page in own.pages
            )
            phone = [page and page._replace(theme=own.theme) for page in own.narrow]
            narrow.extend(phone or [None] * len(own.pages))
            scales.extend([own.scale] * len(own.pages))

        for at, specification in enumerate(figures):
            builder = builder_of(specification, len(pages) + 1 if at else 1 + bool(self._title))
            results = specification.results
            name = results[0].name if len(results) == 1 else None
            place = f"figure {at + 1}" + (f" ({quoted(name)})" if name else "")
            with naming(place):
                document = builder.document(format)
                notices += [f"{place}: {notice}" for notice in builder.notices(format)]
            if not at:
                first = document._replace(pages=(), narrow=())
                if self._title:
                    add(first._replace(pages=[self._title_page(builder, places[0])]))
            add(document)
        whole = first._replace(
            title=unisolated(self._title) or first.title,
            pages=pages,
            narrow=narrow if format.responsive else (),
        )
        return _Made(whole, scales, notices)

    def _laid_out(self, format: str) -> _Made:
        # PDF, SVG and PNG have the same pages.
        kind = export.format_named(format)._replace(paged=True, stores=False)
        if kind not in self._made:
            self._made[kind] = self._lay_out(kind)
        return self._made[kind]

    def notices(self, format: str = "pdf") -> list[str]:
        """What gave way to the size in a format, as the command says it."""
        return list(self._laid_out(format).notices)

    def render(self, format: str, step: int | None = None) -> bytes:
        """The deck in a format, such as `"pdf"`. `step` picks a page, by its number from 1."""
        if step is None and not export.format_named(format).paged:
            raise InputError(
                f"{format.upper()} holds one page of a deck; give its number as step to render"
            )
        document, scales, _ = self._laid_out(format)
        if step is not None:
            if not isinstance(step, int) or not 1 <= step <= len(scales):
                raise InputError(f"there is no page {quoted(step)}; give 1 to {len(scales)}")
            page = document.pages[step - 1]
            document = document._replace(
                pages=[page],
                theme=page.theme or document.theme,
                scale=scales[step - 1],
                narrow=document.narrow[step - 1 : step],
            )
        return export.render(format, document)

    def check_name(self, path: str) -> None:
        """Refuse a file name that cannot hold a deck."""
        if not export.FORMATS[format_of(path)].paged and "{step}" not in path:
            raise InputError(
                f"{quoted(path)} can hold one page; put {{step}} in its name, "
                "or write PPTX, PDF or HTML"
            )

    def files(self, path: str) -> dict[str, int | None]:
        """The files that saving to `path` makes, each with the page that it holds."""
        self.check_name(path)
        if "{step}" not in path:
            return {path: None}
        return step_files(path, len(self._laid_out(format_of(path)).document.pages))

    def save(self, path: Target, format: str | None = None) -> list[Path]:
        """Write the deck in the format that the name ends in, and return the files.

        An open file is left open, and needs `format` if it has no such name.
        """
        return saved(self, path, format)
