"""The description holds nothing that the figure does not show."""

import re

import pytest
from figures import (
    everything,
    matrix,
)
from geometry import words

from f1fig import Figure


def numbers(text):
    return {int(number) for number in re.findall(r"(?<![.\d])\d{3,}", text)}


@pytest.mark.parametrize("options", [{}, {"steps": True}, {"blank": True}, {"subtitle": ""}])
@pytest.mark.parametrize("panels", ["disclaimer", "rates", "blocks", "scores"])
@pytest.mark.parametrize("positive", [None, "a"])
def test_no_undisplayed_count_is_in_the_description(positive, panels, options):
    result = matrix([[311, 127], [173, 947]], "a,b", positive=positive)
    figure = Figure(result, panels=panels, **options)
    svg = figure.to_svg()
    visible = numbers(" ".join([words(svg), *(words(figure.to_svg(s.name)) for s in figure.steps)]))
    # A block of 2TP shows TP, and so does the top of an F1.
    visible |= {number // 2 for number in visible if panels in ("blocks", "scores")}
    assert numbers(everything(figure)) & {311, 127, 173, 947, 1558} <= visible
    assert "<metadata" not in svg and "TN=" not in everything(figure)
    if positive:
        assert "947" not in everything(figure)


@pytest.mark.parametrize("transpose", [False, True])
def test_a_bare_matrix_is_read_out_by_actual_class(transpose):
    figure = Figure(matrix([[8, 2], [4, 6]], "a,b"), panels="grid", transpose=transpose)
    assert "Of class a, predicted: 8 as a and 2 as b." in figure.alt_text
