"""What a figure is, before anything is laid out."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.content.scales import Scales
from f1fig.content.steps import Script
from f1fig.options import FigureOptions
from f1fig.scores.classes import known_pair
from f1fig.scores.confusion import Confusion
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted


class Specification(NamedTuple):
    results: tuple[Confusion, ...]
    options: FigureOptions
    scales: Scales | None = None
    """Those of the batch that it belongs to."""
    script: Script | None = None


def check_results(results: Sequence[Confusion]) -> None:
    if not results or not all(isinstance(result, Confusion) for result in results):
        raise InputError(
            "a Figure takes results made by from_counts, from_labels, from_frame or read"
        )
    if len(results) > limits.RESULTS:
        raise InputError(
            f"there are {len(results):,} results, over the limit of {limits.RESULTS} in "
            "one figure; put {name} in the output's name to get a file for each, "
            "give --each for a page for each, or give --per-class if the rows are classes"
        )
    for result in results:
        if result.positive in result.excluded or set(result.classes) <= set(result.excluded):
            raise InputError("--exclude leaves no class to score; exclude fewer classes")
    many = [result for result in results if result.positive is None]
    if 0 < len(many) < len(results):
        # A slice that met only 0 and 1 is two-class by chance, and its classes are the others'.
        classes = {label for result in many for label in result.classes}
        if not all(r.cells is not None and classes.issuperset(r.classes) for r in results):
            raise InputError(
                "two-class and many-class results can share a figure only as whole matrices of "
                "the same classes; give all the same --positive or the same --labels, or draw "
                "them apart"
            )
        # The figure would score every class, which is not what choosing one of them asked for.
        for result in results:
            if result.positive not in (None, *(known_pair(result.classes) or ())[:1]):
                raise InputError(
                    f"the positive class {quoted(result.positive)} cannot apply beside a result "
                    "that has none; give all the same --positive, or none"
                )
