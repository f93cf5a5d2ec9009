import re

import pytest
from geometry import faults, placed, size_of, texts, words
from hypothesis import given, settings
from hypothesis import strategies as st
from random_figures import drawn

import f1fig
from f1fig import Figure, InputError
from f1fig.layout.bars import spread
from f1fig.layout.scene import Pen
from f1fig.layout.stacks import share
from f1fig.layout.text import Text

COUNTS = st.one_of(st.integers(0, 9), st.integers(0, 10**18))
NAMES = st.text(min_size=1, max_size=60).filter(lambda text: text.strip(" \ufeff\u200b").strip())


@pytest.mark.parametrize("first", range(0, 120, 20))
def test_random_figures_are_clean_and_the_size_asked_for(first):
    for seed in range(first, first + 20):
        figure, svg = drawn(seed)
        assert faults(svg, 14 if figure.options.size == "slide" else 12) == [], seed
        for asked, made in zip(figure.options.canvas, size_of(svg), strict=True):
            assert asked in (None, made), seed


@settings(max_examples=40)
@given(
    st.lists(st.tuples(COUNTS, COUNTS, COUNTS, st.none() | COUNTS, NAMES), min_size=1, max_size=4),
    NAMES,
)
def test_no_text_overlaps_or_leaves_the_canvas(rows, title):
    keys = ("tp", "fp", "fn", "tn", "name")
    results = [f1fig.from_counts(**dict(zip(keys, row, strict=True))) for row in rows]
    assert faults(Figure(results, title=title, panels="+mean,accuracy,notes").to_svg()) == []


@given(st.text("ab _.,/1猫ि", min_size=1, max_size=80), st.integers(0, 200))
def test_wrapping_loses_nothing_and_fits(text, spare):
    box, out = Text(text, Pen(16)), []
    width = box.min_width() + spare
    box.draw(0, 0, width, box.fit(width), out)
    assert "".join(label.text for label in out).replace(" ", "") == text.replace(" ", "")
    assert all(label.width <= width for label in out)


@given(st.integers(0, 5000), st.lists(st.integers(0, 10**18), min_size=1).filter(any))
def test_shares_are_whole_fair_and_complete(amount, weights):
    parts = share(amount, weights)
    assert sum(parts) == amount
    assert all(
        abs(p * sum(weights) - amount * w) < sum(weights)
        for p, w in zip(parts, weights, strict=True)
    )


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(1, 90)), min_size=1, max_size=5))
def test_spread_labels_stay_apart_and_inside(items):
    centres, widths = zip(*sorted(items), strict=True)
    lefts = spread(centres, widths, 500, 8)
    rights = [left + width for left, width in zip(lefts, widths, strict=True)]
    assert lefts[0] >= 0 and rights[-1] <= 500
    assert all(right + 8 <= left for right, left in zip(rights, lefts[1:], strict=False))


def test_what_cannot_fit_is_refused_with_a_size_that_does(pair):
    with pytest.raises(
        InputError, match="does not fit 1280x720 with text of at least 14"
    ) as refusal:
        Figure(pair * 12, size="slide").to_svg()
    size = re.search(r"--size (\S+)", str(refusal.value))[1]
    svg = Figure(pair * 12, size=size).to_svg()
    assert (texts(svg).count("does not claim:"), texts(svg).count("2TP=4"), faults(svg)) == (
        1,
        12,
        [],
    )


def test_a_narrow_width_stacks_the_grids(pair):
    def headings(**options):
        return [box for box in placed(Figure(pair, **options).to_svg()) if box.text[:5] == "grid "]

    (a, b), (c, d) = headings(), headings(width=480)
    assert a.top == b.top and a.left < b.left
    assert c.top < d.top and c.left == d.left


def test_long_names_are_never_cut():
    labels = [f"{'very long name ' * 60}{ending}" for ending in ("one", "two")]
    svg = Figure(f1fig.from_labels(labels, labels)).to_svg()
    assert all(label in words(svg) for label in labels)
    assert faults(svg) == []
