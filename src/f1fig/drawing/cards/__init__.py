"""Panels turn facts into boxes. They hold no coordinates."""

from f1fig.drawing.cards import accuracy, averages, mean, notes, one_vs_rest
from f1fig.drawing.cards.card import Panel
from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, quoted

# Panels that stand on their own cards under the main view, in the order that they are drawn.
CARDS: dict[str, Panel] = {
    "mean": mean.PANEL,
    "accuracy": accuracy.PANEL,
    "one-vs-rest": one_vs_rest.PANEL,
    "averages": averages.PANEL,
    "notes": notes.PANEL,
}
NAMES = ("grid", "rates", "blocks", *CARDS, "disclaimer")


def chosen(asked: tuple[str, ...] | None, usual: tuple[str, ...]) -> tuple[str, ...]:
    """The panels to draw. Once any name has a `+` or `-`, the names change the usual set."""
    if asked is None:
        return usual
    names = set(usual) if any(item.startswith(("+", "-")) for item in asked) else set()
    for item in asked or ("",):
        name = item.lstrip("+-").lower().replace("_", "-")
        if name not in NAMES:
            raise InputError(
                f"--panels: there is no panel {quoted(name)}.{did_you_mean(name, NAMES)} "
                f"Choose from {', '.join(NAMES)}"
            )
        names = names - {name} if item.startswith("-") else names | {name}
    return tuple(name for name in NAMES if name in names)
