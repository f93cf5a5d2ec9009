"""Where a figure shows intervals, and what it says of them."""

import re

import pytest
from figures import EVERY_PANEL, counts, drawn, everything, is_rectangular, matrix, tables
from geometry import faults, words

import f1fig
from f1fig import Figure

RANGE = re.compile(r"\([01][.,]\d+–[01][.,]\d+\)")
CELLS = [[50, 7, 3], [9, 80, 11], [2, 6, 32]]
METHOD = "assuming independent examples"


@pytest.mark.parametrize("size", [None, "slide", "slide-4:3", "column", "two-column", "a4"])
@pytest.mark.parametrize("bare", [False, True])
def test_every_venue_has_them_and_names_the_method(size, bare, pair, digits):
    for results in (pair, digits[:1], digits):
        figure = Figure(*results, interval=0.95, size=size, bare=bare)
        svg, expected = figure.to_svg(), "(0.260–0.919)" if results is pair else "(0.908–0.934)"
        for text in (words(svg), figure.alt_text):
            assert expected in text
            assert METHOD in text
            assert ("no test of a difference" in text) == (len(results) > 1)
        assert not faults(svg, smallest=0)


def test_an_interval_is_in_its_values_cell():
    svg = Figure(matrix(CELLS, "a,b,c"), interval=0.95, transpose=True).to_svg()
    (row,) = [row for rows in tables(svg).values() for row in rows if "50/60" in " ".join(row)]
    assert any("50/60" in cell and "(0.719–0.907)" in cell for cell in row)
    assert is_rectangular(svg)


def test_a_whisker_spans_its_interval(pair):
    svg = Figure(*pair, interval=0.95, size="page").to_svg()
    spans = [map(int, each) for each in re.findall(r"M(\d+) \d+h(\d{3})v1h", svg)]
    (left_a, width_a), (left_b, width_b) = spans
    assert width_a / width_b == pytest.approx(0.659 / 0.770, abs=0.01)
    assert (left_a - left_b) / width_b == pytest.approx(0.145 / 0.770, abs=0.01)


def test_only_a_lessons_last_step_has_them(pair):
    for results in (pair, [matrix(CELLS, "a,b,c")]):
        plain, lesson = (
            Figure(*results, steps=True, panels=EVERY_PANEL, size="page", interval=level)
            for level in (None, 0.95)
        )
        *early, last = lesson.steps
        assert early == list(plain.steps[:-1])
        for step in early:
            assert not RANGE.search(lesson.to_svg(step.name))
            assert words(lesson.to_svg(step.name)) == words(plain.to_svg(step.name))
        assert RANGE.search(words(lesson.to_svg(last.name)))


@pytest.mark.parametrize("steps", [False, True])
def test_a_worksheet_has_none(steps, pair):
    for results in (pair, [matrix(CELLS, "a,b,c")]):
        sheet = Figure(*results, blank=True, steps=steps, interval=0.95)
        assert everything(sheet) == everything(Figure(*results, blank=True, steps=steps))


def test_it_says_why_one_is_missing(three):
    assert "No interval for macro F1: too few examples in a class." in drawn(three, interval=0.95)
    excluded = drawn(matrix(CELLS, "a,b,c", excluded=("a",)), interval=0.95)
    assert "No interval for macro F1 and micro F1: the method needs every class" in excluded
    assert "delta" not in excluded
    beta = drawn(counts(20, 5, 9), beta=2, interval=0.95)
    assert "No interval for F2" in beta
    assert len(RANGE.findall(beta)) == 2
    pooled = drawn(matrix(CELLS, "a,b,c", pooled_over=("model",)), interval=0.95)
    assert "No intervals: pooled rows may repeat an example." in pooled
    assert not RANGE.search(pooled)


def test_the_disclaimer_and_accuracy(pair):
    text = drawn(pair[0], interval=0.9, panels="+accuracy")
    assert "accuracy = 3/5 = 0.6 (0.272–0.858)" in text
    assert "90% confidence" in text
    assert "NOT generalization to other sources" in text


def test_a_stored_level_needs_version_2(pair, here):
    svg = Figure(*pair, interval=0.95).to_svg()
    assert 'version="2"' in svg
    assert 'name="interval" value="0.95"' in svg
    assert f1fig.read(here("a.svg", svg)) == pair


def test_a_sweep_has_them_only_at_a_threshold_that_was_given():
    actual, scores = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]
    picked = drawn(f1fig.sweep(actual, scores), interval=0.95)
    assert "No intervals: they need a threshold fixed beforehand." in picked
    assert not RANGE.search(picked)
    lesson = Figure(f1fig.sweep(actual, scores, threshold=0.5), interval=0.95, steps=True)
    *early, last = (lesson.to_svg(step.name) for step in lesson.steps)
    assert "(0.260–0.919)" in last
    assert not any(map(RANGE.search, early))


def test_a_few_classes_compared_on_a_slide_get_whiskers():
    both = matrix(CELLS, "a,b,c", "old"), matrix(CELLS[::-1], "a,b,c", "new")
    assert "F1 of each class" in drawn(*both, size="slide", interval=0.95)


def test_short_alt_text_says_what_its_intervals_are(pair, digits):
    for result in (pair[0], digits[0]):
        assert "90% confidence intervals" in Figure(result, interval=0.9).short_alt_text
        assert "interval" not in Figure(result).short_alt_text
