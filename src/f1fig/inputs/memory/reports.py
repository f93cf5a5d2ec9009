"""A classification report that is still in Python."""

import csv
import io
from contextlib import suppress
from typing import Any

from f1fig.inputs.files import report_json, report_text
from f1fig.inputs.labels import classes
from f1fig.inputs.labels.spelling import result_name
from f1fig.inputs.shapes import report as shape
from f1fig.inputs.table import Table, rectangle
from f1fig.scores.confusion import Confusion
from f1fig.support.errors import InputError

_FLOAT_PLACES = 15


def from_report(report: Any, *, name: str | None = None, **options: Any) -> Confusion:
    """The counts behind scikit-learn's or seqeval's `classification_report`.

    Give its text, its dict, or a pandas frame of the dict, either way up. It is refused
    unless exactly one set of whole counts gives its rates and support.
    """
    chosen = classes.parse_options(options, ())
    table: Table | None
    found = None
    if isinstance(report, str):
        table = report_text.table_in(report)
    elif hasattr(report, "to_csv"):
        # Frames are often rounded, so their rates count as they would in a file.
        table = rectangle(csv.reader(io.StringIO(report.to_csv())))
    elif table := report_json.table_in(report):
        # The floats are exact, even if all are as short as 1.0, unless somebody rounded them.
        with suppress(InputError):
            found = shape.read(table, chosen, _FLOAT_PLACES)
    if not table or not (found := found or shape.read(table, chosen)):
        raise InputError(
            "this is not a classification report, with precision, recall, f1-score and support "
            "for each class; for a file, use read"
        )
    if len(found.results) > 1:
        raise InputError(f"this holds {len(found.results)} reports; pass one at a time")
    return found.results[0].named(result_name(name))
