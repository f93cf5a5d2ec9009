"""Draw docs/img/anatomy.svg: a real figure, with a note pointing at each of its parts."""

from pathlib import Path

import f1fig
from f1fig.content.facts import Facts
from f1fig.drawing import fitting, frames, venues
from f1fig.drawing.views import view_of
from f1fig.export.document import Page
from f1fig.export.svg import markup
from f1fig.layout import theme
from f1fig.layout.scene import Label, Line, Paint, Pen, Rect, Scene, leaves
from f1fig.options import FigureOptions

TARGET = Path(__file__).parent.parent / "docs" / "img" / "anatomy.svg"
WIDTH, NOTES = 500, 310
# The words to point at, which of their places, how far past them to start, and the note.
PARTS = [
    ("Found 2", 0, 0, "finding", "written from the counts"),
    ("recall TP", 0, 0, "rates: recall", "beside the row that it comes from"),
    ("TN=", 0, 20, "grid", "a real table for screen readers"),
    ("2/3 ≈", 1, 0, "rates: precision", "under its column"),
    ("FN=1", 1, 0, "blocks", "the denominator, one block for each count"),
    ("F1 = 4/6", 0, 0, "scores", "as counted, reduced, then as a decimal"),
    ("NOT future", 0, 0, "disclaimer", "what F1 does not say"),
]


def anatomy():
    view = view_of(Facts([f1fig.from_counts(tp=2, fp=1, fn=1, tn=1)], FigureOptions()))
    scene = fitting.fit(view, venues.page(WIDTH), frames.figure)[0].scene
    labels = [leaf for leaf in leaves(scene.children) if isinstance(leaf, Label)]
    nodes = list(scene.children)
    for words, which, past, name, meaning in PARTS:
        label = [each for each in labels if each.text.startswith(words)][which]
        start, y = label.left + label.width + past + 6, label.y - label.pen.size // 3
        nodes += [
            Line(((start, y), (WIDTH + 8, y)), Paint(stroke="tp", dashed=True)),
            Rect(start - 3, y - 3, 6, 6, Paint("tp", radius=3)),
            Label(WIDTH + 16, y + 5, name, Pen(14, True), 0),
            Label(WIDTH + 16, y + 22, meaning, Pen(14, False, "muted"), 0),
        ]
    said = "; ".join(f"{name}, {meaning}" for *_, name, meaning in PARTS)
    page = Page(Scene(WIDTH + NOTES, scene.height, nodes), "The parts of a figure", f"{said}.")
    return markup(page, theme.resolve("auto"))


if __name__ == "__main__":
    TARGET.write_bytes(anatomy().encode())
