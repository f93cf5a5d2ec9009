"""Draw docs/img/anatomy.svg: a real figure, with a note pointing at each of its parts."""

from pathlib import Path

import f1fig
from f1fig.content.facts import Facts
from f1fig.drawing.fitting import Canvas, compose
from f1fig.export.document import Page
from f1fig.export.svg import markup
from f1fig.layout import theme
from f1fig.layout.scene import Label, Line, Paint, Pen, Rect, Scene, leaves
from f1fig.options import FigureOptions

TARGET = Path(__file__).parent.parent / "docs" / "img" / "anatomy.svg"
WIDTH, NOTES = 640, 330
PARTS = {
    "share of the": ("summary", "written from the counts"),
    "recall TP": ("rates: recall", "beside the row that it comes from"),
    "TN=": ("grid", "a real table for screen readers"),
    "precision TP": ("rates: precision", "under its column"),
    "FN=1#2": ("blocks", "the denominator, one block for each count"),
    "F1 = 4/6": ("the result", "as counted, reduced, then as a decimal"),
    "does not claim": ("disclaimer", "what F1 does not say"),
}


def anatomy():
    result = f1fig.from_counts(tp=2, fp=1, fn=1, tn=1)
    scene = compose(Facts([result], FigureOptions()), Canvas(WIDTH)).scene
    labels = [leaf for leaf in leaves(scene.children) if isinstance(leaf, Label)]
    nodes = list(scene.children)
    for key, (name, meaning) in PARTS.items():
        words, _, which = key.partition("#")
        label = [each for each in labels if words in each.text][int(which or 1) - 1]
        y = label.y - label.pen.size // 3
        start = {"TN=": label.x + 72, "does not claim": WIDTH - 20}.get(
            key, label.left + label.width + 6
        )
        nodes += [
            Line(((start, y), (WIDTH + 8, y)), Paint(stroke="tp", dashed=True)),
            Rect(start - 3, y - 3, 6, 6, Paint("tp", radius=3)),
            Label(WIDTH + 16, y + 5, name, Pen(16, True), 0),
            Label(WIDTH + 16, y + 24, meaning, Pen(15, False, "muted"), 0),
        ]
    said = "; ".join(f"{name}, {meaning}" for name, meaning in PARTS.values())
    page = Page(Scene(WIDTH + NOTES, scene.height, nodes), "The parts of a figure", f"{said}.")
    return markup(page, theme.resolve("auto"))


if __name__ == "__main__":
    TARGET.write_bytes(anatomy().encode())
