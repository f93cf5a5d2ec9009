"""Sharing out room."""

from hypothesis import given
from hypothesis import strategies as st

from f1fig.layout.stacks import share


@given(st.integers(0, 5000), st.lists(st.integers(0, 10**18), min_size=1).filter(any))
def test_shares_are_whole_fair_and_complete(amount, weights):
    parts = share(amount, weights)
    assert sum(parts) == amount
    assert all(
        abs(p * sum(weights) - amount * w) < sum(weights)
        for p, w in zip(parts, weights, strict=True)
    )
