"""Finding a matrix among a table's rows: titles and banners, header, row names and counts."""

from collections.abc import Sequence
from itertools import islice

from f1fig import limits
from f1fig.errors import InputError
from f1fig.inputs import labels, matrix
from f1fig.inputs.cells import NUMERIC
from f1fig.inputs.matrix import Grid
from f1fig.inputs.table import Row, Table
from f1fig.inputs.vocabulary import OTHER, is_margin, is_metric, role_of
from f1fig.options import InputOptions


def _is_value(cell: str) -> bool:
    return cell.isdigit() or labels.is_no_value(cell) or bool(NUMERIC.fullmatch(cell.rstrip("% ")))


def _is_body(row: Row) -> bool:
    """Numbers after the first cell. A stray word among several is left to be refused by name."""
    values = row.cells[1:]
    return 2 * sum(not _is_value(cell) for cell in values) < max(1, len(values))


def _without_side_columns(rows: list[Row]) -> tuple[list[Row], str | None]:
    """Drop empty columns on the left, and one that holds only a banner such as `Actual`."""
    banner = None
    while True:
        wide = [row for row in rows if len(row.cells) > 2]
        words = [row.cells[0] for row in wide if row.cells[0]]
        named = any(not _is_value(row.cells[1]) for row in wide[-2:])
        if len(wide) < 2 or (words and not (named and len(set(words)) == 1 and role_of(words[0]))):
            return rows, banner
        banner = role_of(words[0]) if words else banner
        rows = [Row(number, cells[1:]) for number, cells in rows if len(cells) > 1]


def _split(rows: list[Row], header: bool | None) -> tuple[list[Row], Row | None, list[Row]]:
    """The rows above the matrix, its header if it has one, and its body."""
    start = max((at + 1 for at, row in enumerate(rows) if not _is_body(row)), default=0)
    width = max((len(row.cells) for row in rows[start:]), default=0)
    if start and header is not False:
        names = rows[start - 1].cells
        below = [row.cells[0] for row in rows[start:]]
        wide_enough = len(names) >= width - 1 and sum(map(bool, names)) > (width > 2)
        numbered_below = _names_rows(rows[start:])
        if (
            wide_enough
            and not numbered_below
            and (len(names) >= width or matrix.aligned(names, below))
        ):
            return rows[: start - 1], rows[start - 1], rows[start:]
    while (
        start < len(rows) and len(rows[start].cells) < width and not _is_value(rows[start].cells[0])
    ):
        start += 1
    above, rest = rows[:start], rows[start:]
    if header is None and rest:
        first = rest[0].cells
        counting = [labels.tidy(cell) for cell in first] == [str(at) for at in range(width)]
        header = _names_rows(rest) or (counting and len(rest) == width + 1)
    return (above, rest[0], rest[1:]) if header and rest else (above, None, rest)


def _names_rows(rows: Sequence[Row]) -> bool:
    """Whether the first of some numeric rows is a header: a corner, then the rows' own names."""
    if len(rows) < 2 or len(rows[0].cells) < 3 or NUMERIC.fullmatch(rows[0].cells[0]):
        return False
    names = [labels.tidy(cell) for cell in rows[0].cells[1:]]
    below = {labels.tidy(row.cells[0]) for row in rows[1:]}
    return (
        len(set(names)) == len(names)
        and 2 * len(below.intersection(names)) >= min(len(names), len(below)) + 1
    )


def _grid(rows: list[Row], options: InputOptions) -> Grid | None:
    rows, side_banner = _without_side_columns(rows)
    above, header, body = _split(rows, options.header)
    banners = [
        row.cells[-1] for row in above if not row.cells[0] and sum(map(bool, row.cells)) == 1
    ]
    hints = [side_banner, *(OTHER.get(role_of(banner) or "") for banner in banners)]
    names = header.cells if header else []
    if body and len(body[0].cells) == 1 and role_of(body[0].cells[0]) and header:
        # pandas puts the columns' name in the corner, and the rows' name on a row of its own.
        hints.append(role_of(body.pop(0).cells[0]))
        names = ["", *names[1:]]
    while (
        body
        and len(body[-1].cells) == 1
        and not _is_value(note := body[-1].cells[0])
        and not matrix.aligned([note], names)
    ):
        body.pop()
    if not body:
        return None
    width = max(len(row.cells) for row in body)
    firsts = [row.cells[0] for row in body]
    corner = names[0] if names else ""
    labelled = not all(map(_is_value, firsts)) or bool(
        names
        and (
            not corner
            or matrix.corner_role(corner)
            or len(names) < width
            or len(body) != len(names)
            or (not _is_value(corner) and matrix.aligned(firsts, names[1:]))
        )
    )
    sides: tuple[Sequence[str], Sequence[str]] | None
    if labelled and names:
        if (
            len(names) == width - 1
            and corner
            and not matrix.corner_role(corner)
            and matrix.aligned([corner], firsts)
        ):
            corner, names = "", ["", *names]
        columns = [*names[1:], *[""] * (width - len(names))]
        classes = [
            [n for n in side if not is_margin(n) and not is_metric(n)] for side in (firsts, columns)
        ]
        hints.append(matrix.corner_role(corner))
        related = matrix.aligned(*classes) or (len(columns) > 1 and (not corner or hints[-1]))
        if len(set(classes[0])) < len(classes[0]) and not matrix.aligned(*classes) or not related:
            return None
        sides = firsts, columns
    elif len(body) != max(width - labelled, len(names)) or (len(body) == 1 and not options.rows):
        return None
    else:
        own = firsts if labelled else names
        numbered = [labels.tidy(name) for name in own] == [str(at) for at in range(len(own))]
        sides = None if numbered else (own, own)
    cells = {
        (row, column): cell
        for row, (_, values) in enumerate(body)
        for column, cell in enumerate(values[labelled:])
        if cell and cell != "0"
    }
    return Grid(cells, (len(body), len(sides[1]) if sides else len(body)), sides, hints)


def find(table: Table, options: InputOptions) -> Grid | None:
    """The table as a matrix, or None if it is not shaped like one."""
    if sum(map(_is_body, table.head)) * 2 < len(table.head) - 20:
        return None
    # A long file of labels is no matrix, and must not be loaded whole to find that out.
    rows = list(islice(table.rows(), limits.CLASSES + 100))
    grid = _grid(rows, options)
    if grid and grid.names:
        named = 1 + sum(map(bool, grid.names[1]))
        lengths = {number: len(cells) for number, cells in islice(table.source(), len(rows) + 100)}
        last = rows[-1]
        if 1 < lengths.get(last.number, named) < min(named, lengths.get(rows[-2].number, 0)):
            table.fitted(last.number, last.cells, named)
    elif (
        grid
        and len({len(cells) for _, cells in table.source() if any(map(NUMERIC.fullmatch, cells))})
        > 1
    ):
        raise InputError("the rows of the matrix differ in length; the file may be cut short")
    return grid
