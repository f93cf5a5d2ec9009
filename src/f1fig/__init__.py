"""Draw F1 from counts: exact fractions, accessible SVG, slides and docs images."""

from importlib import import_module

# Importing `typing` for this would delay the command's handling of Ctrl-C.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from f1fig.batch.building import Outcome, build
    from f1fig.errors import InputError
    from f1fig.figure import Figure
    from f1fig.inputs.arrays import from_labels, from_matrix
    from f1fig.inputs.counts import from_counts
    from f1fig.inputs.frames import from_frame
    from f1fig.inputs.reading import read
    from f1fig.lesson.steps import Step
    from f1fig.loading import load
    from f1fig.scores.confusion import Confusion

__all__ = [
    "Confusion",
    "Figure",
    "InputError",
    "Outcome",
    "Step",
    "build",
    "from_counts",
    "from_frame",
    "from_labels",
    "from_matrix",
    "load",
    "read",
]
# Each name is imported when first used, so that a command loads only what it runs.
_HOMES = {
    "Confusion": "scores.confusion",
    "Figure": "figure",
    "InputError": "errors",
    "Outcome": "batch.building",
    "Step": "lesson.steps",
    "build": "batch.building",
    "from_counts": "inputs.counts",
    "from_frame": "inputs.frames",
    "from_labels": "inputs.arrays",
    "from_matrix": "inputs.arrays",
    "load": "loading",
    "read": "inputs.reading",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'f1fig' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"f1fig.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
