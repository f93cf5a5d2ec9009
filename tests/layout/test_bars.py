"""Placing labels along a bar."""

from hypothesis import given
from hypothesis import strategies as st

from f1fig.layout.bars import spread


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(1, 90)), min_size=1, max_size=5))
def test_spread_labels_stay_apart_and_inside(items):
    centres, widths = zip(*sorted(items), strict=True)
    lefts = spread(centres, widths, 500, 8)
    rights = [left + width for left, width in zip(lefts, widths, strict=True)]
    assert lefts[0] >= 0 and rights[-1] <= 500
    assert all(right + 8 <= left for right, left in zip(rights, lefts[1:], strict=False))
