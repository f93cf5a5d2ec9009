"""SVG and HTML as Chromium draws them and as it exposes them to screen readers."""

from itertools import combinations
from pathlib import Path

import pytest
from conftest import ROOT
from geometry import size_of

from f1fig import Figure

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe

BOXES = """() => [...document.querySelectorAll('text')].map(text => {
  const {x, y, width, height} = text.getBBox();
  // The matrix holds a turned name's rotation, and the scale of a figure for paper.
  const [a, b] = [[x, y + height * 0.2], [x + width, y + height * 0.85]]
    .map(([x, y]) => new DOMPoint(x, y).matrixTransform(text.getCTM()));
  const ends = pick => [pick(a.x, b.x), pick(a.y, b.y)];
  return [text.textContent, ...ends(Math.min), ...ends(Math.max)];
})"""


def accessible(page, *roles):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    by_id = {node["nodeId"]: node for node in nodes}

    def walk(node):
        if not node["ignored"] and node["role"]["value"] in roles:
            yield node["name"]["value"]
        for child in node.get("childIds", ()):
            yield from walk(by_id[child]) if child in by_id else ()

    return list(walk(nodes[0]))


def open_html(page, figure):
    page.goto(figure.save("page.html")[0].resolve().as_uri())


@pytest.mark.parametrize("golden", sorted((ROOT / "golden").glob("*.svg")), ids=lambda p: p.stem)
def test_real_text_neither_overlaps_nor_clips(page, golden, noto):
    page.goto(golden.as_uri())
    width, height = size_of(golden.read_text(encoding="utf-8"))
    boxes = page.evaluate(BOXES)
    assert [b[0] for b in boxes if min(b[1:3]) < 0 or b[3] > width or b[4] > height] == []
    assert [
        (a[0], b[0])
        for a, b in combinations(boxes, 2)
        if max(a[1], b[1]) < min(a[3], b[3]) and max(a[2], b[2]) < min(a[4], b[4])
    ] == []


def test_the_accessibility_tree_holds_a_real_table(page, pair):
    figure = Figure(pair[1], title="T")
    page.set_content(figure.to_svg())
    assert accessible(page, "graphics-document") == ["T"]
    assert accessible(page, "table") == ["confusion grid, grid B"]
    assert accessible(page, "columnheader") == ["actual", "pred P", "pred N"]
    assert accessible(page, "rowheader", "cell") == ["P", "TP=1", "FN=2", "N", "FP=0", "TN=2"]


def test_inlined_figures_do_not_disturb_each_other(page, pair):
    custom = {"base": "auto", "dark": {"paper": "#000000"}}
    themes = ["auto", "light", custom, "auto"]
    page.set_content("".join(Figure(pair, theme=theme).to_svg() for theme in themes))
    papers = """[...document.querySelectorAll('svg')]
        .map(svg => getComputedStyle(svg.querySelector('rect')).fill)"""
    white, dark = "rgb(255, 255, 255)", "rgb(18, 23, 30)"
    assert page.evaluate(papers) == [white] * 4
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(papers) == [dark, white, "rgb(0, 0, 0)", dark]
    assert page.locator("svg [id]").count() == 0


def test_the_lesson_is_driven_by_keyboard_and_announced(page, pair, here):
    lesson, requests = Figure(pair, steps=True), []
    page.on("request", lambda request: requests.append(request.url))
    open_html(page, lesson)
    last = len(lesson.steps) - 1
    for key, index in (
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("End", last),
        ("ArrowRight", last),
        ("Home", 0),
    ):
        page.keyboard.press(key)
        assert page.get_by_role("status").text_content() == lesson.steps[index].caption
        assert page.locator("svg:visible").count() == 1
        assert page.locator(f"#step-{index + 1}").is_visible()
    page.get_by_role("button", name="Next").press("Enter")
    assert page.locator("#place").text_content() == f"Step 2 of {last + 1}"
    page.keyboard.press("End")
    assert page.locator("table:visible").first.locator("td").all_text_contents() == [
        "TP=2",
        "FN=1",
        "FP=1",
        "TN=1",
    ]
    assert len(requests) == 1


@pytest.mark.parametrize("width", [1280, 375])
@pytest.mark.parametrize(
    ("results", "options"),
    [
        ("pair", {"steps": True}),
        ("three", {"theme": "dark", "panels": "+averages"}),
        ("digits", {}),
        ("pair", {"blank": True}),
    ],
)
def test_axe_finds_nothing_and_the_page_fits(page, here, request, results, options, width):
    page.set_viewport_size({"width": width, "height": 700})
    open_html(page, Figure(request.getfixturevalue(results), **options))
    page.keyboard.press("End")
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    sizes = "texts => texts.map(t => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
    assert min(page.locator("svg:visible text").evaluate_all(sizes)) > 10.9


def test_every_step_shows_in_print_and_without_scripts(browser, page, pair, here):
    lesson = Figure(pair, steps=True)
    open_html(page, lesson)
    page.emulate_media(media="print")
    assert page.locator("svg:visible").count() == len(lesson.steps)
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(Path("page.html").resolve().as_uri())
        assert (plain.locator("svg:visible").count(), plain.locator("button:visible").count()) == (
            len(lesson.steps),
            0,
        )


def test_labels_stay_text_in_html(page, hostile, here):
    title = "</title><script>document.title = 1</script> $title"
    open_html(page, Figure(hostile, title=title, steps=True))
    assert (page.title(), page.locator("script").count(), page.locator("b").count()) == (
        title,
        1,
        0,
    )
    assert page.locator("table:visible th[scope=row]").all_text_contents() == list(hostile.classes)
