"""Each feature through the command and Python, at a usual size and at ten times that.

No peer does these jobs. What to look for is time or memory that grows more than tenfold.
"""

import json
import sys

import numpy as np
import polars as pl
from bench_tools import (
    F1FIG,
    NUMBERS,
    SCRATCH,
    duration,
    guesses,
    matrix,
    matrix_file,
    measured,
    scores,
)
from pptx import Presentation
from sklearn.metrics import classification_report

from f1fig.drawing.cards import CARDS

# The first call, on another input, pays for imports. The second is timed.
_PYTHON = """
import f1fig, json, sys, time
entry, ending = json.loads(sys.argv[1]), sys.argv[2]
options = {key: value for key, value in entry.items() if key not in ("input", "format")}
for name in ("other-" + entry["input"], entry["input"]):
    start = time.perf_counter()
    if ending:
        assert f1fig.build([options | {"input": name, "output": f"out/{name}{ending}"}], jobs=1).ok
    else:
        [(result.report(), result.metrics()) for result in f1fig.read(name, **options)]
open("seconds", "w").write(str(time.perf_counter() - start))
"""


def labels(rows, classes=10, slices=4):
    actual = NUMBERS.integers(0, classes, rows)
    models = {name: guesses(actual, classes) for name in ("predicted", "b", "c")}
    groups = {"site": np.arange(rows) % slices, "year": NUMBERS.integers(0, 4, rows)}
    pl.DataFrame({"actual": actual} | models | groups).write_csv(SCRATCH / "in.csv")
    return {"input": "in.csv", "predicted": "predicted"}


def rows(times):
    return labels(100_000 * times)


def slices(times):
    return labels(2000 * times, 4, 20 * times) | {"by": "site"}


def classes(times):
    return {"input": matrix_file("in.csv", 10 * times), "rows": "actual"}


def margins(times):
    cells = np.asarray(matrix(10 * times))
    cells = np.c_[cells, cells.sum(1)]
    names = [*(f"c{n}" for n in range(len(cells))), "All"]
    table = np.c_[["actual", *names], np.r_[[names], cells, [cells.sum(0)]]]
    np.savetxt(SCRATCH / "in.csv", table, "%s", ",")
    return {"input": "in.csv"}


def report(times):
    actual = NUMBERS.integers(0, 10 * times, 1000 * times)
    text = classification_report(actual, guesses(actual, 10 * times), digits=4)
    (SCRATCH / "in.txt").write_text(text)
    return {"input": "in.txt"}


def printout(times):
    cells = np.asarray(matrix(10 * times))
    (SCRATCH / "in.txt").write_text(np.array2string(cells, threshold=cells.size))
    return {"input": "in.txt", "rows": "actual"}


def array(times):
    np.save(SCRATCH / "in.npy", matrix(10 * times))
    return {"input": "in.npy", "rows": "actual"}


def scored(times):
    actual, score = scores(100_000 * times)
    pl.DataFrame({"actual": actual, "score": score}).write_csv(SCRATCH / "in.csv")
    return {"input": "in.csv", "score": "score"}


_MODELS = {"predicted": ["predicted", "b", "c"]}
FEATURES = {
    "100,000 rows": (
        rows,
        (
            "`--names`, `--ignore`, `--exclude`",
            ".svg",
            {"names": "0=a", "ignore": "1", "exclude": "2"},
        ),
        ("Three models on a slide", ".svg", _MODELS | {"size": "slide"}),
        (
            "`report` of 48 results as LaTeX",
            "",
            _MODELS | {"by": ["site", "year"], "format": "latex"},
        ),
    ),
    "100,000 scores": (scored, ("`--sweep`", ".svg", {"sweep": True})),
    "10 classes": (
        classes,
        *((f"`--panels +{name}`", ".svg", {"panels": f"+{name}"}) for name in CARDS),
        ("`--size column --bare`", ".pdf", {"size": "column", "bare": True}),
        ("`--size a4 --blank`", ".pdf", {"size": "a4", "blank": True}),
        ("`--lang de --terms medical`", ".svg", {"lang": "de", "terms": "medical"}),
        ("`--lang zh`", ".png", {"lang": "zh"}),
        ("`--font`", ".pdf", {"font": "Liberation Serif"}),
        ("A theme file", ".svg", {"theme": "theme.toml"}),
        ("`--interval 0.95`", ".svg", {"interval": 0.95}),
        *(("`--steps`", ending, {"steps": True}) for ending in (".pptx", ".pdf", ".html")),
        ("`--steps --template`", ".pptx", {"steps": True, "template": "template.pptx"}),
    ),
    "10 classes and totals": (margins, ("A crosstab", ".svg", {})),
    "10 lines": (report, ("A classification report", ".svg", {})),
    "10 rows": (printout, ("A NumPy printout", ".svg", {})),
    "10×10": (array, ("A `.npy`", ".svg", {})),
    "20 slices": (slices, *(("`--each`", e, {"each": True}) for e in (".pptx", ".pdf", ".html"))),
}


def by_command(entry, ending):
    words = [F1FIG, "draw", "-o", f"out/a{ending}"] if ending else [F1FIG, "report"]
    for key, value in entry.items():
        for each in value if isinstance(value, list) else [value]:
            words += [each] if key == "input" else [f"--{key}" + (each is not True) * f"={each}"]
    return measured(words)


def by_python(entry, ending):
    _, peak = measured([sys.executable, "-c", _PYTHON, json.dumps(entry), ending])
    return float((SCRATCH / "seconds").read_text()), peak


def main():
    Presentation().save(SCRATCH / "template.pptx")
    (SCRATCH / "theme.toml").write_text('[colors]\ntp = "#00695c"\n')
    print("\n| Work | Usual size | Command | Ten times | Python | Ten times |")
    print("|---|---|--:|--:|--:|--:|")
    for size, (write, *works) in FEATURES.items():
        for work, ending, options in works:
            other = write(1)["input"]
            (SCRATCH / other).replace(SCRATCH / f"other-{other}")
            runs = (
                run(write(times) | options, ending)
                for run in (by_command, by_python)
                for times in (1, 10)
            )
            cells = " | ".join(f"{duration(seconds)}, {peak:.0f} MB" for seconds, peak in runs)
            name = f"{work} to {ending[1:].upper()}" if ending else work
            print(f"| {name} | {size} | {cells} |", flush=True)
