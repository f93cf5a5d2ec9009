"""Counted (actual, predicted) pairs, and the groups that they fall into."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple

from f1fig.inputs.account import Fate
from f1fig.inputs.labels import checks, spelling
from f1fig.inputs.strips import Strip
from f1fig.options import InputOptions
from f1fig.support.errors import InputError
from f1fig.support.messages import plural

Key = tuple[str | None, str, str]
"""The group, the actual label and the predicted label, as they were found."""


class Block(NamedTuple):
    """The counts of a matrix that no option can leave out, with a row for each actual label."""

    counts: Sequence[Strip] = ()
    actual: Sequence[str] = ()
    predicted: Sequence[str] = ()

    @property
    def total(self) -> int:
        return sum(sum(row.values) for row in self.counts)


@dataclass
class Pairs:
    counts: Mapping[Key, int]
    """In order of first appearance."""
    where: Callable[[Key], str]
    """The place of a pair's first row, for an error."""
    order: Sequence[tuple[int, Sequence[str]]] = ()
    """The source's own class orders, best first, each after 0 for actual or 1 for predicted."""
    axes: tuple[Sequence[str], Sequence[str]] = ((), ())
    """Actual and predicted classes that are named even if their counts are all 0."""
    left_out: dict[Key, Fate] = field(default_factory=dict)
    """Filled by `assemble`: each pair that is in no result, and why."""
    actual: Mapping[str, str] = field(default_factory=dict)
    """Filled by `assemble`: the class of each actual label."""
    notices: list[str] = field(default_factory=list)
    block: Block = field(default_factory=Block)
    """Further counts, in no group. Their labels are all in `axes`."""
    is_spread: bool = False
    """Whether a row of label sets may have been counted as a row for each label."""


class MergedLabelsError(Exception):
    """The labels of spread rows are not each a class, which only whole rows can account for."""


class Groups:
    """Each group's name, the pairs that it keeps and the examples that it lost."""

    def __init__(self, pairs: Pairs, options: InputOptions) -> None:
        self.pairs, self.options = pairs, options
        found = dict.fromkeys(map(itemgetter(0), pairs.counts)) or {None: None}
        self.names = {raw: None if raw is None else spelling.as_written(raw) for raw in found}
        self.dropped: dict[str | None, int] = {n: 0 for n in self.names.values() if n != ""}
        self.ignored: dict[str | None, Counter[str]] = {}
        self.kept = self._without_ignored() if options.ignore else pairs.counts

    def _without_ignored(self) -> dict[Key, int]:
        wanted, counts = set(map(spelling.tidy, self.options.ignore)), self.pairs.counts
        raws = {key[1] for key in counts}.union(self.pairs.axes[0])
        written = {raw: spelling.tidy(raw) for raw in raws}
        self.pairs.notices += checks.ignored_but_absent(wanted, set(written.values()))
        for key, count in counts.items():
            if written[key[1]] in wanted:
                self.pairs.left_out[key] = Fate.IGNORED
                self.ignored.setdefault(self.names[key[0]], Counter())[written[key[1]]] += count
        return {key: count for key, count in counts.items() if key not in self.pairs.left_out}

    def drop(self, key: Key, what: str) -> None:
        name = self.names[key[0]]
        if not self.options.drop_missing:
            lacks = "group" if name == "" else what
            raise InputError(
                f"{self.pairs.where(key)} has no {lacks}; fill it in, or give --drop-missing"
            )
        self.pairs.left_out[key] = Fate.NO_GROUP if name == "" else Fate.MISSING
        if name != "":
            self.dropped[name] += self.pairs.counts[key]

    def close(self) -> None:
        counts, left_out = self.pairs.counts, self.pairs.left_out
        if left_out and len(left_out) == len(counts) and not self.pairs.block.total:
            raise InputError(f"{plural(sum(counts.values()), 'example')} dropped, and none is left")
        if lost := sum(counts[key] for key, fate in left_out.items() if fate is Fate.NO_GROUP):
            self.pairs.notices.append(f"dropped {plural(lost, 'example')} with no group")

    def about(self, name: str | None) -> dict[str, Any]:
        """What a group's result records beside its counts."""
        ignored = tuple(sorted((+self.ignored.get(name, Counter())).items()))
        return {"name": name, "dropped": self.dropped[name], "ignored": ignored}
