"""Results given as named counts: in a call, on the command line, or in the rows of a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, SupportsInt

from f1fig.inputs import vocabulary
from f1fig.inputs.account import Account, Fate, Recognised, Shape
from f1fig.inputs.cells import ALONE, Peers, is_fraction, parse_count
from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.labels.spelling import result_name
from f1fig.inputs.shapes.headed import Headed
from f1fig.inputs.table import Row, Table, column_index
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion, two_class
from f1fig.scores.counts import Tally, pooled
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import listing, quoted

SHAPE = Shape("named counts", ("by", "per_class", "header"))
SPECS = Shape("--counts", ("per_class",))
_FORM = "[NAME:]tp=2,fp=1,fn=1,tn=1"
Named = tuple[str | None, Tally]


def _tally(values: Mapping[str, object], peers: Peers = ALONE) -> Tally:
    if absent := [part for part in Tally._fields[:3] if part not in values]:
        raise InputError(f"{listing(absent)} must be given, as in {_FORM}")
    counts = {}
    for part, value in values.items():
        if part != "tn" or not (
            value is None or (isinstance(value, str) and spelling.is_no_value(value))
        ):
            with naming(part):
                counts[part] = parse_count(value, peers)
    return Tally(**counts)


def _two_class(tally: Tally, options: InputOptions, notices: list[str]) -> Confusion:
    """Without `--names`, `--labels` or `--positive` may give the two classes their real names."""
    if options.names:
        return classes.reshaped(two_class(tally), options, notices)
    names = spelling.names_for(2, options.labels) if options.labels else []
    if options.positive is not None:
        positive = spelling.tidy(options.positive)
        if names:
            positive = classes.find_class("--positive", positive, names)
        if not positive:
            raise InputError("--positive is empty")
        others = [label for label in names if label != positive]
        names = [positive, *(others or ["N" if positive == "P" else f"not {positive}"])]
    result = two_class(tally, *names)
    if not (options.predicted_names or options.ignore or options.exclude):
        return result
    return classes.reshaped(result, replace(options, labels=None, positive=None), notices)


def from_counts(
    *,
    tp: SupportsInt,
    fp: SupportsInt,
    fn: SupportsInt,
    tn: SupportsInt | None = None,
    name: str | None = None,
    labels: Sequence[object] | None = None,
    positive: object = None,
    **options: Any,
) -> Confusion:
    """A two-class result. `labels` names the positive class, then the negative one."""
    chosen = classes.parse_options({"labels": labels, "positive": positive} | options, ())
    tally = _tally({"tp": tp, "fp": fp, "fn": fn, "tn": tn})
    return _two_class(tally, chosen, []).named(result_name(name))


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
        return result_name(name), _tally(values)


def _is_bare_rate(name: str | None, values: Iterable[str]) -> bool:
    """Such as the row `accuracy` in f1fig's own table, with its counts left blank."""
    return vocabulary.is_metric(name or "") and not any(values)


def _is_summary(name: str, values: Sequence[str], others: Sequence[Tally], per_class: bool) -> bool:
    """Whether a row called `Total` or `macro avg` is shown by its values to be no class."""
    if _is_bare_rate(name, values):
        return True
    if vocabulary.is_average(name) and any(
        is_fraction(v) or spelling.is_no_value(v) for v in values
    ):
        return True
    peers = Peers(values)
    counts, sums = [parse_count(value, peers) for value in values], pooled(others)
    if len(others) > 1 and counts == list(sums[:3]):
        return True
    means = [Fraction(total, len(others) or 1) for total in sums[:3]]
    if len(others) > 1 and vocabulary.is_average(name) and counts == means:
        return True
    if per_class and name.lower() != "micro":
        raise InputError(
            f"the row {quoted(name)} is not the sum of the others; correct it or remove it, "
            "or list it in --labels if it is a class"
        )
    return False


def _one_result(rows: Sequence[Named], options: InputOptions, notices: list[str]) -> Confusion:
    """Rows that are the classes of one result."""
    names = [spelling.tidy(name or "") for name, _ in rows]
    if not any(names):
        names = spelling.names_for(len(rows), None if options.names else options.labels)
    given: dict[str, Tally] = {}
    for name, (_, tally) in zip(names, rows, strict=True):
        if not name or name in given:
            problem = f"class {quoted(name)} has two rows" if name else "a class has no name"
            raise InputError(f"{problem}; if a column separates results, name it with --by")
        given[name] = tally
    totals = {None if tally.tn is None else sum(tally[:3]) + tally.tn for tally in given.values()}
    examples = totals.pop() if len(totals) == 1 else None
    result = Confusion(tuple(given), given=given, examples=examples)
    result = classes.reshaped(result, options, notices)
    classes.refuse_background([result], options)
    return result


def results_of(
    groups: Mapping[str | None, Sequence[Named]], options: InputOptions, notices: list[str]
) -> list[Confusion]:
    if options.per_class:
        return [_one_result(rows, options, notices).named(name) for name, rows in groups.items()]
    for group, rows in groups.items():
        if group is not None and len(rows) > 1:
            raise InputError(
                f"{quoted(group)} has {len(rows)} rows; give --per-class if they are its classes, "
                "or leave out --by for a result from each row"
            )
    named = ((group or name, tally) for group, rows in groups.items() for name, tally in rows)
    return [_two_class(tally, options, notices).named(name) for name, tally in named]


def count_columns(header: Iterable[str]) -> dict[str, int] | None:
    """Where TP, FP, FN and perhaps TN are, if this is the header of named counts."""
    found = [(part, at) for at, name in enumerate(header) if (part := vocabulary.part_of(name))]
    columns = dict(found)
    if not columns.keys() >= {"tp", "fp", "fn"}:
        return None
    if len(columns) < len(found):
        raise InputError("TP, FP, FN or TN is named twice in the header")
    return columns


def _name_columns(header: Sequence[str], rows: Sequence[Row], taken: set[int | None]) -> list[int]:
    """The column that best tells the rows apart, then any that it needs to do so."""
    free = [
        at for at in range(len(header)) if at not in taken and not vocabulary.is_metric(header[at])
    ]
    worded = [
        at
        for at in free
        if any(
            not NUMERIC.fullmatch(cells[at]) and not spelling.is_no_value(cells[at])
            for _, cells in rows
        )
    ]
    usual = [
        at for at in worded or free if vocabulary.squashed(header[at]) in vocabulary.NAME_COLUMNS
    ]

    def distinct(*columns: int) -> int:
        return len({tuple(cells[at] for at in columns) for _, cells in rows})

    chosen = sorted(usual + worded, key=distinct, reverse=True)[:1]
    numbered = [at for at in free if vocabulary.squashed(header[at]) in vocabulary.NAME_COLUMNS]
    for at in usual + worded + numbered:
        if distinct(*chosen, at) > distinct(*chosen):
            chosen.append(at)
    return chosen


def _is_summary_name(name: str) -> bool:
    return vocabulary.is_margin(name) or vocabulary.is_average(name) or name.lower() == "micro"


def _row_name(cells: Sequence[str], named: Sequence[int]) -> str | None:
    if named and cells[named[0]] and _is_summary_name(cells[named[0]]):
        return result_name(cells[named[0]])
    return result_name(", ".join(cells[at] for at in sorted(named) if cells[at]))


def _counts_of(
    table: Table,
    rows: Sequence[tuple[str | None, Row]],
    columns: Mapping[str, int],
    peers: Peers,
    options: InputOptions,
    account: Account,
) -> list[Named]:
    """One group's rows, less its totals and averages."""
    meant = classes.meant(options)

    is_named = any(name for name, _ in rows)

    def may_be_summary(name: str | None, row: Row) -> bool:
        is_rate = _is_bare_rate(name, (row.cells[at] for at in columns.values()))
        return is_named and (is_rate or _is_summary_name(name or "")) and name not in meant

    plain = [row for name, row in rows if not may_be_summary(name, row)]

    def tally(row: Row) -> Tally:
        with naming(table.place(row.number)):
            return _tally({part: row.cells[at] for part, at in columns.items()}, peers)

    tallies = {row.number: tally(row) for row in plain}
    kept = []
    for name, row in rows:
        if row.number not in tallies:
            values = [row.cells[columns[part]] for part in Tally._fields[:3]]
            with naming(table.place(row.number)):
                is_summary = _is_summary(
                    name or "", values, list(tallies.values()), options.per_class
                )
            if is_summary:
                counted = not any(is_fraction(v) or spelling.is_no_value(v) for v in values)
                account.rows.place_named(Fate.TOTAL if counted else Fate.NO_COUNTS, [name or ""])
                continue
        kept.append((name, tallies.get(row.number) or tally(row)))
    if not kept:
        raise InputError("every row is an average; give the classes' own counts")
    *others, (name, last) = kept
    is_sum = len(others) > 1 and any(last[:3]) and last[:3] == pooled(t for _, t in others)[:3]
    if options.per_class and is_sum and name not in meant:
        raise InputError(
            f"the last row, {quoted(name or '')}, is the sum of the others; remove it, "
            "or list it in --labels if it is a class"
        )
    account.rows.place(Fate.COUNTED, len(kept))
    return kept


def read(table: Table, header: Row, options: InputOptions) -> Recognised:
    columns, account = count_columns(header.cells) or {}, Account(SHAPE)
    whole = Headed(table, header)
    for number, cells in whole.above:
        if all(at < len(cells) and NUMERIC.fullmatch(cells[at]) for at in columns.values()):
            raise InputError(
                f"{table.place(number)} is above the header, but could be counts; "
                "put the header first, or remove the row"
            )
    if not (rows := whole.rows):
        raise InputError("there are no rows under the header")
    by = [column_index(header.cells, name, "--by") for name in options.by]
    named = _name_columns(header.cells, rows, {*columns.values(), *by})
    # A class has one name: a second column there separates results, which --by must say.
    named = named[:1] if options.per_class or options.by else named
    fates = (
        dict.fromkeys(named, Fate.NAMES)
        | dict.fromkeys(by, Fate.GROUP)
        | dict.fromkeys(columns.values(), Fate.COUNTED)
    )
    account.columns.place_each(header.cells, fates)
    groups: dict[str | None, list[tuple[str | None, Row]]] = {}
    group_names = spelling.GroupNames()
    for row in rows:
        parts = [spelling.as_written(row.cells[at]) for at in by]
        if not all(parts):
            raise InputError(f"{table.place(row.number)}: the --by cell is empty")
        group = group_names.of(parts) or None
        name = _row_name(row.cells, named)
        groups.setdefault(group, []).append((name, row))
    meant = classes.meant(options)
    # The whole table settles how its numbers are written, less the averages that may be fractions.
    peers = Peers(
        row.cells[at]
        for own in groups.values()
        for name, row in own
        if not name or name in meant or not _is_summary_name(name)
        for at in columns.values()
        if row.cells[at]
    )
    kept = {
        n: _counts_of(table, own, columns, peers, options, account) for n, own in groups.items()
    }
    whole.close(account)
    return Recognised(results_of(kept, options, account.notices), account)
