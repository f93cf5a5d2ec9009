"""Counting a batch of rows in DuckDB."""

import math
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from sys import intern
from typing import Any, NamedTuple

from f1fig.inputs.files.engine import Connection, fetch, literal
from f1fig.inputs.files.spreading import spread
from f1fig.inputs.table import Counted, Query, of_models
from f1fig.inputs.threshold import ABOVE, BELOW, THOUSANDS, number_in, side_of
from f1fig.scores.floats import cutoff


class Column(NamedTuple):
    sql: str
    cell: Callable[[Any], str] = str
    """The text of one of its values."""
    bits: int | None = None
    """The precision of a column of numbers. In any other, a score is read from its text."""


def _number(column: Column) -> str:
    """Null for what is not plainly a number, which `side_of` then judges."""
    if column.bits:
        return f"nullif({column.sql}::DOUBLE, 'NaN'::DOUBLE)"
    text = f"{column.sql}::VARCHAR"
    # DuckDB is looser than Python about signs and underscores.
    return f"""nullif(CASE
        WHEN contains({text}, '+-') OR contains({text}, '_') THEN NULL
        WHEN NOT contains({text}, ',') THEN try_cast({text} AS DOUBLE)
        WHEN NOT regexp_matches(regexp_replace({text}, '\\s|\\v', '', 'g'), {literal(THOUSANDS)})
        THEN try_cast(replace({text}, ',', '.') AS DOUBLE) END, 'NaN'::DOUBLE)"""


def count_in(connection: Connection, rows: str, columns: Sequence[Column], query: Query) -> Counted:
    """`rows` is SQL for a table of `columns`, with each row's number in one called `place`."""
    if query.more_models:
        return of_models(count_in(connection, rows, columns, own) for own in query.each_model())
    wanted = [columns[at] for at in query.columns]
    keys, side, kept = [column.sql for column in wanted], "NULL", "NULL"
    size = "count(*)"
    each = query.separator and spread(connection, rows, keys[:2], wanted[0].cell, query.separator)
    if each:
        rows, keys[:2], size = each, ("actual", "predicted"), "sum(times)::BIGINT"
    if query.keeps_scores or query.threshold is not None:
        least = -math.inf
        if query.threshold is not None:
            least = cutoff(query.threshold, wanted[1].bits or 64)
        rows = f"(SELECT *, {_number(wanted[1])} AS score FROM {rows})"
        keys[1] = f"CASE WHEN score IS NULL THEN {keys[1]} END"
        side = f"score >= {literal(repr(least))}::DOUBLE"
    if query.keeps_scores:
        kept = "list_sort(list(score))"
    groups = fetch(
        connection,
        f"SELECT {size}, min(place), {kept}, {side}, {', '.join(keys)} FROM {rows} "
        "GROUP BY ALL ORDER BY 2",
    )
    if not groups:
        return Counted()
    sizes, firsts, scores, sides, *values = zip(*groups, strict=True)
    cells = [_cells(own, column) for own, column in zip(values, wanted, strict=True)]
    if query.keeps_scores or query.threshold is not None:
        cells[1] = [
            cell if above is None else ABOVE if above else BELOW
            for cell, above in zip(cells[1], sides, strict=True)
        ]
    if query.threshold is not None:
        cells[1] = [side_of(cell, query.threshold) for cell in cells[1]]
    counted = Counted()
    for key, times, first, own in zip(zip(*cells, strict=True), sizes, firsts, scores, strict=True):
        if query.keeps_scores and key[1] != ABOVE:
            number = number_in(key[1])
            own = None if number is None else [number] * times
        if own:
            entry = counted.setdefault((key[0], ABOVE, *key[2:]), [0, first, array("d")])
            entry[2].fromlist(own)
        else:
            entry = counted.setdefault(key, [0, first])
        entry[0] += times
    return counted


def _cells(values: Sequence[Any], column: Column) -> list[str]:
    """Equal values share one text, which saves both time and memory."""
    try:
        return list(map(cache(lambda value: intern(column.cell(value))), values))
    except TypeError:
        # Lists cannot be keys.
        return list(map(column.cell, values))
