"""The two-class figure."""

import re

from figures import (
    drawn,
    matrix,
)
from geometry import placed, texts, words

import f1fig
from f1fig import Figure


def test_the_two_grid_figure_says_everything(pair):
    drawn = texts(Figure(*pair, title="F1 Score Exactly").to_svg())
    expected = [
        *("F1 Score Exactly", "pred P", "pred N", "TP=2", "FN=1", "FP=1", "TN=1"),
        *("precision TP/(TP+FP)", "recall TP/(TP+FN)", "1/1 = 1", "1/3 ≈ 0.333"),
        *(
            "2TP=4",
            "FP=0",
            "2TP+FP+FN = 4+1+1 = 6",
            "F1 = 4/6 = 2/3 ≈ 0.667",
            "F1 = 2/4 = 1/2 = 0.5",
        ),
        "F1 is computed from displayed counts; denominator is 2TP plus FP plus FN",
        *("does not claim:", "NOT best metric", "NOT future performance", "NOT accuracy"),
        *("NOT calibration", "NOT fairness", "NOT safety", "NOT generalization"),
        "NOT probability truth",
    ]
    assert [text for text in expected if text not in drawn] == []


def test_beta_weights_the_blocks():
    result = f1fig.from_counts(tp=3, fp=2, fn=1)
    assert "5TP+FP+4FN = 15+2+4 = 21 F2 = 15/21 = 5/7" in drawn(result, beta=2)
    assert "5TP+4FP+FN = 15+8+1 = 24 F0.5 = 15/24 = 5/8" in drawn(result, beta=0.5)
    assert not re.search(
        r"\bF1\b", drawn(matrix([[1, 3], [0, 1]]), beta=2, panels="+mean,averages")
    )


def test_counts_keep_every_digit_and_undefined_has_a_reason():
    drawn = words(Figure(f1fig.from_counts(tp=0, fp=0, fn=9007199254740993)).to_svg())
    for text in ("FN=9,007,199,254,740,993", "undefined no positive predictions", "TN not counted"):
        assert text in drawn


def test_a_narrow_width_stacks_the_grids(pair):
    def headings(**options):
        return [box for box in placed(Figure(pair, **options).to_svg()) if box.text[:5] == "grid "]

    (a, b), (c, d) = headings(), headings(width=480)
    assert a.top == b.top and a.left < b.left
    assert c.top < d.top and c.left == d.left
