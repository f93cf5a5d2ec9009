"""CSV, TSV and their kin. The csv module defines the meaning; DuckDB counts plain stretches."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from f1fig.inputs.files.source import Source, decoded
from f1fig.inputs.table import Counted, Query, Table
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

BLOCK = 1 << 22
_SEPARATORS = "\t;,|"
_EXCEL_HINT = regex(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_MANY_GROUPS = 10_000
_SAMPLE_ROWS = 200


def _separator(text: str, multilabel: str | None) -> str:
    """The separator under which most rows agree on a width."""
    sample = text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]

    def agreement(separator: str) -> tuple[int, int, bool]:
        """By lines first, since the commas in a cell of several lines make more rows than it."""
        reader = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        lines, rows, before = Counter[int](), Counter[int](), 0
        for row in reader:
            if len(row) > 1 and any(row):
                last = sample[reader.line_num - 1].rstrip()
                # A stray quote takes in the lines after it too, but ends no cell.
                is_closed = last.endswith('"') or f'"{separator}' in last
                lines[len(row)] += reader.line_num - before if is_closed else 1
                rows[len(row)] += 1
            before = reader.line_num
        most = max(((lines[width], rows[width]) for width in rows), default=(0, 0))
        return *most, separator != multilabel

    best = max(_SEPARATORS, key=agreement)
    # numpy.savetxt and R separate with spaces, which is only likely when nothing else does.
    lines = agreement(best)[0]
    return " " if not lines or 2 * lines < agreement(" ")[1] - 1 else best


class _Delimited(Table):
    def __init__(self, source: Source, options: InputOptions) -> None:
        super().__init__(self._all_rows, "line")
        self.file, self.encoding = source, options.encoding
        self.block, self.may_spread = BLOCK // 4, source.is_long
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS + 2 * BLOCK))
        start = decoded(next(source.blocks(self.encoding, lambda: BLOCK), b""))
        self.hint = _EXCEL_HINT.match(start)
        self.separator = self.hint[1] if self.hint else _separator(start, options.multilabel)
        if self.separator == '"':
            raise InputError("a quote cannot be the separator")

    def _blocks(self) -> Iterator[bytes]:
        blocks = self.file.blocks(self.encoding, lambda: self.block)
        start = decoded(next(blocks, b""))
        start = "\n" + start[self.hint.end() :] if self.hint else start
        if start:
            # numpy.savetxt writes its header as a comment.
            yield start.removeprefix("# ").encode()
        yield from blocks

    def _parse(
        self, block: bytes, more: Iterator[bytes], before: int
    ) -> Iterator[tuple[int, list[str]]]:
        """A block's rows by line number, running into the next blocks only to close a quote."""
        available, self.lines_read = 0, before

        def lines() -> Iterator[str]:
            nonlocal available
            text: bytes | None = block
            while text is not None:
                split = decoded(text).removesuffix("\n").split("\n")
                available += len(split)
                yield from (line + "\n" for line in split)
                text = next(more, None)
            raise InputError(
                f"{self.place(self.lines_read + 1)} opens a quote that is never closed; "
                "the file may be cut short"
            )

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=True)
        try:
            for cells in reader:
                number, self.lines_read = self.lines_read + 1, before + reader.line_num
                if self.lines_read > number:
                    self._refuse_swallowed_rows(number, cells)
                yield number, cells
                if reader.line_num == available:
                    return
        except csv.Error as error:
            raise InputError(f"{self.place(self.lines_read + 1)}: {error}") from None

    def _refuse_swallowed_rows(self, number: int, cells: list[str]) -> None:
        """Two stray quotes make one cell of the rows between them, which would then be lost."""
        for cell in cells:
            lines = cell.split("\n")
            joined = [lines[0] + lines[-1], *lines[1:-1]]
            gaps = {line.count(self.separator) for line in joined}
            if (
                len(lines) > 1
                and gaps == {len(cells) - 1} != {0}
                and f"{self.separator} " not in cell
            ):
                raise InputError(
                    f"{self.place(number)} has a quoted cell that seems to hold whole rows; "
                    "look for a stray quote"
                )

    def _all_rows(self) -> Iterator[tuple[int, list[str]]]:
        blocks, before = self._blocks(), 0
        for block in blocks:
            yield from self._parse(block, blocks, before)
            before = self.lines_read

    def count(self, query: Query) -> Iterator[Counted]:
        if self.file.is_long and self.separator.isascii() and self.separator != " ":
            return self._count_long(query)
        return super().count(query)

    def _count_long(self, query: Query) -> Iterator[Counted]:
        from f1fig.inputs.files.blocks import counted_ahead
        from f1fig.inputs.files.delimited_blocks import count_block, cut_between_rows

        blocks, before = cut_between_rows(self._blocks()), 0
        for block in blocks:
            yield self.count_rows(self._parse(block, blocks, before), query)
            if (before := self.lines_read) >= query.after:
                break
        met: set[tuple[str, ...]] = set()
        count = partial(count_block, separator=self.separator, query=query, met=met)
        ahead = counted_ahead(blocks, count)
        self.file.cleanup.callback(ahead.close)
        for block, plain in ahead:
            if plain:
                # Large blocks are faster, but memory grows with the groups in one.
                self.block = BLOCK if len(plain.counted) < _MANY_GROUPS else BLOCK // 4
                met.update(plain.counted if len(met) < _MANY_GROUPS else ())
                yield plain.after(before)
                before += plain.lines
            else:
                more = (following for following, _ in ahead)
                yield self.count_rows(self._parse(block, more, before), query)
                before = self.lines_read


def load(source: Source, options: InputOptions) -> Table:
    return _Delimited(source, options)
