"""The scripts in examples/, each run for real."""

import re
import subprocess

import pytest
from pptx import Presentation
from site_tools import copy_examples, tool


@pytest.fixture(autouse=True)
def examples(here):
    copy_examples()


def test_the_slide_and_batch_scripts():
    tool("examples/slides.py")
    notes = Presentation("out/lesson.pptx").slides[8].notes_slide.notes_text_frame.text
    assert notes.count("B never raises") == 1
    assert tool("examples/batch.py") == "7 files: 7 written\n"


def test_the_lecture_script():
    tool("examples/lecture.py")
    titles = [slide.shapes.title.text for slide in Presentation("out/lecture.pptx").slides]
    ideas = ["F1 Score Exactly", "Grid A", "Always B", "Recall", "Why TP counts twice", "Micro F1"]
    assert [title for title in titles if title in ideas] == ideas
    assert len(set(titles)) == len(titles)


def test_the_worksheets_script(need):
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
