"""Sphinx, run for real on examples/sphinx."""

import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from site_tools import PAPER, PHONE, copy_examples, overflows, paper, smallest_text, tool, visit

import f1fig

pytest.importorskip("myst_parser")

COUNTS = "tp=2,fp=1,fn=1"
MORE = f""":orphan:

More
====

.. f1fig::
   :counts: {COUNTS}
   :name: scaled
   :align: center
   :width: 80%

   First *paragraph*.

   Second paragraph.

   - A list

.. f1fig::
   :counts: {COUNTS}
   :name: fixed
   :theme: light
   :width: 400
   :align: right

.. f1fig::
   :counts: {COUNTS}
   :name: steps
   :steps:

   A lesson.

.. f1fig:: ../digits.csv
   :name: digits
"""


@pytest.fixture(autouse=True)
def examples(here):
    copy_examples()


def test_sphinx_html_in_parallel_and_after_a_change(page, here):
    for number in range(8):
        here(
            f"examples/sphinx/p{number}.rst",
            f":orphan:\n\n.. f1fig::\n   :counts: tp={number},fp=1,fn=1\n   :blank:\n",
        )
    build = ("-m", "sphinx", "-W", "-j2", "examples/sphinx", "out")
    tool(*build)
    visit(page, "out/index.html")
    image = page.locator("figure#cancer img")
    assert "F1 = 408/419" in image.get_attribute("alt")
    assert image.evaluate("image => image.naturalWidth") == 720
    assert page.locator("figcaption em").text_content() == "breast cancer"
    assert page.locator("p > a[href='#cancer']").first.text_content() == "Fig. 1"
    visit(page, "out/lesson.html")
    assert "Grid B has 1 true positive" in page.locator("figure img").get_attribute("alt")
    # Each figure has a wide and a narrow file.
    assert len(list(Path("out/_images").iterdir())) == 2 * 10

    data = here(
        "examples/breast_cancer.csv", "actual,predicted\nmalignant,malignant\nbenign,malignant\n"
    )
    os.utime(data, (Path(data).stat().st_mtime + 2,) * 2)
    tool(*build)
    visit(page, "out/index.html")
    assert "F1 = 2/3" in image.get_attribute("alt")
    assert image.evaluate("image => image.naturalWidth") == 720


def test_sphinx_latex_gets_pdf():
    tool("-m", "sphinx", "-W", "-b", "latex", "examples/sphinx", "out")
    source = Path("out/modelreport.tex").read_text(encoding="utf-8")
    figures = list(Path("out").glob("f1fig-*"))
    assert [(f.read_bytes()[:4], f"{{{f.stem}}}.pdf" in source) for f in figures] == [
        (b"%PDF", True)
    ] * 2


def test_sphinx_reports_errors_at_the_source_line(here):
    here(
        "examples/sphinx/bad.rst", ":orphan:\n\n.. f1fig:: absent.csv\n\n.. f1fig::\n   :titel: x\n"
    )
    said = tool("-m", "sphinx", "-W", "--keep-going", "examples/sphinx", "out", status=1)
    assert "bad.rst:3: ERROR: f1fig:" in said and "absent.csv" in said
    assert "bad.rst:5: ERROR: f1fig: unknown option 'titel'. Did you mean 'title'?" in said


@pytest.mark.parametrize("theme", ["alabaster", "furo", "pydata_sphinx_theme"])
def test_figure_options_the_switch_and_a_phone(theme, page, here):
    pytest.importorskip(theme)
    here("examples/sphinx/more.rst", MORE)
    tool("-m", "sphinx", "-W", "-D", f"html_theme={theme}", "examples/sphinx", "out")
    visit(page, "out/more.html")
    figure, image = page.locator("#scaled"), page.locator("#scaled img:visible")
    outer, inner = figure.locator("figcaption").bounding_box(), image.bounding_box()
    assert inner["width"] == pytest.approx(0.8 * outer["width"], abs=1)
    assert inner["x"] - outer["x"] == pytest.approx(0.1 * outer["width"], abs=1)
    assert figure.locator(".caption-text").text_content() == "First paragraph."
    assert figure.locator(".legend p").all_text_contents() == ["Second paragraph.", "A list"]
    fixed = page.locator("#fixed img:visible")
    assert fixed.evaluate("image => image.naturalWidth") == 400
    assert page.locator("#fixed").evaluate("figure => getComputedStyle(figure).float") == "right"
    steps = page.locator("#steps img:visible")
    lesson = f1fig.load(counts=COUNTS, steps=True, digits=2).for_column()
    assert [each.get_attribute("alt") for each in steps.all()] == [
        " ".join(step.description.split()) for step in lesson.steps
    ]

    assert paper(image) == PAPER["light"]
    if theme != "alabaster":
        if theme == "furo":
            page.locator("button.theme-toggle:visible").click()
        else:
            page.evaluate("localStorage.setItem('mode', 'dark')")
            page.reload()
        assert (paper(image), paper(fixed)) == (PAPER["dark"], PAPER["light"])
        assert image.evaluate("image => getComputedStyle(image).filter") == "none"
        assert figure.locator("figcaption").is_visible()

    page.set_viewport_size(PHONE)
    page.reload()
    assert min(map(smallest_text, page.locator("figure img:visible").all())) >= 9
    assert not overflows(page)


def test_other_builders_get_every_step_and_the_width(here):
    here("examples/sphinx/lesson.md", "# Nothing\n")
    here("examples/sphinx/index.rst", MORE + "\n.. toctree::\n\n   lesson\n")
    figures = 3 + len(f1fig.load(counts=COUNTS, steps=True).steps)
    tool("-m", "sphinx", "-W", "-b", "latex", "examples/sphinx", "out")
    source = Path("out/modelreport.tex").read_text(encoding="utf-8")
    assert source.count("\\sphinxincludegraphics") == figures
    assert "[width=0.800\\linewidth]" in source
    tool("-m", "sphinx", "-b", "epub", "examples/sphinx", "book")
    text = ZipFile(next(Path("book").glob("*.epub"))).read("index.xhtml").decode()
    assert text.count("<img") == figures and "<picture" not in text
