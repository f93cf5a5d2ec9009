"""Each venue's canvas and text, and the options that change them."""

from collections import Counter

import numpy as np
import pytest
from conftest import ROOT
from figures import counts, drawn, matrix, table_of
from geometry import canvas_of, faults, placed, root_of, size_of, texts, words

import f1fig
from f1fig import Figure, InputError

MM, PT = 96 / 25.4, 96 / 72
DIGITS = f1fig.read(ROOT / "golden/data/digits.csv")[0]
OBJECTS = f1fig.read(ROOT / "golden/data/objects.csv")[0]
SMALL = matrix([[5, 1, 0], [2, 6, 0], [0, 1, 3]], "a,b,c")


def sizes(svg):
    """Each text with its size in pixels."""
    unit = size_of(svg)[0] / canvas_of(svg)[0]
    return [(box.text, box.size * unit) for box in placed(svg)]


def commonest_size(svg):
    found = Counter(size for text, size in sizes(svg) if text[0].isdigit() and "%" not in text)
    return found.most_common(1)[0][0]


@pytest.mark.parametrize(
    ("size", "sides", "text", "footnote"),
    [
        (None, (), 14, 12),
        ("page", (720,), 14, 12),
        ("slide", (1280, 720), 24, 12 * PT),
        ("slide-4:3", (960, 720), 24, 12 * PT),
        ("column", (89 * MM,), 7 * PT, 6 * PT),
        ("two-column", (183 * MM,), 7 * PT, 6 * PT),
        ("a4", (210 * MM, 297 * MM), 10 * PT, 8 * PT),
        ("letter", (8.5 * 96, 11 * 96), 10 * PT, 8 * PT),
    ],
)
def test_each_venue_has_its_canvas_and_text_sizes(size, sides, text, footnote):
    svg = Figure(DIGITS, size=size).to_svg()
    assert size_of(svg)[: len(sides)] == pytest.approx(sides, abs=0.2)
    assert commonest_size(svg) == pytest.approx(text, rel=0.005)
    assert dict(sizes(svg))["does not claim:"] == pytest.approx(footnote, rel=0.005)
    assert faults(svg, footnote) == []
    assert table_of(svg)[1][:2] == ["0", "174"]


@pytest.mark.parametrize("size", ["column", "two-column"])
def test_a_journal_figure_is_at_most_170_mm_high(digits, size):
    assert size_of(Figure(digits, size=size).to_svg())[1] <= 170 * MM


def test_a_figure_with_no_size_hugs_its_contents():
    figure = Figure(counts(2, 1, 1, 1), panels="grid")
    assert size_of(figure.to_svg())[0] < 500
    assert size_of(figure.with_options(bare=True).to_svg())[0] < 300


def test_like_figures_with_no_size_have_few_widths():
    results = (counts(tp, fp, 7, 200) for tp in range(100, 500, 37) for fp in range(1, 30, 4))
    widths = {size_of(Figure(result).to_svg())[0] for result in results}
    assert len(widths) <= 6 and all(width % 20 == 0 for width in widths)


@pytest.mark.parametrize("size", ["slide", "slide-4:3", "1024x768", "column", "120x90mm"])
@pytest.mark.parametrize("tp", [2, 20, 212])
def test_a_lone_cards_score_keeps_to_one_line(size, tp):
    figure = Figure(counts(tp, 1, 1, 1), size=size)
    (score,) = (text for text in texts(figure.to_svg()) if text.startswith("F1 ="))
    assert score.endswith(f"{2 * tp / (2 * tp + 2):.3f}") and not figure.notices()


@pytest.mark.parametrize("size", ["183x140mm", "150x150mm", "slide-4:3", "800x1200"])
def test_a_lone_grids_cells_are_no_stripes(size):
    root = root_of(Figure(counts(212, 17, 9, 341), size=size).to_svg())
    cell = root.xpath("//*[@role='table']/*[@width]")[0]
    assert 1 <= int(cell.get("width")) / int(cell.get("height")) < 3


def test_on_a_page_each_model_has_the_same_columns(digits):
    boxes = placed(Figure(digits).to_svg())
    heads = [box.left for box in boxes if box.text == "predicted"]
    assert len(heads) == 3 and len(set(heads)) == 1


def intents():
    cells = np.eye(77, dtype=int) * np.arange(20, 97) + np.roll(np.eye(77, dtype=int), 1, 1) * 5
    return matrix(cells, [f"card_payment_intent_{number}" for number in range(77)])


@pytest.mark.parametrize(
    ("case", "headline"),
    [("two grids", "0.667"), ("ten", "0.808"), ("77", "macro F1"), ("three models", "0.921")],
)
def test_a_slide_is_in_18_pt_and_its_score_is_the_largest_text(case, headline, pair, digits):
    results = {"two grids": pair, "ten": DIGITS, "77": intents(), "three models": digits}[case]
    svg = Figure(results, size="slide").to_svg()
    boxes = placed(svg)
    assert [box.text for box in boxes if box.size < (16 if box.top >= 600 else 24)] == []
    largest = max(box.size for box in boxes)
    leading = [box.text for box in boxes if box.size == largest]
    assert headline in leading[0] and all("0." in text for text in leading)
    assert faults(svg, 16) == []


@pytest.mark.parametrize("width", ["4in", "288pt", "101.6mm", "10.16cm"])
def test_a_width_takes_any_unit(width):
    assert placed(Figure(SMALL, width=width).to_svg()) == placed(
        Figure(SMALL, width="4in").to_svg()
    )
    assert 'width="101.6mm"' in Figure(SMALL, width=width).to_svg()


@pytest.mark.parametrize(
    ("size", "sides"),
    [
        ("900x600px", (900, 600)),
        ("120x90mm", (120 * MM, 90 * MM)),
        ("12cmx9cm", (120 * MM, 90 * MM)),
        ("360x288pt", (480, 384)),
        ("10x7.5in", (960, 720)),
    ],
)
def test_a_size_takes_any_unit(size, sides):
    assert size_of(Figure(SMALL, size=size).to_svg()) == pytest.approx(sides, abs=0.2)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("width", "9em"),
        ("size", "poster"),
        ("size", "9x"),
        ("font_size", "big"),
        ("font", "No Such"),
    ],
)
def test_a_bad_length_or_font_is_refused_by_name(option, value):
    with pytest.raises(InputError, match=option.replace("_", "-")):
        Figure(SMALL, **{option: value})


@pytest.mark.parametrize(
    ("size", "font_size", "pixels"),
    [
        ("two-column", "9pt", 12),
        ("page", "16px", 16),
        ("page", "11pt", 11 * PT),
        ("slide", "20pt", 20 * PT),
    ],
)
def test_font_size_sets_the_main_text_and_keeps_the_canvas(size, font_size, pixels):
    usual, own = (Figure(DIGITS, size=size, font_size=each).to_svg() for each in (None, font_size))
    assert commonest_size(own) == pytest.approx(pixels, rel=0.005)
    assert size_of(own)[0] == size_of(usual)[0]


def test_a_column_holds_ten_classes_and_their_rates_in_75_mm():
    figure = Figure(DIGITS, size="column", bare=True)
    svg = figure.to_svg()
    assert size_of(svg)[0] == pytest.approx(89 * MM) and size_of(svg)[1] <= 75 * MM
    # Class 9 has 113 hits among 180 examples and 137 predictions.
    assert table_of(svg)[10][-4:] == ["113", "0.628", "0.825", "0.713"]
    assert commonest_size(svg) == pytest.approx(7 * PT, rel=0.005) and figure.notices() == []


def test_with_long_names_the_rates_give_way_and_the_matrix_stays():
    figure = Figure(OBJECTS, size="column", bare=True)
    svg = figure.to_svg()
    assert texts(svg).count("automobile") == 2 and "recall" not in words(svg)
    assert table_of(svg)[1][:3] == ["airplane", "909", "22"] and size_of(svg)[1] <= 75 * MM
    assert figure.notices() == ["at this size there is no room for the rates"]


def test_the_plain_normalised_matrix():
    svg = Figure(SMALL, size="column", panels="grid", cells="share", bare=True).to_svg()
    assert table_of(svg)[1:] == [
        ["a", "83%", "17%", "0"],
        ["b", "25%", "75%", "0"],
        ["c", "0", "25%", "75%"],
    ]
    assert "F1" not in words(svg)


def test_a_lone_grid_fills_its_column():
    svg = Figure(counts(59, 3, 5, 104), size="column", panels="grid", bare=True).to_svg()
    assert next(b.left for b in placed(svg) if b.text == "FN=5") > canvas_of(svg)[0] * 0.6


def test_bare_drops_the_frame_and_keeps_what_makes_a_number_honest():
    result = f1fig.from_labels([*"abc", None], [*"abba"], drop_missing=True)
    framed, bare = (Figure(result, bare=each).to_svg() for each in (False, True))
    for text in ("F1 by class", "3 examples", "does not claim", "is computed from"):
        assert text in words(framed) and text not in words(bare)
    for text in ("Dropped 1 row with a missing label.", "Precision is undefined for class c"):
        assert text in words(bare)
    assert min(box.left for box in placed(bare)) <= 2


@pytest.mark.parametrize(
    ("options", "cell"),
    [
        ({}, "5"),
        ({"cells": "share"}, "83%"),
        ({"cells": "both"}, "5 83%"),
        ({"normalize": "predicted"}, "5 71%"),
        ({"normalize": "predicted", "cells": "share"}, "71%"),
    ],
)
def test_what_a_cell_holds(options, cell):
    assert table_of(Figure(SMALL, **options).to_svg())[1][1] == cell


@pytest.mark.parametrize(
    ("numbers", "cell", "score"),
    [
        ("exact", "5/6 ≈ 0.833", "F1 = 4/6 = 2/3 ≈ 0.667"),
        ("decimal", "0.833", "F1 ≈ 0.667"),
        ("percent", "83.3%", "F1 ≈ 66.7%"),
    ],
)
def test_how_rates_read(numbers, cell, score):
    assert table_of(Figure(SMALL, numbers=numbers, panels="rates").to_svg())[1][1] == cell
    assert score in drawn(counts(2, 1, 1, 1), numbers=numbers)


@pytest.mark.parametrize("width", [720, 840])
def test_the_disclaimer_stands_in_columns(pair, width):
    boxes = [b for b in placed(Figure(pair, width=width).to_svg()) if b.text.startswith("NOT ")]
    assert [box.left for box in boxes[:4]] == [box.left for box in boxes[4:]]


@pytest.mark.parametrize("size", ["5x3.7in", "89x80mm", "1080x1080"])
def test_a_lone_grid_on_a_deep_canvas_stands_over_its_blocks_and_fills_the_width(pair, size):
    root = root_of(Figure(pair[0], size=size).to_svg())
    at = {text.text: (int(text.get("x")), int(text.get("y"))) for text in root.iter("{*}text")}
    assert at["2TP=4"][1] > at["TN=1"][1]
    assert at["TN=1"][0] > int(root.get("viewBox").split()[2]) / 2
