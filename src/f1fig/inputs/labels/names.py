"""`--names` and `--predicted-names`: from the labels that an input has to the user's own."""

from collections.abc import Collection, Sequence

from f1fig.inputs.labels import spelling
from f1fig.options import InputOptions
from f1fig.options.values import Names
from f1fig.scores.classes import natural_order
from f1fig.scores.spelling import loosely
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import did_you_mean, quoted, quoted_list

PADDING = "-100"
"""PyTorch's index for what a loss ignores."""
_ID = regex(r"-?[0-9]+")


class Renaming:
    """One option's names."""

    def __init__(self, names: Names, flag: str) -> None:
        self.flag, self.is_list = flag, names.is_list
        self.table = {spelling.tidy(old): spelling.tidy(new) for old, new in names.pairs}
        if len(self.table) < len(names.pairs):
            raise InputError(f"{flag} renames one label twice")
        self.names_ids = self.table.keys() == set(map(str, range(len(self.table))))
        """Whether it names each id from 0, and so says what the classes are."""

    def changes(self, found: Collection[str]) -> dict[str, str]:
        """The new name of each label of one column that has one."""
        spare = {loosely(old): new for old, new in self.table.items() if old not in found}
        named = ((c, self.table.get(c) or spare.get(loosely(c))) for c in found)
        return {label: name for label, name in named if name}

    def check(self, columns: Sequence[Collection[str]]) -> list[str]:
        """Refuse names that do not fit the labels, and return notices of those not used."""
        found, new = {label for column in columns for label in column}, set(self.table.values())
        renamed = {label for column in columns for label in self.changes(column)}
        shown = quoted_list(natural_order(found))
        unnamed = [c for c in natural_order(found - renamed - new - {PADDING}) if _ID.fullmatch(c)]
        if self.is_list and unnamed:
            raise InputError(
                f"{self.flag} names the ids 0 to {len(self.table) - 1}, and the data also has "
                f"{quoted_list(unnamed)}; give pairs for every id, as in {self.flag}="
                f"{unnamed[0]}=NAME, or drop its examples with --ignore"
            )
        if found and not renamed and new.isdisjoint(found):
            what = "names the ids 0, 1, …" if self.is_list else "renames none of the labels"
            raise InputError(
                f"{self.flag} {what}, and the data has {shown}; give pairs, as in "
                f"{self.flag} {quoted(min(found) + '=NAME')}"
            )
        met = set(map(loosely, renamed))
        unused = [] if self.names_ids else [old for old in self.table if loosely(old) not in met]
        hint = did_you_mean(unused[0], found - renamed) if unused else ""
        return [f"{self.flag}: the data has no {quoted_list(unused)}.{hint}"] if unused else []


class Renamer:
    """Both options, for the actual side and the predicted one."""

    def __init__(self, options: InputOptions) -> None:
        self.actual = options.names and Renaming(options.names, "--names")
        own = options.predicted_names and Renaming(options.predicted_names, "--predicted-names")
        self.predicted = own or self.actual
        self.ignored = set(map(spelling.tidy, options.ignore))

    @property
    def declared(self) -> list[str]:
        """The classes that a table of ids names, in its order, whether they occur or not."""
        table = self.actual.table if self.actual and self.actual.names_ids else {}
        ids = (str(at) for at in range(len(table)) if str(at) not in self.ignored)
        return list(dict.fromkeys(table[each] for each in ids))

    def changes(
        self, actual: Collection[str], predicted: Collection[str], notices: list[str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        if self.predicted and self.predicted is not self.actual:
            notices += self.predicted.check([predicted])
        if self.actual:
            shared = self.predicted is self.actual
            # An ignored class that is predicted all the same needs no name.
            columns = [actual, set(predicted) - self.ignored] if shared else [actual]
            notices += self.actual.check(columns)
        return (
            self.actual.changes(actual) if self.actual else {},
            self.predicted.changes(predicted) if self.predicted else {},
        )
