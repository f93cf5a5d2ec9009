"""When room is short: detail goes, then pages are added or text shrinks, and the figure says so."""

import io
import re

import numpy as np
import pytest
from conftest import ROOT
from figures import counts, matrix
from geometry import placed, words
from lxml import html
from pptx import Presentation
from pypdf import PdfReader

import f1fig
from f1fig import Figure

DIGITS = f1fig.read(ROOT / "golden/data/digits.csv")[0]


def many(classes):
    return matrix(np.eye(classes, dtype=int) * 90 + 1, [f"k{n:02}" for n in range(classes)])


def test_counts_go_first_then_fractions_then_rates_and_the_matrix_last():
    # Class 9 has TP=113, FP=24 and FN=67. Class 8 is taken for class 2 45 times.
    marks = {"counts": " 226 24 67 ", "fractions": "226/317", "rates": "0.628", "matrix": " 45 2 "}
    kept = []
    for width in (190, 160, 140, 120, 89, 70, 60, 45):
        figure = Figure(DIGITS, width=f"{width}mm", bare=True)
        said = words(figure.to_svg())
        kept.append([name for name, mark in marks.items() if mark in said])
        assert ("matrix" in kept[-1]) != ("the matrix" in " ".join(figure.notices()))
        assert "shrunk" not in " ".join(figure.notices())
    stages = [each for each in map(tuple, kept) if "matrix" in each]
    assert list(dict.fromkeys(stages)) == [
        ("fractions", "rates", "matrix"),
        ("rates", "matrix"),
        ("matrix",),
    ]
    assert "matrix" not in kept[-1]


def test_on_a_page_count_columns_go_before_fractions_and_decimals_never():
    kept = []
    for width in (900, 640, 560, 480, 400):
        said = words(Figure(DIGITS, width=width, panels="rates,blocks,scores").to_svg())
        assert all(decimal in said for decimal in ("0.628", "0.825", "0.713"))
        kept.append((" 226 24 67 " in said, "226/317" in said))
    assert list(dict.fromkeys(kept)) == [(True, True), (False, True), (False, False)]


@pytest.mark.parametrize("size", ["slide", "slide-4:3", "column", "600x400"])
def test_two_classes_lose_reduced_forms_but_keep_fractions_blocks_and_disclaimer(size):
    result = counts(1412, 385, 385, 900)
    assert "2824/3594 = 1412/1797" in words(Figure(result, width=1200).to_svg())
    said = words(Figure(result, size=size).to_svg())
    assert "F1 = 2824/3594 ≈ 0.786" in said and "1412/1797 ≈ 0.786" in said
    assert "2TP=2824" in said and said.count("NOT ") == 8


def pages_of(figure, format):
    content = figure.render(format)
    if format == "pdf":
        return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]
    if format == "pptx":
        slides = Presentation(io.BytesIO(content)).slides
        return [" ".join(slide.element.xpath(".//a:t/text()")) for slide in slides]
    drawings = html.fromstring(content).xpath("//svg[@width='1280']")
    return [" ".join(svg.xpath(".//text/text()")) for svg in drawings]


@pytest.mark.parametrize("format", ["pdf", "pptx", "html"])
def test_what_does_not_fit_continues_on_further_pages(format):
    figure = Figure(many(40), size="slide", top="all")
    pages = pages_of(figure, format)
    assert len(pages) > 1 and figure.notices(format) == []
    rows = [name for page in pages for name in dict.fromkeys(re.findall(r"k\d\d", page))]
    assert sorted(set(rows)) == list(many(40).classes)
    assert all(page.count("NOT") >= 7 for page in pages)


def test_a_continued_page_speaks_of_averages_only_if_it_has_one():
    pages = pages_of(Figure(many(14), size="slide"), "pptx")
    assert any("macro F1" not in page for page in pages)
    assert [p for p in pages if "averages include" in p and "macro F1" not in p] == []


def test_a_single_image_shrinks_its_text_and_says_how_far(pair):
    figure = Figure(pair * 3, size="slide")
    size = next(box.size for box in placed(figure.to_svg()) if box.text == "pred P")
    assert 14 <= size < 24
    assert figure.notices() == [f"to fit, the text was shrunk from 18 pt to {size * 0.75:.3g} pt"]
    assert figure.notices("png") == figure.notices() and figure.notices("pdf") == []


def test_the_command_says_what_gave_way(run):
    done = run("draw", ROOT / "golden/data/intents-18.csv", "--size", "column", "-o", "f.svg")
    assert "there is no room for the matrix" in done.err


def test_short_alt_text_is_a_few_sentences_and_the_description_is_whole(digits):
    for results, score in ((DIGITS, "0.808"), (digits, "0.921")):
        figure = Figure(results)
        assert score in figure.short_alt_text
        assert len(figure.short_alt_text) <= 450 < len(figure.alt_text)


def test_on_a_slide_the_errors_that_moved_take_a_line_each_or_give_way():
    def slide(names):
        cells = [[8, 2, 1], [4, 6, 3], [1, 5, 9]], [[9, 1, 4], [1, 9, 1], [3, 1, 9]]
        results = (
            f1fig.from_matrix([[*r[:2], 20 - sum(r[:2])] for r in m], rows="actual", labels=names)
            for m in cells
        )
        return Figure(results, size="slide").to_svg()

    assert "moved most" in slide(["a", "b", "c"])
    assert "moved most" not in slide(
        ["Actinic keratosis", "Basal cell carcinoma", "Dermatofibroma"]
    )
