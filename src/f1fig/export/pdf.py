"""PDF: vector, tagged, with selectable text and a page for each step."""

from f1fig.export import stamp
from f1fig.export.document import Document
from f1fig.export.sheets import sheets_of
from f1fig.export.typeset import typeset


def render(document: Document) -> bytes:
    sheets = sheets_of(document, is_described=True)
    return stamp.on_pdf(typeset(sheets), sheets.digest())
