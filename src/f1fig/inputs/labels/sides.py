"""The class that each actual and each predicted label stands for."""

from collections.abc import Iterable, Sequence

from f1fig.inputs.labels import spelling
from f1fig.inputs.labels.classes import class_order, meant
from f1fig.inputs.labels.names import Renamer
from f1fig.inputs.labels.pairs import Pairs
from f1fig.inputs.labels.spelling import classes_of
from f1fig.options import InputOptions
from f1fig.scores.classes import known_pair


class Classes:
    """The class that each label of each side stands for, by the options."""

    def __init__(
        self, actual: Iterable[str], predicted: Iterable[str], pairs: Pairs, options: InputOptions
    ) -> None:
        renamer, self.options = Renamer(options), options
        self.sides = self.actual, self.predicted = spelling.tidied(
            actual, predicted, meant(options)
        )
        self.case = "fold" if spelling.unify(self.sides, options.case) else options.case
        self.declared = renamer.declared
        self.pair = known_pair(classes_of(self.actual) | classes_of(self.predicted))
        """The positive and the negative class, if the labels as written are a known pair."""
        if renamer.predicted:
            found = classes_of(self.actual), classes_of(self.predicted)
            changes = renamer.changes(*found, pairs.notices)
            for side, own in zip(self.sides, changes, strict=True):
                spelling.respell(side, own)
            spelling.unify(self.sides, options.case)
            old = known_pair(found[0]) or self.pair
            new = renamer.actual.changes(old) if renamer.actual and old else {}
            self.pair = old and (new.get(old[0], old[0]), new.get(old[1], old[1]))

    def listed(self, found: set[str]) -> list[str]:
        return spelling.listed_classes(self.options.labels or (), found, self.options.case)

    def ordered(self, found: set[str], own: Iterable[tuple[int, Sequence[str]]]) -> tuple[str, ...]:
        named = [self.sides[side].get(raw, "") for side, raws in own for raw in raws]
        return class_order(found.union(self.declared), [*self.declared, *named], self.options)

    def pair_among(self, classes: Iterable[str]) -> tuple[str, str] | None:
        """Naming 0 and 1 does not change which is positive, unless the new names say so."""
        found = set(classes)
        fits = self.pair and self.pair[0] != self.pair[1] and found <= set(self.pair)
        return known_pair(found) or (self.pair if fits else None)
