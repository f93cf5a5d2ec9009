"""Tables with a column of actual labels and one of predictions, and perhaps a count."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from f1fig.inputs.account import Account, Fate, Recognised, Shape
from f1fig.inputs.cells import all_decimals, parse_count
from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.labels.assembly import assemble
from f1fig.inputs.labels.checks import refuse_free_text
from f1fig.inputs.labels.label_sets import members
from f1fig.inputs.labels.pairs import Key, Pairs
from f1fig.inputs.shapes import headers
from f1fig.inputs.shapes.columns import Columns, ask_about_count, choose
from f1fig.inputs.shapes.totals import total_rows
from f1fig.inputs.table import EMPTY_ROW, Counted, Query, Row, Table
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.support.errors import naming
from f1fig.support.messages import plural, quoted

SHAPE = Shape(
    "label columns",
    (
        *("actual", "predicted", "count", "by", "score", "threshold"),
        *("multilabel", "drop_missing", "case", "header"),
    ),
)


class LabelColumns:
    """The distinct rows of a table's label columns, gathered a batch at a time."""

    def __init__(
        self, table: Table, header: Sequence[str], columns: Columns, options: InputOptions
    ) -> None:
        self.table, self.header, self.columns, self.options = table, header, columns, options
        self.counted = Counted()
        self.rows = 0
        self.account = Account(SHAPE)
        self._labels: tuple[set[str], set[str]] = (set(), set())
        self._pooled: dict[tuple[str | None, int], set[str]] = {}
        """Up to two values of each pooling column in each group."""

    def key_of(self, cells: tuple[str, ...]) -> Key:
        return None if self.columns.by is None else cells[2], cells[0], cells[1]

    def _without_pooling(self, cells: tuple[str, ...]) -> tuple[str, ...]:
        width = len(self.columns.used)
        for at, value in zip(self.columns.pooling, cells[width:], strict=False):
            group = None if self.columns.by is None else spelling.as_written(cells[2])
            seen = self._pooled.setdefault((group, at), set())
            if len(seen) < 2 and value.strip("\ufeff \x1e") not in ("", self.header[at]):
                seen.add(value.strip())
        return cells[:width]

    def add(self, batch: Counted) -> None:
        separator, is_first = self.options.multilabel, not self.counted
        for cells, entry in batch.items():
            self.rows += entry[0]
            key = self._without_pooling(cells) if self.columns.pooling else cells
            known = self.counted.setdefault(key, entry)
            if known is not entry:
                known[0] += entry[0]
                continue
            for found, cell in zip(self._labels, key, strict=False):
                found.update(members(cell, separator) if separator else (cell,))
        refuse_free_text(*self._labels)
        if is_first and self.columns.weight is not None and self.options.count is None:
            self._refuse_row_numbers(self.columns.weight)

    def _refuse_row_numbers(self, column: int) -> None:
        """Consecutive numbers, through the table or through each group, may count nothing."""
        rows = [cells for cells in self.counted if cells and spelling.tidy(cells[-1]).isdecimal()]
        if any(self.counted[cells][0] > 1 for cells in rows):
            return
        repeats = len(set(map(self.key_of, rows))) < len(rows)

        def is_run(own: Iterable[tuple[str, ...]]) -> bool:
            numbers = [int(spelling.tidy(cells[-1])) for cells in own]
            # The same pair twice is unusual among counts, so then their order does not matter.
            numbers = sorted(numbers) if repeats else numbers
            return numbers == list(range(numbers[0], numbers[0] + len(numbers)))

        groups: dict[str | None, list[tuple[str, ...]]] = {}
        for cells in rows:
            groups.setdefault(self.key_of(cells)[0], []).append(cells)
        if len(rows) > len(groups) and (is_run(rows) or all(map(is_run, groups.values()))):
            raise ask_about_count(self.header, column, "counts up, so it may number the rows")

    def _weighed(self) -> tuple[dict[Key, int], Counter[Key]]:
        """Each pair's examples, and the rows that they came from."""
        weighted = self.columns.weight is not None
        decimals = weighted and all_decimals(cells[-1] for cells in self.counted)
        weights: dict[str, int] = {}
        counts: dict[Key, int] = {}
        rows: Counter[Key] = Counter()
        for cells, (times, first) in self.counted.items():
            key = self.key_of(cells)
            if weighted:
                if cells[-1] not in weights:
                    with naming(f"{self.table.place(first)}, count column"):
                        weights[cells[-1]] = parse_count(cells[-1], decimals)
                rows[key] += times
                times *= weights[cells[-1]]
            counts[key] = counts.get(key, 0) + times
        return counts, rows

    def _where(self, key: Key) -> str:
        firsts = (first for cells, (_, first) in self.counted.items() if self.key_of(cells) == key)
        return self.table.place(next(firsts))

    def _with_pooling(self, result: Confusion) -> Confusion:
        several = (
            a for a in self.columns.pooling if len(self._pooled.get((result.name, a), ())) > 1
        )
        names = tuple(self.header[at] for at in several)
        return replace(result, pooled_over=names) if names else result

    def _place_columns(self) -> None:
        columns, lines = self.columns, self.account.columns
        second = Fate.PREDICTED if self.options.threshold is None else Fate.SCORE
        fates = dict(zip(columns[:4], (Fate.ACTUAL, second, Fate.GROUP, Fate.WEIGHT), strict=True))
        for at, name in enumerate(self.header):
            lines.place_named(fates.get(at, Fate.UNUSED), [name])

    def results(self) -> list[Confusion]:
        columns, account = self.columns, self.account
        counts, rows = self._weighed()
        if columns.weight is not None:
            for key in total_rows(counts, classes.meant(self.options)):
                account.rows.place(Fate.TOTAL, rows.pop(key))
                del counts[key]
        order = list(enumerate(map(self.table.order, (columns.actual, columns.predicted))))
        pairs = Pairs(counts, self._where, order, notices=account.notices)
        results = list(map(self._with_pooling, assemble(pairs, self.options)))
        for key, fate in pairs.left_out.items():
            account.rows.place(fate, counts[key] if columns.weight is None else rows.pop(key))
        # Where a row is an example, the results themselves say how many were counted.
        examples = sum(result.total or 0 for result in results)
        account.rows.place(Fate.COUNTED, examples if columns.weight is None else rows.total())
        self._place_columns()
        for name in dict.fromkeys(name for result in results for name in result.pooled_over):
            account.notices.append(
                f"pooled the several values of {quoted(name)}; --by {quoted(name)} keeps them apart"
            )
        return results


def read(table: Table, first: Row, is_header: bool, options: InputOptions) -> Recognised:
    body = [row.cells for row in table.head if row.number >= first.number + is_header]
    width = max(map(len, [first.cells, *body]))
    header = first.cells if is_header else [f"column {at + 1}" for at in range(width)]
    columns = choose(header, options, lambda: body)
    after = first.number if is_header else first.number - 1
    found = LabelColumns(table, header, columns, options)
    query = Query(after, len(header), columns.used + columns.pooling, options.threshold)
    for batch in table.count(query):
        found.add(batch)
        # With many groups a batch is as large as the whole, so it goes before the next is made.
        batch.clear()
    counted, account = found.counted, found.account
    if empty := counted.pop(EMPTY_ROW, None):
        if options.multilabel and len(columns.used) == 2:
            counted.setdefault(("", ""), [0, empty[1]])[0] += empty[0]
        else:
            account.rows.place(Fate.EMPTY, empty[0])
            account.notices.append(
                f"skipped {plural(empty[0], 'empty row')}, from {table.place(empty[1])}"
            )
    above = [row for row in table.head if row.number < first.number]
    account.rows.place(Fate.HEADER, is_header)
    if not table.keyed:
        for key in headers.repeats(table, counted, header, columns, classes.meant(options)):
            account.rows.place(Fate.HEADER, counted.pop(key)[0])
        headers.place_titles(table, above, counted, columns, account)
    results = found.results()
    account.close(len(above) + is_header + found.rows)
    return Recognised(results, account)
