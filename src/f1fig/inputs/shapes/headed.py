"""A table that is read whole, split at its header."""

from functools import cached_property

from f1fig.inputs.account import Account, Fate
from f1fig.inputs.table import Row, Table


class Headed:
    def __init__(self, table: Table, header: Row) -> None:
        self.table, self.header = table, header
        self.above = [row for row in table.head if row.number < header.number]

    @cached_property
    def _body(self) -> list[Row]:
        return list(self.table.body(self.header.number, len(self.header.cells)))

    @cached_property
    def rows(self) -> list[Row]:
        """The rows under the header, less its repeats."""
        return [row for row in self._body if row.cells != self.header.cells]

    def close(self, account: Account) -> None:
        """Place the titles and the headers, once each of `rows` has been placed."""
        account.rows.place(Fate.TITLE, len(self.above))
        rows = len(self._body) + (not self.table.keyed)
        account.rows.place(Fate.HEADER, rows - len(self.rows))
        account.close(len(self.above) + rows)
