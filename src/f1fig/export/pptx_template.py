"""What is known of a user's PowerPoint template. Lengths are in EMU, 914,400 to the inch."""

from typing import NamedTuple

from f1fig.layout.scene import Bounds

EMU_PER_PIXEL = 9525


class Template(NamedTuple):
    package: bytes
    """A presentation with the template's masters and layouts, and no slides."""
    height: int
    layout: int
    """The place, among the first master's layouts, of the one for figures."""
    title_layout: int
    area: Bounds
    """What the title, the logo and the footer leave free."""
    background: str
    font: str | None
    """The theme's font for body text. None where the figure's own is to be used."""
    has_number: bool
    """Whether the layout has a place for the slide's number."""
