"""JSON and JSON Lines: records, columns, one set of counts, nested lists or a labelled matrix."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from f1fig.inputs.cells import cell_of, text_of
from f1fig.inputs.files import json_matrix, report_json
from f1fig.inputs.files.source import SMALL, Source, decoded
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.inputs.shapes.columns import are_given, candidates
from f1fig.inputs.shapes.counts import count_columns
from f1fig.inputs.table import HEAD_ROWS, Counted, Query, Table, rectangle
from f1fig.options import InputOptions
from f1fig.scores.spelling import NUMERIC
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

BLOCK = 1 << 22
# Numbers stay as they were written, so that 1.10 is not 1.1 and a large count keeps its digits.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
_TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH}"


def _decode(text: str, line: int = 1) -> Any:
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        several = "more follows the first value; if there are several, give each its own file"
        cause = several if error.msg == "Extra data" else error.msg
        raise InputError(f"not valid JSON at {place}: {cause}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    level = [value] if text.count("[") + text.count("{") > limits.JSON_DEPTH else []
    for _ in range(limits.JSON_DEPTH if level else 0):
        inside = chain.from_iterable(v.values() if type(v) is dict else v for v in level)
        level = [item for item in inside if type(item) in (list, dict)]
    if level and type(value) in (list, dict):
        raise InputError(_TOO_DEEP)
    return value


def _record_rows(
    records: Iterable[tuple[int, Any]], keys: list[str]
) -> Iterator[tuple[int, list[str]]]:
    yield 0, keys
    for number, record in records:
        if not isinstance(record, dict):
            raise InputError(f"record {number} is not an object like the others")
        yield number, list(map(cell_of, map(record.get, keys)))


def _keys(records: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(key for each in records if isinstance(each, dict) for key in each))


def _records(records: list[Any]) -> Table:
    keys = _keys(records[:HEAD_ROWS])
    return Table(lambda: _record_rows(enumerate(records, 1), keys), "record", keyed=True)


def _nested_lists(rows: Any) -> list[list[str]]:
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise InputError("expected a list of records, or a list of rows")
    if len(set(map(len, rows))) > 1:
        raise InputError("the rows differ in length")
    return [list(map(cell_of, row)) for row in rows]


def _labelled_matrix(rows: Any, names: Any, corner: Any) -> Table:
    grid = _nested_lists(rows)
    if names is None:
        return rectangle(grid)
    if not isinstance(names, list):
        raise InputError("the matrix's labels must be a list")
    size = len(names)
    if len(grid) != size or any(len(row) != size for row in grid):
        raise InputError(
            f"there are {size} labels for a matrix of {len(grid)} rows; they must match"
        )
    names = list(map(text_of, names))
    return rectangle(
        [[text_of(corner), *names], *([n, *row] for n, row in zip(names, grid, strict=True))], 0
    )


def _matrix(field: json_matrix.Field, options: InputOptions) -> Table:
    if isinstance(field.value, dict):
        return _from_object(field.value, options)
    table = _labelled_matrix(field.value, field.names, field.beside("rows"))
    table.about_rows = "" if field.is_usual else f" (under the key {quoted(field.path)})"
    return table


def _split(value: dict[str, Any], options: InputOptions) -> Table:
    """pandas' `orient="split"`. The index of a matrix or of counts names their rows."""
    header, *rows = _nested_lists([value["columns"], *value["data"]])
    index = list(map(cell_of, value["index"])) if isinstance(value.get("index"), list) else []
    only_counts_rows = is_numbered(index) and not all(map(NUMERIC.fullmatch, header))
    has_names = any(row[0] and not NUMERIC.fullmatch(row[0]) for row in rows[:HEAD_ROWS] if row)
    if not index or only_counts_rows or has_names or _has_labels(header, options):
        return rectangle([header, *rows], 0, keyed=True)
    if len(index) != len(rows):
        raise InputError(f"the index has {len(index):,} values and the data has {len(rows):,} rows")
    named = ([name, *row] for name, row in zip(index, rows, strict=True))
    return rectangle([["", *header], *named], 0)


def _has_labels(keys: list[str], options: InputOptions) -> bool:
    return are_given(options) or all(candidates(keys).values())


def _from_object(value: dict[str, Any], options: InputOptions) -> Table:
    if found := json_matrix.usual(value):
        return _matrix(found, options)
    if report := report_json.table_in(value):
        return report
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _split(value, options)
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    records = next(iter(lists.values())) if len(lists) == 1 else []
    keys = _keys(records[:HEAD_ROWS]) or list(value)
    is_exact = _has_labels(keys, options) or count_columns(keys)
    if not is_exact and (found := json_matrix.called(value)):
        return _matrix(found, options)
    if _keys(records):
        return _records(records)
    if not are_given(options) and (report := report_json.printed_in(value)):
        return report
    if options.rows and (found := json_matrix.unnamed(value)):
        return _matrix(found, options)
    if len(lists) > 1:
        (first, own), *others = lists.items()
        for key, column in others:
            if len(column) != len(own):
                raise InputError(
                    f"{quoted(first)} has {len(own):,} values and {quoted(key)} has {len(column):,}"
                )
        return rectangle(
            [lists, *(map(cell_of, row) for row in zip(*lists.values(), strict=True))],
            0,
            keyed=True,
        )
    if value and all(isinstance(item, dict) for item in value.values()):
        inner = _keys(value.values())
        if len(inner) * len(value) > limits.WORKBOOK_CELLS:
            raise InputError(f"the objects span over {limits.WORKBOOK_CELLS:,} cells, the limit")
        rows = [["", *inner], *([k, *(cell_of(v.get(i)) for i in inner)] for k, v in value.items())]
        if value.keys().isdisjoint(inner) and options.rows is None:
            return rectangle(zip(*rows, strict=True), 0, keyed=True)
        # Keys shared by both levels make a matrix.
        table = rectangle(rows, 0)
        table.about_rows = " (its rows are the outer keys, where pandas' to_json() puts columns)"
        return table
    return _records([value])


def _decoded_lines(blocks: Iterable[bytes], before: int = 0) -> Iterator[tuple[int, Any]]:
    lines = chain.from_iterable(decoded(block).removesuffix("\n").split("\n") for block in blocks)
    numbered = enumerate(lines, before + 1)
    return ((number, _decode(line, number)) for number, line in numbered if line.strip())


class _Lines(Table):
    def __init__(self, source: Source, encoding: str | None) -> None:
        super().__init__(lambda: _record_rows(self._records(), self.keys), "line", keyed=True)
        self.file, self.encoding, self.may_spread = source, encoding, source.is_long
        self.keys: list[str] = _keys(record for _, record in islice(self._records(), HEAD_ROWS))

    def _records(self) -> Iterator[tuple[int, Any]]:
        return _decoded_lines(self.file.blocks(self.encoding, lambda: SMALL))

    def count(self, query: Query) -> Iterator[Counted]:
        # The keys are line 0, and the engine counts every line after them.
        is_plain = self.file.is_long and query.after == 0 and query.width == len(self.keys)
        return self._count_long(query) if is_plain else super().count(query)

    def _count_long(self, query: Query) -> Iterator[Counted]:
        from f1fig.inputs.files.blocks import counted_ahead
        from f1fig.inputs.files.json_blocks import count_block

        count, before = partial(count_block, keys=self.keys, decode=_decode, query=query), 0
        ahead = counted_ahead(self.file.blocks(self.encoding, lambda: BLOCK), count)
        self.file.cleanup.callback(ahead.close)
        for block, plain in ahead:
            if plain:
                yield plain.after(before)
                before += plain.lines
            else:
                rows = _record_rows(_decoded_lines([block], before), self.keys)
                yield self.count_rows(rows, query)
                before += decoded(block).count("\n")


def _is_lines(source: Source, encoding: str | None) -> bool:
    """Whether the first line is a whole object, with more to come."""
    start = decoded(next(source.blocks(encoding, lambda: limits.DOCUMENT_BYTES), b"")).lstrip()
    first, _, rest = start.partition("\n")
    more = source.ending in (".jsonl", ".ndjson") or rest.lstrip().startswith("{")
    return first.startswith("{") and first.rstrip().endswith("}") and more


def load(source: Source, options: InputOptions) -> Table:
    if _is_lines(source, options.encoding):
        return _Lines(source, options.encoding)
    text = ""
    for block in source.blocks(options.encoding, lambda: limits.DOCUMENT_BYTES):
        text += decoded(block)
        if len(text) > limits.DOCUMENT_BYTES:
            raise InputError(
                f"the JSON is over the limit of {limits.DOCUMENT_BYTES // 10**6} MB; "
                "use JSON Lines, CSV or Parquet"
            )
    value = _decode(text) if text.strip() else []
    if isinstance(value, dict):
        return _from_object(value, options)
    if report := report_json.printed_in(value):
        return report
    return (
        _records(value)
        if isinstance(value, list) and _keys(value[:1])
        else rectangle(_nested_lists(value))
    )
