"""A sentence that ranks results is true of them."""

import re

import pytest
from figures import (
    NEW,
    OLD,
    counts,
    drawn,
    everything,
    matrix,
)

from f1fig import Figure


def test_values_that_print_alike_have_no_winner():
    close = [matrix([[8560 + n, 1440 - n], [1440, 8560]], "a,b", f"m{n}") for n in (1, 2)]
    said = everything(Figure(close))
    assert said.count("▲") == said.count("▲ marks the highest") and "higher" not in said
    assert "The results have the same macro F1 to the digits shown, about 0.856" in said
    assert "m2 has the higher macro F1" in drawn(close, digits=5)
    worse = matrix([[5000, 5000], [5000, 5000]], "a,b", "coin")
    assert "m1 and m2 share the highest macro F1 to the digits shown" in drawn(close, worse)
    two = [counts(8560 + n, 1440, 1440 - n) for n in (1, 2)]
    assert "higher" not in everything(Figure(two, steps=True))


@pytest.mark.parametrize("steps", [False, True])
@pytest.mark.parametrize(
    "results",
    [
        [OLD, matrix([[5, 0], [0, 5]], "a,b", "half")],
        [counts(8, 4, 2, 6, "old"), counts(5, 0, 0, 5, "half")],
        [counts(8, 4, 2, 6, "old"), counts(10, 0, 0, 1, "half")],
        [counts(8, 4, 2, None, "old"), counts(5, 0, 0, None, "half")],
    ],
)
def test_a_ranking_on_different_examples_says_so_in_the_same_sentence(results, steps):
    sentences = re.split(r"\.\s", everything(Figure(results, steps=steps)))
    rankings = [sentence for sentence in sentences if re.search("highe(r|st)", sentence)]
    assert rankings and all("on different examples" in sentence for sentence in rankings)


def test_the_same_examples_are_not_called_different(three):
    for results in (
        [OLD, NEW],
        [counts(8, 4, 2, 6), counts(9, 1, 1)],
        [OLD.against_rest("a"), NEW.against_rest("b")],
        [three.against_rest("0"), three.against_rest("1")],
    ):
        assert "different examples" not in everything(Figure(results))


def test_the_finding_tells_hits_from_false_alarms():
    assert "Found 45 of 50 actual positives, with 20 false alarms." in drawn(counts(45, 20, 5, 130))


@pytest.mark.parametrize("transpose", [False, True])
def test_the_finding_names_the_lowest_class_and_the_commonest_error(transpose):
    said = drawn(matrix([[5, 4], [1, 9]], "cat,dog"), transpose=transpose)
    assert "F1 is lowest for cat. The commonest error is cat taken for dog." in said
