"""One language's phrases."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
STANDING_SLOTS = ("f", "precision", "Precision", "recall", "Recall", "TP", "FP", "FN", "TN")
"""Slots that any phrase may use, since `--beta` and `--terms` change them."""
NUMBER_STYLE = r"12([^\d{}]?)345(?!\1[6])([^\d{}])6"
"""The phrase `12,345.6`: a mark between groups, or none, and a different decimal mark."""


class Catalogue(NamedTuple):
    language: str | None
    phrases: dict[str, tuple[str, ...]]
    """Each phrase by its id: one form, or one for each of the language's plurals."""
    plural: Callable[[int], int] | None
