"""The intervals against scipy, a numerical delta method and simulation."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from coverage_of_intervals import coverage, population
from figures import counts, matrix
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import f1fig
from f1fig.scores import intervals
from f1fig.scores.intervals import Interval, Withheld
from f1fig.scores.metrics import Average, Formula, Scores
from f1fig.scores.notation import Notation
from f1fig.scores.ratio import Ratio

CELLS = [[50, 7, 3], [9, 80, 11], [2, 6, 32]]
SIZES = st.integers(0, 3000)


def wilson(hits, total, level=0.95):
    return tuple(stats.binomtest(hits, total).proportion_ci(level, "wilson"))


@given(SIZES, SIZES, st.integers(1, 3000), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_a_class_has_scipys_intervals(tp, fp, fn, level):
    own = counts(tp, fp, fn).report(interval=level)["per_class"]["P"]
    assert own["recall_interval"] == pytest.approx(wilson(tp, tp + fn, level), abs=1e-11)
    precision = pytest.approx(wilson(tp, tp + fp, level), abs=1e-11) if tp + fp else None
    assert own["precision_interval"] == precision
    mapped = [2 * j / (1 + j) for j in wilson(tp, tp + fp + fn, level)]
    assert own["f1_interval"] == pytest.approx(mapped, abs=1e-11)


def test_micro_f1_counts_each_error_once():
    report = matrix(CELLS, "a,b,c").report(interval=0.95)
    assert report["micro"]["f1_interval"] == report["accuracy_interval"]
    assert report["accuracy_interval"] == pytest.approx(wilson(162, 200))


def test_macro_f1_agrees_with_a_numerical_delta_method():
    def macro(flat):
        cells = flat.reshape(3, 3)
        return (2 * cells.diagonal() / (cells.sum(0) + cells.sum(1))).mean()

    shares = np.ravel(CELLS) / 200
    slope = np.array([(macro(shares + d) - macro(shares - d)) / 2e-6 for d in 1e-6 * np.eye(9)])
    error = np.sqrt(slope @ (np.diag(shares) - np.outer(shares, shares)) @ slope / 200)
    found = matrix(CELLS, "a,b,c").report(interval=0.9)["macro"]["f1_interval"]
    assert found == pytest.approx(stats.norm.interval(0.9, macro(shares), error))


def test_ends_are_rounded_outwards():
    interval = Interval(Fraction("0.12399"), Fraction("0.45601"))
    assert interval.written(Notation()) == "(0.123–0.457)"
    assert interval.written(Notation(1, "percent")) == "(12%–46%)"
    huge = intervals.of_share(Ratio(10**18, 10**18), 0.95)
    assert huge.written(Notation()) == "(0.999–1.000)"
    assert intervals.of_share(Ratio(0, 10**18), 0.95).written(Notation()) == "(0.000–0.001)"


def many_small_classes():
    actual = [c for c in range(600) for _ in range(30)]
    return f1fig.from_labels(actual, [(c + at % 2) % 600 for at, c in enumerate(actual)])


@pytest.mark.parametrize(
    ("result", "why", "has_micro"),
    [
        (matrix([[14, 10], [10, 90]], "a,b"), Withheld.SMALL_CLASSES, True),
        (many_small_classes(), Withheld.SMALL_CLASSES, True),
        (matrix([[95, 5], [4, 96]], "a,b"), Withheld.ONE_SIDED, True),
        (matrix(CELLS, "a,b,c", excluded=("a",)), Withheld.EXCLUDED, False),
        (matrix(CELLS, "a,b,c", pooled_over=("model",)), Withheld.POOLED, False),
        (replace(counts(90, 20, 20, 90), picked=True), Withheld.PICKED, False),
        (counts(90, 20, 20), Withheld.NO_MATRIX, False),
        (replace(counts(90, 20, 20), multilabel=True), Withheld.MULTILABEL, False),
    ],
)
def test_an_average_has_none_where_its_method_does_not_hold(result, why, has_micro):
    report = result.report(interval=0.95)
    assert report["macro"]["f1_interval"] is None
    assert report["interval"]["withheld"]["macro"] == why.value
    assert bool(report["micro"]["f1_interval"]) == has_micro


def test_other_scores_do_not_borrow_the_method_of_f1():
    result = matrix(CELLS, "a,b,c")
    plain, beta = Scores(result, Formula()), Scores(result, Formula(Fraction(2)))
    assert intervals.of_average(Average.MACRO, beta, 0.95) is Withheld.BETA
    assert intervals.of_average(Average.MACRO, plain, 0.95, "f1-of-means") is Withheld.NO_METHOD
    assert intervals.of_average(Average.WEIGHTED, plain, 0.95) is Withheld.NO_METHOD


def test_coverage_is_near_the_level():
    for held, trials in coverage(population([1, 3, 6], [0.6, 0.75, 0.9]), 500, 1000).values():
        assert trials == 1000
        assert 0.93 <= held / trials <= 0.97


@pytest.mark.parametrize("level", [95, "95%", 0, 1, "nan", True])
def test_a_bad_level_is_refused(level):
    with pytest.raises(f1fig.InputError, match="--interval: expected a level"):
        counts(1, 1, 1).report(interval=level)


def test_the_command_reports_them(run):
    given = "report", "--counts", "tp=2,fp=1,fn=1,tn=1", "--interval", "0.95"
    assert "P: precision (0.207–0.939), recall (0.207–0.939), F1 (0.260–0.919)" in run(*given).out
    assert "F2 has none: the method is for F1 only" in run(*given, "--beta", 2).out
    assert '"f1_interval": [\n          0.260' in run(*given, "--json").out
