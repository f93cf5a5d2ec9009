"""The contact sheet, as Chromium shows it."""

import ntpath
import os
from pathlib import Path

import pytest
from lxml import html

import f1fig

HITS = {"Web en": 5, "mail en": 1, "web de": 9}
ENTRY = {
    "input": [f1fig.from_counts(tp=tp, fp=2, fn=2, name=name) for name, tp in HITS.items()],
    "output": "out/{name}.svg",
}


@pytest.fixture
def sheet(here, page):
    f1fig.build(ENTRY, index="i.html")
    page.goto(Path("i.html").resolve().as_uri())
    return page


def shown(page):
    return page.locator("li:visible b").all_text_contents()


def test_the_filter_takes_words_in_any_case_and_order(sheet):
    for words, names in (("EN web", ["Web en"]), (".*", []), ("en", ["mail en", "Web en"])):
        sheet.get_by_label("Filter by name").fill(words)
        assert shown(sheet) == names
        assert sheet.get_by_role("status").text_content() == f"{len(names)} of 3"


def test_a_thumbnail_opens_its_figure_and_back_keeps_the_order(sheet):
    sheet.get_by_role("button", name="Highest score first").click()
    sheet.get_by_label("Filter by name").fill("web")
    sheet.locator("li:visible img").first.click()
    sheet.wait_for_url("**/out/web%20de.svg")
    for move in (sheet.go_back, sheet.reload):
        move()
        assert shown(sheet) == ["web de", "Web en"]
        assert sheet.get_by_role("button", pressed=True).text_content() == "Highest score first"
        assert sheet.get_by_label("Filter by name").input_value() == "web"


@pytest.mark.parametrize(("mode", "paper"), [("light", "255, 255, 255"), ("dark", "18, 23, 30")])
def test_it_follows_the_readers_mode_and_fits_a_phone(sheet, mode, paper):
    sheet.emulate_media(color_scheme=mode)
    sheet.set_viewport_size({"width": 375, "height": 700})
    assert sheet.evaluate("getComputedStyle(document.body).backgroundColor") == f"rgb({paper})"
    assert sheet.evaluate("document.documentElement.scrollWidth") == 375
    assert (
        pytest.importorskip("axe_playwright_python.sync_playwright")
        .Axe()
        .run(sheet)
        .response["violations"]
        == []
    )


def test_figures_on_another_drive_get_a_full_address(here, monkeypatch):
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath(r"D:\out\a.svg", r"C:\site"))
    assert f1fig.build(ENTRY, index="i.html").ok
    assert html.parse("i.html").xpath("//img/@src")[0] == Path("out/mail en.svg").resolve().as_uri()
