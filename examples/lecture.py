"""A whole lecture on F1 as one deck: slides, a handout and a web page."""

from f1fig import Deck, Figure, from_counts, from_labels

a = from_counts(tp=2, fp=1, fn=1, tn=1, name="A")
b = from_counts(tp=1, fp=0, fn=2, tn=2, name="B")
always_b = from_labels(["A"] + ["B"] * 99, ["B"] * 100, positive="A", name="Always B")
even = from_counts(tp=6, fp=4, fn=4, name="Even")
uneven = from_counts(tp=7, fp=7, fn=3, name="Uneven")
three = from_labels([0, 1, 2, 0, 1, 2], [0, 2, 1, 0, 0, 1])

grids = Figure(a, b, title="Two grids", steps=True)
trap = Figure(always_b, title="The accuracy trap", steps=True)
means = Figure(even, uneven, title="The harmonic mean", panels="+mean", steps=True)
classes = Figure(three, title="Three classes", steps=True)

deck = Deck(
    grids.with_steps("result-1", "result-2"),
    trap.with_steps("result-1", "accuracy"),
    grids.with_steps("precision", "recall", "blocks", "f1", "why-twice", "comparison"),
    means.with_steps("mean"),
    classes.with_steps("counts", "class", "classes", "macro", "one-vs-rest", "micro", "disclaimer"),
    title="F1 Score Exactly",
    subtitle="From four counts to macro and micro F1",
)
for name in ("lecture.pptx", "lecture.pdf", "lecture.html"):
    deck.save(f"out/{name}")
