"""A sweep from labels and scores held in lists, arrays and Series."""

from array import array
from typing import Any

from f1fig.inputs.cells import float_bits
from f1fig.inputs.labels import classes, sweeps
from f1fig.inputs.labels.pairs import Key, Pairs
from f1fig.inputs.labels.spelling import result_name
from f1fig.inputs.memory.arrays import categories_of, cell_in, column_of
from f1fig.inputs.threshold import ABOVE, number_in
from f1fig.scores.sweep import Sweep
from f1fig.support.errors import InputError


def _by_key(actual: Any, scores: Any) -> dict[Key, tuple[int, sweeps.Scores]]:
    """For each actual label and kind of score: its first row, and its scores."""
    if getattr(getattr(scores, "dtype", None), "kind", "O") in "biuf":
        from f1fig.inputs.memory.vectors import scores_by_label

        return scores_by_label(actual, scores, cell_in)
    found: dict[Key, tuple[int, sweeps.Scores]] = {}
    for at, (label, score) in enumerate(zip(actual, scores, strict=True)):
        number = score if type(score) is float and score == score else number_in(cell_in(score))
        key = None, cell_in(label), cell_in(score) if number is None else ABOVE
        if key not in found:
            found[key] = at, array("d")
        found[key][1].append(number or 0.0)
    return found


def sweep(y_true: Any, scores: Any, *, name: str | None = None, **options: Any) -> Sweep:
    """Count at every threshold. A high score predicts `positive`.

    `threshold` marks one; without it the highest F1 is marked. Also takes `names`, `ignore`,
    `drop_missing` and `case`.
    """
    chosen = classes.parse_options(options, ("threshold", "drop_missing", "case"))
    actual, values = column_of(y_true, "y_true", False), column_of(scores, "scores", False)
    if any(getattr(side, "ndim", 1) > 1 for side in (actual, values)):
        raise InputError(
            "give one label and one score for each example; "
            "of predict_proba's columns, take the positive class's, as with [:, 1]"
        )
    if len(actual) != len(values):
        raise InputError(
            f"y_true has {len(actual):,} rows and scores has {len(values):,}; "
            "give one score for each example"
        )
    found = _by_key(actual, values)
    pairs = Pairs(
        {key: len(own) for key, (_, own) in found.items()},
        lambda key: f"row {found[key][0]:,} (counting from 0)",
        [(0, categories_of(y_true))],
    )
    bits = float_bits(getattr(values, "dtype", None))
    (made,) = sweeps.assemble(pairs, {key: own for key, (_, own) in found.items()}, chosen, bits)
    return made.named(result_name(name))
