"""An excluded class keeps its cells and has no score."""

import re
from dataclasses import replace

import pytest
from figures import (
    EVERY_PANEL,
    OLD,
    everything,
    is_rectangular,
    matrix,
    step_of,
    tables,
)
from geometry import faults, words
from sklearn.metrics import f1_score

from f1fig import Figure, InputError

# O has the lowest score, the lowest recall and the widest gap between its rates.
CELLS = [[1, 20, 16], [3, 50, 7], [0, 9, 40]]


TAGS = matrix(CELLS, "O,per,org", "tagger", excluded=("O",))


SCORES_OF_O = re.compile(r"\b1/37\b|\b1/4\b|\b2/41\b|0\.027|0\.049|[Ff]or class O\b(?!:)")


def test_an_excluded_class_stays_in_the_matrix_and_out_of_the_averages():
    svg = Figure(TAGS).to_svg()
    (rows,) = tables(svg).values()
    assert rows[1] == ["O", "1", "20", "16", *["excluded"] * 6]
    pairs = [(a, p) for a in range(3) for p in range(3) for _ in range(CELLS[a][p])]
    for kind in ("macro", "micro", "weighted"):
        value = f1_score(*zip(*pairs, strict=True), labels=[1, 2], average=kind)
        assert re.search(rf"{kind} F1 [^a-z]*{value:.3f}", words(svg))
    assert "NOT accuracy" in words(svg)


@pytest.mark.parametrize("others", [[], [replace(TAGS, name="again")]])
@pytest.mark.parametrize(
    "options",
    [{}, {"steps": True}, {"top": 1}, {"top": 2}, {"sort": "f1"}, {"width": 500}, {"blank": True}],
)
def test_an_excluded_class_has_no_score_anywhere(options, others):
    figure = Figure(TAGS, others, panels=EVERY_PANEL, **options)
    said = everything(figure)
    assert not SCORES_OF_O.search(said)
    for untrue in ("equals accuracy", "Over all classes", "every class.", "No actual or predicted"):
        assert untrue not in said
    assert "O against the rest" not in said
    assert is_rectangular(figure.to_svg()) and faults(figure.to_svg()) == []
    if "blank" not in options:
        included = Figure(replace(TAGS, excluded=()), panels=EVERY_PANEL, **options)
        assert SCORES_OF_O.search(everything(included))


def test_an_excluded_class_is_not_ranked_or_pooled():
    (rows,) = tables(Figure(TAGS, sort="f1").to_svg()).values()
    assert [row[0] for row in rows[1:]] == ["org", "per", "O"]
    rows = next(iter(tables(Figure(TAGS, top=1).to_svg()).values()))
    assert [row[0] for row in rows[1:]] == ["org", "other 1, pooled"]
    assert rows[2][-1] == "100/139 ≈ 0.719"


def test_results_that_exclude_different_classes_say_so():
    figure = Figure(TAGS, replace(TAGS, excluded=(), name="all"), steps=True)
    found = tables(figure.with_options(steps=False).to_svg())
    assert found["F1 by class, tagger"][1] == ["O", *["excluded"] * 4]
    assert found["F1 by class, all"][1][:4] == ["O", "2", "3", "36"]
    assert "but the results exclude different classes" in everything(figure)
    worked = step_of(figure.with_options(example="O"), "f1").caption
    assert "For tagger, there is no score. For all, F1 = 2/41" in worked


def test_excluding_all_that_would_be_scored_is_refused():
    for fields in ({"excluded": ("a", "b")}, {"excluded": ("a",), "positive": "a"}):
        with pytest.raises(InputError, match="--exclude leaves no class"):
            Figure(replace(OLD, **fields))
