"""Seeded figures over every option, script and size, for auditing the layout engine.

python scripts/random_figures.py FOLDER [COUNT]
"""

import random
import re
import sys
from pathlib import Path

import f1fig
from f1fig.content.words import languages
from f1fig.drawing.panels import NAMES

WORDS = (
    *("cat", "dog", "malignant", "benign", "I-ORG", "1111111", "WWWWWW", "007", "a", "B", "3.5"),
    *("card_payment_wrong_exchange_rate", "comp.sys.ibm.pc.hardware", "great white shark"),
    *('<b>&"x"</b>', "]]><script>", "$#\\", "naïve café", "ελληνικά", "Привет мир", "a\x1b[0m"),
    *("猫", "機械学習の分類器", "한국어 분류", "כלב גדול", "قطة صغيرة", "हिन्दी वर्ग", "ภาษาไทย"),
    *("தமிழ் மொழி", "മലയാളം", "👩‍🔬 ✅", "x" * 70),
)
SIZES = (
    *({},) * 5,
    *({"size": "slide"},) * 4,
    *({"size": size} for size in ("1920x1080", "1024x768", "800x1200", "600x400")),
    *({"width": width} for width in (320, 380, 520, 700, 1000, 1500, 2600, "120mm")),
    *({"size": size} for size in ("page", "slide-4:3", "column", "two-column", "a4", "letter")),
    *({"size": size} for size in ("89x70mm", "120x90mm")),
)
CHOICES = {
    "theme": ("dark", "auto", "print"),
    "transpose": (True,),
    "sort": ("label", "f1", "support"),
    "top": (1, 3, 12, "all"),
    "normalize": ("actual", "predicted"),
    "beta": (2, 0.5, "1/3"),
    "digits": (1, 2, 6),
    "macro": ("f1-of-means",),
    "undefined": ("one", "skip"),
    "steps": (True,),
    "blank": (True,),
    "bare": (True,),
    "numbers": ("decimal", "percent"),
    "cells": ("share", "both"),
    "terms": ("medical",),
    "lang": tuple(languages()),
}
PANELS = [name for name in NAMES if name != "threshold"]


def phrase(chance, most=3):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))


def class_names(chance, count):
    if chance.random() < 0.3:
        return [str(number) for number in range(count)]
    most = chance.choice((1, 1, 1, 2, 12))
    return [f"{phrase(chance, most)}{number or ''}" for number in range(count)]


def random_results(chance):
    largest = 10 ** chance.choice((0, 1, 1, 1, 2, 2, 3, 5, 9, 18))

    def count():
        return 0 if chance.random() < 0.25 else chance.randint(0, chance.choice((largest, 3)))

    classes = chance.choice((2,) * 8 + (1, 3, 3, 4, 6, 10, 14, 22, 30, 45))
    results = chance.choice((1, 1, 1, 1, 2, 2, 3, 4, 7, 24 if classes < 4 else 2))
    labels = list(dict.fromkeys(class_names(chance, classes)))
    two_class, per_class = len(labels) == 2 and chance.random() < 0.9, chance.random() < 0.15
    for number in range(results):
        name = chance.choice((None, "AB"[number % 2], phrase(chance, 2)))
        if two_class:
            tn, names = None if per_class else count(), chance.choice((None, labels))
            yield f1fig.from_counts(
                tp=count(), fp=count(), fn=count(), tn=tn, name=name, labels=names
            )
        elif per_class:
            specs = [f"{label}:tp={count()},fp={count()},fn={count()}" for label in labels]
            yield f1fig.read(counts=specs, per_class=True)[0].named(name)
        else:
            cells = [[count() for _ in labels] for _ in labels]
            yield f1fig.from_matrix(cells, rows="actual", labels=labels, name=name)


def random_figure(seed):
    """A figure, and the step of it to draw."""
    chance = random.Random(seed)
    options = {
        key: chance.choice(values) for key, values in CHOICES.items() if chance.random() < 0.2
    }
    for key in ("title", "subtitle", "not_claim"):
        if chance.random() < 0.2:
            options[key] = phrase(chance, 6)
    if chance.random() < 0.4:
        options["panels"] = [
            chance.choice(("", "+")) + name for name in chance.sample(PANELS, chance.randint(1, 4))
        ]
    # In turn and not by chance, so that any short run of seeds meets every venue.
    size = SIZES[seed % len(SIZES)]
    return f1fig.Figure(random_results(chance), **options, **size), chance.random()


def drawn(seed):
    """The figure and its SVG. One that is refused is drawn at the size that the refusal names."""
    figure, share = random_figure(seed)
    try:
        figure.to_svg()
    except f1fig.InputError as error:
        named = re.search(r"--(size|width) ([0-9x]+(?:mm)?)", str(error))
        option, value = named.groups() if named else ("size", None)
        figure = figure.with_options(**{option: value})
    return figure, figure.to_svg(1 + int(share * len(figure.steps)) if figure.steps else None)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 2000):
        (folder / f"{seed}.svg").write_text(drawn(seed)[1], encoding="utf-8")
