"""Counts held by row behave as a plain mapping of pairs."""

import random

import pytest

from f1fig.scores.cells import Cells, Errors


@pytest.mark.parametrize("seed", range(10))
def test_errors_are_the_cells_off_the_diagonal(seed):
    chance = random.Random(seed)
    counts = {(a, p): chance.randrange(4) for a in chance.sample("abcdefg", 7) for p in "gfedcba"}
    wrong = {pair: n for pair, n in counts.items() if n and pair[0] != pair[1]}
    errors = Errors(Cells.of(counts))
    assert errors == wrong and len(errors) == len(wrong) and ("a", "a") not in errors
    ranked = sorted(wrong.items(), key=lambda item: (-item[1], item[0]))
    for most in (1, 3, 100):
        assert errors.largest(most) == ranked[:most]
