"""What a PowerPoint template asks of a figure: its canvas, font and colours."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from f1fig.drawing import venues
from f1fig.drawing.venues import Venue
from f1fig.export.pptx_template import EMU_PER_PIXEL, Template
from f1fig.layout import theme
from f1fig.layout.faces import UNSEEN, face_for
from f1fig.layout.measure import Face
from f1fig.options import FigureOptions
from f1fig.options.values import Unchosen
from f1fig.support.errors import InputError, naming

NO_ROOM = (
    "the figure does not fit the template's free area; show less with --panels or --top, "
    "or give the template a plainer Title Only layout"
)


def template_of(options: FigureOptions) -> Template | None:
    if options.template is None:
        return None
    from f1fig.export.pptx_reading import read

    with naming(f"--template: {options.template}"):
        template = read(Path(options.template).read_bytes())
    return template._replace(font=None) if options.face_name else template


@lru_cache(maxsize=16)
def _face(family: str | None) -> Face:
    with suppress(InputError):
        return face_for(family or "Arial")
    return UNSEEN


def venue_of(template: Template, options: FigureOptions) -> Venue:
    """The free area, with text of 18 pt, or more on a slide over 7.5 in high."""
    slide = venues.SLIDE
    unit = max(1, template.height / EMU_PER_PIXEL / 720)
    width, height = (int(side / EMU_PER_PIXEL / unit) for side in template.area[2:])
    # A number with no place of its own goes in the margin.
    margins = (4 if template.has_number else slide.margins[0], 4, 4)
    style = replace(slide.style, face=_face(template.font))
    venue = slide._replace(style=style, width=width, height=height, margins=margins, unit=unit)
    return venues.styled(venue._replace(min_size=12, folds=height > width), options)


def theme_of(template: Template | None, options: FigureOptions) -> theme.Theme:
    """The user's theme, or else the one that is legible on the template's background."""
    if template is None or not (isinstance(options.theme, Unchosen) or options.theme == "auto"):
        return theme.resolve(options.theme)
    paper = template.background
    ink = max("#ffffff", "#000000", key=lambda each: theme.contrast(each, paper))
    base = "dark" if ink == "#ffffff" else "light"
    with suppress(InputError):
        return theme.resolve({"base": base, "colors": {"paper": paper}})
    # Only black or white can be read on a middle tone.
    return theme.resolve({"base": base, "colors": {"paper": paper, "ink": ink, "muted": ink}})
