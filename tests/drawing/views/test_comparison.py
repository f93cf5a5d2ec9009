"""Several many-class results in one figure."""

import pytest
from figures import EVERY_PANEL, NEW, OLD, drawn, is_rectangular, tables
from geometry import placed, texts, words

from f1fig import Figure


def test_each_compared_result_has_its_own_tables():
    found = tables(Figure(OLD, NEW).to_svg())
    assert found["confusion grid, old"] == [["actual", "a", "b"], ["a", "8", "2"], ["b", "4", "6"]]
    assert found["confusion grid, new"] == [["actual", "a", "b"], ["a", "9", "1"], ["b", "1", "9"]]
    header, *rows = found["F1 by class, new"]
    assert header[:4] == ["class", "2TP", "FP", "FN"] and header[4].startswith("F1")
    assert rows == [[label, "18", "1", "1", "0.900 ▲"] for label in "ab"]
    assert found["averages, old"][:2] == [
        ["macro F1", "0.697"],
        ["micro F1", "0.700"],
    ]
    assert found["averages, new"][0] == ["macro F1", "0.900 ▲"]


@pytest.mark.parametrize("options", [{}, {"blank": True}, {"panels": EVERY_PANEL}, {"top": 2}])
def test_compared_tables_are_rectangular(digits, options):
    assert is_rectangular(Figure(digits, **options).to_svg())


def test_compared_results_line_up_class_by_class(digits):
    svg = Figure(digits).to_svg()
    assert ["8", "0.860", "0.626", "0.744"] in tables(svg)["F1 of each class"]
    tops = {box.text: box.top for box in placed(Figure(digits, width=1400).to_svg())}
    assert tops["0.860"] == tops["0.626"]
    assert "logistic has the highest macro F1" in words(svg)
    assert "2 → 8 (+42)" in texts(svg)


def test_a_narrow_comparison_keeps_each_result_in_its_own_table():
    found = tables(Figure(OLD, NEW, width=400).to_svg())
    assert found["F1 by class, old"][1:] == [["a", "8", "2", "0.727"], ["b", "4", "6", "0.667"]]
    assert found["F1 by class, new"][1:] == [["a", "9", "1", "0.900 ▲"], ["b", "1", "9", "0.900 ▲"]]
    assert "macro F1 ≈ 0.697" in drawn(OLD, NEW, width=400)
