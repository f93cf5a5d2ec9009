"""The one rule for scores: a score is positive if, as it prints, it is at least the threshold."""

import math
import re

ABOVE, BELOW = "\x1e>=", "\x1e<"
"""What a score becomes once it has been compared with the threshold."""
THOUSANDS = r"^[-+−]?[1-9][0-9]{0,2},[0-9]{3}$"
"""A score whose comma may be a decimal comma or a thousands separator."""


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


def number_in(score: str) -> float | None:
    """The score, unless it is no number or its comma could be read two ways."""
    text = score.replace("−", "-")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    is_doubtful = "," in text and re.match(THOUSANDS, text.strip())
    return None if is_doubtful or math.isnan(number) else number
