"""The summary of many classes."""

import random

import numpy as np
import pytest
from figures import (
    drawn,
    matrix,
    row_names,
    tables,
)
from geometry import faults, root_of, texts, words
from sklearn.metrics import f1_score

import f1fig
from f1fig import Figure


@pytest.fixture(scope="module")
def thousand():
    chance = random.Random(0)
    actual = [label for label in range(1000) for _ in range(20)]
    predicted = [a if chance.random() < 0.6 else chance.randrange(1000) for a in actual]
    return actual, predicted, f1fig.from_labels(actual, predicted)


def test_the_summary_covers_every_class(thousand):
    actual, predicted, result = thousand
    figure = Figure(result, top=5)
    svg, by_class = figure.to_svg(), f1_score(actual, predicted, average=None)
    *lowest, rest = row_names(figure)
    assert sorted(by_class)[:5] == pytest.approx([by_class[int(name)] for name in lowest])
    assert rest == "other 995, pooled"
    assert f"macro F1 ≈ {by_class.mean():.3f}" in words(svg)
    hits = sum(a == p and str(a) not in lowest for a, p in zip(actual, predicted, strict=True))
    sides = sum(str(label) not in lowest for label in (*actual, *predicted))
    assert tables(svg)["F1 by class"][-1][-1] == f"{2 * hits / sides:.3f}"
    assert f"{2 * hits:,}" in texts(figure.with_options(width=1400).to_svg())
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
    assert "spread of F1" not in drawn(result)
    assert "spread of F1" in drawn(result, size="slide")


def test_a_pooled_row_is_a_bar_even_beside_tiny_classes():
    labels = list(range(200))
    assert faults(Figure(f1fig.from_labels(labels, labels)).to_svg()) == []
    mixed = [f1fig.from_labels(own, own, labels=[0, 1, 2]) for own in ([0] * 99 + [1], [0, 2])]
    assert faults(Figure(mixed).to_svg()) == []
