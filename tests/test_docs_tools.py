"""Sphinx, MkDocs and notebooks, each run for real, starting from examples/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from pptx import Presentation

import f1fig


@pytest.fixture
def tool(here):
    shutil.copytree(ROOT / "examples", "examples")

    def run(*arguments, status=0):
        done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def visit(page, path):
    page.goto(Path(path).resolve().as_uri())


def test_the_slide_and_batch_scripts(tool):
    tool("examples/slides.py")
    notes = Presentation("out/lesson.pptx").slides[8].notes_slide.notes_text_frame.text
    assert notes.count("B never raises") == 1
    assert tool("examples/batch.py") == "7 files: 7 written\n"


def test_the_lecture_script(tool):
    tool("examples/lecture.py")
    titles = [slide.shapes.title.text for slide in Presentation("out/lecture.pptx").slides]
    ideas = ["F1 Score Exactly", "Grid A", "Always B", "Recall", "Why TP counts twice", "Micro F1"]
    assert [title for title in titles if title in ideas] == ideas
    assert len(set(titles)) == len(titles)


def test_the_worksheets_script(tool, need):
    tool("examples/worksheets.py")
    sheets, key = (
        subprocess.check_output([need("pdftotext"), name, "-"], text=True).split("\f")[:-1]
        for name in ("out/worksheets.pdf", "out/key.pdf")
    )
    counts = [
        tuple(int(re.search(rf"\b{part}=(\d+)", sheet)[1]) for part in ("TP", "FP", "FN"))
        for sheet in sheets
    ]
    assert len(set(counts)) == 30
    for (tp, fp, fn), sheet, answers in zip(counts, sheets, key, strict=True):
        answer = f"F1 = {2 * tp}/{2 * tp + fp + fn}"
        assert answer in answers and answer not in sheet


def test_sphinx_html_in_parallel_and_after_a_change(tool, page, here):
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
    assert len(list(Path("out/_images").iterdir())) == 10

    data = here(
        "examples/breast_cancer.csv", "actual,predicted\nmalignant,malignant\nbenign,malignant\n"
    )
    os.utime(data, (Path(data).stat().st_mtime + 2,) * 2)
    tool(*build)
    visit(page, "out/index.html")
    assert "F1 = 2/3" in image.get_attribute("alt")
    assert image.evaluate("image => image.naturalWidth") == 720


def test_sphinx_latex_gets_pdf(tool):
    tool("-m", "sphinx", "-W", "-b", "latex", "examples/sphinx", "out")
    source = Path("out/modelreport.tex").read_text(encoding="utf-8")
    figures = list(Path("out").glob("f1fig-*"))
    assert [(f.read_bytes()[:4], f"{{{f.stem}}}.pdf" in source) for f in figures] == [
        (b"%PDF", True)
    ] * 2


def test_sphinx_reports_errors_at_the_source_line(tool, here):
    here(
        "examples/sphinx/bad.rst", ":orphan:\n\n.. f1fig:: absent.csv\n\n.. f1fig::\n   :titel: x\n"
    )
    said = tool("-m", "sphinx", "-W", "examples/sphinx", "out", status=1)
    assert "bad.rst:3: ERROR: f1fig:" in said and "absent.csv" in said
    assert "bad.rst:5: ERROR: f1fig: unknown option 'titel'. Did you mean 'title'?" in said


MKDOCS = ("-m", "mkdocs", "build", "--strict", "-f", "examples/mkdocs/mkdocs.yml")
BLOCK = '```f1fig\ncounts = "*<b>*:tp=2,fp=1,fn=1"\n```\n'


def test_mkdocs_follows_the_switch(tool, page, here):
    here("examples/mkdocs/docs/deep/more.md", f"{BLOCK}\n````markdown\n{BLOCK}````\n")
    tool(*MKDOCS)
    visit(page, "out/mkdocs/index.html")
    for switch, paper in ((None, "#ffffff"), ("Switch to dark", "#12171e")):
        if switch:
            page.get_by_title(switch).click()
        image = page.locator("figure.f1fig img:visible")
        assert "F1 = 408/419" in image.get_attribute("alt")
        svg = Path("out/mkdocs", image.get_attribute("src").split("#")[0]).read_text("utf-8")
        assert f'fill="{paper}"' in next(line for line in svg.splitlines() if "<rect" in line)
    visit(page, "out/mkdocs/deep/more/index.html")
    assert image.get_attribute("alt").startswith("*<b>* has 2 true positives")
    assert image.evaluate("image => image.naturalWidth") == 760
    assert "```f1fig" in page.locator("code").text_content()


def test_mkdocs_reports_errors_at_the_source_line(tool, here):
    here("examples/mkdocs/docs/bad.md", '---\ntitle: x\n---\n\n```f1fig\ntitel = "x"\n```\n')
    assert "bad.md:5: f1fig: unknown option 'titel'" in tool(*MKDOCS, status=1)


def test_a_notebook_displays_the_figure(here):
    import nbformat
    from nbclient import NotebookClient

    code = "import f1fig\nf1fig.Figure(f1fig.from_counts(tp=2, fp=1, fn=1), steps={})"
    cells = [nbformat.v4.new_code_cell(code.format(steps)) for steps in (False, True)]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    plain, lesson = (cell.outputs[0]["data"] for cell in notebook.cells)
    assert plain["image/svg+xml"] == f1fig.load(counts="tp=2,fp=1,fn=1").to_svg()
    assert lesson["text/html"].count("<svg") == 7
