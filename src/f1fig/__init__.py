"""Draw F1 from counts: exact fractions, accessible SVG, slides and docs images."""

from importlib import import_module

# Importing `typing` for this would delay the command's handling of Ctrl-C.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from f1fig.api.deck import Deck
    from f1fig.api.figure import Figure
    from f1fig.api.loading import load
    from f1fig.batch.building import Outcome, build
    from f1fig.content.steps import Step
    from f1fig.inputs.memory.arrays import from_labels, from_matrix
    from f1fig.inputs.memory.frames import from_frame
    from f1fig.inputs.memory.reports import from_report
    from f1fig.inputs.memory.sweeps import sweep
    from f1fig.inputs.reader import read
    from f1fig.inputs.shapes.counts import from_counts
    from f1fig.scores.confusion import Confusion
    from f1fig.scores.sweep import Sweep
    from f1fig.support.errors import InputError

__all__ = [
    "Confusion",
    "Deck",
    "Figure",
    "InputError",
    "Outcome",
    "Step",
    "Sweep",
    "build",
    "from_counts",
    "from_frame",
    "from_labels",
    "from_matrix",
    "from_report",
    "load",
    "read",
    "sweep",
]
# Each name is imported when first used, so that a command loads only what it runs.
_HOMES = {
    "Confusion": "scores.confusion",
    "Deck": "api.deck",
    "Figure": "api.figure",
    "InputError": "support.errors",
    "Outcome": "batch.building",
    "Step": "content.steps",
    "Sweep": "scores.sweep",
    "build": "batch.building",
    "from_counts": "inputs.shapes.counts",
    "from_frame": "inputs.memory.frames",
    "from_labels": "inputs.memory.arrays",
    "from_matrix": "inputs.memory.arrays",
    "from_report": "inputs.memory.reports",
    "load": "api.loading",
    "read": "inputs.reader",
    "sweep": "inputs.memory.sweeps",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'f1fig' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"f1fig.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
