"""Thirty different A4 worksheets, and their key."""

import itertools
import random

from f1fig import Deck, Figure, from_counts

# Sampling without replacement gives no two sheets the same TP, FP and FN.
chance = random.Random(1)
drawn = chance.sample(list(itertools.product(range(2, 10), range(1, 7), range(1, 7))), 30)
key = [
    Figure(
        from_counts(tp=tp, fp=fp, fn=fn, tn=chance.randint(3, 20)),
        title=f"Worksheet {number}",
        size="a4",
        theme="print",
    )
    for number, (tp, fp, fn) in enumerate(drawn, 1)
]
Deck(sheet.with_options(blank=True) for sheet in key).save("out/worksheets.pdf")
Deck(key).save("out/key.pdf")
