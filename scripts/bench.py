"""Time f1fig beside its peers in one run, on fresh inputs, and print a Markdown table.

    pip install -e ".[bench]" && python scripts/bench.py [SECTION...]

Each time is a median, with the two sides taking turns. Memory needs Linux.
"""

import compileall
import io
import os
import random
import shutil
import sys
import time
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import bench_features
import numpy as np
import peers
import polars as pl
from bench_tools import (
    F1FIG,
    NUMBERS,
    SCRATCH,
    duration,
    matrix,
    matrix_file,
    measured,
    predictions,
    scores,
)

import f1fig

SIZES = (2, 10, 20)
PEERS = (sys.executable, peers.__file__)


def figure(cells, **options):
    positive = "1" if len(cells) == 2 else None
    return f1fig.Figure(f1fig.from_matrix(cells, rows="actual", positive=positive), **options)


def race(fresh, *runners, rounds=41):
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
    versus = f"{duration(theirs)} | {theirs / ours:.1f}×" if theirs else " | "
    print(f"| {work} | {duration(ours)} | {peer} | {versus} | {memory} |", flush=True)


def commands(work, ours, peer="", theirs=None, rounds=5):
    """Whole commands, taking turns. Their outputs go under `out`."""
    # Inputs that are still being written to disk would take a core from the commands.
    os.sync()
    both = [ours, theirs] if theirs else [ours]
    runs = zip(*([measured(command) for command in both] for _ in range(rounds)), strict=True)
    times, peaks = zip(*(map(median, zip(*own, strict=True)) for own in runs), strict=True)
    memory = " against ".join(f"{peak:.0f} MB" for peak in peaks)
    show(work, times[0], peer, times[1] if theirs else None, memory)


def svg():
    for classes in SIZES:
        rivals = {
            "scikit-learn": peers.scikit_learn,
            "vl-convert": lambda m: peers.vega_lite(np.asarray(m).tolist()),
        }
        ours, *theirs = race(
            partial(matrix, classes),
            lambda m: figure(m).to_svg(),
            *rivals.values(),
        )
        best, peer = min(zip(theirs, rivals, strict=True))
        show(f"SVG, {classes} classes", ours, peer, best)
    # No peer draws 1,000 classes in reasonable time.
    ours, theirs = race(
        lambda: (matrix(1000), matrix(20)),
        lambda m: figure(m[0]).to_svg(),
        lambda m: peers.scikit_learn(m[1]),
        rounds=5,
    )
    show("SVG, 1,000 classes", ours, "scikit-learn at 20 classes", theirs)
    for classes in SIZES[:2]:
        ours, theirs = race(
            partial(matrix, classes), lambda m: figure(m, size="slide").to_svg(), peers.vega_lite
        )
        show(f"SVG fitted to a slide, {classes} classes", ours, "vl-convert", theirs)
    # Taking turns, each side finds the processor's caches emptied by the other. A loop does not.
    for classes, size in product(SIZES[:2], (None, "slide")):
        ours, theirs = race(
            lambda classes=classes: [matrix(classes) for _ in range(20)],
            lambda ms, size=size: [figure(m, size=size).to_svg() for m in ms],
            lambda ms: list(map(peers.vega_lite, ms)),
            rounds=5,
        )
        work = f"SVG{' fitted to a slide' if size else ''}, {classes} classes, 20 in a loop"
        show(work, ours, "vl-convert", theirs)


def formats():
    for format in ("png", "pdf"):
        for classes in SIZES:
            ours, theirs = race(
                partial(matrix, classes),
                lambda m, format=format: figure(m, size="slide", scale=1).render(format),
                partial(peers.scikit_learn, format=format, pixels=(1280, 720)),
                rounds=21,
            )
            show(f"{format.upper()}, {classes} classes, 1280×720", ours, "scikit-learn", theirs)


def pipelines():
    from matplotlib.figure import Figure

    def plotted(cells):
        figure(cells).plot(Figure().subplots()).figure.savefig(io.BytesIO(), format="png")

    for classes in SIZES:
        fresh, pixels = partial(matrix, classes), figure(matrix(classes)).to_image().size
        ours, theirs = race(fresh, plotted, partial(peers.scikit_learn, format="png"), rounds=9)
        show(f"`plot(ax)` and `savefig`, {classes} classes", ours, "scikit-learn", theirs)
        rival = partial(peers.scikit_learn_image, pixels=pixels)
        ours, theirs = race(fresh, lambda m: figure(m).to_image(), rival, rounds=9)
        show(f"`to_image()`, {classes} classes", ours, "scikit-learn", theirs)


def labels():
    from sklearn.metrics import confusion_matrix, precision_recall_curve

    names = np.array([f"class {number}" for number in range(10)])
    kinds = {
        "5 million integers": lambda: NUMBERS.integers(0, 10, (2, 5_000_000)),
        "1 million strings in arrays": lambda: names[NUMBERS.integers(0, 10, (2, 10**6))],
        "1 million strings in lists": lambda: names[NUMBERS.integers(0, 10, (2, 10**6))].tolist(),
    }
    for kind, fresh in kinds.items():
        ours, theirs = race(
            fresh, lambda y: f1fig.from_labels(*y), lambda y: confusion_matrix(*y), rounds=2
        )
        show(f"`from_labels`, {kind}", ours, "`confusion_matrix`", theirs)
    ours, theirs = race(
        lambda: scores(5_000_000),
        lambda given: f1fig.sweep(*given).best(),
        lambda given: precision_recall_curve(*given),
        rounds=2,
    )
    show("`sweep`, 5 million scores", ours, "`precision_recall_curve`", theirs)


def command():
    counts = f"tp={random.randrange(99)},fp={random.randrange(99)},fn=1,tn=1"
    ours = [F1FIG, "draw", "--counts", counts, "-o", "out/a.svg"]
    commands("`draw --counts`", ours, "scikit-learn script", [*PEERS, "counts", "out/b.svg"], 9)
    for format in ("svg", "png", "pdf"):
        name = matrix_file("matrix.csv", 10)
        ours = [F1FIG, "draw", name, "--rows", "actual", "-o", f"out/a.{format}"]
        theirs = [*PEERS, "matrix", name, f"out/b.{format}"]
        work = f"`draw` a 10-class matrix to {format.upper()}"
        commands(work, ours, "scikit-learn script", theirs, rounds=3)


def long_file(work, name, task, *options):
    ours, theirs = (
        [F1FIG, "draw", name, *options, "-o", "out/a.svg"],
        [*PEERS, task, name, "out/b.svg"],
    )
    commands(f"`draw`, {work}", ours, "pandas and scikit-learn", theirs)


def files():
    long_file("5 million CSV rows", predictions("rows.csv", 5_000_000), "csv")
    frame = pl.read_csv(SCRATCH / "rows.csv", n_rows=2_000_000)
    frame.write_ndjson(SCRATCH / "rows.jsonl")
    long_file("2 million JSON lines", "rows.jsonl", "lines")
    frame.with_columns(text=pl.lit("Two lines,\nin one cell")).write_csv(SCRATCH / "rows.csv")
    long_file("2 million CSV rows with line breaks", "rows.csv", "text")
    tags = np.array([f"tag{number}" for number in range(20)])
    sets = {
        side: ["|".join(tags[row]) for row in NUMBERS.random((500_000, 20)) < 0.15]
        for side in ("actual", "predicted")
    }
    pl.DataFrame({"id": range(500_000)} | sets).write_csv(SCRATCH / "rows.csv")
    long_file("500,000 multi-label rows", "rows.csv", "sets", "--multilabel", "|")
    np.savetxt(SCRATCH / "rows.csv", NUMBERS.integers(1, 50, (1500, 1500)), "%d", ",")
    long_file("a dense 1,500-class matrix", "rows.csv", "dense", "--rows", "actual")
    pl.DataFrame(dict(zip(("actual", "score"), scores(5_000_000), strict=True))).write_csv(
        SCRATCH / "rows.csv"
    )
    long_file("a sweep of 5 million scores", "rows.csv", "sweep", "--score", "score", "--sweep")


def batch():
    name = predictions("slices.csv", 100_000, 4, 1000)
    ours = [F1FIG, "draw", name, "--by", "slice", "-o", "out/{name}.svg"]
    theirs = [*PEERS, "batch", name, "out/b"]
    commands("`draw --by`, 1,000 SVGs of 4 classes", ours, "scikit-learn loop", theirs, rounds=3)
    predictions(name, 1_000_000, 4, 10_000)
    commands("`draw --by`, 10,000 SVGs of 4 classes", ours, rounds=1)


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
    for classes in (10, 100):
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
        commands(f"Sphinx, 10 figures of {classes:,} classes", ours, *rival, rounds=1)
        block = '```f1fig\ninput = "../{}"\nrows = "actual"\n```\n\n'
        (SCRATCH / "docs" / "index.md").write_text("".join(map(block.format, names)))
        build = [sys.executable, "-m", "mkdocs", "build", "-d", "out"]
        commands(f"MkDocs, 10 figures of {classes:,} classes", build, rounds=1)


SECTIONS = {
    each.__name__: each for each in (svg, formats, pipelines, labels, command, files, batch, docs)
}

if __name__ == "__main__":
    compileall.compile_dir(Path(f1fig.__file__).parent, quiet=1)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    try:
        chosen = sys.argv[1:] or [*SECTIONS, "features"]
        if raced := [SECTIONS[name] for name in chosen if name != "features"]:
            print("| Work | f1fig | Fastest peer | Peer | Ratio | Peak memory |")
            print("|---|--:|---|--:|--:|---|")
        for section in raced:
            section()
        if "features" in chosen:
            bench_features.main()
    finally:
        shutil.rmtree(SCRATCH)
