"""What each panel and view says, against answers worked by hand."""

import random
import re

import numpy as np
import pytest
from geometry import SVG, placed, root_of, texts, words
from sklearn.metrics import f1_score

import f1fig
from f1fig import Figure, InputError


def said(*results, **options):
    return words(Figure(*results, **options).to_svg())


def matrix(cells, labels=None, **options):
    return f1fig.from_matrix(cells, rows="actual", labels=labels, **options)


def row_names(figure):
    headers = root_of(figure.to_svg()).xpath("(//*[@role='table'])[1]//*[@role='rowheader']")
    return ["".join(header.itertext()).strip() for header in headers]


@pytest.fixture(scope="module")
def thousand():
    chance = random.Random(0)
    actual = [label for label in range(1000) for _ in range(20)]
    predicted = [a if chance.random() < 0.6 else chance.randrange(1000) for a in actual]
    return actual, predicted, f1fig.from_labels(actual, predicted)


def test_accuracy_stands_beside_the_class_that_it_hides():
    drawn = said(matrix([[0, 1], [0, 99]], "A,B"), panels="accuracy,disclaimer")
    assert "accuracy = 99/100 = 0.99" in drawn
    assert "class A, recall = 0/1 = 0 and precision is undefined" in drawn
    assert "NOT accuracy" not in drawn and "NOT safety" in drawn


@pytest.mark.parametrize(("counts", "f1"), [((6, 4, 4), "3/5"), ((7, 7, 3), "7/12")])
def test_the_mean_panel(counts, f1):
    result = f1fig.from_counts(**dict(zip(("tp", "fp", "fn"), counts, strict=True)))
    drawn = texts(Figure(result, panels="mean").to_svg())
    assert {"F1 = 2PR/(P+R)", f"F1 = {f1}", "plain mean = 3/5"} <= set(drawn)


def test_the_number_line_is_to_scale():
    root = root_of(Figure(f1fig.from_counts(tp=7, fp=7, fn=3), panels="mean").to_svg())
    dots = [r for r in root.iter(f"{SVG}rect") if r.get("width") == r.get("height")]
    precision, f1, mean, recall = sorted(int(dot.get("x")) for dot in dots)
    assert (f1 - precision) / (recall - precision) == pytest.approx(5 / 12, abs=0.02)
    assert (mean - precision) / (recall - precision) == pytest.approx(1 / 2, abs=0.02)


def test_one_vs_rest_and_averages_are_worked_out(three):
    drawn = said(three, panels="one-vs-rest,averages")
    for text in (
        "TP=2 FN=0 FP=1 TN=3",
        "sum TP=2 FN=4 FP=4 TN=8",
        "macro precision = (2/3 + 0 + 0)/3 = 2/9",
        "macro recall = (1 + 0 + 0)/3 = 1/3",
        "macro F1 = (4/5 + 0 + 0)/3 = 4/15",
        "micro F1 = 4/(4 + 4 + 4) = 4/12 = 1/3",
    ):
        assert text in drawn


def test_the_figure_names_the_macro_that_it_shows():
    result = matrix([[1, 3], [0, 1]])
    assert "macro F1 = 2/5 = 0.4 mean of the 2 class F1s" in said(result)
    assert "macro F1 of means = 5/8 = 0.625" in said(result, macro="f1-of-means")


def test_notes(pair):
    drawn = said(matrix([[0, 1], [0, 99]], "A,B"))
    assert "Always guessing class B would be as accurate (99/100 against 99/100)" in drawn
    assert "Class A was never predicted" in drawn
    assert "the mean of class F1s is 2/5, and the F1 of mean precision and recall is 5/8" in said(
        matrix([[1, 3], [0, 1]])
    )
    assert "Notes" not in said(pair[0])
    assert "would move F1 from 2/3 to 2/5" in said(pair[0], panels="+notes")
    assert "Notes" not in said(matrix([[900, 10], [10, 900]]))


@pytest.mark.parametrize(("tp", "fragile"), [(10, True), (11, False)])
def test_the_fragile_note_starts_at_a_twentieth(tp, fragile):
    result = f1fig.from_counts(tp=tp, fp=0, fn=0, tn=50)
    assert ("Turning one TP" in said(result, panels="notes")) == fragile


def test_there_are_at_most_three_notes():
    drawn = said(matrix([[1, 9, 0], [0, 1, 0], [1, 0, 0]]), panels="notes")
    openings = ("Always guessing", "was never predicted", "Turning one", "two definitions")
    assert sum(opening in drawn for opening in openings) == 3


def test_honest_statements_appear_whatever_the_panels():
    result = f1fig.from_labels(
        [*"abc", None], ["a", "b", "b", "a"], labels="a,b,c,d", drop_missing=True
    )
    drawn = said(result, panels="grid", top=2)
    assert "Dropped 1 row with a missing label" in drawn
    assert "Precision is undefined for class c (never predicted) and counts as 0" in drawn
    assert "so left out of averages: 1 class" in drawn and "Not shown: 2 classes" in drawn
    assert "displayed counts" not in drawn
    assert "is left out of averages" in said(result, undefined="skip")


def test_a_threshold_is_stated_and_stored(here):
    Figure(f1fig.from_labels([1, 0], [0.9, 0.2], threshold=0.7)).save("f.svg")
    assert "A score of 0.7 or more is predicted positive." in words(f1fig.load("f.svg").to_svg())


def test_panels_can_be_taken_from_the_usual_set(pair):
    drawn = said(pair, panels="-disclaimer,+mean")
    assert "TP=2" in drawn and "harmonic" in drawn and "does not claim" not in drawn


def test_not_claim_replaces_the_list(pair):
    drawn = texts(Figure(pair, not_claim=["clinical use", "NOT causes"]).to_svg())
    assert [text for text in drawn if text[:4] == "NOT "] == ["NOT clinical use", "NOT causes"]


def test_beta_weights_the_blocks():
    result = f1fig.from_counts(tp=3, fp=2, fn=1)
    assert "5TP+FP+4FN = 15+2+4 = 21 F2 = 15/21 = 5/7" in said(result, beta=2)
    assert "5TP+4FP+FN = 15+8+1 = 24 F0.5 = 15/24 = 5/8" in said(result, beta=0.5)
    assert not re.search(r"\bF1\b", said(matrix([[1, 3], [0, 1]]), beta=2, panels="+mean,averages"))


def test_sorting():
    result = matrix([[9, 0, 0], [0, 1, 3], [0, 5, 20]], "b10,b2,a")
    orders = {
        sort: row_names(Figure(result, sort=sort)) for sort in (None, "label", "f1", "support")
    }
    assert orders == {
        None: ["b10", "b2", "a"],
        "label": ["a", "b2", "b10"],
        "f1": ["b2", "a", "b10"],
        "support": ["a", "b10", "b2"],
    }


def test_the_summary_covers_every_class(thousand):
    actual, predicted, result = thousand
    figure = Figure(result, top=5)
    svg, by_class = figure.to_svg(), f1_score(actual, predicted, average=None)
    *lowest, rest = row_names(figure)
    assert sorted(by_class)[:5] == pytest.approx([by_class[int(name)] for name in lowest])
    assert rest == "other 995, pooled"
    assert f"macro F1 ≈ {by_class.mean():.3f}" in words(svg)
    hits = sum(a == p and str(a) not in lowest for a, p in zip(actual, predicted, strict=True))
    assert f"{2 * hits:,}" in texts(svg)
    tenths = np.bincount(np.minimum(9, (by_class * 10 + 1e-9).astype(int)), minlength=10)
    assert ", ".join(map(str, tenths)) in svg
    cells = root_of(svg).xpath("(//*[@role='table'])[2]//*[@role='cell']")
    assert (
        sum(int(cell.text.replace(",", "")) for cell in cells)
        == np.not_equal(actual, predicted).sum()
    )


def test_many_classes_stay_small_and_top_all_shows_each(thousand):
    assert len(Figure(thousand[2]).to_svg()) < 200_000
    assert len(row_names(Figure(thousand[2], top="all"))) == 1000


def test_a_size_too_small_for_the_grid_switches_to_the_summary():
    result = matrix(np.eye(30, dtype=int) * 50 + 1)
    assert "spread of F1" not in said(result)
    assert "spread of F1" in said(result, size="slide")


def test_compared_results_line_up_class_by_class(digits):
    svg = Figure(digits).to_svg()
    tops = {box.text: box.top for box in placed(svg)}
    assert tops["≈ 0.860"] == tops["≈ 0.626"]
    assert "logistic has the highest macro F1" in words(svg)
    assert "2 → 8 (+42)" in texts(svg)


def test_slices_are_not_subtracted_from_each_other():
    drawn = said(matrix([[9, 5], [0, 9]], "a,b"), matrix([[0, 0], [2, 9]], "a,b"))
    assert "11 examples. Commonest errors: b → a (2)" in drawn and "moved" not in drawn


def test_compared_grids_share_an_error_scale():
    def fills(*results):
        root = root_of(Figure(*results, panels="grid").to_svg())
        return {shape.get("fill") for shape in root.iter(f"{SVG}rect", f"{SVG}path")}

    mild, bad = matrix([[9, 1], [0, 9]]), matrix([[9, 80], [0, 9]])
    assert fills(mild) == fills(bad)
    assert len(fills(mild, bad) - fills(bad) - {"#d5dae0"}) == 1


def test_per_class_counts_draw_bars_and_no_accuracy():
    (result,) = f1fig.read(counts=["per:tp=8,fp=2,fn=0", "org:tp=1,fp=0,fn=2"], per_class=True)
    drawn = said(result)
    assert "macro F1 = 25/36" in drawn and "micro F1 = 18/22" in drawn
    assert "equals accuracy" not in drawn and "NOT accuracy" in drawn


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panels": "grd"}, "Did you mean 'grid'"),
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"positive": "x"}, "is an input option"),
        ({"size": "big"}, "--size: expected slide"),
        ({"size": "slide", "width": 500}, "not both"),
        ({"beta": 0}, "--beta: expected a positive"),
        ({"top": 0}, "--top: expected all"),
    ],
)
def test_bad_options(pair, options, message):
    with pytest.raises(InputError, match=message):
        Figure(pair, **options)
