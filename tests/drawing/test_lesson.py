"""What each step shows, highlights and hides."""

import io

import pytest
from figures import EVERY_PANEL, counts, everything, matrix, step_of, table_of
from geometry import SVG, placed, root_of, texts, words
from pypdf import PdfReader

import f1fig
from f1fig import Figure, InputError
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
    assert "FN=2" in texts(lesson.to_svg("result-2"))
    assert {"FN=2", "Grid B"}.isdisjoint(texts(lesson.to_svg("result-1")))
    assert "Grid B" not in step_of(lesson, "result-1").description


def test_each_step_highlights_what_it_computes_and_hides_what_comes_later(pair):
    lesson = Figure(pair, steps=True)
    precision = lesson.to_svg("precision")
    assert highlighted(precision) == ["2/3 ≈ 0.667", "1/1 = 1"]
    assert "highlighted = computed this step" in texts(precision)
    assert not any(later in precision for later in ("1/3", "2TP=4", "4/6", "does not claim:"))
    assert highlighted(lesson.to_svg("f1")) == ["F1 = 4/6 = 2/3 ≈ 0.667", "F1 = 2/4 = 1/2 = 0.5"]
    assert highlighted(lesson.to_svg("comparison")) == ["F1 = 4/6 = 2/3 ≈ 0.667"]


@pytest.mark.parametrize("results", ["pair", "three", "digits"])
def test_nothing_moves_between_the_steps_of_a_chapter(results, request):
    lesson = Figure(request.getfixturevalue(results), steps=True, panels="+mean,averages")
    order = [step.name for step in lesson.steps]
    for names in (("precision", "recall"), ("blocks", "f1")):
        first, second = sorted(names, key=order.index)
        step, later = step_of(lesson, first), set(placed(lesson.to_svg(second)))
        own = f"{step.heading} {step.caption} {order.index(first) + 1}"
        boxes = placed(lesson.to_svg(first))
        assert [box.text for box in boxes if box not in later and box.text not in own] == []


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
        ("accuracy", {"TP=45", "TN=130"}, "175/200"),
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


def names_of(lesson):
    return [step.name for step in lesson.steps]


def test_ideas_come_in_the_order_of_need(pair, three):
    two, many = names_of(Figure(pair, steps=True)), names_of(Figure(three, steps=True))
    assert two[:5] == ["result-1", "result-2", "accuracy", "precision", "recall"]
    assert two[-2:] == ["comparison", "disclaimer"]
    assert many.index("accuracy") < min(many.index("recall"), many.index("precision"))
    assert many.index("one-vs-rest") == many.index("micro") - 1
    assert "accuracy" not in names_of(Figure(pair, steps=True, panels="-accuracy"))
    assert "accuracy" not in names_of(Figure(counts(2, 1, 1), steps=True))


def test_the_counts_are_said_in_words_with_a_dot_for_each_example():
    trap = f1fig.from_labels(["ill"] + ["well"] * 99, ["well"] * 100, positive="ill")
    svg = Figure(trap, steps=True).to_svg("result-1")
    dots = [int(r.get("y")) for r in root_of(svg).xpath("//*[@rx * 2 = @width]")]
    second_row = next(text.top for text in placed(svg) if text.text == "TN=99")
    assert (sum(y < second_row for y in dots), sum(y > second_row for y in dots)) == (1, 99)
    assert table_of(svg)[1][2] == "FN=1 false negatives actually ill, predicted well"
    assert table_of(svg)[2][1] == "FP=0 false positives actually well, predicted ill"


@pytest.mark.parametrize(
    ("beta", "joined", "score"),
    [
        (1, "TP TP TP FP TP TP TP FN FN", "6/9 = 2/3"),
        (2, "TP=3 FP=1 TP=12 FN=8", "15/24 = 5/8"),
    ],
)
def test_why_twice_lays_the_blocks_of_both_rates_end_to_end(beta, joined, score):
    svg = Figure(counts(3, 1, 2, 4), steps=True, beta=beta).to_svg("why-twice")
    marked = " ".join(highlighted(svg))
    assert marked.startswith(joined) and score in marked
    assert "the 4 predicted positive" in words(svg) and "the 5 actually positive" in words(svg)
    assert beta == 2 or "2PR/(P+R) = 2 × 3/4 × 3/5 ÷ (3/4 + 3/5) = 2/3" in words(svg)


@pytest.mark.parametrize("panels", [None, "+mean"])
def test_p_is_never_both_a_class_and_a_rate(pair, panels):
    shown = list(map(words, pages(Figure(pair, steps=True, panels=panels))))
    assert any("2PR" in page for page in shown)
    assert [
        page for page in shown if "2PR" in page and ("pred P" in page or "class P" in page)
    ] == []


@pytest.mark.parametrize("transpose", [False, True])
def test_the_class_step_labels_each_cell_with_what_it_adds_to(transpose):
    result = matrix([[5, 1, 2], [3, 6, 4], [7, 8, 9]], "a,b,c")
    svg = Figure(result, steps=True, example="b", transpose=transpose).to_svg("class")
    cells = {cell for row in table_of(svg)[1:] for cell in row[1:]}
    assert cells == {"6 TP", "3 FN", "4 FN", "1 FP", "8 FP", "5 TN", "2 TN", "7 TN", "9 TN"}
    assert {"TP=6", "FN=7", "FP=9", "TN=23"} <= set(highlighted(svg))


@pytest.mark.parametrize(
    ("cells", "label"),
    [
        ([[0, 2, 1], [0, 9, 0], [1, 1, 5]], "c"),
        ([[0, 2, 0], [1, 9, 0], [0, 0, 5]], "b"),
        ([[2, 0, 0], [1, 0, 1], [0, 2, 0]], "a"),
    ],
)
def test_the_worked_class_has_all_three_counts_or_else_a_hit(cells, label):
    heading = step_of(Figure(matrix(cells, "a,b,c"), steps=True), "class").heading
    assert heading.endswith(f"class {label}")


def test_an_example_that_is_no_class_is_refused(three):
    with pytest.raises(InputError, match="not a scored class"):
        Figure(three, steps=True, example="7").to_svg()


def test_a_reordered_lesson_shows_no_answer_early():
    lesson = Figure(counts(3, 1, 2, 4), steps=True)
    early = lesson.with_steps("disclaimer", "why-twice", "recall", "precision", "f1")
    first, second, third = (early.to_svg(n) for n in (1, 2, 3))
    assert not any(answer in first + second for answer in ("3/4", "3/5", "6/9", "2/3"))
    assert "3/5" in third and "3/4" not in third


def test_the_mean_step_speaks_of_both_results():
    pair = counts(6, 4, 4, name="even"), counts(7, 7, 3, name="uneven")
    lesson = Figure(pair, steps=True, panels="+mean")
    assert all(f"{name}:" in step_of(lesson, "mean").caption for name in ("even", "uneven"))
    assert {"even", "uneven"} <= set(texts(lesson.to_svg("mean")))


def test_a_worksheet_lesson_gives_away_no_count_of_the_worked_class():
    lesson = Figure(matrix([[5, 11, 2], [3, 6, 4], [7, 8, 9]], "a,b,c"), steps=True, blank=True)
    assert {"class", "recall", "f1", "macro"} <= set(names_of(lesson))
    assert not any(answer in everything(lesson) for answer in ("FN=13", "FP=10", "TN=27"))


@pytest.mark.parametrize(("classes", "has_matrix"), [(3, True), (28, False)])
def test_the_first_step_speaks_of_rows_and_columns_only_over_a_matrix(classes, has_matrix):
    cells = [[1000 + row + column for column in range(classes)] for row in range(classes)]
    svg = Figure(matrix(cells), steps=True).to_svg("counts")
    assert ("Each row is an actual class" in words(svg)) == has_matrix
    assert ("2TP" in texts(svg)) != has_matrix


@pytest.mark.parametrize("step", ["mean", "why-twice", "averages"])
def test_a_step_before_the_answers_that_it_needs_is_left_blank(step):
    lesson = Figure(counts(30, 10, 20, 40), steps=True, panels="+mean,averages")
    early = lesson.with_steps(step, "precision", "recall", "blocks", "f1")
    answers = ("3/4", "30/40", "3/5", "30/50", "2/3", "60/90", "60 of", "0.667")
    assert any(answer in words(lesson.to_svg(step)) for answer in answers)
    said = words(early.to_svg(1)) + early.steps[0].description
    assert [answer for answer in answers if answer in said] == []


def test_an_average_before_the_class_scores_does_not_tell_them(three):
    early = Figure(three, steps=True).with_steps("macro", "classes")
    assert "4/5" not in words(early.to_svg(1)) + early.steps[0].description
    assert "4/5" in words(early.to_svg(2))


def test_a_step_with_a_column_of_rounded_scores_says_so(digits, three):
    assert "Rates are rounded." in texts(Figure(digits, steps=True).to_svg("classes"))
    assert "Rates are rounded." not in texts(Figure(three, steps=True).to_svg("classes"))
