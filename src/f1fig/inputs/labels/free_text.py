"""Noticing free text while a table is still being counted."""

from collections.abc import Sequence
from itertools import chain, repeat
from operator import itemgetter

from f1fig.inputs.labels.checks import refuse_free_text
from f1fig.inputs.labels.label_sets import members


class LabelsMet:
    """The labels that one model's rows have had so far, to stop early on free text."""

    def __init__(self, separator: str | None) -> None:
        self.separator = separator
        self.cells: tuple[set[str], set[str]] = set(), set()
        self.labels: tuple[set[str], set[str]] = set(), set()

    def meet(self, rows: Sequence[tuple[str, ...]]) -> None:
        for side, (cells, labels) in enumerate(zip(self.cells, self.labels, strict=True)):
            fresh = set(map(itemgetter(side), rows)) - cells
            cells |= fresh
            split = chain.from_iterable(map(members, fresh, repeat(self.separator)))
            labels.update(split if self.separator else fresh)
        refuse_free_text(*self.labels)
