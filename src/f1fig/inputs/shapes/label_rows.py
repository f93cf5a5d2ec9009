"""The distinct rows of label columns, from a file or a frame, and the results that they give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from f1fig.inputs.account import Account, Fate, Shape
from f1fig.inputs.cells import Peers, parse_count
from f1fig.inputs.labels import checks, classes, spelling, sweeps
from f1fig.inputs.labels.assembly import assemble
from f1fig.inputs.labels.free_text import LabelsMet
from f1fig.inputs.labels.names import Renamer
from f1fig.inputs.labels.pairs import Key, Pairs
from f1fig.inputs.shapes.columns import Columns, ask_about_count
from f1fig.inputs.shapes.totals import total_rows
from f1fig.inputs.table import Counted, Table
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import quoted

SHAPE = Shape(
    "label columns",
    (
        *("actual", "predicted", "count", "by", "score", "threshold", "sweep"),
        *("multilabel", "drop_missing", "case", "header"),
    ),
)


class LabelRows:
    """The distinct rows of a table's label columns, gathered a batch at a time."""

    def __init__(
        self, table: Table, header: Sequence[str], columns: Columns, options: InputOptions
    ) -> None:
        self.table, self.header, self.columns, self.options = table, header, columns, options
        self.models = [Counted() for _ in columns.models]
        self.counted = self.models[0]
        """Every row is here once, so this model's rows are the ones that are accounted for."""
        self.rows = 0
        self.account = Account(SHAPE)
        self._labels = [LabelsMet(options.multilabel) for _ in self.models]
        self._group_cells = slice(2, 2 + len(columns.groups))
        self._has_joined_names = bool(columns.more_predicted or columns.more_by)
        self._names: dict[tuple[int, tuple[str, ...]], str] = {}
        self._joined = spelling.GroupNames("a column or group")
        self._pooled: dict[tuple[str | None, int], set[str]] = {}
        """Up to two values of each pooling column in each group."""

    def _joined_name(self, model: int, cells: tuple[str, ...]) -> str:
        """Empty if the row lacks any of its groups."""
        parts = list(map(spelling.as_written, cells))
        if not all(parts):
            return ""
        at = self.columns.models[model]
        title = spelling.as_written(self.header[at]) or f"column {at + 1}"
        return self._joined.of([title, *parts] if self.columns.more_predicted else parts, model)

    def key_of(self, cells: tuple[str, ...], model: int = 0) -> Key:
        if not self._has_joined_names:
            return None if self.columns.by is None else cells[2], cells[0], cells[1]
        source = model, cells[self._group_cells]
        if source not in self._names:
            self._names[source] = self._joined_name(*source)
        return self._names[source], cells[0], cells[1]

    def model_of(self, name: str | None) -> int:
        return self._joined.model_of(name)

    def _without_pooling(self, cells: tuple[str, ...], model: int) -> tuple[str, ...]:
        width = len(self.columns.used)
        for at, value in zip(self.columns.pooling, cells[width:], strict=False):
            group = self.key_of(cells, model)[0]
            seen = self._pooled.setdefault((group and spelling.as_written(group), at), set())
            if len(seen) < 2 and value.strip("\ufeff \x1e") not in ("", self.header[at]):
                seen.add(value.strip())
        return cells[:width]

    def _by_model(self, batch: Counted) -> list[Iterable[tuple[tuple[str, ...], list[Any]]]]:
        """Each model's rows, keyed by the columns that are used."""
        if len(self.models) == 1 and not self.columns.pooling:
            return [batch.items()]
        width = len(self.columns.used + self.columns.pooling)
        rows: list[Any] = [[] for _ in self.models]
        for cells, entry in batch.items():
            model = int(cells[-1]) if len(cells) > width else 0
            rows[model].append((cells and self._without_pooling(cells, model), entry))
        return rows

    def add(self, batch: Counted) -> None:
        is_first = not self.counted
        for own, labels, rows in zip(self.models, self._labels, self._by_model(batch), strict=True):
            fresh, total = [], 0
            for key, entry in rows:
                total += entry[0]
                if (known := own.setdefault(key, entry)) is not entry:
                    known[0] += entry[0]
                    if len(entry) > 2:
                        known[2].extend(entry[2])
                elif key:
                    fresh.append(key)
            self.rows += total if own is self.counted else 0
            labels.meet(fresh)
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

    def _weighed(self, model: int) -> tuple[dict[Key, int], Counter[Key]]:
        """Each pair's examples, and the rows that they came from."""
        weighted = self.columns.weight is not None
        peers = Peers(cells[-1] for cells in self.counted)
        weights: dict[str, int] = {}
        counts: dict[Key, int] = {}
        rows: Counter[Key] = Counter()
        for cells, (times, first, *_) in self.models[model].items():
            key = self.key_of(cells, model)
            if weighted:
                if cells[-1] not in weights:
                    with naming(f"{self.table.place(first)}, count column"):
                        weights[cells[-1]] = parse_count(cells[-1], peers)
                rows[key] += times
                times *= weights[cells[-1]]
            counts[key] = counts.get(key, 0) + times
        return counts, rows

    def _where(self, key: Key) -> str:
        model = self.model_of(key[0])
        rows = self.models[model].items()
        place = self.table.place(
            next(n for cells, (_, n, *_) in rows if self.key_of(cells, model) == key)
        )
        if self.columns.more_predicted and key[0]:
            return f"{place}, for {quoted(self.header[self.columns.models[model]])},"
        return place

    def _check_each_model(self, results: Sequence[Confusion]) -> None:
        """Among sound columns, one with scores or another coding would pass the checks on all."""
        options = self.options
        listed = spelling.listed_classes(options.labels or (), results[0].classes, options.case)
        for model, at in enumerate(self.columns.models):
            own = [result for result in results if self.model_of(result.name) == model]
            sides = [result.sides for result in own]
            truths, guesses = ({c for each in sides for c in each[side]} for side in (0, 1))
            examples = sum(result.total or 0 for result in own)
            with naming(f"column {quoted(self.header[at])}"):
                if not examples:
                    raise InputError("it has no prediction to count")
                checks.refuse_unrelated(truths, guesses, [*listed, *Renamer(options).declared])
                if options.multilabel is None:
                    checks.refuse_other_coding(truths, guesses, listed, examples)
        if any(result.dropped for result in results):
            first = quoted(self.header[self.columns.predicted])
            self.account.notices.append(
                "rows are dropped for each model apart, so the models may be scored on different "
                f"examples; the count of rows is that of {first}"
            )

    def _with_pooling(self, result: Confusion) -> Confusion:
        several = (
            a for a in self.columns.pooling if len(self._pooled.get((result.name, a), ())) > 1
        )
        names = tuple(self.header[at] for at in several)
        return replace(result, pooled_over=names) if names else result

    def _place_columns(self) -> None:
        columns = self.columns
        second = (
            Fate.PREDICTED
            if self.options.threshold is None and not self.options.sweep
            else Fate.SCORE
        )
        fates = {columns.actual: Fate.ACTUAL}
        if columns.weight is not None:
            fates[columns.weight] = Fate.WEIGHT
        fates.update(dict.fromkeys(columns.models, second))
        fates.update(dict.fromkeys(columns.groups, Fate.GROUP))
        self.account.columns.place_each(self.header, fates)

    def _assembled(self, pairs: Pairs) -> Sequence[Confusion]:
        if not self.options.sweep:
            return assemble(pairs, self.options)
        scores: dict[Key, sweeps.Scores] = {}
        for cells, (_, _, *kept) in self.counted.items():
            for own in kept:
                if (known := scores.setdefault(self.key_of(cells), own)) is not own:
                    known.extend(own)
        return sweeps.assemble(pairs, scores, self.options, self.table.bits(self.columns.predicted))

    def results(self, is_spread: bool = False) -> list[Confusion]:
        columns, account = self.columns, self.account
        counts, rows = self._weighed(0)
        if columns.weight is not None:
            for key in total_rows(counts, classes.meant(self.options)):
                account.rows.place(Fate.TOTAL, rows.pop(key))
                del counts[key]
        for model in range(1, len(self.models)):
            own = self._weighed(model)[0]
            totals = [] if columns.weight is None else total_rows(own, classes.meant(self.options))
            for key in totals:
                del own[key]
            # A row with no group is refused or dropped once, with the first model.
            counts.update((key, count) for key, count in own.items() if key[0])
        order = [(0, self.table.order(columns.actual))]
        order += [(1, self.table.order(at)) for at in columns.models]
        pairs = Pairs(counts, self._where, order, notices=account.notices, is_spread=is_spread)
        results = list(map(self._with_pooling, self._assembled(pairs)))
        if columns.more_predicted:
            self._check_each_model(results)
        for key, fate in pairs.left_out.items():
            if self.model_of(key[0]) == 0:
                account.rows.place(fate, counts[key] if columns.weight is None else rows.pop(key))
        # Where a row is an example, the results themselves say how many were counted.
        examples = sum(result.total or 0 for result in results if self.model_of(result.name) == 0)
        account.rows.place(Fate.COUNTED, examples if columns.weight is None else rows.total())
        self._place_columns()
        for name in dict.fromkeys(name for result in results for name in result.pooled_over):
            account.notices.append(
                f"pooled the several values of {quoted(name)}; --by {quoted(name)} keeps them apart"
            )
        return results
