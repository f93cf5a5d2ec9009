"""Each class's own table, and the signs between them."""

import pytest
from geometry import placed

from f1fig import Figure


def middle(box):
    return (box.left + box.right) / 2


def test_each_sign_stands_midway_between_two_tables(three):
    boxes = placed(Figure(three, panels="one-vs-rest", size="slide").to_svg())
    hits, misses = ([b for b in boxes if b.text.startswith(part)] for part in ("TP=", "FN="))
    signs = [box for box in boxes if box.text in "+="]
    assert [sign.text for sign in signs] == ["+", "+", "="]
    for sign, before, after in zip(signs, misses, hits[1:], strict=False):
        assert middle(sign) == pytest.approx((middle(before) + middle(after)) / 2, abs=2)


def test_a_slide_has_ten_classes_and_their_sum_four_to_a_row(digits):
    figure = Figure(digits[1], panels="one-vs-rest", size="slide")
    hits = [box for box in placed(figure.to_svg()) if box.text.startswith("TP=")]
    assert (len(hits), len({box.top for box in hits}), figure.notices()) == (11, 3, [])
