"""Multi-label results from two 0/1 matrices with a column for each class."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import or_
from typing import Any

from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.labels.names import Renamer
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import Tally
from f1fig.support.errors import InputError


class Rectangle:
    """Nested lists of numbers, which stand for a 2-D array without NumPy."""

    ndim = 2

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        self.rows, self.shape = rows, (len(rows), len(rows[0]))

    def __len__(self) -> int:
        return len(self.rows)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and value == value


def _column_bits(side: Any, threshold: float | None) -> list[int] | None:
    """Each column as a bit for each row, or None unless every value is or is cut to 0 or 1."""
    if not isinstance(side, Rectangle):
        from f1fig.inputs.memory.vectors import column_bits

        return column_bits(side, threshold)
    values = set(chain.from_iterable(side.rows))
    if threshold is None or not all(map(_is_number, values)):
        if not values <= {0, 1}:
            return None
        threshold = 1
    columns = zip(*reversed(side.rows), strict=True)
    return [int("".join(["1" if n >= threshold else "0" for n in own]), 2) for own in columns]


def _has_fractions(side: Any) -> bool:
    if isinstance(side, Rectangle):
        return any(_is_number(value) and value % 1 > 0 for row in side.rows for value in row)
    return side.dtype.kind == "f" and bool((side % 1 > 0).any())


def _union(columns: Iterable[int]) -> int:
    return reduce(or_, columns, 0)


def _checked(actual: Any, predicted: Any, options: InputOptions) -> list[list[int]]:
    """Both as columns of bits, or a refusal that names the step to one label a row."""
    shapes = [getattr(side, "shape", (len(side),)) for side in (actual, predicted)]
    if shapes[0] != shapes[1]:
        step = "if one holds probabilities or one-hot rows, pass its argmax(axis=1)"
        if len(shapes[0]) == 1 and shapes[1][1:] == (2,):
            step += ", or for a threshold the positive class's scores, y_pred[:, 1]"
        raise InputError(f"y_true and y_pred differ in shape; {step}")
    truths, guesses = _column_bits(actual, None), _column_bits(predicted, options.threshold)
    if truths is None or guesses is None:
        if guesses is None and _has_fractions(predicted):
            step = "for probabilities pass argmax(axis=1), or give threshold=X if multi-label"
        else:
            step = "for masks or batches of labels, pass the ravel() of each"
        raise InputError(f"2-D input is multi-label, and must hold only 0 and 1; {step}")
    one_hot = all(
        _union(side).bit_count() == sum(map(int.bit_count, side)) == len(actual)
        for side in (truths, guesses)
    )
    if one_hot and not options.multilabel:
        raise InputError(
            "every row has exactly one 1, so this could be one-hot or multi-label; "
            "pass argmax(axis=1) of each for one-hot, or give multilabel=True"
        )
    return [truths, guesses]


def _column_names(
    columns: Sequence[list[str]], width: int, options: InputOptions
) -> list[list[str]]:
    """Each side's names. A side with none, or with pandas' 0, 1, 2, takes the other's."""
    if not all(columns) or sorted(columns[0]) != sorted(columns[1]):
        own = [names for names in columns if not is_numbered(names)]
        if len(own) < 2:
            columns = (own or [[]]) * 2
        elif not options.predicted_names:
            raise InputError("y_true and y_pred have different columns; give both the same names")
    if options.labels and not options.names and set(options.labels).isdisjoint(columns[0]):
        names = spelling.names_for(width, options.labels)
        renamed = dict(zip(columns[0], names, strict=False))
        return [names, [renamed.get(name, name) for name in columns[1]] or names]
    return [spelling.names_for(width, names) for names in columns]


def from_indicators(
    actual: Any, predicted: Any, columns: Sequence[list[str]], options: InputOptions
) -> Confusion:
    sides = _checked(actual, predicted, options)
    total, width = actual.shape
    if not width:
        raise InputError("the matrices have no columns")
    if options.ignore:
        raise InputError("--ignore cannot apply to sets of labels; --exclude leaves a class out")
    names = _column_names(columns, width, options)
    changes = Renamer(options).changes(names[0], names[1], [])
    places: list[dict[str, list[int]]] = [{}, {}]
    for own, old, new in zip(places, names, changes, strict=True):
        for at, label in enumerate(old):
            own.setdefault(new.get(label, label), []).append(at)
    found = list(places[0] | places[1])
    given = {}
    for label in found:
        truth, guess = (
            _union(side[at] for at in own.get(label, ()))
            for side, own in zip(sides, places, strict=True)
        )
        tp, guessed, real = (truth & guess).bit_count(), guess.bit_count(), truth.bit_count()
        given[label] = Tally(tp, guessed - tp, real - tp, total - guessed - real + tp)
    result = Confusion(
        tuple(found), given=given, examples=total, threshold=options.threshold, multilabel=True
    )
    return classes.reshaped(result, replace(options, names=None, predicted_names=None), [])
