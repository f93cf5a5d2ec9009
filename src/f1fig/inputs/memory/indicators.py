"""Multi-label results from two 0/1 matrices with a column for each class."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from f1fig.inputs.cells import text_of
from f1fig.inputs.labels import classes, spelling
from f1fig.inputs.labels.names import Renamer
from f1fig.inputs.memory.vectors import Array, is_positive
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.options import InputOptions
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import Tally
from f1fig.support.errors import InputError


def _is_binary(array: Array) -> bool:
    if array.dtype.kind == "O":
        return set(map(text_of, array.flat)) <= {"0", "1", "False", "True"}
    return bool(np.isin(array, (0, 1)).all())


def _checked(actual: Any, predicted: Any, options: InputOptions) -> tuple[Array, Array]:
    """Both as booleans, or a refusal that names the step which makes them one label a row."""
    shapes = [getattr(side, "shape", (len(side),)) for side in (actual, predicted)]
    if shapes[0] != shapes[1]:
        step = "if one holds probabilities or one-hot rows, pass its argmax(axis=1)"
        if len(shapes[0]) == 1 and shapes[1][1:] == (2,):
            step += ", or for a threshold the positive class's scores, y_pred[:, 1]"
        raise InputError(f"y_true and y_pred differ in shape; {step}")
    is_numeric = predicted.dtype.kind in "biuf"
    if options.threshold is not None and is_numeric and not np.isnan(predicted).any():
        predicted = is_positive(predicted, options.threshold)
    if not all(map(_is_binary, (actual, predicted))):
        if is_numeric and (predicted % 1 > 0).any():
            step = "for probabilities pass argmax(axis=1), or give threshold=X if multi-label"
        else:
            step = "for masks or batches of labels, pass the ravel() of each"
        raise InputError(f"2-D input is multi-label, and must hold only 0 and 1; {step}")
    actual, predicted = actual.astype(bool), predicted.astype(bool)
    one_hot = all((side.sum(axis=1) == 1).all() for side in (actual, predicted))
    if one_hot and not options.multilabel:
        raise InputError(
            "every row has exactly one 1, so this could be one-hot or multi-label; "
            "pass argmax(axis=1) of each for one-hot, or give multilabel=True"
        )
    return actual, predicted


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
    sides: Sequence[Array] = _checked(actual, predicted, options)
    total, width = sides[0].shape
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
    if names[0] != names[1] or any(changes):
        sides = [
            np.stack([side[:, own.get(label, [])].any(axis=1) for label in found], axis=1)
            for side, own in zip(sides, places, strict=True)
        ]
    truths, guesses = sides
    sums = (side.sum(axis=0).tolist() for side in (truths & guesses, guesses, truths))
    given = {
        name: Tally(tp, guessed - tp, real - tp, total - guessed - real + tp)
        for name, tp, guessed, real in zip(found, *sums, strict=True)
    }
    result = Confusion(
        tuple(found), given=given, examples=total, threshold=options.threshold, multilabel=True
    )
    return classes.reshaped(result, replace(options, names=None, predicted_names=None), [])
