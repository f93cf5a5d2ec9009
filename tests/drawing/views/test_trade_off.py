"""What a sweep's figure and lesson show."""

import numpy as np
import pytest
from conftest import ROOT
from figures import step_of
from geometry import SVG, faults, root_of, texts, words

import f1fig
from f1fig import Figure, InputError

PICKED = "The threshold was picked on these examples"
ACTUAL = [1, 1, 1, 0, 1, 0, 0, 1, 0, 0]
SCORES = [0.95, 0.8, 0.7, 0.6, 0.55, 0.4, 0.3, 0.2, 0.15, 0.05]


@pytest.fixture
def sweep():
    return f1fig.sweep(ACTUAL, SCORES)


def test_a_figure_says_when_its_threshold_was_picked_on_its_examples(sweep, here):
    for result in (sweep, sweep.best()):
        assert PICKED in words(Figure(result, bare=True).to_svg())
    for result in (sweep.at(0.55), f1fig.sweep(ACTUAL, SCORES, threshold=0.5)):
        assert PICKED not in words(Figure(result).to_svg())
    assert PICKED in words(f1fig.load(here("best.svg", Figure(sweep.best()).to_svg())).to_svg())


@pytest.mark.parametrize(("beta", "mark", "hits"), [(1, "0.55", "TP=4"), (3, "0.2", "TP=5")])
def test_the_grid_is_at_the_marked_threshold(sweep, beta, mark, hits):
    assert {mark, hits} <= set(texts(Figure(sweep, beta=beta).to_svg()))


def test_the_curves_pass_through_the_exact_rates(sweep):
    svg = Figure(sweep, panels="threshold", width=1000).to_svg()
    lines = [
        np.array([point.split(",") for point in line.get("points").split()], float)
        for line in root_of(svg).iter(f"{SVG}polyline")
    ]
    precision, recall, f1 = lines[-3:]
    (left, top), (right, floor) = recall[0], recall[-1]
    for threshold, values in {0.25: (4 / 7, 4 / 5, 8 / 12), 0.75: (1, 2 / 5, 4 / 7)}.items():
        across = left + threshold * (right - left)
        drawn = [(floor - np.interp(across, *line.T)) / (floor - top) for line in lines[-3:]]
        assert drawn == pytest.approx(values, abs=0.01)
    # Past the highest score nothing is predicted positive, so precision is undefined.
    assert precision[-1][0] < f1[-1][0] == right


def test_a_lesson_walks_up_the_thresholds_and_moves_the_counts(sweep):
    lesson = Figure(sweep, steps=True)
    assert [step.name for step in lesson.steps] == ["low", "best", "high", "disclaimer"]
    assert {"0.1", "TP=5", "FP=4"} <= set(texts(lesson.to_svg("low")))
    assert "moved 1 from TP to FN and 3 from FP to TN" in step_of(lesson, "best").caption
    assert "3 TP → FN 1 FP → TN" in words(lesson.to_svg("high"))


@pytest.mark.parametrize("size", [None, "page", "slide", "slide-4:3", "a4", "letter"])
def test_the_cancer_sweep_loses_nothing_in_any_venue(size):
    path = ROOT / "examples" / "breast_cancer.csv"
    figure = f1fig.load(path, score="p_malignant", positive="malignant", sweep=True, size=size)
    assert (figure.notices(), faults(figure.to_svg(), smallest=10)) == ([], [])
    assert {"0.4902", "TP=205", "threshold", "2TP=410"} <= set(texts(figure.to_svg()))


def test_the_size_of_the_file_does_not_follow_the_scores():
    chance = np.random.default_rng(0)
    actual = chance.random(300_000) < 0.3
    assert len(Figure(f1fig.sweep(actual, chance.normal(actual))).to_svg()) < 100_000


@pytest.mark.parametrize(
    "scores",
    [[0.5] * 4, [0] * 4, [1e-12, 0, 3e-12, 0], [1e300, -1e300, 5, 2], [np.inf, 0, 1, -np.inf]],
)
def test_odd_scores_are_drawn_cleanly(scores):
    lesson = Figure(f1fig.sweep([1, 0, 1, 0], scores), steps=True)
    assert [fault for step in lesson.steps for fault in faults(lesson.to_svg(step.name))] == []


def test_curves_are_not_drawn_for_counts_that_they_do_not_give(sweep):
    assert "threshold" not in texts(Figure(sweep.against_rest("0")).to_svg())
    with pytest.raises(InputError, match="needs --score and --sweep"):
        Figure(sweep.best(), panels="+threshold").to_svg()


def test_a_long_threshold_is_shown_as_short_as_keeps_its_counts():
    sweep = f1fig.sweep([1, 1, 0], [0.9, 0.61234987654, 0.61231])
    assert sweep.threshold == 0.61234987654
    assert "0.61234" in texts(Figure(sweep).to_svg())


def test_the_curves_are_the_last_to_give_way(sweep):
    figure = Figure(sweep, size="57x43mm", bare=True)
    assert "threshold" in texts(figure.to_svg()) and "the grid" in figure.notices()[0]


@pytest.mark.parametrize("count", [2, 3])
def test_several_sweeps_on_a_slide_keep_their_scores_at_full_size(count):
    cuts = [0.5, 0.65, 0.1][:count]
    sweeps = [f1fig.sweep(ACTUAL, SCORES, threshold=cut).named(f"run {cut}") for cut in cuts]
    figure = Figure(sweeps, size="slide")
    said = words(svg := figure.to_svg())
    assert all(f"F1 = {score}" in said for score in ["8/10", "6/8", "10/14"][:count])
    assert said.count("precision") == 1 and "0.5 (run 0.5)" in said
    assert figure.notices() == [
        "at this size there is no room for the grid, the blocks or the rates"
    ]
    assert faults(svg) == []
