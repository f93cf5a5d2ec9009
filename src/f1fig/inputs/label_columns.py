"""Tables with a column of actual labels and one of predictions, and perhaps a count."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.errors import InputError, naming
from f1fig.inputs import vocabulary
from f1fig.inputs.cells import all_decimals, parse_count
from f1fig.inputs.label_sets import members
from f1fig.inputs.margins import without_total_rows
from f1fig.inputs.pairs import Key, Pairs, assemble, refuse_free_text
from f1fig.inputs.table import EMPTY_ROW, Counted, Query, Row, Table, column_index
from f1fig.inputs.vocabulary import qualified_role, role_of, squashed
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.words import plural, quoted, quoted_list

Recognised = tuple[list[Confusion], list[str]]
"""Results, and notices for the user."""


class Columns(NamedTuple):
    actual: int
    predicted: int
    by: int | None
    weight: int | None


def candidates(header: Sequence[str], predicted_known: bool = False) -> dict[str, list[int]]:
    """The columns whose names say that they are actual or predicted."""
    roles = [role_of(name) for name in header]
    found = {role: [at for at, own in enumerate(roles) if own == role] for role in vocabulary.OTHER}
    if not found["predicted"]:
        # `pred_species` pairs with `true_species`, or with `species`.
        qualified = [qualified_role(name) for name in header]
        for at, own in enumerate(qualified):
            if own and own[0] == "predicted":
                pairs = [i for i, other in enumerate(qualified) if other == ("actual", own[1])]
                pairs = pairs or [i for i, name in enumerate(header) if squashed(name) == own[1]]
                found["predicted"] += [at] * bool(pairs)
                found["actual"] += [i for i in pairs if i not in found["actual"]]
    # A `target` beside a `label` may be a topic or a translation, so that is left to the user.
    doubtful = all(squashed(header[at]) in vocabulary.DOUBTFUL_ACTUAL for at in found["actual"])
    if doubtful and (found["predicted"] or predicted_known):
        found["actual"] += [
            i for i, n in enumerate(header) if squashed(n) in vocabulary.WEAK_ACTUAL
        ]
    return found


def _count_column(header: Sequence[str], taken: set[int | None], wanted: str | None) -> int | None:
    if wanted is not None:
        return None if wanted.lower() == "none" else column_index(header, wanted, "--count")
    free = {at: squashed(name) for at, name in enumerate(header) if at not in taken}
    counts = [at for at, name in free.items() if name in vocabulary.COUNT_COLUMNS]
    others = [at for at, name in free.items() if name not in vocabulary.INDEX_COLUMNS]
    perhaps = [at for at in others if free[at] in vocabulary.PERHAPS_COUNTS and len(others) == 1]
    if perhaps or (counts and len(others) > 1):
        at = (counts or perhaps)[0]
        name = quoted(header[at])
        raise InputError(
            f"the column {name} may or may not say how many examples a row is; "
            f"give --count {at + 1 if header[at].isdigit() else name} or --count none"
        )
    return counts[0] if counts else None


def choose(header: Sequence[str], options: InputOptions) -> Columns:
    """The columns to read, from the options or else from their names."""
    if options.score is not None and options.threshold is None:
        raise InputError("--score needs --threshold X; a score of X or more is positive")
    given = {
        "by": (options.by, "--by"),
        "actual": (options.actual, "--actual"),
        "predicted": (options.score, "--score")
        if options.score
        else (options.predicted, "--predicted"),
    }
    chosen = {
        role: column_index(header, n, flag) for role, (n, flag) in given.items() if n is not None
    }
    found = candidates(header, "predicted" in chosen)
    for role in ("predicted", "actual"):
        if role not in chosen:
            free = [at for at in found[role] if at not in chosen.values()]
            if len(free) != 1:
                unknown = [
                    r for r in vocabulary.OTHER if r == role or not (r in chosen or found[r])
                ]
                raise InputError(
                    f"cannot tell which of {quoted_list([header[at] for at in free] or header, 8)} "
                    f"is the {role} class; give {' and '.join(f'--{r}' for r in unknown)}"
                )
            chosen[role] = free[0]
    count = _count_column(header, set(chosen.values()), options.count)
    if len({*chosen.values(), count}) <= len(chosen):
        raise InputError("--actual, --predicted, --by and --count must be different columns")
    return Columns(chosen["actual"], chosen["predicted"], chosen.get("by"), count)


def wanted(columns: Columns) -> tuple[int, ...]:
    return tuple(at for at in columns if at is not None)


def _count_all(table: Table, query: Query, options: InputOptions) -> Counted:
    counted = Counted()
    seen: tuple[set[str], set[str]] = (set(), set())
    for batch in table.count(query):
        for key, entry in batch.items():
            known = counted.setdefault(key, entry)
            if known is not entry:
                known[0] += entry[0]
                continue
            for found, cell in zip(seen, key, strict=False):
                found.update(members(cell, options.multilabel) if options.multilabel else (cell,))
        refuse_free_text(*seen)
        # With many groups a batch is as large as the whole, so it goes before the next is made.
        batch.clear()
    return counted


def results_of(
    counted: Counted, columns: Columns, table: Table, options: InputOptions
) -> list[Confusion]:
    """Weigh each distinct row by its count cell, and assemble the results."""
    decimals = columns.weight is not None and all_decimals(key[-1] for key in counted)
    weights: dict[str, int] = {}
    counts: dict[Key, int] = {}

    def key_of(cells: tuple[str, ...]) -> Key:
        return None if columns.by is None else cells[2], cells[0], cells[1]

    def where(key: Key) -> str:
        return table.place(
            next(first for cells, (_, first) in counted.items() if key_of(cells) == key)
        )

    for cells, (rows, first) in counted.items():
        if columns.weight is not None:
            if cells[-1] not in weights:
                with naming(f"{table.place(first)}, count column"):
                    weights[cells[-1]] = parse_count(cells[-1], decimals)
            rows *= weights[cells[-1]]
        key = key_of(cells)
        counts[key] = counts.get(key, 0) + rows
    if columns.weight is not None:
        counts = without_total_rows(counts)
    order = [*table.order(columns.actual), *table.order(columns.predicted)]
    return assemble(Pairs(counts, where, order), options)


def read(table: Table, first: Row, is_header: bool, options: InputOptions) -> Recognised:
    width = max(len(row.cells) for row in table.head if row.number >= first.number)
    header = first.cells if is_header else [f"column {at + 1}" for at in range(width)]
    columns = choose(header, options)
    after = first.number if is_header else first.number - 1
    query = Query(after, len(header), wanted(columns), options.threshold)
    counted = _count_all(table, query, options)
    notices = []
    if empty := counted.pop(EMPTY_ROW, None):
        if options.multilabel and len(query.columns) == 2:
            counted.setdefault(("", ""), [0, empty[1]])[0] += empty[0]
        else:
            notices.append(f"skipped {plural(empty[0], 'empty row')}, from {table.place(empty[1])}")
    if is_header and not table.keyed:
        # Files joined with `cat` repeat their header. It is no class, unless others use its words.
        names = [header[at] for at in query.columns]
        repeats = [key for key in counted if [cell.strip("\ufeff ") for cell in key] == names]
        if not any({names[0], names[1]} & {*key[:2]} for key in counted if key not in repeats):
            for key in repeats:
                del counted[key]
    return results_of(counted, columns, table, options), notices
