"""Multi-label rows, spread by DuckDB into a row for each label.

Nearly every pair of sets is rare, so grouping alone would hand Python every row. A row has the TP,
FP and FN of its labels' rows, and a negative number of empty rows keeps the total right.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from f1fig.inputs.cells import LIST_MARK
from f1fig.inputs.files.engine import Connection, fetch, literal
from f1fig.inputs.labels.label_sets import members
from f1fig.inputs.labels.spelling import NO_VALUE
from f1fig.support.errors import InputError

_SAMPLE_ROWS = 100
_MOST_LABELS = 50
"""Spreading a row takes time in the square of its labels."""
_WORD = r"[\pL\pN](?:[\pL\pN _.:/&+-]*[\pL\pN])?"
_ID = "(?:0|[1-9][0-9]{0,8})"


class _Form(NamedTuple):
    """One way to write a set down."""

    start: str
    between: str
    end: str
    empty: str
    label: str = _WORD

    def seen_in(self, cells: list[str]) -> int:
        return sum(self.between in cell and cell.startswith(self.start) for cell in cells)

    def holds(self, cell: str) -> str:
        """SQL for whether a cell is plainly in this form."""
        start, between, end, empty = map(re.escape, self[:4])
        pattern = f"{start}{self.label}(?:{between}{self.label})*{end}|{empty}"
        return f"regexp_full_match({cell}, {literal(pattern)})"

    def labels(self, cell: str) -> str:
        inside = f"{cell}[{len(self.start) + 1}:-{len(self.end) + 1}]" if self.start else cell
        return f"""CASE WHEN {cell} = {literal(self.empty)} THEN []
            ELSE string_split({inside}, {literal(self.between)}) END"""

    def alone(self, labels: str) -> str:
        """SQL for a cell with just `label` in it, or with nothing if `labels` lacks that."""
        return f"""CASE WHEN list_contains({labels}, label)
            THEN {literal(self.start)} || label || {literal(self.end)}
            ELSE {literal(self.empty)} END"""


def _forms(separator: str, cell: Callable[[Any], str]) -> Iterator[_Form]:
    """Those that `members` reads as they are meant, in a column of this kind."""
    forms = [_Form(LIST_MARK, LIST_MARK, "", LIST_MARK)]
    for gap in ("", " "):
        forms += [_Form(q, separator + gap, q, q + q) for q in ("", '"')]
        forms += [_Form(f"[{q}", f"{q},{gap}{q}", f"{q}]", "[]") for q in "'\""]
        forms += [_Form("[", f",{gap}", "]", "[]", _ID)]
    for form in forms:
        with suppress(InputError):
            found = members(cell(f"{form.start}2{form.between}3{form.end}"), separator)
            if [label.strip() for label in found] == ["2", "3"]:
                yield form


def _is_a_set(labels: str) -> str:
    """`list_unique` builds a hash table for each row, which takes longer."""
    return f"len(list_filter({labels}, lambda each, n: list_position({labels}, each) < n)) = 0"


def spread(
    connection: Connection,
    rows: str,
    sides: Sequence[str],
    cell: Callable[[Any], str],
    separator: str,
) -> str | None:
    """SQL for the rows, with the two `sides` as `actual` and `predicted`, each counting `times`.

    Rows in the commonest form are spread, and the others stay whole. None if no form is seen.
    """
    if not (forms := list(_forms(separator, cell))):
        return None
    named = f"(SELECT *, {sides[0]} AS own, {sides[1]} AS guess FROM {rows})"
    is_text = "typeof(own) = 'VARCHAR' AND typeof(guess) = 'VARCHAR' AND own NOTNULL"
    sample = f"SELECT own::VARCHAR FROM {named} WHERE {is_text} LIMIT {_SAMPLE_ROWS}"
    cells = [each for (each,) in fetch(connection, sample)]
    form = max(forms, key=lambda form: (form.seen_in(cells), len(form.start + form.between)))
    if not form.seen_in(cells):
        return None
    # What may be refused or skipped stays whole: a header, indicators, a repeat, a missing value.
    words = "|".join(map(re.escape, ["true", "false", *sorted(NO_VALUE)]))
    special = literal(rf"(?i)\b(?:{words})\b")
    is_plain = f"""CASE WHEN greatest(len(owns), len(guesses)) BETWEEN 2 AND {_MOST_LABELS}
        THEN {form.holds("own")} AND {form.holds("guess")}
        AND regexp_matches(own || guess, '[2-9\\pL]')
        AND NOT regexp_matches(own || ' ' || guess, {special})
        AND {_is_a_set("owns")} AND {_is_a_set("guesses")} END"""
    lists = f"{form.labels('own')} AS owns, {form.labels('guess')} AS guesses"
    union = "owns || list_filter(guesses, lambda each: NOT list_contains(owns, each))"
    either = f"""(SELECT *, CASE WHEN {is_plain} THEN {union} END AS labels
        FROM (SELECT *, {lists} FROM {named}))"""
    return f"""(SELECT *,
        CASE WHEN labels IS NULL THEN own ELSE {form.alone("owns")} END AS actual,
        CASE WHEN labels IS NULL THEN guess ELSE {form.alone("guesses")} END AS predicted,
        CASE WHEN label IS NULL THEN coalesce(1 - len(labels), 1) ELSE 1 END AS times
        FROM (SELECT *, unnest(list_append(labels, NULL)) AS label FROM {either}))"""
