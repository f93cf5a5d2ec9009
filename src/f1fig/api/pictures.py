"""A figure as a docs site shows it: every step, for each colour scheme, and for a phone too."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from f1fig import export
from f1fig.api.figure import Figure
from f1fig.layout import theme

_PHONE = 600
"""The widest window, in px, that gets the narrow layout."""


class Picture(NamedTuple):
    alt: str
    wide: bytes
    narrow: bytes | None
    """Absent if something would have to go to fit a phone."""
    width: float
    """Of what a phone is given, in px."""


def alt_texts(figure: Figure) -> list[str]:
    """One for each step, or for the figure. A description that was given goes to the last."""
    texts = [step.description for step in figure.steps]
    if figure.options.description or not texts:
        texts[-1:] = [figure.short_alt_text]
    return [" ".join(text.split()) for text in texts]


def fixes_theme(figure: Figure, is_given: bool) -> bool:
    """Whether its author chose one set of colours, which a site's switch must leave alone."""
    return is_given and not theme.resolve(figure.options.theme).dark


def pictures(figure: Figure, mode: str | None = None) -> Iterator[Picture]:
    """Each step in the `light` or `dark` mode, or else in the figure's own theme."""
    builder, own = figure._builder, figure.options.theme
    # Colours play no part in layout, so both modes share the figure's.
    colours = theme.resolve(theme.for_mode(own, mode) if mode else own)
    phone = builder.document(export.Format(responsive=True)).narrow
    for at, alt in enumerate(alt_texts(figure)):
        document = builder.document(export.FORMATS["svg"], at if figure.steps else None)
        document = document._replace(theme=colours)
        scene, page = document.pages[0].scene, phone[at] if phone else None
        width, narrow = scene.width * scene.unit, None
        if page and page.scene.width * page.scene.unit < width:
            width = page.scene.width * page.scene.unit
            narrow = export.render("svg", document._replace(pages=[page], source=None))
        yield Picture(alt, export.render("svg", document), narrow, width)


def markup(
    steps: Sequence[Picture], address: Callable[[bytes], str], width: str = "", classes: str = ""
) -> str:
    """HTML that needs no style sheet. `width` is a CSS length, and `classes` go on each image."""
    written = ""
    for alt, wide, narrow, natural in steps:
        source = narrow and f'<source media="(max-width:{_PHONE}px)" srcset="{address(narrow)}">'
        # On a phone, a figure with no narrow layout scrolls sideways rather than have tiny text.
        least = f"min(100%,{natural:.0f}px)" if narrow else f"{natural * 0.85:.0f}px"
        # The middle term stands in for a media query, which a style attribute cannot hold.
        style = f"max-width:100%;min-width:clamp(0px,({_PHONE + 1}px - 100vw)*9999,{least})"
        style += f";width:{width}" if width else ""
        named = f' class="{classes}"' if classes else ""
        # At full width, it goes under a floated figure and is not squeezed in beside it.
        written += (
            f'<div style="width:100%;overflow-x:auto"><picture>{source or ""}'
            f'<img src="{address(wide)}" '
            f'alt="{escape(alt)}" style="{style}"{named}></picture></div>'
        )
    return written
