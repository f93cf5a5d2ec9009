"""Every example in the manual runs, and its links, options and pictures are current."""

import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import anatomy
import pytest
from conftest import ROOT

import f1fig
from f1fig.drawing import panels
from f1fig.options import FigureOptions, InputOptions, flag, schema

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^(`{3,})(\w+)(?: title="(.+?)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|<img src=")(?!https:)([^)#"]*)#?([^)"]*)[)"]')


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "manual", [p for p in PAGES if FENCE.search(text(p))], ids=lambda p: p.stem
)
def test_the_examples_run(manual, run, here):
    for folder in ("examples", "golden/data"):
        shutil.copytree(ROOT / folder, folder)
    Path("docs").mkdir()
    shutil.copy(ROOT / "docs" / "naive-bayes.csv", "docs")
    sites = [*Path("examples").rglob("index.*"), Path("examples/mkdocs/mkdocs.yml")]
    samples = " ".join(map(text, sites))
    for _, language, name, body in FENCE.findall(text(manual)):
        if name:
            here(name, body)
        elif language == "python":
            for optional in re.findall(r"import (matplotlib|mlflow)", body):
                pytest.importorskip(optional)
            exec(body, {})
        elif language == "sh":
            for command in re.findall(r"(?:^|bin/)f1fig (.*)", body, re.MULTILINE):
                run(*shlex.split(command))
        elif language == "text":
            continue
        elif language == "xml":
            assert f1fig.read(here("stored.svg", f"<svg>{body}</svg>"))[0].total == 5
        else:
            # The Sphinx and MkDocs samples are the ones that tests/sites builds.
            assert body in samples


@pytest.mark.parametrize("manual", [*PAGES, ROOT / "examples" / "README.md"], ids=lambda p: p.stem)
def test_the_links_lead_somewhere(manual):
    for path, anchor in LINK.findall(text(manual)):
        target = manual.parent / path if path else manual
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_reference_names_every_option_and_python_name():
    reference = text(ROOT / "docs" / "reference.md")
    names = [
        *map(flag, schema(InputOptions) | schema(FigureOptions)),
        *f1fig.__all__,
        *panels.NAMES,
    ]
    assert [name for name in names if f"`{name}" not in reference] == []


def test_the_gallerys_matrix_is_a_model_of_the_digits():
    (matrix,) = f1fig.read(ROOT / "docs" / "naive-bayes.csv", rows="actual")
    models = {each.name: each for each in f1fig.read(ROOT / "examples" / "digits.csv", by="model")}
    assert matrix.cells == models["naive bayes"].cells


def text_sizes(element, inherited):
    size = element.get("font-size", inherited)
    if element.tag.endswith("}text"):
        yield float(size)
    for child in element:
        yield from text_sizes(child, size)


@pytest.mark.parametrize("picture", sorted(ROOT.glob("docs/img/*")), ids=lambda p: p.stem)
def test_a_picture_reads_in_a_readme(picture):
    """A README shows at most 840 px, and scales down what is wider."""
    root = ElementTree.parse(picture).getroot()
    shown = re.findall(rf'img/{picture.name}" width="(\d+)"', " ".join(map(text, PAGES)))
    width = min(840, *map(int, shown or [root.get("width")]))
    scale = width / float(root.get("viewBox").split()[2])
    assert min(text_sizes(root, None)) * scale >= 9.5


def test_the_pictures_are_current():
    outcome = f1fig.build(ROOT / "docs" / "f1fig.toml", check=True)
    assert outcome.ok and set(outcome.unchanged) == set(ROOT.glob("docs/img/*")) - {anatomy.TARGET}
    assert anatomy.TARGET.read_bytes() == anatomy.anatomy().encode()
