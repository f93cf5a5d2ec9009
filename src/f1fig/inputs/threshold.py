"""The one rule for scores: a score is positive if, as it prints, it is at least the threshold."""

import math
import re

from f1fig.inputs.cells import as_printed, narrowed

ABOVE, BELOW = "\x1e>=", "\x1e<"
"""What a score becomes once it has been compared with the threshold."""
THOUSANDS = r"^[-+−]?[1-9][0-9]{0,2},[0-9]{3}$"
"""A score whose comma may be a decimal comma or a thousands separator."""


def cutoff(threshold: float, bits: int) -> float:
    """The least positive score of that precision, for engines that compare whole columns.

    Compare it with the scores widened to 64 bits.
    """
    nearest = narrowed(threshold, bits)
    return nearest if as_printed(nearest, bits) >= threshold else math.nextafter(nearest, math.inf)


def side_of(score: str, threshold: float) -> str:
    """ABOVE or BELOW. What is no number, or could be either, stays as it is, to be refused."""
    text = score.replace("−", "-")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return score
    above = number >= threshold
    if "," in text and re.match(THOUSANDS, text.strip()):
        return (
            score if above != (float(text.replace(",", "")) >= threshold) else (BELOW, ABOVE)[above]
        )
    return score if math.isnan(number) else ABOVE if above else BELOW
