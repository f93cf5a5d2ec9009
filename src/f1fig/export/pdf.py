"""PDF: vector, tagged, with selectable text and a page for each step."""

from f1fig.export import stamp
from f1fig.export.document import Document
from f1fig.export.typeset import typeset


def render(document: Document) -> bytes:
    return stamp.on_pdf(*typeset(document))
