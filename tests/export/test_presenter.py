"""The HTML lesson as a lecturer and a student use it, in Chromium."""

import io
import re

import pytest
from pypdf import PdfReader

import f1fig
from f1fig import Figure
from f1fig.export import html
from f1fig.export.document import Document, Page
from f1fig.layout import theme
from f1fig.layout.scene import Label, Pen, Scene

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe
expect = pytest.importorskip("playwright.sync_api").expect

LESSONS = ["two", "three", "ten"]
EDGES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
HIGHLIGHT = theme.resolve("light").palette["highlight"]


@pytest.fixture(scope="module")
def addresses(tmp_path_factory, pair, three, digits):
    folder = tmp_path_factory.mktemp("presenter")
    labels = [f"category{n:02}" for n in range(24)]
    many = f1fig.from_labels(labels * 2, labels + labels[::-1])
    figures = {
        "two": Figure(pair, steps=True),
        "three": Figure(three, steps=True),
        "ten": Figure(digits[0], steps=True),
        "plain": Figure(digits),
        "pages": Figure(many, size="slide", top="all"),
        "many": Figure(many, top="all"),
    }
    return {name: each.save(folder / f"{name}.html")[0].as_uri() for name, each in figures.items()}


@pytest.fixture
def visit(page, addresses):
    def open_at(name, width=1366, height=657, fragment=""):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(addresses[name] + fragment)

    return open_at


def shown(page):
    return int(page.locator(".step:visible").get_attribute("id").removeprefix("step-"))


def each_step(page):
    for number in range(1, page.locator(".step").count() + 1):
        assert shown(page) == number
        yield number
        page.keyboard.press("PageDown")


def is_inside(box, width, bottom):
    return max(-box["left"], -box["top"], box["right"] - width, box["bottom"] - bottom) < 1


@pytest.mark.parametrize(
    "focus", ["body", "#back", "#next", "#full", ".step .scroll", ".tables .scroll"]
)
def test_a_clicker_steps_wherever_the_focus_is(page, visit, focus):
    visit("two")
    for key, number in (("PageDown", 2), ("PageUp", 1), ("Space", 2), ("Shift+Space", 1)):
        page.locator(f"{focus}:visible").first.focus()
        page.keyboard.press(key)
        assert (shown(page), page.evaluate("[scrollY, document.fullscreenElement]")) == (
            number,
            [0, None],
        )


def test_the_address_keeps_the_step(page, visit, addresses):
    visit("two", fragment="#step-4")
    assert shown(page) == 4
    page.keyboard.press("PageDown")
    page.reload()
    assert shown(page) == 5
    page.get_by_role("button", name="Next").click()
    page.goto(addresses["plain"])
    page.go_back()
    assert shown(page) == 6
    for fragment, number in (("step-2", 2), ("step-99", 10), ("other", 1), ("step-3", 3)):
        page.goto(f"{addresses['two']}#{fragment}")
        expect(page.locator(f"#step-{number}")).to_be_visible()
    page.go_back()
    expect(page.locator("#step-1")).to_be_visible()


@pytest.mark.parametrize("name", [*LESSONS, "pages"])
@pytest.mark.parametrize("size", [(1366, 657), (1920, 1080), (768, 1024), (1024, 768)], ids=str)
def test_each_step_fills_the_window_clear_of_the_controls(page, visit, name, size):
    visit(name, *size)
    for _ in each_step(page):
        figure, buttons = page.locator("svg:visible, nav").evaluate_all(EDGES)
        assert is_inside(figure, size[0], buttons["top"]) and is_inside(buttons, *size)
        assert max(figure["width"] / size[0], figure["height"] / buttons["top"]) > 0.99


def test_a_lone_figure_is_not_cut_on_a_tablet(page, visit):
    visit("plain", 768, 1024)
    (figure,) = page.locator("svg:visible").evaluate_all(EDGES)
    assert figure["right"] <= 768 and page.locator("button:visible").count() == 0


def test_f_and_a_button_switch_full_screen(page, visit):
    visit("two")
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("PageDown")
    assert shown(page) == 2
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize("name", LESSONS)
def test_the_counts_hold_only_what_the_step_has_shown(page, visit, name):
    visit(name)
    seen = set()
    for number in each_step(page):
        drawn = " ".join(page.locator("svg:visible text").all_text_contents())
        listed = " ".join(page.locator("td:visible").all_text_contents())
        numbers = set(re.findall(r"\d[\d./]*", listed))
        assert numbers - {"0"} <= set(re.findall(r"\d[\d./]*", drawn)), number
        assert page.locator("h2", has_text="The counts").is_visible() == bool(
            page.locator("table:visible").count()
        )
        seen |= numbers
    assert seen


@pytest.mark.parametrize("name", ["ten", "plain", "many"])
def test_print_holds_every_table_whole(page, visit, name):
    # The width that A4 has between its margins.
    visit(name, 700, 1000)
    page.keyboard.press("End")
    last = page.locator("table:visible").all_text_contents()
    page.keyboard.press("Home")
    page.emulate_media(media="print")
    tables = page.locator("table:visible")
    assert tables.all_text_contents()[-len(last) :] == last
    assert max(box["right"] for box in tables.evaluate_all(EDGES)) <= 700
    printed = "".join(p.extract_text() for p in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages)
    for row in tables.locator("tr").all_text_contents():
        assert "".join(row.split()) in "".join(printed.split())
    lines = """cells => cells.map(cell => {
      const range = new Range();
      range.selectNodeContents(cell);
      return [cell.textContent, range.getClientRects().length];
    })"""
    cells = tables.locator("td").evaluate_all(lines)
    assert [text for text, count in cells if text.isdigit() and count > 1] == []


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("height", [667, 550])
def test_a_phone_has_the_highlight_on_screen(page, visit, name, height):
    visit(name, 375, height)
    highlighted = 0
    for number in each_step(page):
        figure, buttons = page.locator("svg:visible, nav").evaluate_all(EDGES)
        assert figure["width"] == 375 and is_inside(buttons, 375, height)
        boxes = page.locator(f'svg:visible [fill="{HIGHLIGHT}"]').evaluate_all(EDGES)
        # The key has a small swatch of the same colour.
        if boxes := [box for box in boxes if box["width"] > 25]:
            highlighted += 1
            assert is_inside(boxes[0], 375, buttons["top"]), number
    assert highlighted >= 4


def test_a_phone_keeps_the_caption_in_view_when_it_scrolls_to_the_highlight(page, visit, pair):
    steps = Figure(pair, steps=True).steps
    at = [step.name for step in steps].index("f1")
    visit("two", 375, 550, f"#step-{at + 1}")
    caption = page.locator(".step:visible p")
    (box,) = caption.evaluate_all(EDGES)
    assert caption.text_content() == steps[at].caption
    assert box["width"] > 300 and is_inside(box, 375, 550)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_phone_shows_the_ten_class_matrix_where_a_step_speaks_of_it(page, visit, number):
    visit("ten", 375, 667, f"#step-{number}")
    assert page.locator("svg:visible [role=table] [role=cell]").count() == 100


def test_the_pages_of_a_plain_figure_are_announced_and_have_their_tables(page, visit):
    visit("pages")
    rows = set()
    for _ in each_step(page):
        assert page.get_by_role("status").text_content()
        rows |= set(page.locator("th[scope=row]:visible").all_text_contents())
    assert {f"category{n:02}" for n in range(24)} <= rows


@pytest.mark.parametrize("size", [(1366, 657), (375, 667)], ids=str)
def test_axe_finds_nothing_in_a_half_uncovered_table(page, visit, size):
    visit("three", *size, "#step-4")
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_pages_are_read_once_and_need_no_text():
    scenes = [Scene(1280, 720, [Label(9, 40, "first", Pen(24), 50)]), Scene(1280, 720, [])]
    pages = (Page(scene, "T", "", language="fr") for scene in scenes)
    words = dict.fromkeys(["steps", "previous", "next", "place", "full", "counts"], "w")
    made = html.render(Document("T", pages, theme.resolve("light"), controls=words)).decode()
    assert made.count("<svg") == 2 and '<html lang="fr">' in made
