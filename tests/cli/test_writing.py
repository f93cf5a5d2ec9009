"""Outputs, standard streams and signals; and workbooks that are damaged."""

import io
import os
import random
import signal
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

import f1fig
from f1fig.support.files import write_atomically

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")
COUNTS = ("--counts", "tp=2,fp=1,fn=1")
PRINTING = [
    ("draw", *COUNTS),
    ("report", *COUNTS),
    ("report", *COUNTS, "--json"),
    ("draw", *COUNTS, "-o", "f.svg", "--snippet", "markdown"),
    ("--help",),
]


def call(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([sys.executable, "-m", "f1fig", *arguments], timeout=60, **options)
    return done.returncode, (done.stderr or b"").decode()


def closing(*descriptors):
    return {"preexec_fn": lambda: [os.close(each) for each in descriptors]}


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", PRINTING)
def test_a_short_write_fails_the_run(here, arguments, unbuffered):
    import resource

    limit = 100_000
    with Path(here("out", b"x" * (limit - 20))).open("ab") as out:
        assert call(
            *arguments,
            stdout=out,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        ) == (2, "f1fig: standard output: File too large\n")


@pytest.fixture
def broken_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("arguments", PRINTING)
def test_output_with_nowhere_to_go(here, broken_pipe, arguments):
    assert call(*arguments, **closing(1)) == (2, "f1fig: standard output: it is closed\n")
    assert call(*arguments, stdout=broken_pipe) == (141, "")


def test_streams_that_are_not_needed_may_be_closed(here, broken_pipe):
    for at, how in enumerate([closing(0, 1, 2), closing(2), {"stderr": broken_pipe}]):
        assert call("draw", *COUNTS, "-o", f"{at}/{{name}}.svg", **how) == (0, "")
        assert f1fig.read(*Path(str(at)).iterdir())[0].tallies["P"].tp == 2
        assert call("report", "missing.csv", **how) == (2, "")


def test_closed_standard_input(here):
    assert call("report", "-", **closing(0)) == (2, "f1fig: standard input: it is closed\n")


@pytest.mark.parametrize(
    ("module", "statement"),
    [
        ("click", "interrupt()"),
        ("f1fig.api.figure", "interrupt()"),
        ("f1fig.api.figure", "try: interrupt()\n            finally: raise ImportError"),
        ("f1fig.api.figure", "type('Finalised', (), {'__del__': interrupt})()"),
    ],
)
def test_ctrl_c_during_an_import_is_quiet(here, module, statement):
    script = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(*_): signal.raise_signal(signal.SIGINT)
class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {statement}
sys.meta_path.insert(0, Finder)
runpy.run_module("f1fig", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script, "draw", *COUNTS], capture_output=True)
    assert done.returncode in (130, -signal.SIGINT)
    assert done.stdout + done.stderr == b""


def test_a_read_only_file_is_refused_before_any_is_written(run, here, pair):
    Path(here("kept.svg", "before")).chmod(0o444)
    Path("link.svg").symlink_to("kept.svg")
    done = run("draw", *COUNTS, "-o", "new.svg", "-o", "kept.svg", status=2)
    assert done.err.startswith("f1fig: kept.svg: the file is read-only")
    with pytest.raises(f1fig.InputError, match="read-only"):
        f1fig.Figure(pair).save("link.svg")
    assert Path("kept.svg").read_text() == "before" and not Path("new.svg").exists()


def test_a_read_only_file_that_is_already_right_is_no_fault(here):
    entry = {"counts": COUNTS[1], "output": "f.svg"}
    f1fig.build(entry).written[0].chmod(0o444)
    assert f1fig.build(entry).unchanged == [Path("f.svg")]


def test_a_fifo_is_written_into(run):
    os.mkfifo("f.svg")
    with os.fdopen(os.open("f.svg", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        run("draw", *COUNTS, "-o", "f.svg")
        assert reader.read() == run("draw", *COUNTS).stdout
    assert Path("f.svg").is_fifo()


def test_a_device_is_written_into(here):
    terminal, end = os.openpty()
    Path("f.svg").symlink_to(os.ttyname(end))
    assert write_atomically(Path("f.svg"), b"<svg/>")
    assert os.read(terminal, 100) == b"<svg/>" and stat.S_ISCHR(Path("f.svg").stat().st_mode)
    os.close(end)
    os.close(terminal)


@pytest.fixture(scope="module")
def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["actual", "predicted"], ["a", "b"], ["a", "a"], ["b", "b"]):
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def test_a_workbook_with_damaged_bytes_is_read_rightly_or_refused(here, workbook, capfd):
    chance, right, refused = random.Random(0), f1fig.read(here("w.xlsx", workbook)), 0
    for _ in range(300):
        damaged, at = bytearray(workbook), chance.randrange(len(workbook))
        damaged[at : at + chance.choice([1, 8])] = chance.randbytes(chance.choice([0, 1]))
        try:
            assert f1fig.read(here("w.xlsx", bytes(damaged))) == right
        except f1fig.InputError as error:
            assert "not a whole .xlsx" in str(error) or "over the limit" in str(error)
            refused += 1
    assert refused > 200 and capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="C4" t="s"><v>999</v></c>',
        '<c r="A0"><v>1</v></c>',
        '<c r="ZZZZZZZZZZZZZZ4"><v>1</v></c>',
        '<c r="A99999999999999"><v>1</v></c>',
        '<c r="C4"><v>1</c',
        '</row><row r="1000000"><c><v>1</v></c><c r="XFD1"><v>1</v></c>',
        '</row><row r="4000000000"><c><v>1</v></c>',
    ],
)
def test_a_workbook_with_a_damaged_sheet_is_refused_in_one_line(run, workbook, cell):
    with zipfile.ZipFile(io.BytesIO(workbook)) as good, zipfile.ZipFile("w.xlsx", "w") as bad:
        for name in good.namelist():
            end = b"</row></sheetData>"
            bad.writestr(name, good.read(name).replace(end, cell.encode() + end))
    (line,) = run("report", "w.xlsx", status=2).err.splitlines()
    assert line.startswith("f1fig: w.xlsx: ") and "panic" not in line
