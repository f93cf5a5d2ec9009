"""What each step shows, highlights and hides."""

import io

import pytest
from figures import EVERY_PANEL, counts, step_of
from geometry import SVG, placed, root_of, texts
from pypdf import PdfReader

from f1fig import Figure
from f1fig.drawing import fitting
from f1fig.layout import theme
from f1fig.layout.scene import Group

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


def test_a_result_is_not_shown_before_its_step(pair):
    lesson = Figure(pair, steps=True)
    assert "grid B" in texts(lesson.to_svg("result-2"))
    assert "grid B" not in texts(lesson.to_svg("result-1"))
    assert "Grid B" not in step_of(lesson, "result-1").description


def test_each_step_highlights_what_it_computes_and_hides_what_comes_later(pair):
    lesson = Figure(pair, steps=True)
    precision = lesson.to_svg("precision")
    assert highlighted(precision) == ["2/3 ≈ 0.667", "1/1 = 1"]
    assert "highlighted = computed this step" in texts(precision)
    assert not any(later in precision for later in ("1/3", "2TP=4", "4/6", "does not claim:"))
    assert highlighted(lesson.to_svg("comparison")) == ["F1 = 4/6 = 2/3 ≈ 0.667"]


@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_nothing_moves_between_the_steps_of_a_chapter(results, request):
    lesson = Figure(request.getfixturevalue(results), steps=True, panels="+mean,averages")
    order = [step.name for step in lesson.steps]
    for names in (("precision", "recall"), ("blocks", "f1"), ("macro", "micro")):
        if not set(names) <= set(order):
            assert "f1" not in names
            continue
        first, second = sorted(names, key=order.index)
        step, later = step_of(lesson, first), set(placed(lesson.to_svg(second)))
        own = f"{step.heading} {step.caption}"
        boxes = placed(lesson.to_svg(first))
        assert [box.text for box in boxes if box not in later and box.text not in own] == []


def test_a_highlight_goes_around_the_whole_of_a_stretched_card(pair):
    svg = Figure(pair[0], steps=True, size="slide", panels="+mean,accuracy").to_svg("accuracy")
    assert highlighted(svg)[:2] == [
        "Accuracy is the diagonal over the total",
        "accuracy = 3/5 = 0.6",
    ]


def test_a_lesson_is_laid_out_once(pair, monkeypatch):
    calls, fit = [], fitting.fit
    monkeypatch.setattr(
        fitting, "fit", lambda view, *a, **k: calls.append(view) or fit(view, *a, **k)
    )
    lesson = Figure(pair, steps=True, size="slide")
    assert lesson.steps
    chapters = len(calls)
    assert len(pages(lesson)) == len(PdfReader(io.BytesIO(lesson.to_pdf())).pages)
    assert 0 < len(calls) == chapters < len(lesson.steps)


def in_full_colour(svg):
    """The two-class cells that a step has not dimmed."""
    dim = theme.resolve("light").palette["dim-ink"]
    cells = root_of(svg).xpath("//*[@role='cell']")
    return {c.text for c in cells if c.xpath("ancestor-or-self::*/@fill")[-1] != dim}


@pytest.mark.parametrize("transpose", [False, True])
@pytest.mark.parametrize(
    ("step", "cells", "value"),
    [
        ("recall", {"TP=45", "FN=5"}, "45/50"),
        ("precision", {"TP=45", "FP=20"}, "45/65"),
        ("specificity", {"TN=130", "FP=20"}, "130/150"),
        ("npv", {"TN=130", "FN=5"}, "130/135"),
        ("blocks", {"TP=45", "FP=20", "FN=5"}, "90+20+5 = 115"),
    ],
)
def test_a_step_marks_the_cells_that_it_is_worked_from(step, cells, value, transpose):
    lesson = Figure(counts(45, 20, 5, 130), steps=True, terms="medical", transpose=transpose)
    svg = lesson.to_svg(step)
    assert in_full_colour(svg) == cells
    assert value in " ".join(highlighted(svg)) and value in step_of(lesson, step).caption


def topics_in(nodes):
    for node in nodes:
        if isinstance(node, Group):
            yield from [node.key.topic] if node.key else []
            yield from topics_in(node.children)


@pytest.mark.parametrize("role", ["computed", "used"])
@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_every_topic_of_a_step_is_in_its_scene(results, role, request):
    builder = Figure(request.getfixturevalue(results), steps=True, panels=EVERY_PANEL)._builder
    slides = builder.slides(builder.venue())
    assert any(getattr(slide.focus, role) for slide in slides)
    missing = {
        slide.step.name: set(getattr(slide.focus, role))
        - set(topics_in(slide.layout.scene.children))
        for slide in slides
    }
    assert {name: topics for name, topics in missing.items() if topics} == {}
