"""Counts at every threshold, against scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_curve

import f1fig
from f1fig import InputError


def sample(seed):
    chance = np.random.default_rng(seed)
    actual = np.r_[1, chance.integers(0, 2, chance.integers(1, 200))]
    # Few digits make many ties.
    return actual, np.round(chance.normal(actual, 1), chance.integers(0, 3))


@pytest.mark.parametrize("kind", [np.asarray, np.ndarray.tolist, pd.Series])
@pytest.mark.parametrize("seed", range(12))
def test_every_threshold_agrees_with_the_precision_recall_curve(seed, kind):
    actual, scores = sample(seed)
    sweep = f1fig.sweep(kind(actual), kind(scores))
    precisions, recalls, thresholds = precision_recall_curve(actual, scores)
    for precision, recall, threshold in zip(precisions, recalls, thresholds, strict=False):
        tp, fp, fn, tn = sweep.at(threshold).tally("1")
        assert (tp / (tp + fp), tp / (tp + fn)) == pytest.approx((precision, recall))
        expected = confusion_matrix(actual, scores >= threshold, labels=[0, 1]).ravel()
        assert [tn, fp, fn, tp] == list(expected)


@pytest.mark.parametrize("beta", [1, 2, 0.5])
@pytest.mark.parametrize("seed", range(25))
def test_the_best_threshold_is_the_lowest_with_the_highest_score(seed, beta):
    actual, scores = sample(seed)
    precision, recall, thresholds = precision_recall_curve(actual, scores)
    bottom = np.maximum(beta**2 * precision + recall, 1e-300)
    values = np.round((1 + beta**2) * precision * recall / bottom, 12)
    assert f1fig.sweep(actual, scores).best(beta).threshold == thresholds[values.argmax()]


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_a_score_that_prints_as_the_threshold_is_positive(dtype):
    sweep = f1fig.sweep([1, 1, 0], np.array([0.7, 0.7, 0.1], dtype))
    assert (sweep.at(0.7).tally("1"), sweep.best().threshold) == ((2, 0, 0, 1), 0.7)


@pytest.mark.parametrize("kind", [list, np.array])
def test_class_options_apply_as_at_one_threshold(kind):
    actual, scores = [2, 1, 0, -100, 1, 2], kind([0.9, 0.8, 0.6, 0.99, float("nan"), 0.2])
    options = {"names": "a,b,b", "ignore": -100, "drop_missing": True, "positive": "b"}
    result = f1fig.sweep(actual, scores, **options).at(0.5)
    assert result == f1fig.from_labels(actual, scores, threshold=0.5, **options)
    assert (result.tally("b"), result.dropped) == ((2, 1, 1, 0), 1)


@pytest.mark.parametrize(
    ("actual", "scores", "message"),
    [
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], r"\[:, 1\]"),
        ([0, 1], [0.5], "one score for each"),
        ([0, 1], [0.5, "high"], "row 1 .* not a number"),
        ([0, 1], np.array([0.5, np.nan]), "row 1 .* no score"),
        (["a", "b"], [0.1, 0.9], "--positive"),
        ([0, 0], [0.1, 0.9], "no threshold is the best"),
        ([], [], "no rows"),
    ],
)
def test_what_cannot_be_swept_is_refused(actual, scores, message):
    with pytest.raises(InputError, match=message):
        f1fig.sweep(actual, scores)


def test_a_sweep_survives_pickling():
    sweep = f1fig.sweep(*sample(3))
    assert pickle.loads(pickle.dumps(sweep)).at(0.25) == sweep.at(0.25)
