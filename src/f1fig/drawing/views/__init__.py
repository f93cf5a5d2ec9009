"""Arrangements of the grid, rates, blocks and scores, one to a file."""

from collections.abc import Callable

from f1fig.content.facts import Facts
from f1fig.drawing.views.view import View
from f1fig.support.errors import InputError
from f1fig.support.lazy import member

_VIEWS: tuple[tuple[str, str, Callable[[Facts], bool]], ...] = (
    ("trade_off", "TradeOff", lambda facts: all(s.counts.has_curve for s in facts.results)),
    ("two_class", "TwoClass", lambda facts: not facts.by_class),
    ("comparison", "Comparison", lambda facts: len(facts.results) > 1),
    ("classes", "Classes", lambda _: True),
    ("summary", "Summary", lambda _: True),
)
"""Each view's module and class, and the results that it is for. Its `of` may still decline."""


def view_of(facts: Facts) -> View:
    """The first view that suits the results."""
    kinds = (member(f"{__name__}.{file}", name) for file, name, is_for in _VIEWS if is_for(facts))
    found: View = next(view for kind in kinds if (view := kind.of(facts)))
    if "threshold" in found.panels and not found.has_curves:
        raise InputError("--panels threshold needs --score and --sweep, and cannot go with --blank")
    return found
