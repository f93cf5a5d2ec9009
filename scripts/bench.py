"""Time f1fig beside its peers in one run, on fresh inputs, and print a Markdown table.

    pip install -e ".[bench]" && python scripts/bench.py [SECTION...]

Each time is a median, with the two sides taking turns. Memory needs Linux.
"""

import compileall
import io
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import peers
import polars as pl

import f1fig
from f1fig.drawing.cards import CARDS

SIZES = (2, 10, 20, 100, 1000)
F1FIG = shutil.which("f1fig", path=Path(sys.executable).parent)
PEERS = (sys.executable, peers.__file__)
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


def figure(cells, **options):
    positive = "1" if len(cells) == 2 else None
    return f1fig.Figure(f1fig.from_matrix(cells, rows="actual", positive=positive), **options)


def race(fresh, *runners, rounds=21):
    """Median seconds for each runner, after one round to warm up."""
    times = [[] for _ in runners]
    for _ in range(rounds + 1):
        given = fresh()
        for own, runner in zip(times, runners, strict=True):
            start = time.perf_counter()
            runner(given)
            own.append(time.perf_counter() - start)
    return [median(own[1:]) for own in times]


def show(work, ours, peer="", theirs=None, memory=""):
    def duration(seconds):
        return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"

    versus = f"{duration(theirs)} | {theirs / ours:.1f}×" if theirs else " | "
    print(f"| {work} | {duration(ours)} | {peer} | {versus} | {memory} |", flush=True)


def peak_memory(command):
    """The most that a command held in MB, counting its worker processes."""
    import psutil

    process, peak = (
        psutil.Popen(command, cwd=SCRATCH, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
        0,
    )
    while process.poll() is None:
        try:
            family = [process, *process.children()]
            statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in family]
            peak = max(peak, sum(int(s.split("VmHWM:")[1].split()[0]) for s in statuses))
        except (psutil.Error, OSError, IndexError):
            pass
        time.sleep(0.002)
    return f"{peak / 1024:.0f} MB"


def commands(work, ours, peer="", theirs=None, rounds=5):
    """Whole commands. Outputs go under `out`, which is cleared before each round."""

    def clear():
        shutil.rmtree(SCRATCH / "out", ignore_errors=True)
        (SCRATCH / "out").mkdir()

    def run(command, _):
        subprocess.run(command, cwd=SCRATCH, check=True, capture_output=True)

    both = [ours, theirs] if theirs else [ours]
    times = race(clear, *(partial(run, command) for command in both), rounds=rounds)
    clear()
    memory = " against ".join(map(peak_memory, both))
    show(work, times[0], peer, times[1] if theirs else None, memory)


def predictions(name, rows, classes=10, slices=None):
    names = pl.Series([f"class {number}" for number in range(classes)])
    with (SCRATCH / name).open("wb") as file:
        for start in range(0, rows, 5_000_000):
            size = min(5_000_000, rows - start)
            actual = NUMBERS.integers(0, classes, size)
            predicted = np.where(
                NUMBERS.random(size) < 0.8, actual, NUMBERS.integers(0, classes, size)
            )
            columns = {"actual": names.gather(actual), "predicted": names.gather(predicted)}
            first = (
                {"slice": np.arange(size) % slices}
                if slices
                else {"id": np.arange(start, start + size)}
            )
            pl.DataFrame(first | columns).write_csv(file, include_header=not start)
    return name


def matrix_file(name, classes):
    np.savetxt(SCRATCH / name, matrix(classes), "%d", ",")
    return name


def svg():
    for classes in SIZES[:4]:
        rivals = {
            "scikit-learn": peers.scikit_learn,
            "vl-convert": lambda m: peers.vega_lite(np.asarray(m).tolist()),
        }
        ours, *theirs = race(
            partial(matrix, classes),
            lambda m: figure(m).to_svg(),
            *rivals.values(),
            rounds=31 if classes < 100 else 3,
        )
        best, peer = min(zip(theirs, rivals, strict=True))
        show(f"SVG, {classes} classes", ours, peer, best)
    # No peer draws 1,000 classes in reasonable time.
    ours, theirs = race(
        lambda: (matrix(1000), matrix(20)),
        lambda m: figure(m[0]).to_svg(),
        lambda m: peers.scikit_learn(m[1]),
    )
    show("SVG, 1,000 classes", ours, "scikit-learn at 20 classes", theirs)
    for classes in SIZES[:2]:
        ours, theirs = race(
            partial(matrix, classes), lambda m: figure(m, size="slide").to_svg(), peers.vega_lite
        )
        show(f"SVG fitted to a slide, {classes} classes", ours, "vl-convert", theirs)


def formats():
    for format in ("png", "pdf"):
        for classes in SIZES:
            pixels = struct.unpack(">II", figure(matrix(classes)).to_png()[16:24])
            runners = [lambda m, format=format: figure(m).render(format)]
            if classes < 1000:
                runners.append(partial(peers.scikit_learn, format=format, pixels=pixels))
            ours, *theirs = race(
                partial(matrix, classes), *runners, rounds=15 if classes < 100 else 3
            )
            size = f", {pixels[0]}×{pixels[1]}" if format == "png" else ""
            show(
                f"{format.upper()}, {classes:,} classes{size}",
                ours,
                *["scikit-learn"] * len(theirs),
                *theirs,
            )
    for format in ("pptx", "html"):
        for classes in SIZES:
            (ours,) = race(
                partial(matrix, classes),
                lambda m, format=format: figure(m, steps=True).render(format),
                rounds=5,
            )
            show(f"{format.upper()} lesson, {classes:,} classes", ours)


def pipelines():
    from matplotlib.figure import Figure

    def plotted(cells):
        figure(cells).plot(Figure().subplots()).figure.savefig(io.BytesIO(), format="png")

    for classes in SIZES[:3]:
        fresh, pixels = partial(matrix, classes), figure(matrix(classes)).to_image().size
        ours, theirs = race(fresh, plotted, partial(peers.scikit_learn, format="png"), rounds=9)
        show(f"`plot(ax)` and `savefig`, {classes} classes", ours, "scikit-learn", theirs)
        rival = partial(peers.scikit_learn_image, pixels=pixels)
        ours, theirs = race(fresh, lambda m: figure(m).to_image(), rival, rounds=9)
        show(f"`to_image()`, {classes} classes", ours, "scikit-learn", theirs)


def panels():
    for name in CARDS:
        draw = partial(lambda m, name: figure(m, panels=f"+{name}").to_svg(), name=name)
        for classes in SIZES:
            show(
                f"SVG with `{name}`, {classes:,} classes",
                *race(partial(matrix, classes), draw, rounds=9),
            )


def labels():
    from sklearn.metrics import confusion_matrix

    names = np.array([f"class {number}" for number in range(10)])
    kinds = {
        "5 million integers": lambda: NUMBERS.integers(0, 10, (2, 5_000_000)),
        "1 million strings in arrays": lambda: names[NUMBERS.integers(0, 10, (2, 10**6))],
        "1 million strings in lists": lambda: names[NUMBERS.integers(0, 10, (2, 10**6))].tolist(),
    }
    for kind, fresh in kinds.items():
        ours, theirs = race(
            fresh, lambda y: f1fig.from_labels(*y), lambda y: confusion_matrix(*y), rounds=5
        )
        show(f"`from_labels`, {kind}", ours, "`confusion_matrix`", theirs)


def command():
    counts = f"tp={random.randrange(99)},fp={random.randrange(99)},fn=1,tn=1"
    ours = [F1FIG, "draw", "--counts", counts, "-o", "out/a.svg"]
    commands("`draw --counts`", ours, "scikit-learn script", [*PEERS, "counts", "out/b.svg"], 11)
    for format, classes in [("svg", size) for size in SIZES] + [
        (f, 10) for f in ("png", "pdf", "pptx", "html")
    ]:
        name = matrix_file("matrix.csv", classes)
        ours = [F1FIG, "draw", name, "--rows", "actual", "-o", f"out/a.{format}"]
        rival = ("scikit-learn script", [*PEERS, "matrix", name, f"out/b.{format}"])
        has_rival = classes < 1000 and format in ("svg", "png", "pdf")
        commands(
            f"`draw` a matrix to {format.upper()}, {classes:,} classes",
            ours,
            *rival * has_rival,
            rounds=3,
        )


def files():
    name = predictions("rows.csv", 5_000_000)
    ours = [F1FIG, "draw", name, "-o", "out/a.svg"]
    commands(
        "`draw`, 5 million CSV rows",
        ours,
        "pandas with pyarrow",
        [*PEERS, "csv", name, "out/b.svg"],
    )
    predictions(name, 50_000_000)
    commands("`draw`, 50 million CSV rows", ours, rounds=2)


def batch():
    for figures, classes in [(1000, 4), (10_000, 4), *((100, size) for size in SIZES)]:
        name = predictions("slices.csv", 25 * classes * figures, classes, figures)
        ours = [F1FIG, "draw", name, "--by", "slice", "-o", "out/{name}.svg"]
        rival = ("scikit-learn loop", [*PEERS, "batch", name, "out/b"])
        has_rival = figures < 10_000 and classes < 100
        work = f"`draw --by`, {figures:,} SVGs of {classes:,} classes"
        commands(work, ours, *rival * has_rival, rounds=1 if has_rival else 3)


def docs():
    plot = (
        ".. plot::\n\n   import numpy, sklearn.metrics\n"
        "   cells = numpy.loadtxt('../{}', int, delimiter=',')\n"
        "   sklearn.metrics.ConfusionMatrixDisplay(cells).plot(colorbar=False)\n\n"
    )
    pages = {
        "ours": ("f1fig.sphinx", ".. f1fig:: ../{}\n   :rows: actual\n\n"),
        "theirs": ("matplotlib.sphinxext.plot_directive", plot),
    }
    for folder in (*pages, "docs"):
        (SCRATCH / folder).mkdir()
    (SCRATCH / "mkdocs.yml").write_text("site_name: Title\nplugins: [f1fig]\n")
    for classes in SIZES:
        names = [matrix_file(f"{number}.csv", classes) for number in range(10)]
        for folder, (extension, block) in pages.items():
            (SCRATCH / folder / "conf.py").write_text(
                f"extensions = [{extension!r}]\nplot_formats = ['svg']\n"
            )
            (SCRATCH / folder / "index.rst").write_text(
                "Title\n=====\n\n" + "".join(map(block.format, names))
            )
        ours, theirs = (
            [sys.executable, "-m", "sphinx", name, f"out/{name}/html"] for name in pages
        )
        rival = ("matplotlib's plot directive", theirs) * (classes < 100)
        commands(f"Sphinx, 10 figures of {classes:,} classes", ours, *rival, rounds=2)
        block = '```f1fig\ninput = "../{}"\nrows = "actual"\n```\n\n'
        (SCRATCH / "docs" / "index.md").write_text("".join(map(block.format, names)))
        build = [sys.executable, "-m", "mkdocs", "build", "-d", "out"]
        commands(f"MkDocs, 10 figures of {classes:,} classes", build, rounds=2)


SECTIONS = {
    each.__name__: each
    for each in (svg, formats, pipelines, panels, labels, command, files, batch, docs)
}

if __name__ == "__main__":
    compileall.compile_dir(Path(f1fig.__file__).parent, quiet=1)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    print("| Work | f1fig | Fastest peer | Peer | Ratio | Peak memory |\n|---|--:|---|--:|--:|---|")
    try:
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section]()
    finally:
        shutil.rmtree(SCRATCH)
