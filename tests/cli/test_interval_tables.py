"""Intervals in a report's tables."""

import csv

import pytest
from scipy.stats import binomtest


@pytest.mark.parametrize("more", [[], ["--counts", "B:tp=1,fp=1,fn=1,tn=1"]])
def test_a_table_has_the_ends_of_each_f1(run, more):
    given = "--counts", "A:tp=20,fp=5,fn=7,tn=50", *more
    done = run("report", *given, "--interval", "0.95", "--format", "csv")
    row = next(csv.DictReader(done.out.splitlines()))
    low, high = (2 * end / (1 + end) for end in binomtest(20, 32).proportion_ci(method="wilson"))
    assert 0 <= low - float(row["F1 low"]) < 0.001 and 0 <= float(row["F1 high"]) - high < 0.001
    assert "independent examples" in done.err


def test_a_table_with_no_interval_has_no_columns_for_one(run):
    given = "--counts", "tp=20,fp=5,fn=7", "--beta", "2"
    out = run("report", *given, "--interval", "0.95", "--format", "markdown").out
    assert "low" not in out and "no intervals: the method is for F1 only" in out
