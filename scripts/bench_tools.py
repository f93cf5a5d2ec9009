"""What the benchmarks share: made-up inputs, and the timing of a whole process."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

F1FIG = shutil.which("f1fig", path=Path(sys.executable).parent)
SCRATCH = Path(tempfile.mkdtemp(prefix="f1fig-bench-"))
NUMBERS = np.random.default_rng()


def matrix(classes):
    """Fresh counts: dense up to 20 classes, then 10 non-zero cells in a row."""
    cells = np.zeros((classes, classes), dtype=int)
    for row in range(classes):
        columns = random.sample(
            [c for c in range(classes) if c != row], classes - 1 if classes <= 20 else 9
        )
        cells[row, columns] = NUMBERS.integers(1, 30, len(columns))
        cells[row, row] = random.randrange(50, 500)
    return cells.tolist() if classes <= 20 else cells


def guesses(actual, classes):
    wrong = NUMBERS.integers(0, classes, len(actual))
    return np.where(NUMBERS.random(len(actual)) < 0.8, actual, wrong)


def predictions(name, rows, classes=10, slices=None):
    names = pl.Series([f"class {number}" for number in range(classes)])
    with (SCRATCH / name).open("wb") as file:
        for start in range(0, rows, 5_000_000):
            size = min(5_000_000, rows - start)
            actual = NUMBERS.integers(0, classes, size)
            predicted = guesses(actual, classes)
            columns = {"actual": names.gather(actual), "predicted": names.gather(predicted)}
            first = (
                {"slice": np.arange(size) % slices}
                if slices
                else {"id": np.arange(start, start + size)}
            )
            pl.DataFrame(first | columns).write_csv(file, include_header=not start)
    return name


def scores(rows):
    actual = NUMBERS.random(rows) < 0.3
    return actual.astype(int), NUMBERS.normal(1.5 * actual)


def matrix_file(name, classes):
    np.savetxt(SCRATCH / name, matrix(classes), "%d", ",")
    return name


def measured(command):
    """A command's seconds, and the most that it held in MB, counting its worker processes."""
    shutil.rmtree(SCRATCH / "out", ignore_errors=True)
    (SCRATCH / "out").mkdir()
    peak, quiet, start = 0, subprocess.DEVNULL, time.perf_counter()
    process = subprocess.Popen(command, cwd=SCRATCH, stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(OSError, IndexError):
            own = Path(f"/proc/{process.pid}")
            workers = (own / f"task/{process.pid}/children").read_text().split()
            statuses = [Path(f"/proc/{pid}/status").read_text() for pid in (process.pid, *workers)]
            peak = max(peak, sum(int(s.split("VmHWM:")[1].split()[0]) for s in statuses))
        time.sleep(0.003)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, peak / 1024


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
