"""Results given as named counts: in a call, on the command line, or in the rows of a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsInt

from f1fig.errors import InputError, naming
from f1fig.inputs import labels, vocabulary
from f1fig.inputs.cells import NUMERIC, all_decimals, parse_count
from f1fig.inputs.pairs import class_order, with_positive
from f1fig.inputs.table import Row, Table, column_index
from f1fig.options import InputOptions, parse
from f1fig.scores.confusion import Confusion, Tally, pooled, two_class
from f1fig.words import listing, quoted

_FORM = "[NAME:]tp=2,fp=1,fn=1,tn=1"
Named = tuple[str | None, Tally]


def _tally(values: Mapping[str, object], decimals: bool = False) -> Tally:
    if absent := [part for part in Tally._fields[:3] if part not in values]:
        raise InputError(f"{listing(absent)} must be given, as in {_FORM}")
    counts = {}
    for part, value in values.items():
        if part != "tn" or not (
            value is None or (isinstance(value, str) and labels.is_no_value(value))
        ):
            with naming(part):
                counts[part] = parse_count(value, decimals)
    return Tally(**counts)


def _two_class(name: str | None, tally: Tally, options: InputOptions) -> Confusion:
    """`--labels` or `--positive` may give the two classes their real names."""
    names = labels.names_for(2, options.labels) if options.labels else []
    if options.positive is not None:
        positive = (
            labels.find_positive(options.positive, names)
            if names
            else labels.tidy(options.positive)
        )
        if not positive:
            raise InputError("--positive is empty")
        others = [label for label in names if label != positive]
        names = [positive, *(others or ["N" if positive == "P" else f"not {positive}"])]
    return two_class(tally, *names).named(name or None)


def from_counts(
    *,
    tp: SupportsInt,
    fp: SupportsInt,
    fn: SupportsInt,
    tn: SupportsInt | None = None,
    name: str | None = None,
    labels: Sequence[object] | None = None,
    positive: object = None,
) -> Confusion:
    """A two-class result. `labels` names the positive class, then the negative one."""
    options = parse(InputOptions, {"labels": labels, "positive": positive})
    return _two_class(tidy_name(name), _tally({"tp": tp, "fp": fp, "fn": fn, "tn": tn}), options)


def tidy_name(name: object) -> str | None:
    return None if name is None else labels.tidy(str(name)) or None


def parse_spec(spec: str) -> Named:
    """`A:tp=2,fp=1,fn=1`."""
    with naming(f"--counts {quoted(spec)}"):
        name, _, body = spec.rpartition(":")
        before, *pieces = re.split(r"([A-Za-z_]+)\s*=", body)
        if before.strip() or not pieces:
            raise InputError(f"name each count, as in {_FORM}; tools disagree on the order")
        values: dict[str, object] = {}
        for key, value in zip(pieces[::2], pieces[1::2], strict=True):
            part = vocabulary.part_of(key)
            if part is None or part in values:
                raise InputError(f"{key} is {'given twice' if part else 'not tp, fp, fn or tn'}")
            values[part] = value.strip(" ,;")
        return tidy_name(name), _tally(values)


def _without_total(rows: list[Named], per_class: bool) -> list[Named]:
    totals = [row for row in rows if vocabulary.is_margin(row[0] or "") or row[0] == "micro"]
    if len(totals) != 1 or len(rows) == 1:
        return rows
    ((name, total),) = totals
    others = [row for row in rows if row is not totals[0]]
    if total[:3] == pooled(tally for _, tally in others)[:3] and (
        per_class or rows[-1] is totals[0]
    ):
        return others
    if per_class and name != "micro":
        raise InputError(f"the row {quoted(name or '')} is not the sum of the others; correct it")
    return rows


def _one_result(rows: Sequence[Named], options: InputOptions) -> Confusion:
    """Rows that are the classes of one result."""
    names = [name for name, _ in rows]
    if not any(names):
        names = [*labels.names_for(len(rows), options.labels)]
    given: dict[str, Tally] = {}
    for name, (_, tally) in zip(names, rows, strict=True):
        if not name or name in given:
            problem = f"class {quoted(name)} has two rows" if name else "a class has no name"
            raise InputError(f"{problem}; if a column separates results, name it with --by")
        given[name] = tally
    totals = {None if tally.tn is None else sum(tally[:3]) + tally.tn for tally in given.values()}
    examples = totals.pop() if len(totals) == 1 else None
    classes = class_order(set(given), given, options)
    given = {label: given.get(label, Tally(0, 0, 0, examples)) for label in classes}
    return Confusion(classes, given=given, examples=examples)


def results_of(
    groups: Mapping[str | None, Sequence[Named]], options: InputOptions
) -> list[Confusion]:
    if options.per_class:
        each = ((_one_result(rows, options).named(name)) for name, rows in groups.items())
        return [with_positive([result], options, known=False)[0] for result in each]
    for group, rows in groups.items():
        if group is not None and len(rows) > 1:
            raise InputError(
                f"{quoted(group)} has {len(rows)} rows; give --per-class if they are its classes, "
                "or leave out --by for a result from each row"
            )
    named = ((group or name, tally) for group, rows in groups.items() for name, tally in rows)
    return [_two_class(name, tally, options) for name, tally in named]


def count_columns(header: Iterable[str]) -> dict[str, int] | None:
    """Where TP, FP, FN and perhaps TN are, if this is the header of named counts."""
    found = [(part, at) for at, name in enumerate(header) if (part := vocabulary.part_of(name))]
    columns = dict(found)
    if not columns.keys() >= {"tp", "fp", "fn"}:
        return None
    if len(columns) < len(found):
        raise InputError("TP, FP, FN or TN is named twice in the header")
    return columns


def _name_column(header: Sequence[str], rows: Sequence[Row], taken: set[int | None]) -> int | None:
    free = [
        at for at in range(len(header)) if at not in taken and not vocabulary.is_metric(header[at])
    ]
    worded = [
        at
        for at in free
        if any(
            not NUMERIC.fullmatch(cells[at]) and not labels.is_no_value(cells[at])
            for _, cells in rows
        )
    ]
    usual = [
        at for at in worded or free if vocabulary.squashed(header[at]) in vocabulary.NAME_COLUMNS
    ]
    candidates = usual + worded
    # Of several, the one that tells the rows apart.
    return max(candidates, key=lambda at: len({cells[at] for _, cells in rows}), default=None)


def read(table: Table, header: Row, options: InputOptions) -> list[Confusion]:
    columns = count_columns(header.cells) or {}
    rows = [
        row for row in table.body(header.number, len(header.cells)) if row.cells != header.cells
    ]
    if not rows:
        raise InputError("there are no rows under the header")
    by = None if options.by is None else column_index(header.cells, options.by, "--by")
    named = _name_column(header.cells, rows, {*columns.values(), by})
    decimals = all_decimals(cells[at] for _, cells in rows for at in columns.values())
    groups: dict[str | None, list[Named]] = {}
    for number, cells in rows:
        name = None if named is None else tidy_name(cells[named])
        if options.per_class and name and vocabulary.is_average(name):
            continue
        with naming(table.place(number)):
            group = None if by is None else labels.tidy(cells[by])
            if group == "":
                raise InputError("the --by cell is empty")
            tally = _tally({part: cells[at] for part, at in columns.items()}, decimals)
        groups.setdefault(group, []).append((name, tally))
    if not groups:
        raise InputError("every row is an average; give the classes' own counts")
    kept = {group: _without_total(own, options.per_class) for group, own in groups.items()}
    return results_of(kept, options)
