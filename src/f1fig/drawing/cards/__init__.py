"""Teaching panels, one to a file. Each stands on its own card under the main view."""

from f1fig.drawing.cards.card import Card
from f1fig.support.lazy import member

CARDS = {
    "mean": "Mean",
    "accuracy": "Accuracy",
    "one-vs-rest": "OneVsRest",
    "averages": "Averages",
    "notes": "Notes",
}
"""Each panel's class, which is in the module of the panel's name."""


def card_named(name: str) -> Card:
    card: Card = member(f"{__name__}.{name.replace('-', '_')}", CARDS[name])(name)
    return card
