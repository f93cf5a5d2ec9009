"""The harmonic mean card."""

import re
from fractions import Fraction

import pytest
from figures import (
    counts,
    drawn,
)
from geometry import SVG, root_of

import f1fig
from f1fig import Figure


@pytest.mark.parametrize(("given", "f1"), [((6, 4, 4), "3/5"), ((7, 7, 3), "7/12")])
def test_the_mean_panel(given, f1):
    result = counts(*given)
    said = drawn(result, panels="mean")
    assert all(text in said for text in ("F1 = 2PR/(P+R)", f"F1 {f1} ", "plain mean 3/5 = 0.6"))


def test_the_number_line_is_to_scale():
    root = root_of(Figure(f1fig.from_counts(tp=7, fp=7, fn=3), panels="mean").to_svg())
    dots = [r for r in root.iter(f"{SVG}rect") if r.get("width") == r.get("height")]
    precision, f1, mean, recall = sorted(int(dot.get("x")) for dot in dots)
    assert (f1 - precision) / (recall - precision) == pytest.approx(5 / 12, abs=0.02)
    assert (mean - precision) / (recall - precision) == pytest.approx(1 / 2, abs=0.02)


@pytest.mark.parametrize("terms", ["ml", "medical"])
@pytest.mark.parametrize("beta", ["1", "2", "0.5", "3", "1/3"])
def test_the_printed_formula_gives_the_score(beta, terms):
    tp, fp, fn, square = 7, 11, 3, Fraction(beta) ** 2
    score = (1 + square) * tp / ((1 + square) * tp + fp + square * fn)
    said = drawn(counts(tp, fp, fn), panels="mean", beta=beta, terms=terms)
    formula = re.search(r"mean F\S+ = (.*?\))", said)[1]
    for word, symbol in (("PPV", "P"), ("sensitivity", "R"), ("÷", "/"), ("×", ""), (" ", "")):
        formula = formula.replace(word, symbol)
    weights = re.fullmatch(r"(\d*)PR/\((\d*)P\+(\d*)R\)", formula).groups()
    both, of_precision, of_recall = (int(weight or 1) for weight in weights)
    p, r = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    assert both * p * r / (of_precision * p + of_recall * r) == score
    assert f" {score} " in said
