"""A worksheet gives no answer away, in words or by its layout."""

import io
import re
import zipfile

import pytest
from figures import (
    EVERY_PANEL,
    counts,
    matrix,
)
from geometry import SVG, faults, placed, root_of, size_of, texts, words
from pypdf import PdfReader
from random_figures import PANELS

import f1fig
from f1fig import Figure


def shape(svg):
    """Where everything is, apart from the digits of the counts that are given."""
    root = root_of(svg)
    boxes = [[r.get(key) for key in ("x", "y", "width", "height")] for r in root.iter(f"{SVG}rect")]
    # Inside a table, cells of one colour are one path, and the empty boxes are outlined.
    blanks = [p.get("d") for p in root.iter(f"{SVG}path") if p.get("stroke")]
    # A given count of 0 is hollow, which changes the order of painting and no place.
    return (
        size_of(svg),
        sorted(boxes),
        blanks,
        [re.sub(r"\d", "0", box.text) for box in placed(svg)],
    )


@pytest.mark.parametrize("options", [{}, {"steps": True}, {"size": "1920x1600"}, {"width": 500}])
@pytest.mark.parametrize("panels", [None, EVERY_PANEL])
def test_a_two_class_worksheet_has_one_layout_whatever_the_answers(panels, options):
    cases = [(5, 0, 0, 5), (7, 6, 4, 9), (0, 0, 0, 9), (0, 3, 4, 0), (2, 2, 2, 2)]
    first, *others = (
        Figure(counts(*case), blank=True, panels=panels, **options).to_svg() for case in cases
    )
    assert faults(first) == []
    assert all(shape(other) == shape(first) for other in others)


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize("panels", [None, EVERY_PANEL])
def test_a_class_worksheet_has_one_layout_whatever_the_answers(panels, copies):
    cases = [[[9, 0], [0, 9]], [[7, 6], [4, 9]], [[3, 0], [8, 0]], [[0, 2], [2, 0]]]
    sheets = [
        Figure([matrix(cells, "a,b")] * copies, blank=True, panels=panels).to_svg()
        for cells in cases
    ]
    anchors = [[(t.get("x"), t.get("y")) for t in root_of(s).iter(f"{SVG}text")] for s in sheets]
    assert all(own == anchors[0] for own in anchors)
    assert len(set(map(size_of, sheets))) == 1 and faults(sheets[0]) == []


def everything_in(figure, format):
    content = figure.render(format)
    if format == "pptx":
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            names = (name for name in package.namelist() if "lides/" in name)
            return " ".join(package.read(name).decode() for name in names)
    if format == "pdf":
        reader = PdfReader(io.BytesIO(content))
        objects = (str(reader.get_object(number)) for number in reader.xref[0])
        return " ".join([*(page.extract_text() for page in reader.pages), *objects])
    return content.decode()


@pytest.mark.parametrize("steps", [False, True])
@pytest.mark.parametrize("format", ["svg", "pdf", "pptx", "html"])
@pytest.mark.parametrize("positive", [None, "a"])
def test_a_worksheet_holds_no_answer(format, steps, positive):
    result = f1fig.from_matrix([[37, 6], [11, 29]], rows="actual", labels="a,b", positive=positive)
    answers = re.compile(r"≈|37/4[38]|74/91|66/83|= 91|2TP=74|never|Always guessing")
    key = Figure(result, panels=PANELS, steps=steps, size="1920x1600")
    assert answers.search(everything_in(key, format))
    sheet = everything_in(key.with_options(blank=True), format)
    assert not answers.search(sheet)
    assert "37" in sheet


@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_a_worksheet_adds_only_prompts_to_the_words_of_its_key(results, request):
    key = Figure(request.getfixturevalue(results))
    sheet = key.with_options(blank=True).to_svg()
    prompts = {text for text in texts(sheet) if text not in words(key.to_svg())}
    assert prompts - {"Write “undefined” for 0/0."} == {"Fill in each box."} | {
        text for text in prompts if text.endswith(" =")
    }
    assert "▲ " not in words(sheet)
