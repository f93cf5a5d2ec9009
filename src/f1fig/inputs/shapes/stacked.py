"""Matrices one under another, with a column that says which each row belongs to."""

from collections.abc import Sequence
from itertools import chain

from f1fig.inputs.account import Account, Fate, Recognised, Shape
from f1fig.inputs.cells import refuse_doubtful_marks
from f1fig.inputs.excerpt import refuse_several
from f1fig.inputs.labels import spelling
from f1fig.inputs.shapes import matrix, matrix_table
from f1fig.inputs.shapes.axes import corner_role, is_numbered
from f1fig.inputs.shapes.columns import candidates
from f1fig.inputs.shapes.headed import Headed
from f1fig.inputs.shapes.matrix import Grid
from f1fig.inputs.table import HEAD_ROWS, Row, Table, column_index, turned
from f1fig.inputs.vocabulary import is_aside, squashed
from f1fig.options import InputOptions
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import quoted

SHAPE = Shape("stacked matrices", (*matrix.SHAPE.options, "by"))


def _groups(table: Table, header: Row, body: Sequence[Row], by: Sequence[int]) -> dict[str, Table]:
    """Each group's rows under the header, without the columns of groups."""
    groups: dict[str, list[Row]] = {}
    group_names = spelling.GroupNames()
    for row in body:
        name = group_names.of(row.cells[at] for at in by)
        groups.setdefault(name, [header]).append(row)

    def part(rows: list[Row]) -> Table:
        kept = [(n, [c for at, c in enumerate(cells) if at not in by]) for n, cells in rows]
        return Table(lambda: kept, table.unit)

    return {name: part(rows) for name, rows in groups.items()}


def _find(table: Table, options: InputOptions) -> tuple[Grid, Account, int] | None:
    found = matrix_table.find(table, options)
    return found if found and found[1].rows.counts[Fate.HEADER] else None


def _starts_with_matrix(table: Table, header: Row, by: list[int], options: InputOptions) -> bool:
    """Looks at the first rows only, so that a long file of labels is not loaded."""
    body = [r for r in table.head if r.number > header.number and len(r.cells) > max(by)]
    body = [row for row in body if row.cells != header.cells]
    # A misspelt group may come first, and is then refused by name.
    for own in (
        list(_groups(table, header, body, by).values())[:3]
        if len(header.cells) - len(by) > 2
        else ()
    ):
        names = [row.cells[0] for row in own.head[1:]]
        if 1 < len(set(names)) == len(names) and _find(own, options):
            return True
    return False


def ask_for_group(table: Table, header: Row, options: InputOptions) -> None:
    """Refuse, naming `--by`, a table that is matrices if its first or last column is the group."""
    body = [row.cells for row in table.head if row.number > header.number]
    for at in (0, len(header.cells) - 1):
        beside = 0 if at else 1
        names = [cells[beside] for cells in body if len(cells) > 1]
        if len(header.cells) < 4 or not len(set(names)) < len(names) < HEAD_ROWS:
            continue
        # Numbers that repeat may be one matrix's counts, unless their heading says otherwise.
        are_names = corner_role(header.cells[beside]) or not any(map(NUMERIC.fullmatch, names))
        if are_names and _starts_with_matrix(table, header, [at], options):
            column = quoted(header.cells[at]) if squashed(header.cells[at]) else at + 1
            raise InputError(f"the file holds several matrices; give --by {column}")


def _runs_of_counts(table: Table) -> list[list[Row]]:
    """The rows of numbers, less any name, parted wherever a gap or other words stand between."""
    runs: list[list[Row]] = []
    for number, cells in table.head:
        counts = cells[not NUMERIC.fullmatch(cells[0]) :]
        if len(counts) > 1 and all(map(NUMERIC.fullmatch, counts)):
            if not runs or runs[-1][-1].number + 1 < number:
                runs.append([])
            runs[-1].append(Row(number, counts))
    return runs


def _square_starts(run: Sequence[Row]) -> list[int]:
    """Where each square starts, if the rows are squares and nothing else."""
    starts, at = [], 0
    while at < len(run):
        size = len(run[at].cells)
        # pandas numbers the columns that have no names.
        at += is_numbered(run[at].cells) and (len(run) - at) % (size + 1) == 0
        if [len(row.cells) for row in run[at : at + size]] != [size] * size:
            return []
        starts.append(run[at].number)
        at += size
    return starts


def refuse_unnamed(table: Table, options: InputOptions) -> None:
    """Refuse matrices that nothing names, whether one under another or side by side."""
    if any(candidates(table.head[0].cells).values()):
        return
    for side in (table, turned(row.cells for row in table.head)):
        runs = _runs_of_counts(side)
        squares = list(map(_square_starts, runs))
        starts = list(chain(*squares))
        # With nothing between them, squares may as well be rows of labels.
        if all(squares) and (len(starts) == len(runs) or (options.rows and len(starts) < 4)):
            refuse_several("matrices", starts, side.unit)


def _counts(header: Row, rows: Sequence[Row], by: Sequence[int]) -> list[str]:
    """Each spelling of a count in any group, leaving out names and what may be margins."""
    first, *others = (at for at in range(len(header.cells)) if at not in by)
    columns = [at for at in others if not is_aside(header.cells[at])]
    cells = (row.cells[at] for row in rows if not is_aside(row.cells[first]) for at in columns)
    return [cell for cell in dict.fromkeys(cells) if cell[:1].isdigit()]


def read(table: Table, header: Row, options: InputOptions) -> Recognised | None:
    try:
        by = [column_index(header.cells, name, "--by") for name in options.by]
    except InputError:
        return None
    if not _starts_with_matrix(table, header, by, options):
        return None
    whole = Headed(table, header)
    rows, account, results = whole.rows, Account(SHAPE), []
    for number, cells in rows:
        if not all(cells[at] for at in by):
            raise InputError(f"{table.place(number)}: the --by cell is empty")
    for number, cells in whole.above:
        if len(cells) == len(header.cells):
            raise InputError(f"{table.place(number)} is above the header; put the header first")
    refuse_doubtful_marks(_counts(header, rows, by))
    for name, own in _groups(table, header, rows, by).items():
        with naming(quoted(name)):
            if not (found := _find(own, options)):
                raise InputError("its rows are not a matrix, as the other groups' are")
            grid, part, size = found
            results.append(matrix.read(grid, options, part).named(name))
            part.close(size)
        part.rows.place(Fate.HEADER, -1)
        account.rows.counts.update(part.rows.counts)
        account.columns = part.columns
        account.notices += part.notices
    account.columns.place_named(Fate.GROUP, [header.cells[at] for at in by])
    whole.close(account)
    return Recognised(results, account)
