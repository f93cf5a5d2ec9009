"""Figures are clean at the size asked for, or refused with one that works."""

import re
from dataclasses import replace

import pytest
import random_figures
from geometry import faults, root_of, size_of, texts, words
from hypothesis import given, settings
from hypothesis import strategies as st

import f1fig
from f1fig import Figure, InputError
from f1fig.drawing.kit import Kit
from f1fig.drawing.style import EVERY_DETAIL, Detail

COUNTS = st.one_of(st.integers(0, 9), st.integers(0, 10**18))


TEXTS = st.text(min_size=1, max_size=60).filter(lambda text: text.strip(" \ufeff\u200b").strip())


SIZES = {
    "page": "720",
    "slide": "1280x720",
    "slide-4:3": "960x720",
    "column": "89mm",
    "two-column": "183mm",
    "a4": "210mmx297mm",
    "letter": "215.9mmx279.4mm",
}


def canvas(options):
    """The width and perhaps the height asked for in pixels, and the smallest text allowed there."""
    asked = str(options.width or SIZES.get(options.size, options.size) or "")
    unit = 96 / 25.4 if "mm" in asked else 1
    sides = [unit * float(side) for side in re.findall(r"[\d.]+", asked)]
    if "mm" in asked:
        return sides, (8 if options.size in ("a4", "letter") else 5) * 96 / 72
    return sides, 14 if sides[1:] == [720] else 12


@pytest.mark.parametrize("seed", range(120))
def test_random_figures_are_clean_and_the_size_asked_for(seed):
    figure, svg = random_figures.drawn(seed)
    sides, smallest = canvas(figure.options)
    assert faults(svg, smallest) == []
    assert list(size_of(svg)[: len(sides)]) == pytest.approx(sides, abs=0.4)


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


@pytest.mark.parametrize("seed", range(200))
def test_no_plan_is_passed_over_for_a_width_that_it_does_not_need(seed):
    builder = random_figures.random_figure(seed)[0]._builder
    view, venue = builder.view, builder.venue()
    kit = Kit(view.facts, venue, venue.style)
    for details in (EVERY_DETAIL, ~Detail.COUNTS, Detail(0)):
        plan = replace(view, details=details)
        assert plan.least_width(kit) <= plan.body(kit).min_width()
