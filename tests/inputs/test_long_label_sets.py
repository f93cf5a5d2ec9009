"""A long multi-label file is counted a label at a time, which must change nothing."""

import csv
import io
import json
import random
from itertools import product

import pandas as pd
import pytest
from engines import parquet_of
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import multilabel_confusion_matrix
from sklearn.preprocessing import MultiLabelBinarizer

import f1fig
from f1fig import InputError
from f1fig.inputs.files import delimited, source
from f1fig.inputs.files import json as json_file
from f1fig.inputs.shapes.label_rows import LabelRows

FORMS = {
    "bars": ("|", "|".join),
    "commas and spaces": (",", ", ".join),
    "printed by Python": (",", repr),
    "printed as JSON": (",", lambda labels: json.dumps(labels, ensure_ascii=False)),
    "ids": (",", lambda labels: repr([len(label) for label in labels])),
}
TAGS = ["a", "ui", "bug", "café", "x 2.5", "c++/go"]


def as_csv(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_lines(rows):
    return "".join(json.dumps(dict(zip(rows[0], row, strict=True))) + "\n" for row in rows[1:])


@pytest.mark.parametrize(
    ("form", "ending"),
    [*((form, "csv") for form in FORMS), *product(("bars", "lists"), ("parquet", "jsonl"))],
)
def test_the_counts_are_scikit_learns_and_few_rows_reach_python(here, monkeypatch, form, ending):
    monkeypatch.setattr(source, "SMALL", 64)
    monkeypatch.setattr(source, "FIRST_BLOCK", 40)
    separator, written = FORMS.get(form, (",", list))
    pick = random.Random(1)
    sets = [[pick.sample(TAGS, pick.randrange(4)) for _ in "ap"] for _ in range(3000)]
    rows = [["id", "actual", "predicted"], *([n, *map(written, s)] for n, s in enumerate(sets))]
    content = {
        "csv": as_csv,
        "jsonl": as_lines,
        "parquet": lambda rows: parquet_of(pd.DataFrame(rows[1:], columns=rows[0])),
    }[ending](rows)
    handed, add = [], LabelRows.add
    monkeypatch.setattr(LabelRows, "add", lambda s, b: (handed.append(len(b)), add(s, b)))
    (result,) = f1fig.read(here(f"p.{ending}", content), multilabel=separator)
    coder = MultiLabelBinarizer(classes=TAGS)
    tables = multilabel_confusion_matrix(*map(coder.fit_transform, zip(*sets, strict=True)))
    names = [str(len(tag)) for tag in TAGS] if form == "ids" else TAGS
    expected = {n: tuple(t.ravel()[[3, 1, 2, 0]]) for n, t in zip(names, tables, strict=True)}
    assert dict(result.tallies) == expected and result.total == 3000
    assert sum(handed) < 300


LABELS = st.sampled_from(
    ["a", "b", "c"] * 6 + ["A", " b", "0", "1", "1.0", "NA", "", "[x]", "é", "none"]
)
SETS = st.lists(LABELS, max_size=3, unique=True) | st.sampled_from([["a", "a"], ["0", "1"]])
OPTIONS = st.sampled_from(
    [
        {},
        {"by": "site", "drop_missing": True},
        {"by": "site"},
        {"names": {"a": "b"}},
        {"predicted_names": {"a": "b", "b": "a"}},
        {"case": "keep"},
        {"predicted": ["predicted", "other"]},
    ]
)


def outcome(name, options):
    try:
        return [(r.name, dict(r.tallies), r.total, r.dropped) for r in f1fig.read(name, **options)]
    except InputError as error:
        return str(error)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(["x", "y"] * 5 + [""]), SETS, SETS, SETS), max_size=12),
    st.sampled_from([*FORMS.values()][:4]),
    st.sampled_from([("csv", as_csv), ("jsonl", as_lines)]),
    OPTIONS,
    st.booleans(),
)
def test_a_long_file_is_read_as_a_short_one_is(here, sets, form, format, options, joined):
    header = ["site", "actual", "predicted", "other"]
    plain = [("x", ["a", "b"], ["b", "c"], ["a"])] * 3
    rows = [[site, *map(form[1], own)] for site, *own in plain + sets + plain]
    name = here(f"p.{format[0]}", format[1]([header, *rows, *[header] * joined, *rows]))
    options = options | {"multilabel": form[0]}
    expected = outcome(name, options)
    with pytest.MonkeyPatch.context() as patch:
        for module, size in ((delimited, 1200), (json_file, 600)):
            patch.setattr(module, "BLOCK", size)
        patch.setattr(source, "SMALL", 64)
        patch.setattr(source, "FIRST_BLOCK", 120)
        assert outcome(name, options) == expected


def test_parquet_tells_an_empty_list_from_none(here):
    sets = {"actual": [["a", "b"], [], None, ["b", None]], "predicted": [["a"], ["b"], [], []]}
    name = here("p.parquet", parquet_of(pd.DataFrame(sets)))
    (result,) = f1fig.read(name, multilabel=",", drop_missing=True)
    assert dict(result.tallies) == {"a": (1, 0, 0, 2), "b": (0, 1, 2, 0)} and result.dropped == 1


def test_long_rows_of_indicators_are_still_refused(here):
    name = here("p.csv", "actual,predicted\n" + "0|1,1|0\n" * 200_000)
    with pytest.raises(InputError, match="not sets of labels"):
        f1fig.read(name, multilabel="|")


@pytest.mark.parametrize(
    ("rows", "is_long", "passes"),
    [("a|b,A\n,\n", False, 1), ("a,A\nb,B\n", True, 1), ("a|b,A\nb,B\n", True, 2)],
)
def test_merged_spellings_are_counted_again_only_after_spreading(
    here, monkeypatch, rows, is_long, passes
):
    if is_long:
        monkeypatch.setattr(source, "SMALL", 64)
        monkeypatch.setattr(source, "FIRST_BLOCK", 40)
    made, results = [], LabelRows.results
    monkeypatch.setattr(LabelRows, "results", lambda s, **k: (made.append(s), results(s, **k))[1])
    (result,) = f1fig.read(here("p.csv", "actual,predicted\n" + rows * 50), multilabel="|")
    assert (result.tally("a"), len(made)) == ((50, 0, 0, 50), passes)


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_empty_rows_that_cancel_the_spread_ones_hide_no_merge(here, monkeypatch, ending):
    monkeypatch.setattr(source, "SMALL", 64)
    monkeypatch.setattr(source, "FIRST_BLOCK", 40)
    rows = [["id", "actual", "predicted"], *[["x", "a|b", "a"], ["y", "", ""]] * 50]
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    content = {"csv": as_csv(rows), "jsonl": as_lines(rows), "parquet": parquet_of(frame)}[ending]
    (result,) = f1fig.read(here(f"p.{ending}", content), multilabel="|", names={"b": "a"})
    assert dict(result.tallies) == {"a": (50, 0, 0, 50)}
