import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from geometry import texts

import f1fig
from f1fig.options import FigureOptions, InputOptions, flag, schema

A = ("--counts", "A:tp=2,fp=1,fn=1,tn=1")
CANCER = ROOT / "examples" / "breast_cancer.csv"


def test_draw_equals_the_python_interface(run, pair):
    run("draw", *A, "--counts", "B:tn=2, FN=2,fp=0,tp=1", "--title", "T", "-o", "out/f.svg")
    assert Path("out/f.svg").read_bytes() == f1fig.Figure(pair, title="T").render("svg")


def test_standard_input_and_output(run):
    done = run(
        "draw", "-", "--positive", "malignant", "-o", "-", "-o", "f.pdf", stdin=CANCER.read_bytes()
    )
    assert "F1 = 408/419 ≈ 0.974" in texts(done.out)
    assert Path("f.pdf").read_bytes()[:4] == b"%PDF"
    assert run("draw", *A, "-o", "-", "--format", "png").stdout[1:4] == b"PNG"


def test_report(run, pair):
    assert json.loads(run("report", *A, "--json").out) == [pair[0].report()]
    table = run("report", CANCER, "--positive", "malignant").out
    assert re.search(
        r"malignant +204 +3 +8 +354 +204/207 = 68/69 ≈ 0.986 .* 408/419 ≈ 0.974", table
    )


def test_labels_cannot_drive_the_terminal(run, here):
    name = here("p.csv", "actual,predicted\n\x1b[2J\x9bx,a\na,a\n")
    said = run("report", name).out + run("report", name, "--json").out
    said += run("report", name, "--positive", "\x1b[1m", status=2).err
    assert not re.search("[\x1b\x9b]", said)
    assert "\x1b[2J\x9bx" in json.loads(run("report", name, "--json").out)[0]["classes"]


def test_the_command_says_which_way_it_read_a_matrix(run, here):
    name = here("m.csv", "predicted,a,b\na,1,2\nb,3,4\n")
    for command in (["report"], ["draw", "-o", "m.svg"]):
        assert "predicted classes in rows" in run(*command, name).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--counts", "2,1,1,1"], "tp="),
        (["--counts", "tp=2,fp=-1,fn=1"], "fp: a count cannot be negative"),
        (["--counts", "tp=2,fp=1"], "fn must be given"),
        (["--counts", "tp=2,tp=1,fn=1"], "twice"),
        (["absent.csv"], "absent.csv: No such file"),
        (["."], "directory"),
        ([], "nothing to read"),
        ([*A, "--thme", "dark"], "--theme"),
        ([*A, "--actual", "a", "--actual", "b"], "--actual takes one value"),
        ([*A, "--digits", "x"], "--digits"),
        ([*A, "--size", "200x100"], "would hold it"),
        ([*A, "--steps"], "{step}"),
        ([*A, "-o", "f.jpg"], ".svg, .png"),
        ([*A, "-o", "big.png", "--scale", "50"], "megapixels"),
    ],
)
def test_bad_input_is_one_line_and_leaves_the_output_whole(run, here, arguments, message):
    here("f.svg", "before")
    done = run("draw", *arguments, "-o", "f.svg", status=2)
    assert message in done.err and done.err.count("\n") == 1
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"f.svg": "before"}


def test_steps_as_files(run):
    run("draw", *A, "--steps", "-o", "s{step}.svg")
    assert sorted(path.name for path in Path().iterdir()) == [f"s{n}.svg" for n in range(1, 9)]


def test_help_has_examples_and_every_option(run):
    text = run("draw", "--help").out
    assert "Examples:" in text
    assert [n for n in (*schema(InputOptions), *schema(FigureOptions)) if flag(n) not in text] == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_read_shows_progress_on_a_terminal(here):
    here("p.csv", "actual,predicted\n" + "a,b\nb,b\n" * 20_000)
    script = "from f1fig.cli import common, main; common._QUIET_SECONDS = 0; main()"
    terminal, end = os.openpty()
    command = [sys.executable, "-c", script, "report", "p.csv"]
    subprocess.run(
        command, stderr=end, stdout=subprocess.PIPE, env=os.environ | {"TERM": "xterm"}, check=True
    )
    assert b"reading" in os.read(terminal, 10_000)
    assert subprocess.run(command, capture_output=True).stderr == b""
