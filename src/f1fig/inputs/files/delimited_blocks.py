"""A block of CSV, counted by DuckDB only where it must agree with the csv module."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any

from f1fig.inputs.files.blocks import Block, Plain
from f1fig.inputs.files.engine import fetch, literal, struct
from f1fig.inputs.files.grouping import Column, count_in
from f1fig.inputs.table import EMPTY_ROW, Query

_CELL_LINES = 1000
"""How far back the start of a quoted cell is looked for."""
_BLANK = r"[\t-\r\x1c-\x20\x85\pZ]*"
"""What Python's `strip` leaves nothing of."""


def cut_between_rows(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same lines. Where a block seems to end inside quotes, its last row joins the next."""
    rest = b""
    for block in blocks:
        block, rest = rest + block, b""
        if b'"' in block and block.count(b'"') % 2:
            end, quotes = len(block), 0
            for _ in range(_CELL_LINES):
                start = block.rfind(b"\n", 0, end - 1) + 1
                end, quotes = start, quotes + block.count(b'"', start, end)
                if not start:
                    break
                if quotes % 2:
                    block, rest = block[:start], block[start:]
                    break
        yield block
    if rest:
        yield rest


def _row_pattern(separator: str, inside: str = '[^"]*(?:""[^"]*)*') -> str:
    """A row whose quoted cells are quoted from end to end. Parsers differ on any other."""
    gap = f"\\x{ord(separator):02x}"
    cell = f'(?:"(?:{inside})"| *(?:[^" {gap}\\n][^{gap}\\n]*)?)'
    return f"{cell}(?:{gap}{cell})+\\n"


def _holds_no_row(separator: str, width: int) -> str:
    """The inside of a cell that plainly holds no row: one line, prose, or too few separators."""
    gap = f"\\x{ord(separator):02x}"
    text, line, field = (f'(?:[^"{others}]|"")*' for others in ("", "\\n", gap))
    return f"{line}|{text}{gap} {text}|{field}(?:{gap}{field}){{0,{min(max(width - 2, 0), 20)}}}"


def _may_hold_rows(cell: str, separator: str, width: int) -> str:
    """SQL for whether a cell has a whole row's separators for each of its line breaks."""

    def times(text: str) -> str:
        return f"(strlen({cell}) - strlen(replace({cell}, {literal(text)}, '')))"

    breaks = times("\n")
    return f"""CASE WHEN NOT contains({cell}, {literal(separator)}) THEN false
        WHEN contains({cell}, {literal(separator + " ")}) THEN false
        ELSE {times(separator)} = {breaks} * {width - 1} END"""


def _number_by_line(entries: Sequence[list[Any]], data: bytes, row: str) -> None:
    """DuckDB numbers rows, and a row may take several lines."""
    rows = islice(re.finditer(row.encode(), data), max(entry[1] for entry in entries))
    starts, line, seen = list(map(re.Match.start, rows)), 1, 0
    for entry in sorted(entries, key=itemgetter(1)):
        start = starts[entry[1] - 1]
        line, seen = line + data.count(b"\n", seen, start), start
        entry[1] = line


def count_block(
    block: Block, separator: str, query: Query, met: Container[tuple[str, ...]]
) -> Plain | None:
    """`met` has keys of earlier blocks. Only a key's first line is told, so theirs can be rough."""
    quoted, row = b'"' in block.data, _row_pattern(separator)
    names, place = [f"c{at}" for at in range(query.width)], "row_number() OVER ()"
    # The first pattern costs no more than the second, and saves a look at every cell.
    if quoted and not block.matches(_row_pattern(separator, _holds_no_row(separator, query.width))):
        if not block.matches(row):
            return None
        checks = " OR ".join(_may_hold_rows(name, separator, query.width) for name in names)
        place = f"CASE WHEN {checks} THEN error('a stray quote') ELSE {place} END"
    # Nothing is left to the sniffer. A strict reading refuses a row of another width.
    rows = f"""(SELECT *, {place} AS place FROM read_csv({block.file},
        auto_detect = false, header = false, delim = {literal(separator)}, quote = '"',
        escape = '"', comment = '', new_line = '\\n', strict_mode = true, parallel = false,
        force_not_null = [{", ".join(map(literal, names))}],
        hive_partitioning = false, columns = {struct((name, "VARCHAR") for name in names)}))"""
    columns = list(map(Column, names))
    counted = count_in(block.connection, rows, columns, query)
    total = sum(entry[0] for entry in counted.values()) // (query.more_models + 1)
    # Only the whole row can show whether one with no actual label is empty.
    if not all(key[0].strip() for key in counted):
        blank = f"regexp_full_match(concat({', '.join(names)}), {literal(_BLANK)})"
        (empty,) = fetch(block.connection, f"SELECT count(*), min(place) FROM {rows} WHERE {blank}")
        if empty[0]:
            counted = count_in(block.connection, f"(FROM {rows} WHERE NOT {blank})", columns, query)
            counted[EMPTY_ROW] = list(empty)
    if total != (lines := block.data.count(b"\n")):
        if not quoted:
            # DuckDB skips blank lines without a number.
            return None
        if fresh := [entry for key, entry in counted.items() if key not in met]:
            _number_by_line(fresh, block.data, row)
    return Plain(counted, lines)
