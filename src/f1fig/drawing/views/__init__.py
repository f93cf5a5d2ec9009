"""Arrangements of the grid, rates, blocks and scores, one to a file."""

from f1fig.content.facts import Facts
from f1fig.drawing.views.classes import Classes
from f1fig.drawing.views.comparison import Comparison
from f1fig.drawing.views.summary import Summary
from f1fig.drawing.views.trade_off import TradeOff
from f1fig.drawing.views.two_class import TwoClass
from f1fig.drawing.views.view import View
from f1fig.support.errors import InputError

_VIEWS = (TradeOff.of, TwoClass.of, Comparison.of, Classes.of, Summary.of)


def view_of(facts: Facts) -> View:
    """The first view that suits the results."""
    found = next(view for make in _VIEWS if (view := make(facts)))
    if "threshold" in found.panels and not isinstance(found, TradeOff):
        raise InputError("--panels threshold needs --score and --sweep, and cannot go with --blank")
    return found
