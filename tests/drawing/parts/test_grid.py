"""The two-class grid and its brackets."""

import pytest
from figures import table_of
from geometry import root_of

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
