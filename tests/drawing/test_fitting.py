"""Figures are clean at the size asked for, or refused with one that works."""

import re

import pytest
import random_figures
from geometry import faults, root_of, size_of, texts, words
from hypothesis import given, settings
from hypothesis import strategies as st

import f1fig
from f1fig import Figure, InputError

COUNTS = st.one_of(st.integers(0, 9), st.integers(0, 10**18))


TEXTS = st.text(min_size=1, max_size=60).filter(lambda text: text.strip(" \ufeff\u200b").strip())


def canvas(options):
    """The width and height asked for, or None where either is free."""
    if options.size is None:
        return options.width and int(options.width), None
    return tuple(map(int, options.size.replace("slide", "1280x720").split("x")))


@pytest.mark.parametrize("first", range(0, 120, 20))
def test_random_figures_are_clean_and_the_size_asked_for(first):
    for seed in range(first, first + 20):
        figure, svg = random_figures.drawn(seed)
        assert faults(svg, 14 if figure.options.size == "slide" else 12) == [], seed
        for asked, made in zip(canvas(figure.options), size_of(svg), strict=True):
            assert asked in (None, made), seed


@settings(max_examples=40)
@given(
    st.lists(st.tuples(COUNTS, COUNTS, COUNTS, st.none() | COUNTS, TEXTS), min_size=1, max_size=4),
    TEXTS,
)
def test_no_text_overlaps_or_leaves_the_canvas(rows, title):
    keys = ("tp", "fp", "fn", "tn", "name")
    results = [f1fig.from_counts(**dict(zip(keys, row, strict=True))) for row in rows]
    assert faults(Figure(results, title=title, panels="+mean,accuracy,notes").to_svg()) == []


def test_what_cannot_fit_is_refused_with_a_size_that_does(pair):
    with pytest.raises(
        InputError, match="does not fit 1280x720 px with text of at least 14"
    ) as refusal:
        Figure(pair * 12, size="slide").to_svg()
    size = re.search(r"--size (\S+)", str(refusal.value))[1]
    svg = Figure(pair * 12, size=size).to_svg()
    assert (texts(svg).count("does not claim:"), texts(svg).count("2TP=4"), faults(svg)) == (
        1,
        12,
        [],
    )


def test_long_names_are_never_cut():
    labels = [f"{'very long name ' * 60}{ending}" for ending in ("one", "two")]
    svg = Figure(f1fig.from_labels(labels, labels)).to_svg()
    assert all(label in words(svg) for label in labels)
    assert faults(svg) == []


@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_a_figure_with_no_size_is_at_most_840_wide(results, request):
    assert size_of(Figure(request.getfixturevalue(results)).to_svg())[0] <= 840


@pytest.mark.parametrize(("size", "width", "points"), [("column", 89, 6), ("a4", 210, 8)])
def test_a_figure_for_paper_has_its_size_in_millimetres(three, size, width, points):
    svg = Figure(three, size=size).to_svg()
    assert root_of(svg).get("width") == f"{width}mm"
    assert faults(svg, points * 96 / 72 - 0.01) == []
