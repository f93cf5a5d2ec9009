"""Text that was printed for people. Each format has a `MARK` and a `table` of the lines."""

from f1fig.inputs.excerpt import numbered
from f1fig.inputs.files import caret, markdown, numpy_text, report_text, weka
from f1fig.inputs.files.source import SMALL, Source, decoded
from f1fig.inputs.table import Table
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import listing

_FORMATS = (report_text, weka, caret, markdown, numpy_text)


def _is_marked(text: str) -> bool:
    # After an odd number of quotes, a mark is the text of a CSV cell.
    found = (each.MARK.search(text) for each in _FORMATS)
    return any(mark and not text.count('"', 0, mark.start()) % 2 for mark in found)


def table_in(text: str) -> Table | None:
    found = [(each, own) for each in _FORMATS if (own := numbered(each.MARK.finditer(text)))]
    if len(found) > 1:
        names = listing([f"{each.NAME} at line {own[0].number:,}" for each, own in found])
        raise InputError(f"the file holds several printouts: {names}; keep the one to read")
    for each, marks in found:
        table: Table = each.table(text.split("\n"), marks)
        return table
    return None


def load(source: Source, encoding: str | None) -> Table | None:
    """The printout in a text file, if it has the mark of one."""
    blocks = source.blocks(encoding, lambda: SMALL)
    # A long file is most likely data, and only its start is looked at.
    text = decoded(next(blocks, b"") if source.is_long else b"".join(blocks))
    if not _is_marked(text):
        return None
    for block in blocks:
        text += decoded(block)
        if len(text) > limits.DOCUMENT_BYTES:
            raise InputError(
                f"the file is over the limit of {limits.DOCUMENT_BYTES // 10**6} MB for its format"
            )
    return table_in(text)
