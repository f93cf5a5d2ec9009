"""Matrices with every cell filled, which are read a row at a time."""

import random
import tracemalloc

import numpy as np
import pytest

import f1fig
from f1fig import InputError


def matrix(size, choices=(0, 1, 2, 17, 350)):
    chance = random.Random(size)
    return np.array([chance.choices(choices, k=size) for _ in range(size)])


def text_of(counts, corner="actual"):
    names = [f"c{at}" for at in range(len(counts))]
    rows = [[corner, *names], *([n, *row] for n, row in zip(names, counts.tolist(), strict=True))]
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("rows", ["actual", "predicted"])
def test_counts_agree_with_numpy(here, rows):
    counts = matrix(60)
    result = f1fig.read(here("m.csv", text_of(counts if rows == "actual" else counts.T, rows)))[0]
    assert result.cells == {(f"c{a}", f"c{p}"): n for (a, p), n in np.ndenumerate(counts) if n}
    hits = counts.diagonal()
    wanted = zip(hits, counts.sum(0) - hits, counts.sum(1) - hits, strict=True)
    assert [tally[:3] for tally in result.tallies.values()] == list(wanted)


def test_classes_are_merged_and_ignored(here):
    counts = matrix(6, range(1, 99))
    result = f1fig.read(here("m.csv", text_of(counts)), names={"c1": "c0"}, ignore=["c5"])[0]
    assert result.cells["c0", "c0"] == counts[:2, :2].sum()
    assert result.cells["c2", "c0"] == counts[2, :2].sum()
    assert result.cells["c0", "c5"] == counts[:2, 5].sum()
    assert (result.total, result.ignored) == (counts[:5].sum(), (("c5", counts[5].sum()),))


@pytest.mark.parametrize("name", ["NA", "#REF!"])
def test_a_line_with_no_class_is_refused(here, name):
    file = here("m.csv", f"actual,1,2,{name}\n1,9,2,4\n2,3,8,0\n{name},1,0,7")
    with pytest.raises(InputError, match="has no predicted label"):
        f1fig.read(file)


def test_a_cell_takes_few_bytes(here):
    file = here("m.csv", text_of(matrix(400, range(1, 10))))
    f1fig.read(here("small.csv", text_of(matrix(3))))
    tracemalloc.start()
    try:
        f1fig.read(file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100 * 400**2
