"""The footnotes that keep a number honest, and the disclaimer."""

from dataclasses import replace

import pytest
from figures import NEW, OLD, counts, drawn, everything, matrix
from geometry import texts, words

import f1fig
from f1fig import Figure

PANELS = [None, "grid", "rates", "blocks", "scores", "disclaimer", "mean"]


@pytest.mark.parametrize("panels", PANELS)
def test_a_result_with_no_right_prediction_says_so(panels):
    warning = "o prediction is right; the input may list errors only"
    wrong = matrix([[0, 2], [3, 0]], "a,b", "wrong")
    for result in (wrong, counts(0, 2, 3, 0)):
        figure = Figure(result, panels=panels)
        assert warning in words(figure.to_svg()) and warning in figure.alt_text
        assert warning not in everything(figure.with_options(blank=True))
    assert f"In wrong: N{warning}" in drawn(OLD, wrong, panels=panels)
    for result in (OLD, counts(0, 2, 3, 1), counts(0, 2, 3), counts(0, 0, 0, 0)):
        assert warning not in drawn(result, panels=panels)


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("panels", PANELS)
@pytest.mark.parametrize("positive", [None, "a"])
def test_how_a_result_was_read_is_said_whatever_the_panels(positive, panels, blank):
    result = replace(
        OLD,
        positive=positive,
        excluded=("b",),
        ignored=(("-100", 1200), ("<void>", 1)),
        pooled_over=("model", "split"),
        multilabel=True,
    )
    figure = Figure(result, panels=panels, blank=blank)
    for statement in (
        "Excluded, with no score: class b. Averages cover the other classes.",
        "Ignored 1,200 examples whose actual class is -100.",
        "Ignored 1 example whose actual class is <void>.",
        "Pooled over several values of the columns model and split.",
        "Multi-label",
    ):
        assert statement in words(figure.to_svg()) and statement in figure.alt_text
        assert statement[:8] not in drawn(OLD, panels=panels)


def test_ignored_examples_are_not_summed_over_results():
    old, new = (replace(result, ignored=(("pad", 7),)) for result in (OLD, NEW))
    assert "In each result: Ignored 7 examples whose actual class is pad." in drawn(old, new)
    assert "In new: Ignored 7 examples" in drawn(OLD, new)


def test_honest_statements_appear_whatever_the_panels():
    result = f1fig.from_labels(
        [*"abc", None], ["a", "b", "b", "a"], labels="a,b,c,d", drop_missing=True
    )
    said = drawn(result, panels="grid,scores", top=2)
    assert "Dropped 1 row with a missing label" in drawn(result, panels="grid")
    assert "Dropped 1 row with a missing label" in said
    assert "Precision is undefined for class c (never predicted) and counts as 0" in said
    assert "so left out of averages: 1 class" in said and "Not shown here: 2 classes" in said
    assert "from displayed counts" not in said
    assert "is left out of averages" in drawn(result, undefined="skip")


def test_a_threshold_is_stated_and_stored(here):
    Figure(f1fig.from_labels([1, 0], [0.9, 0.2], threshold=0.7)).save("f.svg")
    assert "A score of 0.7 or more is predicted positive." in words(f1fig.load("f.svg").to_svg())


def test_not_claim_replaces_the_list(pair):
    said = texts(Figure(pair, not_claim=["clinical use", "NOT causes"]).to_svg())
    assert [text for text in said if text[:4] == "NOT "] == ["NOT clinical use", "NOT causes"]


def test_a_class_that_averages_leave_out_is_not_said_to_be_in_them():
    said = drawn(matrix([[1, 1, 0], [0, 1, 0], [0, 0, 0]], "a,b,c"), top=2)
    assert "left out of averages: 1 class" in said
    assert "1 class, which the averages include" not in said


def test_hidden_classes_are_said_to_be_in_averages_only_where_some_are_shown():
    result = matrix([[1, 1, 0], [0, 1, 0], [0, 0, 1]], "a,b,c")
    assert "Not shown here: 1 class, which the averages include." in drawn(result, top=2)
    assert "Not shown here: 1 class." in drawn(result, top=2, panels="rates")
    lacking = matrix([[1, 1, 0], [0, 1, 0], [0, 0, 0]], "a,b,c")
    assert "Not shown here: 1 class." in drawn(result, lacking, top=2)


def test_a_rounded_row_of_recalls_says_so():
    result = matrix([[2, 1, 0], [0, 1, 0], [0, 0, 1]], "a,b,c")
    said = drawn(result, transpose=True)
    assert "recall 0.667 1.000 1.000" in said and said.count("Rates are rounded.") == 1
    assert "rounded" not in drawn(result)


def test_a_macro_row_among_exact_values_has_its_own_signs():
    # Recalls 2/3, 1 and 1; precisions 1, 1/2 and 1; F1s 4/5, 2/3 and 1.
    result = matrix([[2, 1, 0], [0, 1, 0], [0, 0, 1]], "a,b,c")
    assert "macro ≈ 0.889 ≈ 0.833 ≈ 0.822" in drawn(result, size="two-column", bare=True)


def test_a_beta_over_one_weighs_misses_more():
    assert "an FN weighs 4 and an FP weighs 1" in drawn(counts(3, 2, 1), beta=2)


@pytest.mark.parametrize("size", ["two-column", "slide", "page"])
def test_a_bare_comparison_says_once_that_the_examples_differ(size):
    both = matrix([[8, 2], [4, 6]], "a,b", "old"), matrix([[9, 1], [1, 30]], "a,b", "new")
    assert drawn(*both, size=size, bare=True).count("on different examples") == 1
