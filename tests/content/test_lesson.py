import io
import re
import zipfile

import pytest
from geometry import SVG, placed, root_of, texts, words
from pypdf import PdfReader

import f1fig
from f1fig import Figure, InputError
from f1fig.api import figure as pipeline
from f1fig.drawing.cards import NAMES
from f1fig.layout import theme

HIGHLIGHT = theme.resolve("light").palette["highlight"]


def pages(lesson):
    return [lesson.to_svg(step.name) for step in lesson.steps]


def highlighted(svg):
    rects = [r for r in root_of(svg).iter(f"{SVG}rect") if r.get("fill") == HIGHLIGHT]
    boxes = [[int(r.get(key)) for key in ("x", "y", "width", "height")] for r in rects]
    return [
        text.text
        for text in placed(svg)
        if any(
            x <= text.left and text.right <= x + w and y <= text.top <= y + h
            for x, y, w, h in boxes
        )
    ]


def test_the_two_grid_lesson(pair):
    steps = Figure(pair, steps=True).steps
    names = [
        "result-1",
        "result-2",
        "precision",
        "recall",
        "blocks",
        "f1",
        "comparison",
        "disclaimer",
    ]
    assert [step.name for step in steps] == names
    assert steps[0].caption == "Start with grid A, with A = (TP, FP, FN, TN) = (2, 1, 1, 1)."
    assert "predicted positive" in steps[2].caption and "1/1 = 1" in steps[2].caption
    assert "actual positives were found" in steps[3].caption
    assert len({step.description for step in steps}) == len(steps)
    assert "Grid B" not in steps[0].description


def test_each_step_highlights_what_it_computes_and_hides_what_comes_later(pair):
    lesson = Figure(pair, steps=True)
    assert "grid B" not in texts(lesson.to_svg(1))
    precision = lesson.to_svg("precision")
    assert highlighted(precision) == ["2/3 ≈ 0.667", "1/1 = 1"]
    assert "highlighted = computed this step" in texts(precision)
    assert "stroke-dasharray" in precision
    assert not any(later in precision for later in ("1/3", "2TP=4", "4/6", "does not claim:"))
    assert highlighted(lesson.to_svg("comparison")) == ["F1 = 4/6 = 2/3 ≈ 0.667"]


@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_nothing_moves_between_steps(results, request):
    lesson = Figure(request.getfixturevalue(results), steps=True, panels="+mean,averages")
    *earlier, last = pages(lesson)
    final = set(placed(last))
    for number, (step, svg) in enumerate(zip(lesson.steps, earlier, strict=False), 1):
        own = f"Step {number}: {step.heading} {step.caption}"
        assert [box.text for box in placed(svg) if box not in final and box.text not in own] == []


def test_a_highlight_goes_around_the_whole_of_a_stretched_card(pair):
    svg = Figure(pair[0], steps=True, size="slide", panels="+mean,accuracy").to_svg("accuracy")
    assert highlighted(svg)[:2] == [
        "Accuracy is the diagonal over the total",
        "accuracy = 3/5 = 0.6",
    ]


def test_a_lesson_is_laid_out_once(pair, monkeypatch):
    calls, compose = [], pipeline.compose
    monkeypatch.setattr(pipeline, "compose", lambda *given: calls.append(given) or compose(*given))
    lesson = Figure(pair, steps=True, size="slide")
    assert len(pages(lesson)) == len(PdfReader(io.BytesIO(lesson.to_pdf())).pages)
    assert len(calls) == 1


def test_a_class_lesson_shows_its_working(three):
    captions = {step.name: step.caption for step in Figure(three, steps=True).steps}
    assert captions["macro"].endswith("(4/5 + 0 + 0)/3 = 4/15 ≈ 0.267.")
    assert captions["micro"].endswith("4/(4 + 4 + 4) = 4/12 = 1/3 ≈ 0.333.")


def test_a_class_lesson_stays_short():
    labels = list(range(500))
    steps = Figure(f1fig.from_labels(labels * 2, labels + labels[1:] + [0]), steps=True).steps
    assert len(steps) <= 10
    assert {"macro", "micro"} <= {step.name for step in steps}


def test_steps_can_be_picked_and_given_other_captions(pair):
    whole = Figure(pair, steps=True)
    short = whole.with_captions({"f1": "Now <you> try."}).with_steps(1, "f1")
    assert [step.caption for step in short.steps] == [whole.steps[0].caption, "Now <you> try."]
    assert {"Now <you> try.", "Step 2: F1", "2TP=4"} <= set(texts(short.to_svg(2)))
    assert len(whole.steps) == 8
    with pytest.raises(InputError, match="give 1 to 8"):
        whole.with_steps("nothing")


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
    answers = re.compile(r"≈|37/4[38]|74/91|66/83|= 91|2TP=74|never|guessing")
    key = Figure(result, panels=NAMES, steps=steps, size="1920x1600")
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
    assert "▲ " not in words(sheet).replace("▲ highest", "")
