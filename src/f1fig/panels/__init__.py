"""Panels turn facts into boxes. They hold no coordinates."""

from f1fig.errors import InputError
from f1fig.panels import accuracy, averages, mean, notes, one_vs_rest
from f1fig.panels.panel import Panel
from f1fig.words import did_you_mean, quoted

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
    """The panels to draw. If any name starts with `+`, the names add to the usual set."""
    if asked is None:
        return usual
    names = {name.lstrip("+").lower().replace("_", "-") for name in asked}
    for name in sorted(names.difference(NAMES)) or [""] * (not names):
        raise InputError(
            f"--panels: there is no panel {quoted(name)}.{did_you_mean(name, NAMES)} "
            f"Choose from {', '.join(NAMES)}"
        )
    if any(name.startswith("+") for name in asked):
        names.update(usual)
    return tuple(name for name in NAMES if name in names)
