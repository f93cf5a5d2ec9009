"""Text that was printed for people. Each format has a `MARK` and a `table` of the lines."""

from f1fig.inputs.excerpt import marked_lines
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
    found = [(each, own[0]) for each in _FORMATS if (own := marked_lines(each.MARK, text))]
    if len(found) > 1:
        names = listing([f"{each.NAME} at line {number:,}" for each, number in found])
        raise InputError(f"the file holds several printouts: {names}; keep the one to read")
    for each, number in found:
        table: Table = each.table(text.split("\n"), number - 1)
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
