"""What a card panel provides."""

from collections.abc import Callable
from typing import NamedTuple

from f1fig.content.facts import Facts, Plan
from f1fig.drawing.style import Look
from f1fig.layout.boxes import Box
from f1fig.scores.metrics import Scores


class Panel(NamedTuple):
    heading: str
    """`{f}` stands for F1, or for F2 under `--beta 2`."""
    question: str
    """How its step's caption starts. It gives away no result."""
    say: Callable[[Facts, Plan, Scores], str]
    """Its finding for one result, as a clause. Empty if that result gets no card."""
    build: Callable[[Facts, Plan, Look, Scores], Box]
    """The card's contents. Results go through `look.answer`, so that worksheets leave them out."""
