"""Which panels `--panels` asks for."""

from f1fig.drawing.cards import CARDS
from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, quoted

MAIN = ("grid", "rates", "blocks", "scores")
DRAWN = (*MAIN, "threshold")
"""What views draw themselves."""
NAMES = (*DRAWN, *CARDS, "disclaimer")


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
