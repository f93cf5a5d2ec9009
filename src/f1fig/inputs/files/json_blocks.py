"""A block of JSON Lines, counted by DuckDB only where it must agree with the json module."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from f1fig.inputs.cells import NULL, cell_of
from f1fig.inputs.files.blocks import Block, Plain
from f1fig.inputs.files.engine import struct
from f1fig.inputs.files.grouping import Column, count_in
from f1fig.inputs.table import Query
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

# DuckDB checks the structure, but allows blank lines, `null` for a record, trailing commas and any
# spelling of NaN, and reads -0 as 0 and Infinity, which is a missing value here, as a score.
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_NUMBER = r"(?:[0-9]|-[1-9]|-0[.eE])[-+.eE0-9]*"
_ATOM = rf"(?:{_STRING}|{_NUMBER}|true|false|null|NaN|\[\]|\{{\}})"
_ITEM = rf"[ \[{{]*{_ATOM}[ \]}}]*"
_RECORD = rf"\{{{_ITEM}(?:[,:]{_ITEM})*\n"
_DECIMAL = regex(r"[0-9][.eE]")


class _RespeltError(Exception):
    """DuckDB writes 1.10 as 1.1, and a label keeps the spelling that it has in the file."""


def count_block(
    block: Block, keys: Sequence[str], decode: Callable[[str], Any], query: Query
) -> Plain | None:
    def cell(text: str | None) -> str:
        if text is None:
            return NULL
        if _DECIMAL.search(re.sub(_STRING, "", text)):
            raise _RespeltError
        return cell_of(decode(text))

    if not block.matches(_RECORD):
        return None
    used = sorted(set(query.columns))
    rows = f"""(SELECT *, row_number() OVER () AS place FROM read_json({block.file},
        format = 'newline_delimited', records = true, hive_partitioning = false,
        columns = {struct((keys[at], "JSON") for at in used)})
        AS file({", ".join(f"c{at}" for at in used)}))"""
    columns = [Column(f"c{at}::VARCHAR", cell) for at in range(len(keys))]
    try:
        counted = count_in(block.connection, rows, columns, query)
    except (_RespeltError, InputError):
        return None
    # Every line is a record.
    return Plain(counted, sum(entry[0] for entry in counted.values()) // (query.more_models + 1))
