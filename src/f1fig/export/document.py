"""What every exporter is given."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from f1fig.layout.scene import Scene
from f1fig.layout.theme import Theme


class Page(NamedTuple):
    scene: Scene
    title: str
    description: str
    caption: str = ""


class Document(NamedTuple):
    title: str
    pages: Sequence[Page]
    theme: Theme
    scale: float = 1
    source: Element | None = None
    """Metadata for formats that can carry it."""
    narrow: Sequence[Page] = ()
    """The same pages laid out for a phone, where they fit one."""
