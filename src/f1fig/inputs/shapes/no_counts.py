"""Tables that hold nothing to count, and what to tell their owners."""

import re
from collections.abc import Sequence

from f1fig.inputs.cells import is_fraction
from f1fig.inputs.shapes.columns import candidates
from f1fig.inputs.shapes.recovery import SAVE_INSTEAD
from f1fig.inputs.shapes.report import PRINTED_HEADER
from f1fig.inputs.table import Row
from f1fig.inputs.vocabulary import is_metric
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted, quoted_list

_SAMPLE_ROWS = 100


def _names_a_rate(name: str) -> bool:
    """Such as `recall`, `eval_f1` or `Macro F1`."""
    words = re.split(r"[\W_]+", name[:100].lower())
    return any(is_metric(word) or word in ("auc", "loss") for word in words)


def is_no_matrix(rows: Sequence[Row]) -> bool:
    """Whether every column but the first is a rate, or the actual classes repeat as in examples."""
    header, *body = (row.cells for row in rows[:_SAMPLE_ROWS])
    for at in candidates(header, predicted_known=True)["actual"]:
        labels = [cells[at] for cells in body if at < len(cells) and cells[at]]
        if len(set(labels)) < len(labels):
            return True
    return len(header) > 1 and all(map(_names_a_rate, header[1:]))


def refuse_nested_list(rows: Sequence[Row]) -> None:
    """For a log in which no matrix was found."""
    for number, cells in rows:
        if re.search(r"\[ *\[ *[0-9]", " ".join(cells)):
            raise InputError(
                f"line {number:,} has a nested list, which may be a matrix or a setting; to read "
                "it, put cm: before it in a text file, or give it a file of its own"
            )


def refuse(rows: Sequence[Row]) -> None:
    """Refuse a table with no column of predictions, if it is plain what it holds instead."""
    header, *body = (row.cells for row in rows[:_SAMPLE_ROWS])
    if candidates(header)["predicted"]:
        return
    if any(PRINTED_HEADER.search(cell) for cells in (header, *body) for cell in cells):
        raise InputError(
            "a classification report is printed inside one value; save its text as a file of its "
            "own, or in a .json file that holds one object"
        )
    columns = [[cells[at] for cells in body if at < len(cells)] for at in range(len(header))]
    fractions = [
        name
        for name, own in zip(header, columns, strict=True)
        if any(map(is_fraction, own)) and all(NUMERIC.fullmatch(c.rstrip("% ")) for c in own if c)
    ]
    unnamed = [cell for cell in header if is_fraction(cell)]
    rates = [name for name in fractions if _names_a_rate(name)]
    if (fractions or unnamed) and not rates:
        firsts = [cells[0] for cells in (header, *body)]
        rates = list(filter(_names_a_rate, firsts)) if len(set(firsts)) == len(firsts) else []
    if rates:
        raise InputError(
            f"the file holds rates ({quoted_list(rates, 3)}) but no counts, and counts cannot be "
            f"worked out from rates alone; {SAVE_INSTEAD}"
        )
    if len(header) in (len(unnamed), len(fractions)):
        example = next(c for cells in (header, *body) for c in cells if is_fraction(c))
        raise InputError(
            f"the file holds only scores or rates, such as {quoted(example)}, and no counts or "
            f"classes; {SAVE_INSTEAD}"
        )
    if fractions:
        where = "a column" if unnamed else quoted_list(fractions, 3)
        raise InputError(
            f"no column is named as the predicted class, and {where} may hold scores; give "
            "--actual COLUMN with --score COLUMN --threshold X, or --actual and --predicted"
        )
    if all(len(cells) == 1 for cells in (header, *body)):
        raise InputError(
            "the file has one column and no counts; it needs an actual and a predicted class in "
            "each row, a matrix, or TP, FP and FN"
        )
