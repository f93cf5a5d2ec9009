"""Text that was printed for people.

Each format has a `MARK`, a `CLUE` that is in every mark and is far quicker to look for, and a
`table` of the lines.
"""

import re
from types import ModuleType

from f1fig.inputs.excerpt import Mark, numbered
from f1fig.inputs.files import caret, markdown, numpy_text, r_matrix, report_text, weka
from f1fig.inputs.files.source import SMALL, Source, decoded
from f1fig.inputs.shapes.columns import are_given, candidates
from f1fig.inputs.shapes.counts import count_columns
from f1fig.inputs.table import TITLE_ROWS, Table
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import listing

_FORMATS = (report_text, weka, caret, r_matrix, markdown, numpy_text)
# A quote inside a word opens no cell.
_CELL = regex(r'"(?<![^\n\t,;| ]")(?:[^"]++|"")*+(?:"(?![^\n\t,;| ])|(?P<open>\Z))')
_DATA_ENDINGS = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")

Found = dict[ModuleType, list[Mark]]


def _found(text: str) -> Found:
    possible = (each for each in _FORMATS if each.CLUE in text)
    return {each: own for each in possible if (own := numbered(each.MARK.finditer(text)))}


def _has_columns(text: str, options: InputOptions) -> bool:
    """Whether an option or a header says that these are rows of examples or of counts."""
    rows = (re.split("[\t,;|]", line) for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS])
    return are_given(options) or any(all(candidates(r).values()) or count_columns(r) for r in rows)


def _any_outside_cells(starts: list[int], text: str, is_whole: bool, options: InputOptions) -> bool:
    """Whether any of these places is outside the quoted cells of a CSV."""

    def blank(cell: re.Match[str]) -> str:
        # A quote that is never closed is a log's, unless the rest is unseen or a table's is lost.
        may_be_stray = is_whole and cell["open"] is not None
        if may_be_stray and not _has_columns(text[: cell.start()], options):
            return cell[0]
        return "\0" * len(cell[0])

    shown = _CELL.sub(blank, text) if starts else ""
    return any(shown[at] != "\0" for at in starts)


def _lists_in_log(text: str, source: Source, options: InputOptions) -> list[int]:
    """Where nested lists start, unless they stand in or beside other data."""
    if source.ending in _DATA_ENDINGS or "[" not in text:
        return []
    starts = [found.start() for found in numpy_text.LISTS.finditer(text)]
    return [] if starts and _has_columns(text, options) else starts


def _table(text: str, found: Found) -> Table:
    if len(found) > 1:
        names = listing([f"{each.NAME} at line {own[0].number:,}" for each, own in found.items()])
        raise InputError(f"the file holds several printouts: {names}; keep the one to read")
    each, marks = found.popitem() if found else (numpy_text, [])
    if each is numpy_text:
        marks = numpy_text.with_lists(text, marks)
    table: Table = each.table(text.split("\n"), marks)
    return table


def load(source: Source, options: InputOptions) -> Table | None:
    """The printout in a text file, if it has the mark of one."""
    blocks = source.blocks(options.encoding, lambda: SMALL)
    # A long file is most likely data, and only its start is looked at.
    text = decoded(next(blocks, b"") if source.is_long else b"".join(blocks))
    found = _found(text)
    starts = [mark.found.start() for own in found.values() for mark in own]
    starts = starts or _lists_in_log(text, source, options)
    if not _any_outside_cells(starts, text, not source.is_long, options):
        return None
    for block in blocks:
        text += decoded(block)
        if len(text) > limits.DOCUMENT_BYTES:
            raise InputError(
                f"the file is over the limit of {limits.DOCUMENT_BYTES // 10**6} MB for its format"
            )
    return _table(text, _found(text) if source.is_long else found)
