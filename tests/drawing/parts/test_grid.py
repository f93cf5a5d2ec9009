"""The two-class grid and its brackets."""

import pytest
from figures import counts, drawn, table_of
from geometry import placed, root_of

from f1fig import Figure


def test_the_grid_is_a_table_either_way_round(pair):
    assert table_of(Figure(pair[1]).to_svg()) == [
        ["actual", "pred P", "pred N"],
        ["P", "TP=1", "FN=2"],
        ["N", "FP=0", "TN=2"],
    ]
    assert table_of(Figure(pair[1], transpose=True).to_svg())[1] == ["P", "TP=1", "FP=0"]


@pytest.mark.parametrize("options", [{}, {"size": "slide"}, {"width": 380}])
def test_each_bracket_spans_the_cells_of_its_rate(pair, options):
    root = root_of(Figure(pair[0], **options).to_svg())
    x, y, width, height = (
        int(root.xpath(f"(//*[@role='table']/*/@{k})[1]")[0]) for k in ("x", "y", "width", "height")
    )
    recall, precision = (
        [tuple(map(int, p.split(","))) for p in line.split()]
        for line in root.xpath("//@points")[:2]
    )
    assert (recall[0][1], recall[-1][1]) == (y + 1, y + height - 1)
    assert (precision[0][0], precision[-1][0]) == (x + 1, x + width - 1)


@pytest.mark.parametrize(
    ("normalize", "cells"),
    [("actual", "TP 90% FN 10% N FP 13% TN 87%"), ("predicted", "TP 69% FN 4% N FP 31% TN 96%")],
)
def test_shares_are_of_the_line_that_the_footnote_names(normalize, cells):
    said = drawn(counts(45, 20, 5, 130), cells="share", normalize=normalize)
    assert cells in said and f"Shares are of each {normalize} class" in said


@pytest.mark.parametrize(
    ("transpose", "beside", "under"), [(False, "45/50", "45/65"), (True, "45/65", "45/50")]
)
def test_each_rate_stands_by_the_line_that_adds_up_to_it(transpose, beside, under):
    svg = Figure(counts(45, 20, 5, 130), transpose=transpose).to_svg()
    boxes = {box.text.split(" ")[0]: box for box in placed(svg)}
    last = boxes["TN=130"]
    assert boxes[beside].left > last.right and boxes[beside].bottom < last.top
    assert boxes[under].top > last.bottom
