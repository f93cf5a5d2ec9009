"""The denominator blocks are to scale."""

import pytest
from geometry import SVG, root_of

import f1fig
from f1fig import Figure
from f1fig.layout import theme


def blocks(svg):
    """The (fill, width) of each denominator block, card by card."""
    groups = root_of(svg).xpath("//*[*[1][text()='F1 denominator blocks']]")
    rects = ([r for r in group.iter(f"{SVG}rect") if int(r.get("height")) > 20] for group in groups)
    roles = {theme.resolve("light").palette[role]: role for role in ("tp", "fp", "fn")}
    return [[(roles[r.get("fill")], int(r.get("width"))) for r in own] for own in rects]


def test_small_counts_are_countable_blocks_at_one_scale(pair):
    first, second = blocks(Figure(*pair).to_svg())
    assert [fill for fill, _ in first] == ["tp"] * 4 + ["fp", "fn"]
    assert [fill for fill, _ in second] == ["tp"] * 2 + ["fn"] * 2
    assert len({width for _, width in first + second}) == 1


def test_large_counts_are_in_proportion_and_a_sliver_stays_visible():
    (bar,) = blocks(Figure(f1fig.from_counts(tp=3 * 10**17, fp=2 * 10**17, fn=1)).to_svg())
    (_, tp), (_, fp), (_, fn) = bar
    assert (tp / fp, fn) == (pytest.approx(3, rel=0.03), 2)
