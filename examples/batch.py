"""A figure for each model, and a contact sheet with the worst first."""

import sys
from pathlib import Path

import f1fig

outcome = f1fig.build(
    {
        "input": Path(__file__).with_name("digits.csv"),
        "by": "model",
        "title": "Digits: {name}",
        "output": ["out/{name}.svg", "out/{name}.png"],
    },
    index="out/index.html",
)
print(outcome, *outcome.failures, sep="\n")
sys.exit(not outcome.ok)
