"""The class matrix: its shades and its column names."""

import re

import numpy as np
import pytest
from figures import drawn, matrix
from geometry import faults, placed, root_of

from f1fig import Figure
from f1fig.layout import theme


def shades(*results, **options):
    """The shades of the first table's cells, without those of the key."""
    palette = theme.resolve("light").palette
    fills = root_of(Figure(*results, panels="grid", **options).to_svg()).xpath(
        "//*[@role='table']//*[local-name()='rect' or local-name()='path']/@fill"
    )
    return {r for r in palette if re.fullmatch(r"(hit|error)\d", r) and palette[r] in fills}


@pytest.mark.parametrize(
    ("hits", "expected"),
    [
        (98, {"hit3", "error0"}),
        (97, {"hit3", "error1"}),
        (90, {"hit3", "error2"}),
        (89, {"hit2", "error2"}),
        (75, {"hit2", "error3"}),
        (50, {"hit1", "error3"}),
        (49, {"hit0", "error3"}),
    ],
)
def test_a_shade_is_the_share_of_the_actual_class_that_the_key_says(hits, expected):
    # The second class is 1,000 times the first, so a count or a column would give other shades.
    result = matrix([[hits, 100 - hits], [1000 * (100 - hits), 1000 * hits]], "a,b")
    assert shades(result) == shades(result, transpose=True) == expected
    assert "right 90%+ 75%+ 50%+ <50% wrong 25%+ 10%+ 3%+ <3%" in drawn(result)


@pytest.mark.parametrize(("options", "smallest"), [({}, 12), ({"size": "column"}, 8)])
def test_turned_names_stand_clear_over_their_columns(options, smallest):
    labels = [
        "airplane",
        "automobile",
        "bird",
        "cat",
        "deer",
        "dog",
        "frog",
        "horse",
        "ship",
        "truck",
    ]
    svg = Figure(matrix(np.eye(10, dtype=int) * 90 + 1, labels), **options).to_svg()
    turned = [b for b in placed(svg) if b.text in labels and b.bottom - b.top > b.right - b.left]
    assert [box.text for box in sorted(turned, key=lambda box: box.left)] == labels
    assert faults(svg, smallest) == []


def test_transposed_each_rate_stands_by_the_line_that_adds_up_to_it():
    result = matrix([[50, 20, 10], [3, 30, 7], [9, 1, 90]], "a,b,c")
    boxes = {box.text: box for box in placed(Figure(result, transpose=True).to_svg())}
    for hits, recall, precision in (("50", "0.625", "50/62"), ("30", "0.750", "30/51")):
        cell, under, beside = boxes[hits], boxes[recall], boxes[precision]
        assert under.left < cell.left < under.right and under.top > boxes["90"].bottom
        assert beside.top < cell.bottom and cell.top < beside.bottom
