"""Wrapping text."""

from hypothesis import given
from hypothesis import strategies as st

from f1fig.layout.scene import Pen
from f1fig.layout.text import Text


@given(st.text("ab _.,/1猫ि", min_size=1, max_size=80), st.integers(0, 200))
def test_wrapping_loses_nothing_and_fits(text, spare):
    box, out = Text(text, Pen(16)), []
    width = box.min_width() + spare
    box.draw(0, 0, width, box.fit(width), out)
    assert "".join(label.text for label in out).replace(" ", "") == text.replace(" ", "")
    assert all(label.width <= width for label in out)
