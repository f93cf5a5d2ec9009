"""A classification report: each class's precision, recall, F1 and support."""

import re
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from f1fig.inputs.account import Account, Fate, Recognised, Shape
from f1fig.inputs.cells import is_fraction, parse_count
from f1fig.inputs.excerpt import Excerpt
from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.shapes import counts
from f1fig.inputs.shapes.headed import Headed
from f1fig.inputs.shapes.recovery import SAVE_INSTEAD, Line, Rate, recover
from f1fig.inputs.table import TITLE_ROWS, Row, Table, column_index, turned
from f1fig.inputs.vocabulary import is_margin, is_metric, squashed
from f1fig.options import InputOptions
from f1fig.scores.classes import known_pair
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import check_class_count
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError, naming
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

SHAPE = Shape("a classification report", ("by", "per_class", "header"))
HEADER = ("precision", "recall", "f1-score", "support")
PRINTED_HEADER = regex(r"[ \xa0]+".join([f"(?:{'|'.join(HEADER)})"] * len(HEADER)))
# Hugging Face's seqeval metric says `f1` and `number`.
_SPELLINGS = (("precision",), ("recall",), ("f1score", "f1"), ("support", "number"))
_AVERAGES = {
    "accuracy": "accuracy",
    "avgtotal": "weighted",
    **{
        kind + word: kind
        for kind in ("micro", "macro", "weighted", "samples")
        for word in ("avg", "average")
    },
}
_CLASS_COLUMNS = ("class", "classes", "classname", "label", "labels", "category", "entity", "tag")
_RATE = regex(r"([0-9]{1,3}(?:[.,][0-9]{0,40})?(?:[eE][-+][0-9]{1,2})?) ?(%?)")
_FLOAT_ERROR = Fraction(1, 10**13)


def rate_columns(header: Sequence[str]) -> list[int] | None:
    """Where precision, recall, F1 and support are, if each is there once."""
    names = list(map(squashed, header))
    found = [[at for at, name in enumerate(names) if name in own] for own in _SPELLINGS]
    return [own[0] for own in found] if all(len(own) == 1 for own in found) else None


def _number(cell: str) -> Decimal | None:
    if spelling.is_no_value(cell):
        return None
    if rate := _RATE.fullmatch(cell):
        number = Decimal(rate[1].replace(",", ".")).scaleb(-2 if rate[2] else 0)
        if number <= 1:
            return number
    raise InputError(f"{quoted(cell)} is not a rate from 0 to 1")


def _places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _lines(rows: Sequence[Sequence[str]], supports: Sequence[int], least: int) -> list[Line]:
    numbers = []
    for name, *cells in rows:
        with naming(quoted(name)):
            numbers.append(list(map(_number, cells[:3])))
    known = [number for own in numbers for number in own if number is not None]
    # Floats lose their last zeros, so 0.85 beside 0.8095 is taken to be 0.8500.
    shared = max([least, *(min(_places(n), len(n.as_tuple().digits)) for n in known)])

    def rate(number: Decimal | None) -> Rate | None:
        if number is None:
            return None
        half = Fraction(1, 2 * 10 ** max(shared, _places(number)))
        return Rate(Fraction(number), half + _FLOAT_ERROR)

    return [
        Line(rate(own[0]), rate(own[1]), rate(own[2]), support)
        for own, support in zip(numbers, supports, strict=True)
    ]


def _support(row: Sequence[str]) -> int:
    with naming(f"the support of {quoted(row[0])}"):
        # The rates show the decimal mark, and so that `9.000` or `9,000` is 9.
        rate = re.search(r"[0-9]([.,])[0-9]", " ".join(row[1:4]))
        whole = rate and re.fullmatch(rf"([0-9]+)[{rate[1]}]000", row[4])
        return parse_count(whole[1] if whole else row[4])


def _with_accuracy_in_place(row: list[str]) -> list[str]:
    """Its one rate belongs to no column, so people put it in any."""
    rates = [cell for cell in row[1:4] if cell]
    if squashed(row[0]) != "accuracy" or len(rates) > 1:
        return row
    return [row[0], "", "", *(rates or row[4:]), row[4]]


def _kinds(rows: Sequence[Sequence[str]], meant: Collection[str]) -> list[str | None]:
    """Which average each row is, or None for a class. Its values must bear out its name."""
    kinds = [None if row[0] in meant else _AVERAGES.get(squashed(row[0])) for row in rows]
    for at, (_, precision, recall, f1, support) in enumerate(rows):
        # pandas spreads the one number over the whole row.
        is_class = {precision, recall} - {"", f1} or (precision and "accuracy" in kinds[at + 1 :])
        if kinds[at] == "accuracy" and is_class and not is_fraction(support):
            kinds[at] = None
    total = sum(_support(row) for row, kind in zip(rows, kinds, strict=True) if not kind)
    for row, kind in zip(rows, kinds, strict=True):
        if kind and kinds.count(kind) > 1:
            raise InputError(
                f"{quoted(row[0])} has two rows; if a column separates reports, name it with --by"
            )
        is_blank = kind == "accuracy" and (row[4] in ("", "0", row[3]) or _is_rate(row[4]))
        if kind and not is_blank and _support(row) != total:
            raise InputError(
                f"the support of {quoted(row[0])} is not the classes' {total:,}, so a row may be "
                "missing; restore it, or list this one in --labels if it is a class"
            )
    for row in rows if len(rows) > 2 and not any(kinds) else ():
        may_be_sum = (row is rows[-1] or is_margin(row[0])) and row[0] not in meant
        if may_be_sum and 2 * _support(row) == total:
            raise InputError(
                f"the support of {quoted(row[0])} is the sum of the others'; remove the row, "
                "or list it in --labels if it is a class"
            )
    return kinds


def _is_rate(cell: str) -> bool:
    return re.fullmatch(r"0[.,][0-9]+|1(?:[.,]0+)?", cell) is not None


def _result(
    rows: Sequence[Sequence[str]], options: InputOptions, account: Account, places: int
) -> Confusion:
    check_class_count(len(rows) - len(_AVERAGES))
    kinds = _kinds(rows, classes.meant(options))
    supports = [0 if kind else _support(row) for row, kind in zip(rows, kinds, strict=True)]
    own: dict[str, Line] = {}
    averages = {}
    for (name, *_), kind, line in zip(rows, kinds, _lines(rows, supports, places), strict=True):
        if kind:
            averages[kind] = line
            account.rows.place_named(Fate.NO_COUNTS if kind == "samples" else Fate.RATE, [name])
        elif not (label := spelling.tidy(name)) or label in own:
            problem = f"class {quoted(name)} has two rows" if label else "a class has no name"
            raise InputError(f"{problem}; if a column separates reports, name it with --by")
        else:
            own[label] = line
    if not own:
        raise InputError(f"the report has no row for a class; {SAVE_INSTEAD}")
    tallies = dict(zip(own, recover(own, averages), strict=True))
    account.rows.place(Fate.COUNTED, len(own))
    if len(own) == 2 and "accuracy" in averages:
        # One class's misses are then the other's predictions, which is the whole matrix.
        (a, first), (b, second) = tallies.items()
        cells = {(a, a): first.tp, (a, b): first.fn, (b, a): second.fn, (b, b): second.tp}
        result = classes.reshaped(Confusion((a, b), cells), options, account.notices)
        if result.positive is not None:
            return result
        return classes.scored([result], options, known_pair(result.classes))[0]
    named: dict[str | None, list[counts.Named]] = {None: list(tallies.items())}
    (result,) = counts.results_of(named, replace(options, per_class=True), account.notices)
    return replace(result, multilabel="samples" in averages)


def _read(table: Table, header: Row, options: InputOptions, places: int) -> Recognised | None:
    columns, account = rate_columns(header.cells) or [], Account(SHAPE)
    free = [at for at, name in enumerate(header.cells) if at not in columns and not is_metric(name)]
    by = [column_index(header.cells, name, "--by") for name in options.by]
    by = [0] if isinstance(table, Excerpt) and table.grouped else by
    free = [at for at in free if at not in by]
    below = [row.cells for row in table.head if row.number > header.number]
    values = {at: [cells[at] for cells in below if at < len(cells)] for at in free}
    if sum(all(map(NUMERIC.fullmatch, filter(None, values[at]))) for at in free[1:]) > 1:
        # A matrix may have these four as its margins.
        return None
    averaged = [at for at in free if not _AVERAGES.keys().isdisjoint(map(squashed, values[at]))]
    headed = [at for at in free if squashed(header.cells[at]) in _CLASS_COLUMNS]
    if not (named := averaged or headed or free[-1:]):
        raise InputError(
            "the report has no class names, so its classes cannot be told from its averages; "
            "save it with its index"
        )
    whole = Headed(table, header)
    for number, cells in whole.above:
        if all(at < len(cells) and _RATE.fullmatch(cells[at]) for at in columns[:3]):
            raise InputError(f"{table.place(number)} is above the header; put the header first")
    rows = [cells for _, cells in whole.rows]
    is_usual = not header.cells[named[0]] and header.cells[columns[2]] == HEADER[2]
    if not (averaged or headed or (is_usual and len(free) == 1) or options.per_class):
        raise InputError(
            "the rows have rates and support, but may be models or runs; give --per-class if "
            f"they are the classes of one result, or {SAVE_INSTEAD}"
        )
    fates = {named[0]: Fate.NAMES} | dict.fromkeys(by, Fate.GROUP)
    fates |= dict.fromkeys(columns, Fate.COUNTED)
    account.columns.place_each(header.cells, fates)
    groups: dict[str, list[list[str]]] = {} if rows else {"": []}
    group_names = spelling.GroupNames()
    for cells in rows:
        if not all(cells[at] for at in by):
            raise InputError(f"the row {quoted(cells[named[0]])} has an empty --by cell")
        group = group_names.of(cells[at] for at in by)
        groups.setdefault(group, []).append(
            _with_accuracy_in_place([cells[at] for at in (named[0], *columns)])
        )
    results = []
    for group, own in groups.items():
        with naming(quoted(group)) if group else nullcontext():
            results.append(_result(own, options, account, places).named(group or None))
    whole.close(account)
    account.notices.append("recovered the only whole counts that give the report's rates")
    return Recognised(results, account)


def _with_blank_heading(table: Table, header: Row) -> Row:
    """The names may stand last, under a blank, or first under no cell at all, as R writes them."""
    number, names = header
    width = max(len(row.cells) for row in table.head if row.number >= number)
    if width != len(names) + 1 or len(names) > len(HEADER):
        return header
    written = next(cells for own, cells in table.source() if own == number)
    return Row(number, [*names, ""] if len(written) >= width else ["", *names])


def read(table: Table, options: InputOptions, places: int = 0) -> Recognised | None:
    """The table as a report, if it is one. Its rates are good to at least `places` places."""
    for row in table.head[:TITLE_ROWS]:
        if rate_columns(row.cells):
            return _read(table, _with_blank_heading(table, row), options, places)
    # `pandas.DataFrame(report)` has the classes across the top.
    rows = [row.cells for row in table.head[-5:]]
    above = table.head[:-5]
    if len(rows) < 5 or len(above) > TITLE_ROWS or not rate_columns([r[0] for r in rows[1:]]):
        return None
    if any(len(row.cells) >= len(rows[0]) for row in above):
        return None
    side = turned(rows)
    if found := _read(side, side.head[0], options, places):
        found.account.turn_back(len(above))
    return found
