"""What every exporter is given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from f1fig.export.pptx_template import Template
from f1fig.layout.scene import Scene
from f1fig.layout.theme import Palette, Theme
from f1fig.support.metadata import Metadata


class Page(NamedTuple):
    scene: Scene
    title: str
    description: str
    caption: str = ""
    language: str = "en"
    is_title: bool = False
    """Whether it opens a deck. A template shows its title and caption in place of its scene."""
    theme: Theme | None = None
    """In a deck, its figure's, which replaces the document's."""

    @property
    def notes(self) -> str:
        """For a speaker. A step's description has its caption in it."""
        parts = (
            [self.description]
            if self.caption in self.description
            else [self.caption, self.description]
        )
        return "\n".join(filter(None, parts))


class Document(NamedTuple):
    title: str
    pages: Sequence[Page]
    theme: Theme
    scale: float | None = None
    """A raster's pixels for each CSS pixel, if the user chose that."""
    source: Metadata | None = None
    """For formats that can carry it."""
    narrow: Sequence[Page | None] = ()
    """The same pages laid out for a phone, where they fit one."""
    controls: Mapping[str, str] = {}
    """The words for a format's own buttons and headings."""
    template: Template | None = None

    def palette_of(self, page: Page) -> Palette:
        return (page.theme or self.theme).palette
