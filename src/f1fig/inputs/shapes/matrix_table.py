"""Finding a matrix among a table's rows: titles and banners, header, row names and counts."""

from collections.abc import Sequence
from itertools import islice

from f1fig.inputs.account import Account, Fate
from f1fig.inputs.excerpt import refuse_several
from f1fig.inputs.labels import spelling
from f1fig.inputs.shapes.axes import aligned, corner_role, is_numbered, is_series, without_role
from f1fig.inputs.shapes.matrix import SHAPE, Grid
from f1fig.inputs.strips import Strip
from f1fig.inputs.table import TITLE_ROWS, Row, Table
from f1fig.inputs.vocabulary import (
    COUNT_COLUMNS,
    OTHER,
    WEAK_ACTUAL,
    is_aside,
    is_margin,
    role_of,
    squashed,
)
from f1fig.options import InputOptions
from f1fig.scores.spelling import NUMERIC
from f1fig.support import limits
from f1fig.support.errors import InputError

_ZEROS = dict.fromkeys(("", "0", "-", "–", "."))
"""Spreadsheets and R can show a 0 as a dash or a dot."""


def _is_value(cell: str) -> bool:
    return (
        cell.isdigit()
        or cell in _ZEROS
        or spelling.is_no_value(cell)
        or bool(NUMERIC.fullmatch(cell.rstrip("% ")))
    )


def _is_body(row: Row) -> bool:
    """Mostly numbers. A stray word among them is left to be refused by name."""
    cells = row.cells[1:]
    words = {cell for cell in set(cells) if not _is_value(cell)}
    return not words or sum(map(words.__contains__, cells)) <= len(cells) // 3


def _width(rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _without_side_columns(rows: list[Row]) -> tuple[list[Row], str | None]:
    """Drop empty columns on the left, and one that holds only a banner such as `Actual`."""
    banner = None
    while len(wide := [row.cells for row in rows if len(row.cells) > 2]) > 1:
        if any(NUMERIC.fullmatch(row.cells[0]) for row in rows):
            break
        words = {cells[0] for cells in wide} - {""}
        if words:
            role = role_of(words.pop())
            if words or not role or (wide[-1][0] and _is_value(wide[-1][1])):
                break
            banner = role
        rows = [Row(number, cells[1:]) for number, cells in rows if len(cells) > 1]
    return rows, banner


def _with_names_first(rows: list[Row]) -> list[Row]:
    """Move the column of row names to the front, if it is last and headed `actual` or the like."""
    last = [cells[-1] for _, cells in rows if len(cells) == len(rows[-1].cells) > 1]
    if not NUMERIC.fullmatch(rows[-1].cells[0]) or not any(map(role_of, last[:TITLE_ROWS])):
        return rows
    return [Row(number, [cells[-1], *cells[:-1]]) for number, cells in rows]


def _names_the_rows(cells: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether this row names the classes that the rows below start with."""
    corner, *names = cells
    firsts, width = [row.cells[0] for row in below], _width(below)
    if len(cells) == width - 1 > 1 and list(cells) == firsts:
        # R leaves out the corner cell.
        return True
    if not names or len(cells) < width - 2 or NUMERIC.fullmatch(corner):
        return False
    if 2 * sum(map(_is_body, below[:TITLE_ROWS])) < len(below[:TITLE_ROWS]):
        return False
    if not all(map(_is_value, names)):
        # In `V1,V2` the first is no corner, however well a count below matches the 2.
        counts_below = all(map(_is_value, firsts)) and is_series(cells)
        return not counts_below and aligned(firsts, names) is not None
    # Numbers could be a row of counts, so where the shape allows that, more is asked of them.
    if len(set(names)) < len(names) or len(cells) < width - 1:
        return False
    if (not corner or corner_role(corner)) and not all(map(_is_value, firsts)):
        return True
    shared = (set(map(spelling.tidy, names)) & set(map(spelling.tidy, firsts))) - {""}
    could_be_counts = len(below) + 1 == max(width, len(cells)) and not role_of(corner)
    return len(shared) >= (max(2, len(names) - 1) if could_be_counts else 1)


def _refuse_lone_blank_corner(rows: Sequence[Row]) -> None:
    """pandas leaves that cell blank over numbered classes, and others write 0 as a blank."""
    top, left = rows[0].cells[1:], [row.cells[0] for row in rows[1:]]
    are_names = len(set(top)) == len(top) == len(set(left)) == len(left) > 1
    is_filled = (len(row.cells) == len(rows) and all(row.cells) for row in rows[1:])
    if are_names and not rows[0].cells[0] and all(map(NUMERIC.fullmatch, top)) and all(is_filled):
        raise InputError(
            "cannot tell whether the first row and column, which meet in a blank cell, "
            "are counts or classes; give --header if they are classes, or else --no-header"
        )


def _split(rows: list[Row], header: bool | None) -> tuple[int | None, int]:
    """Where the header is, if there is one, and where the counts start."""
    # The search ends at the first row of numbers alone, since such a row is no title.
    numbers = (at for at, row in enumerate(rows) if all(map(_is_value, row.cells)))
    tops = range(
        min(TITLE_ROWS, len(rows) - 1, next(numbers, len(rows)) + 1) * (header is not False)
    )
    for at in tops:
        if _names_the_rows(rows[at].cells, rows[at + 1 :]):
            return at, at + 1
    for at in tops:
        fills = len(rows[at].cells) >= _width(rows[at + 1 :])
        if fills and not _is_body(rows[at]) and _is_body(rows[at + 1]):
            return at, at + 1
    width = _width([row for row in rows if _is_body(row)])
    # What starts with a number, or is a full row of them, is never passed over as a title.
    counts = (
        at
        for at, row in enumerate(rows)
        if _is_body(row) and (len(row.cells) == width or _is_value(row.cells[0]))
    )
    start = next(counts, 0)
    if header is None:
        _refuse_lone_blank_corner(rows[start:])
        header = is_numbered(rows[start].cells) and len(rows) - start == width + 1
    return (start, start + 1) if header else (None, start)


def _has_row_names(names: Sequence[str], body: Sequence[Row]) -> bool:
    if not all(_is_value(row.cells[0]) for row in body):
        return True
    if not names:
        return False
    square = len(names) == len(body) >= _width(body)
    if square and is_series(names):
        return False
    return not (square and names[0]) or bool(corner_role(names[0])) or _names_the_rows(names, body)


def _headed(names: list[str], body: Sequence[Row]) -> tuple[list[str], str | None] | None:
    """The columns' names and what the corner says, if these rows and columns can be classes."""
    firsts, width = [row.cells[0] for row in body], _width(body)
    if len(names) == width - 1 and names[0] in firsts:
        # R leaves out the corner cell.
        names = ["", *names]
    columns, role = [*names[1:], *[""] * (width - len(names))], corner_role(names[0])
    rows, classes = ([name for name in side if not is_aside(name)] for side in (firsts, columns))
    if aligned(rows, classes) or (set(firsts) & set(columns)) - {""}:
        return columns, role
    meant = len(columns) > 1 and (role or not names[0]) and len(set(rows)) == len(rows)
    return (columns, role) if meant and not _names_label_columns(["", *columns]) else None


def _names_label_columns(header: Sequence[str]) -> bool:
    """Whether a header names a prediction or, beside two other columns, a count."""
    counted = len(header) > 2 and any(squashed(name) in COUNT_COLUMNS for name in header)
    return counted or "predicted" in map(role_of, header)


def _place_titles(
    table: Table, rows: Sequence[Row], classes: Sequence[str], account: Account
) -> None:
    """Rows above and below the matrix, which are passed over only if they hold no counts."""
    for number, cells in rows:
        first, *rest = [cell for cell in cells if cell]
        if any(map(NUMERIC.fullmatch, rest)) and (first in classes or NUMERIC.fullmatch(first)):
            raise InputError(
                f"{table.place(number)} is above the header, but could be counts; "
                "move it under the header or remove it"
            )
    account.rows.place(Fate.TITLE, len(rows))


def _refuse_short_rows(
    table: Table, whole: Sequence[Row], header: Sequence[Row], body: Sequence[Row]
) -> None:
    """A blank cell is 0, but a cell that is not there at all may have shifted the others."""
    last = body[-1].cells[0]
    checked = {row.number for row in (body[:-1] if header and is_margin(last) else body)}
    numbers = checked.union(row.number for row in header)
    widths = {number: len(cells) for number, cells in whole if number in numbers}
    width = max(widths.values(), default=0)
    # Only the file itself shows whether a short row ends in blank cells.
    if short := {number for number in checked if widths[number] < width}:
        for number, cells in islice(table.source(), max(short) + 1):
            if number in short:
                table.fitted(number, cells, width)


def _strip(cells: list[str], width: int) -> Strip:
    values: list[str | None] = list(map(_ZEROS.get, cells, cells))
    return Strip(range(width), values + [None] * (width - len(values)))


def _grid(table: Table, whole: list[Row], options: InputOptions, account: Account) -> Grid | None:
    rows, side_banner = _without_side_columns(_with_names_first(whole))
    top, start = _split(rows, options.header)
    above, body = rows[: start if top is None else top], rows[start:]
    if table.keyed and len(above) > 1:
        # The format names the columns, so a record above the header found here is data.
        return None
    names = [] if top is None else rows[top].cells
    if any(
        len(row.cells) == _width(body) > 2 and all(map(NUMERIC.fullmatch, row.cells[1:]))
        for row in above
    ):
        return None
    banners = [cells[-1] for _, cells in above if len(cells) > 1 and not any(cells[:-1])]
    hints = [side_banner, *(OTHER.get(role_of(banner) or "") for banner in banners)]
    if names and body and _is_note(body[0].cells, names):
        # pandas puts the columns' name in the corner, and the rows' name on a row of its own.
        # Under any other name this may be a class with no counts, so the corner is not trusted.
        (name,) = body[0].cells
        if role_of(name) or name.lower() in (*WEAK_ACTUAL, "row_0"):
            hints += [role_of(name), OTHER.get(role_of(names[0]) or "")]
            del body[0]
        names = ["", *names[1:]]
    while body and _is_note(body[-1].cells, names):
        body.pop()
    if not body:
        return None
    labelled = _has_row_names(names, body)
    firsts = [row.cells[0] for row in body]
    sides: tuple[Sequence[str], Sequence[str]] | None
    if labelled and names:
        if not (headed := _headed(names, body)):
            return None
        sides, hints = (firsts, headed[0]), [*hints, headed[1]]
    elif not labelled and _names_label_columns(names):
        return None
    elif len(body) == max(_width(body) - labelled, len(names)) and (len(body) > 1 or options.rows):
        own, role = without_role(firsts if labelled else names) if labelled or names else ((), None)
        hints.append(role if labelled else OTHER.get(role or ""))
        sides = None if is_numbered(own) and not role else (own, own)
    else:
        return None
    own_names = [row.cells[0] for row in body if top is not None and row.cells != rows[top].cells]
    if labelled and top is not None and len(set(own_names)) < len(own_names):
        tops = [row.number for row in rows if row.cells == rows[top].cells]
        refuse_several("matrices", tops, table.unit)
    _refuse_short_rows(table, whole, [] if top is None else [rows[top]], body)
    inside = {row.number for row in (*body, *rows[start if top is None else top : start])}
    _place_titles(table, [row for row in whole if row.number not in inside], firsts, account)
    account.rows.place(Fate.HEADER, top is not None)
    account.columns.place(Fate.NAMES, labelled)
    shape = len(body), len(sides[1]) if sides else len(body)
    cells = [_strip(row.cells[labelled:], shape[1]) for row in body]
    return Grid(cells, shape, sides, hints, table.about_rows)


def _is_note(cells: Sequence[str], names: Sequence[str]) -> bool:
    """A line of words under the matrix. It holds no count, so nothing is lost with it."""
    return len(cells) == 1 and not _is_value(cells[0]) and not aligned(cells, names[1:])


def find(table: Table, options: InputOptions) -> tuple[Grid, Account, int] | None:
    """The table as a matrix, the account of its other rows, and its number of rows."""
    if 2 * sum(map(_is_body, table.head)) < len(table.head) - TITLE_ROWS:
        return None
    # A long file of labels is no matrix, and must not be loaded whole to find that out.
    found, account = islice(table.rows(), limits.CLASSES + 2 * TITLE_ROWS), Account(SHAPE)
    # Millions of cells have few spellings, so each is held once.
    spellings: dict[str, str] = {}
    rows = [Row(number, list(map(spellings.setdefault, cells, cells))) for number, cells in found]
    grid = _grid(table, rows, options, account)
    return grid and (grid, account, len(rows))
