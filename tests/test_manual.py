"""Every example in the manual runs, and its links, options and pictures are current."""

import re
import shlex
import shutil
from pathlib import Path

import anatomy
import pytest
from conftest import ROOT

import f1fig
from f1fig.options import FigureOptions, InputOptions, flag, schema

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^(`{3,})(\w+)(?: title="(.+?)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "manual", [p for p in PAGES if FENCE.search(text(p))], ids=lambda p: p.stem
)
def test_the_examples_run(manual, run, here):
    for folder in ("examples", "golden/data"):
        shutil.copytree(ROOT / folder, folder)
    samples = " ".join(text(path) for path in Path("examples").rglob("index.*"))
    for _, language, name, body in FENCE.findall(text(manual)):
        if name:
            here(name, body)
        elif language == "python":
            exec(body, {})
        elif language == "sh":
            for command in re.findall(r"(?:^|bin/)f1fig (.*)", body, re.MULTILINE):
                run(*shlex.split(command))
        elif language == "text":
            continue
        elif language == "xml":
            assert f1fig.read(here("stored.svg", f"<svg>{body}</svg>"))[0].total == 5
        else:
            # The Sphinx and MkDocs samples are the ones that test_docs_tools builds.
            assert body in samples


@pytest.mark.parametrize("manual", [*PAGES, ROOT / "examples" / "README.md"], ids=lambda p: p.stem)
def test_the_links_lead_somewhere(manual):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text(manual)):
        target = manual.parent / path if path else manual
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_reference_names_every_option_and_python_name():
    reference = text(ROOT / "docs" / "reference.md")
    names = [
        *map(flag, schema(InputOptions) | schema(FigureOptions)),
        *set(f1fig.__all__) - {"Step"},
    ]
    assert [name for name in names if f"`{name}" not in reference] == []


def test_the_pictures_are_current():
    outcome = f1fig.build(ROOT / "docs" / "f1fig.toml", check=True)
    assert outcome.ok and set(outcome.unchanged) == set(ROOT.glob("docs/img/*")) - {anatomy.TARGET}
    assert anatomy.TARGET.read_bytes() == anatomy.anatomy().encode()
