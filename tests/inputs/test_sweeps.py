"""Sweeps from files give what the same scores give in memory."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from engines import parquet_of

import f1fig
from f1fig import InputError

SWEEP = {"score": "p", "sweep": True, "positive": "ill"}
WRITERS = {
    "s.csv": lambda frame: frame.to_csv("s.csv", index=False),
    "comma.csv": lambda frame: frame.to_csv("comma.csv", index=False, sep=";", decimal=","),
    "s.jsonl": lambda frame: frame.to_json("s.jsonl", orient="records", lines=True),
    "s.parquet": lambda frame: Path("s.parquet").write_bytes(
        parquet_of(frame.astype({"p": "float32"}))
    ),
}


@pytest.mark.parametrize("rows", [300, 120_000])
@pytest.mark.parametrize("name", WRITERS)
def test_each_group_has_the_counts_of_its_own_rows(name, rows, here):
    chance = np.random.default_rng(rows)
    actual = chance.choice(["ill", "well", "other"], rows)
    frame = pd.DataFrame({"actual": actual, "site": chance.choice(["a", "b"], rows)})
    frame["p"] = np.round(chance.random(rows) / 2 + (actual == "ill") / 4, 2)
    WRITERS[name](frame)
    sweeps = f1fig.read(name, by="site", **SWEEP)
    assert sorted(sweep.name for sweep in sweeps) == ["a", "b"]
    for sweep in sweeps:
        own = frame[frame.site == sweep.name]
        assert sweep.threshold == f1fig.sweep(own.actual, own.p, positive="ill").threshold
        for cut in (0, 0.3, 0.37, 0.7, 1):
            ill, high = own.actual == "ill", own.p >= cut
            counts = (ill & high, ~ill & high, ill & ~high, ~ill & ~high)
            assert sweep.at(cut).tally("ill") == tuple(each.sum() for each in counts)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("actual,p\nill,0.9\nwell,low\n", {}, "line 3: the score 'low' is not a number"),
        ("actual,p\nill,0.9\nwell,\n", {}, "line 3 has no score"),
        ('actual,p\nill,"1,200"\nwell,3\n', {}, "decimal comma or a thousands"),
        ("actual,p,count\nill,0.9,40\nwell,0.1,7\n", {}, "a row for each example"),
        ("actual,p\nill,0.9\n", {"score": None}, "needs --score"),
    ],
)
def test_what_cannot_be_swept_is_refused(text, options, message, here):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("s.csv", text), **SWEEP | options)


def test_a_report_gives_the_marked_threshold(run, here):
    here("s.csv", "Week 3\n\nactual,p\nill,0.9\nwell,0.6\nill,0.5\nwell,0.1\n")
    command = "report", "s.csv", "--score", "p", "--positive", "ill", "--sweep"
    assert "threshold 0.5, picked on these examples" in run(*command).out
    (marked,) = json.loads(run(*command, "--threshold", "0.7", "--json").out)
    assert ("picked_threshold" in marked, marked["per_class"]["ill"]["fn"]) == (False, 1)
    assert json.loads(run(*command, "--beta", "0.5", "--json").out)[0]["picked_threshold"] == 0.9


def test_a_sweeps_numbers_and_its_figure_mark_one_threshold():
    sweep = f1fig.sweep([1, 1, 0, 0, 0, 1], [0.9, 0.8, 0.6, 0.5, 0.4, 0.3])
    assert sweep.report()["picked_threshold"] == 0.8
    assert sweep.report(beta=2)["picked_threshold"] == 0.3
    assert sweep.metrics(beta=2)["fbeta"] == 15 / 18
    assert "15/18" in f1fig.Figure(sweep, beta=2).alt_text


def test_a_report_states_the_threshold_that_was_given(here, run):
    name = here("s.csv", "actual,score\n1,0.9\n0,0.4\n1,0.2\n")
    assert "threshold 0.3" in run("report", name, "--score", "score", "--threshold", "0.3").out
