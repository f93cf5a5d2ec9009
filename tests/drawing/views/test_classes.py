"""The figure with a row for each class."""

from figures import drawn, matrix, row_names, table_of, tables

import f1fig
from f1fig import Figure


def test_each_class_row_holds_its_own_numbers():
    result = f1fig.from_matrix([[5, 2], [1, 7]], rows="actual", labels=["a", "b"])
    header, first, _ = table_of(Figure(result).to_svg())
    assert len(header) == len(first)
    assert first == ["a", "5", "2", "5/7 ≈ 0.714", "5/6 ≈ 0.833", "10", "1", "2", "10/13 ≈ 0.769"]
    assert table_of(Figure(result, transpose=True).to_svg())[1][:4] == [
        "a",
        "5",
        "1",
        "5/6 ≈ 0.833",
    ]
    assert tables(Figure(result, transpose=True).to_svg())["recall"] == [
        ["recall", "0.714", "0.875"]
    ]
    assert table_of(Figure(result, normalize="actual").to_svg())[1][1:3] == ["5 71%", "2 29%"]
    assert "Shares are of each actual class, rounded." in drawn(result, normalize="actual")
    assert table_of(Figure(result, normalize="predicted").to_svg())[1][1] == "5 83%"


def test_the_figure_names_the_macro_that_it_shows():
    result = matrix([[1, 3], [0, 1]])
    assert "macro F1 = 2/5 = 0.4 mean of the 2 class F1s" in drawn(result)
    assert "macro F1 of means = 5/8 = 0.625" in drawn(result, macro="f1-of-means")


def test_sorting():
    result = matrix([[9, 0, 0], [0, 1, 3], [0, 5, 20]], "b10,b2,a")
    orders = {
        sort: row_names(Figure(result, sort=sort)) for sort in (None, "label", "f1", "support")
    }
    assert orders == {
        None: ["b10", "b2", "a"],
        "label": ["a", "b2", "b10"],
        "f1": ["b2", "a", "b10"],
        "support": ["a", "b10", "b2"],
    }


def test_per_class_counts_draw_bars_and_no_accuracy():
    (result,) = f1fig.read(counts=["per:tp=8,fp=2,fn=0", "org:tp=1,fp=0,fn=2"], per_class=True)
    said = drawn(result)
    assert "macro F1 = 25/36" in said and "micro F1 = 18/22" in said
    assert "equals accuracy" not in said and "NOT accuracy" in said
