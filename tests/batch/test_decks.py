"""Decks from manifests and from `--each`, and slides for other programs."""

import re
import subprocess
from pathlib import Path

import pytest
from pptx import Presentation

import f1fig
from f1fig.batch import manifest

TALK = """
[[deck]]
output = ["talk.pptx", "talk.html"]
title = "F1"
[[deck.figure]]
counts = ["tp=2,fp=1,fn=1,tn=1"]
title = "One"
[[deck.figure]]
input = "slices.csv"
by = "slice"
each = true
title = "Slice {name}"
"""
NAME = r"a_&%$#\x{y}~^--><b>"
LESSON = ("draw", "--counts", f"{NAME}:tp=2,fp=1,fn=1,tn=1", "--steps")


def slices(count):
    rows = (f"s{n},1,1,{n + 1}\ns{n},1,0,2\ns{n},0,1,1\n" for n in range(count))
    return "slice,actual,predicted,count\n" + "".join(rows)


def titles(path):
    return [slide.shapes.title.text for slide in Presentation(path).slides]


@pytest.fixture(scope="module")
def steps():
    return f1fig.Figure(f1fig.from_counts(tp=2, fp=1, fn=1, tn=1, name=NAME), steps=True).steps


def test_a_manifests_deck_is_built_checked_and_watched(run, here):
    path, data = here("a/f1fig.toml", TALK), here("a/slices.csv", slices(2))
    run("build", path, "--index", "index.html")
    assert titles("a/talk.pptx") == ["F1", "One", "Slice s0", "Slice s1"]
    assert 'href="a/talk.pptx"' in Path("index.html").read_text(encoding="utf-8")
    assert f1fig.build(path, check=True).ok
    assert Path(data) in manifest.read(Path(path)).files
    here(data, slices(3))
    assert f1fig.build(path, check=True).stale == [Path("a/talk.pptx"), Path("a/talk.html")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('title = "F1"', 'theme = "dark"', "[defaults] or [[deck.figure]]"),
        ('title = "One"', 'output = "a.svg"', "figure 1 ('a.svg'): a deck's figure has no output"),
        ("each = true", 'each = "no"', "true or false"),
        ("talk.html", "talk.svg", "put {step}"),
        ("talk.html", "{name}.html", "a deck is one file"),
        ("slices.csv", "absent.csv", "figure 2: absent.csv"),
    ],
)
def test_a_bad_deck_writes_nothing(run, here, old, new, message):
    here("f1fig.toml", TALK.replace(old, new))
    here("slices.csv", slices(2))
    assert message in run("build", status=2).err and not Path("talk.pptx").exists()


def test_each_goes_past_the_limit_with_the_pages_of_a_batch(run, here):
    draw = ("draw", here("s.csv", slices(30)), "--by", "slice")
    assert "--each" in run(*draw, "-o", "d.pptx", status=2).err
    run(*draw, "--each", "--title", "{name}", "-o", "d.pptx")
    assert titles("d.pptx") == [f"s{n}" for n in range(30)]
    piped = run(*draw, "--each", "--title", "All", "--format", "html").out
    assert piped.count('id="step-') == 31
    # A file for each name is on shared scales, and a page has the same shapes.
    run(*draw, "--each", "-o", "p{step}.svg")
    run(*draw, "--size", "slide", "-o", "{name}.svg")
    page, alone = (
        re.findall(r"<(?:rect|path) .*", Path(name).read_text(encoding="utf-8"))
        for name in ("p01.svg", "s0.svg")
    )
    assert page == alone != []


def test_marp_keeps_users_text_inside_its_notes(run, steps):
    printed = run(*LESSON, "-o", "my {step}.svg", "--snippet", "marp").out
    files = re.findall(r"^!\[bg contain\]\(my%20(\d+)\.svg\)$", printed, re.MULTILINE)
    assert len(files) == len(steps) == printed.count("-->") == printed.count("---\n")
    assert all(Path(f"my {number}.svg").exists() for number in files)


def test_reveal_keeps_users_text_as_text(run, here, page, steps):
    printed = run(*LESSON, "-o", "my {step}.svg", "--snippet", "reveal").stdout
    page.goto(Path(here("t.html", b"<meta charset=utf-8>" + printed)).resolve().as_uri())
    assert page.evaluate("[...document.images].map(i => i.naturalWidth)") == [1280] * len(steps)
    assert NAME in page.locator("aside").first.text_content() and not page.locator("b").count()


def test_beamer_frames_compile(run, here, need, steps):
    here("frames.tex", run(*LESSON, "-o", "my les_son.pdf", "--snippet", "beamer").stdout)
    # Beamer needs much of TeX Live. These definitions typeset the same frames and notes.
    here(
        "t.tex",
        r"\documentclass{article}\usepackage{graphicx}\newcommand\note[1]{#1}"
        r"\renewenvironment{frame}[1][]{}{\newpage}\begin{document}\input{frames}\end{document}",
    )
    done = subprocess.run([need("pdflatex"), "-interaction=nonstopmode", "t"], capture_output=True)
    assert done.returncode == 0 and f"({len(steps)} pages".encode() in done.stdout
    assert "'%'" in run(*LESSON, "-o", "5%.pdf", "--snippet", "beamer", status=2).err
    assert ".pdf or .png" in run(*LESSON, "-o", "{step}.svg", "--snippet", "beamer", status=2).err
