"""One module for each format, each with `render(document) -> bytes`. They know nothing of F1."""

from typing import NamedTuple

from f1fig.export.document import Document
from f1fig.support.errors import InputError
from f1fig.support.lazy import member
from f1fig.support.messages import listing, quoted


class Format(NamedTuple):
    paged: bool = False
    """Whether one file holds every step."""
    slides: bool = False
    """Whether it is 16:9 unless a size is given."""
    responsive: bool = False
    """Whether it also wants a layout for phones."""
    stores: bool = False
    """Whether it can carry the counts that it shows."""


FORMATS = {
    "svg": Format(stores=True),
    "png": Format(),
    "pdf": Format(paged=True),
    "pptx": Format(paged=True, slides=True),
    "html": Format(paged=True, responsive=True),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"the formats are {listing(list(FORMATS))}, not {quoted(name)}")
    return FORMATS[name]


def render(name: str, document: Document) -> bytes:
    # A format's library can take longer to load than a figure takes to draw.
    content: bytes = member(f"{__name__}.{name}", "render")(document)
    return content
