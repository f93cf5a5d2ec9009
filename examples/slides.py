"""A lecture on F1: a deck, a handout, a web page and a worksheet."""

import f1fig

a = f1fig.from_counts(tp=2, fp=1, fn=1, tn=1, name="A")
b = f1fig.from_counts(tp=1, fp=0, fn=2, tn=2, name="B")

figure = f1fig.Figure(a, b, title="F1 Score Exactly", size="slide")
lesson = figure.with_options(steps=True).with_captions(
    {"comparison": "B never raises a false alarm, yet A has the higher F1: 2/3 against 1/2."}
)
for name in ("lesson.pptx", "lesson.pdf", "lesson.html"):
    lesson.save(f"out/{name}")
figure.with_options(blank=True, theme="print").save("out/worksheet.pdf")
