"""Teaching panels, one to a file. Each stands on its own card under the main view."""

from f1fig.drawing.cards.accuracy import Accuracy
from f1fig.drawing.cards.averages import Averages
from f1fig.drawing.cards.card import Card
from f1fig.drawing.cards.mean import Mean
from f1fig.drawing.cards.notes import Notes
from f1fig.drawing.cards.one_vs_rest import OneVsRest

CARDS: dict[str, Card] = {
    card.name: card for card in (Mean(), Accuracy(), OneVsRest(), Averages(), Notes())
}
