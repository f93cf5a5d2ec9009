"""Which shape a table has, and where its header is. One set of rules serves every format."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from f1fig.inputs.account import Fate, Recognised
from f1fig.inputs.excerpt import Excerpt
from f1fig.inputs.labels.classes import meant
from f1fig.inputs.shapes import (
    counts,
    label_columns,
    label_rows,
    matrix,
    matrix_table,
    no_counts,
    report,
    stacked,
    tag_sequences,
)
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.inputs.shapes.columns import are_given, candidates
from f1fig.inputs.table import TITLE_ROWS, Row, Table, column_index, turned
from f1fig.inputs.vocabulary import squashed
from f1fig.options import InputOptions
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted_list


def _recurs(head: Sequence[Row], at: int, columns: Sequence[int]) -> bool:
    """Whether any of these cells of a row is met again below it, in any of these columns."""
    below = {row.cells[c] for row in head[at + 1 :] for c in columns if c < len(row.cells)}
    return any(cell in below for c, cell in enumerate(head[at].cells) if c in columns and cell)


def _first_row(table: Table) -> int:
    """The first row that is not a title or a note."""
    if isinstance(table, Excerpt):
        # Its notes are cut away already, and a gap under its header is a Markdown rule.
        return 0
    head = table.head
    width = Counter(len(row.cells) for row in head[len(head) // 2 :]).most_common(1)[0][0]
    for at, row in enumerate(head[:TITLE_ROWS]):
        # An empty row after it, where the next rows have none, sets a note apart.
        numbers = [each.number - row.number for each in head[at + 1 : at + 3]]
        spaced = len(numbers) == 2 and numbers[0] > 1 == numbers[1] - numbers[0]
        if (len(row.cells) == width and not spaced) or _recurs(head, at, range(width)):
            return at
    return 0


def _are_classes(row: Row, found: dict[str, list[int]], head: Sequence[Row]) -> bool:
    """Whether a name such as `forecast` recurs below as a class, in a matrix or in data.

    Only the predicted column's name is looked for, as `true` is often both a header and a label.
    """
    names, columns = {row.cells[at] for at in found["predicted"]}, set(chain(*found.values()))
    below = [
        each.cells
        for each in head
        if each.number > row.number and set(each.cells) != set(row.cells)
    ]
    firsts = [cells[0] for cells in below]
    counts = all(NUMERIC.fullmatch(cell) for cells in below for cell in cells[1:] if cell)
    if counts and len(set(firsts)) == len(firsts) and set(firsts) & set(row.cells[1:]):
        return True
    return any(cells[at] in names for cells in below for at in columns if at < len(cells))


def _named_header(head: Sequence[Row], options: InputOptions) -> Row | None:
    """The first row that holds the columns asked for, or the usual names of label columns."""
    asked = (options.actual, *options.predicted, options.score)
    names = {squashed(name) for name in asked if name and not name.isdigit()}
    for row in head[:TITLE_ROWS]:
        found = candidates(row.cells)
        usual = all(found.values()) and not _are_classes(row, found, head)
        if len(row.cells) > 1 and (usual or (names and names <= set(map(squashed, row.cells)))):
            return row
    return None


def _is_header(head: Sequence[Row], at: int, options: InputOptions) -> bool:
    """Whether a first row with no usual names in it names the columns."""
    cells, asked = head[at].cells, (options.actual, *(options.predicted or [options.score]))
    if not all(name and name.isdigit() for name in asked) or not all(map(str.isdigit, options.by)):
        return True
    width = max(len(row.cells) for row in head[at:])
    columns = [column_index([""] * width, name or "", "--actual or --predicted") for name in asked]
    if not cells[0] and is_numbered(cells[1:]):
        # pandas, with its index and columns that have no names.
        return True
    if _recurs(head, at, columns) or len(head) == at + 1:
        return False
    for column, cell in enumerate(cells):
        below = [row.cells[column] for row in head[at + 1 :] if column < len(row.cells)]
        if cell and below and all(map(NUMERIC.fullmatch, below)):
            return not NUMERIC.fullmatch(cell)
    raise InputError(
        f"cannot tell whether the first row ({quoted_list(cells, 3)}) names the columns; "
        "give --header or --no-header"
    )


def _named_counts(table: Table, options: InputOptions) -> Recognised | None:
    for row in table.head[:TITLE_ROWS]:
        if counts.count_columns(row.cells):
            return counts.read(table, row, options)
    # The same table on its side: TP, FP and FN down the first column.
    rows = [row.cells for row in table.head[_first_row(table) :]]
    firsts = [cells[0] for cells in rows]
    distinct = len(set(firsts)) == len(firsts) < TITLE_ROWS
    if distinct and counts.count_columns(firsts) and not _named_header(table.head, options):
        side = turned(rows)
        found = counts.read(side, side.head[0], options)
        found.account.turn_back(len(table.head) - len(rows))
        return found
    return None


def _matrix(table: Table, options: InputOptions) -> Recognised | None:
    if not (found := matrix_table.find(table, options)):
        return None
    grid, account, rows = found
    if options.by:
        raise InputError("--by needs a column of groups, and this is a matrix")
    result = matrix.read(grid, options, account)
    account.close(rows)
    return Recognised([result], account)


def _unnamed_columns(table: Table, options: InputOptions) -> Recognised:
    head, at = table.head, _first_row(table)
    if _is_header(head, at, options) if options.header is None else options.header:
        return label_columns.read(table, head[at], True, options)
    # With no header to stand under them, only lone words can be taken for titles.
    at = next((i for i, row in enumerate(head[:at]) if sum(map(bool, row.cells)) > 1), at)
    return label_columns.read(table, head[at], False, options)


def _shape(table: Table, options: InputOptions) -> Recognised:
    if not table.head:
        raise InputError("the file is empty")
    columns_given = are_given(options)
    if not columns_given and (found := _named_counts(table, options)):
        return found
    if not columns_given and (found := report.read(table, options)):
        return found
    if options.per_class:
        raise InputError("--per-class needs columns called TP, FP and FN")
    header = None if options.header is False else _named_header(table.head, options)
    if not header and not columns_given:
        rows = table.head[0 if table.keyed else _first_row(table) :]
        if not options.by:
            stacked.ask_for_group(table, rows[0], options)
        elif found := stacked.read(table, rows[0], options):
            return found
        if no_counts.is_no_matrix(rows):
            no_counts.refuse(rows)
        if found := _matrix(table, options):
            return found
        stacked.refuse_unnamed(table, options)
        if options.rows:
            no_counts.refuse_nested_list(rows)
            raise InputError(
                "this is not a matrix: that needs a square of counts, or class names that match "
                "across the top and down the left; for label columns give --actual and --predicted"
            )
        no_counts.refuse(rows)
    if header := table.head[0] if table.keyed else header:
        return label_columns.read(table, header, True, options)
    return _unnamed_columns(table, options)


def recognise(table: Table, options: InputOptions) -> Recognised:
    """The results in a table, and the account of how it was read."""
    found = _shape(table, options)
    if found.account.shape == label_rows.SHAPE:
        tag_sequences.refuse(found.results[0].classes, meant(options))
    elif not table.keyed:
        found.account.rows.place(Fate.EMPTY, table.empty_rows())
    return found
