import json
import re
import subprocess
import sys

import pytest
from conftest import ROOT

# Both click and f1fig are told that this is Windows.
AS_ON_WINDOWS = """
import os, types, click.core
from f1fig import cli
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
cli.common._SHELL_EXPANDS = False
cli.main()
"""


@pytest.mark.parametrize(("name", "first"), [("draw", "-o, --output"), ("report", "--format")])
def test_help_starts_with_the_common_options(run, name, first):
    text = run(name, "--help").out
    sections = dict(re.findall(r"^(\w[\w ]+):\n((?:  .*\n)+)", text, re.MULTILINE))
    title, common = next(iter(sections.items()))
    assert title == "Common options" and common.startswith(f"  {first}")
    assert all(f"  {flag} " in common for flag in ("--counts", "--by", "--positive"))
    assert "Other options" not in sections, "give each new option a section in cli/common.py"


def test_windows_expands_files_and_not_labels(here):
    for name in ("a.csv", "b.csv", "[c].txt"):
        here(name, "actual,predicted\n*,*\nx,*\nx,x\n")
    arguments = ["report", "*.csv", "[c].txt", "--positive", "*", "--json"]
    results = json.loads(subprocess.check_output([sys.executable, "-c", AS_ON_WINDOWS, *arguments]))
    assert [(r["name"], r["positive"]) for r in results] == [("a", "*"), ("b", "*"), ("[c]", "*")]


def test_no_example_has_single_quotes_which_cmd_would_keep(run):
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "examples" / "README.md"]
    texts = [page.read_text("utf-8") for page in pages]
    texts += [run(name, "--help").out for name in ("draw", "report", "build")]
    assert (
        re.findall(r"(?m)^ *[\w./]*(?:f1fig (?:draw|report|build)|pip) .*'.*", "\n".join(texts))
        == []
    )
