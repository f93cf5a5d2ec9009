"""On an emulated x86-64 processor without AVX, the command writes the same files."""

import platform
import random
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from engines import parquet_of

import f1fig
from f1fig.inputs.files.source import SMALL

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 Python")

# Calls the machine code `vpaddd ymm0, ymm0, ymm0; ret`.
AVX2 = """
import ctypes, mmap, resource
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
code = mmap.mmap(-1, 5, prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
code.write(bytes.fromhex("c5fdfec0c3"))
ctypes.CFUNCTYPE(None)(ctypes.addressof(ctypes.c_char.from_buffer(code)))()
"""


@pytest.fixture
def nehalem(need):
    python = [need("qemu-x86_64"), "-cpu", "Nehalem", sys.executable]
    return lambda *arguments: subprocess.run([*python, *arguments], capture_output=True)


def test_the_emulated_processor_lacks_avx2(nehalem, here):
    assert nehalem("-c", AVX2).returncode == -signal.SIGILL


def test_every_compiled_reader_and_writer_runs(nehalem, run):
    chance, classes = random.Random(0), ["malignant", "benign", "uncertain"]
    rows = [tuple(chance.choices(classes, k=2)) for _ in range(70_000)]
    frame = pd.DataFrame(rows, columns=["actual", "predicted"])
    inputs = ["a.csv", "b.jsonl", "c.parquet", "d.xlsx"]
    frame.to_csv("a.csv", index=False)
    frame.to_json("b.jsonl", orient="records", lines=True)
    Path("c.parquet").write_bytes(parquet_of(frame))
    frame[:100].to_excel("d.xlsx", index=False)
    assert all(Path(name).stat().st_size > SMALL for name in inputs[:2])
    formats = ["svg", "png", "pdf", "pptx"]

    def draw(stem):
        # One figure, so no worker process starts: it would run outside the emulator.
        return ["draw", *inputs, *(f"-o{stem}.{end}" for end in formats)]

    done = nehalem("-m", "f1fig", *draw("old"))
    assert done.returncode == 0, done.stderr
    run(*draw("native"))
    for end in formats:
        assert Path(f"old.{end}").read_bytes() == Path(f"native.{end}").read_bytes(), end
    assert [r.cells for r in f1fig.read("old.svg")] == [Counter(rows)] * 3 + [Counter(rows[:100])]
