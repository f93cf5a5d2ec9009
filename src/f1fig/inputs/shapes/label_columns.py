"""Tables with a column of actual labels and one of predictions, and perhaps a count."""

from contextlib import suppress

from f1fig.inputs.account import Fate, Recognised
from f1fig.inputs.labels import classes
from f1fig.inputs.labels.label_sets import SEPARATORS
from f1fig.inputs.labels.pairs import MergedLabelsError
from f1fig.inputs.shapes import headers
from f1fig.inputs.shapes.columns import choose
from f1fig.inputs.shapes.label_rows import LabelRows
from f1fig.inputs.table import EMPTY_ROW, Query, Row, Table
from f1fig.options import InputOptions
from f1fig.support.errors import InputError
from f1fig.support.messages import plural


def read(table: Table, first: Row, is_header: bool, options: InputOptions) -> Recognised:
    body = [row.cells for row in table.head if row.number >= first.number + is_header]
    width = max(map(len, [first.cells, *body]))
    header = first.cells if is_header else [f"column {at + 1}" for at in range(width)]
    columns = choose(header, options, lambda: body)
    after = first.number if is_header else first.number - 1
    if not is_header and first == table.head[0]:
        # Separators alone above the first labels may be an example with two empty sets.
        after = min(after, 0)
    wanted = columns.used + columns.pooling + columns.more_predicted
    if options.sweep and columns.weight is not None:
        raise InputError("--sweep needs a row for each example; if they are, give --count none")
    threshold = None if options.sweep else options.threshold
    query = Query(after, len(header), wanted, threshold, len(columns.more_predicted), options.sweep)
    # Any other separator may be part of a column's name, and a later header must stay whole.
    separator = options.multilabel or ""
    if (
        table.may_spread
        and separator in SEPARATORS
        and columns.weight is None
        and threshold is None
        and not options.sweep
    ):
        with suppress(MergedLabelsError):
            spread = query._replace(separator=separator)
            return _count(LabelRows(table, header, columns, options), spread, first)
    return _count(LabelRows(table, header, columns, options), query, first)


def _is_all_sets(found: LabelRows, first: Row) -> bool:
    """Whether an example could have no value at all. It cannot where each has an id, say."""
    columns = found.columns
    rows = [cells for number, cells in found.table.head if number > first.number]
    others = set(range(len(found.header))) - {columns.actual, *columns.models}
    is_filled = (all(at < len(cells) and cells[at] for cells in rows) for at in others)
    return len(columns.used) == 2 and not any(is_filled)


def _count(found: LabelRows, query: Query, first: Row) -> Recognised:
    table, header, columns, options = found.table, found.header, found.columns, found.options
    is_header = query.after == first.number
    for batch in table.count(query):
        found.add(batch)
        # With many groups a batch is as large as the whole, so it goes before the next is made.
        batch.clear()
    counted, account = found.counted, found.account
    if empty := counted.pop(EMPTY_ROW, None):
        if options.multilabel and _is_all_sets(found, first):
            for own in found.models:
                own.setdefault(("", ""), [0, empty[1]])[0] += empty[0]
        else:
            account.rows.place(Fate.EMPTY, empty[0])
            account.notices.append(
                f"skipped {plural(empty[0], 'empty row')}, from {table.place(empty[1])}"
            )
    above = [row for row in table.head if row.number < first.number]
    # The keys of records are no row of the file.
    header_rows = is_header and not table.keyed
    account.rows.place(Fate.HEADER, header_rows)
    if not table.keyed:
        for at, own in zip(columns.models, found.models, strict=True):
            one = columns._replace(predicted=at)
            for key in headers.repeats(table, own, header, one, classes.meant(options)):
                rows = own.pop(key)[0]
                if own is counted:
                    account.rows.place(Fate.HEADER, rows)
        headers.place_titles(table, above, counted, columns, account)
    results = found.results(is_spread=bool(query.separator))
    account.close(len(above) + header_rows + found.rows)
    if not table.keyed:
        account.rows.place(Fate.EMPTY, table.empty_rows(query.after))
    return Recognised(results, account)
