"""Each limit, just under and just over."""

import io
import json
import zipfile

import openpyxl
import pytest
from geometry import faults, words

import f1fig
from f1fig import Figure, InputError
from f1fig.support import limits


def test_classes():
    labels = list(range(25_000))
    svg = Figure(f1fig.from_labels(labels * 2, labels + labels[::-1])).to_svg()
    assert "25,000 classes" in words(svg) and len(svg) < 200_000
    with pytest.raises(InputError, match="limit of 25,000"):
        f1fig.from_labels([*labels, -1], [*labels, -1])


def test_free_text_stops_the_read(here):
    rows = "".join(f"sentence number {n},a\n" for n in range(600_000))
    with pytest.raises(InputError, match=r"actual column .* limit of 25,000.*--actual"):
        f1fig.read(here("p.csv", f"actual,predicted\n{rows}a,ragged,row,never,reached\n"))


def test_counts(here):
    most = f1fig.from_counts(tp=10**18, fp=10**18, fn=10**18, tn=10**18)
    assert faults(Figure(most).to_svg()) == []
    with pytest.raises(InputError, match=r"10\^18"):
        f1fig.read(counts=f"tp={10**18 + 1},fp=1,fn=1")
    with pytest.raises(InputError, match=r"10\^18"):
        f1fig.read(here("p.csv", "actual,predicted,count\n" + f"1,1,{10**18}\n" * 2))


def test_labels():
    assert faults(Figure(f1fig.from_labels(["W" * 1000, "a"], ["a", "a"])).to_svg()) == []
    with pytest.raises(InputError, match="limit of 1,000"):
        f1fig.from_labels(["W" * 1001, "a"], ["a", "a"])


def test_results(pair):
    assert faults(Figure(pair * 12).to_svg()) == []
    with pytest.raises(InputError, match=r"limit of 24.*\{name\}"):
        Figure(pair * 12, pair[0])


def test_figures(here, pair, monkeypatch):
    monkeypatch.setattr(limits, "FIGURES", 2)
    entry = {"input": pair, "output": "{name}.svg"}
    assert len(f1fig.build(entry, check=True).missing) == 2
    with pytest.raises(InputError, match="limit of 2 in one build"):
        f1fig.build([entry, {"input": pair, "output": "both.svg"}])


def test_json_nesting(here):
    def nested(depth):
        extra = "[" * (depth - 1) + "]" * (depth - 1)
        return here(
            "n.json", json.dumps({"tp": 1, "fp": 1, "fn": 1})[:-1] + f', "extra": {extra}}}'
        )

    assert f1fig.read(nested(100))[0].tallies["P"].tp == 1
    for depth in (101, 100_000):
        with pytest.raises(InputError, match="limit of 100"):
            f1fig.read(nested(depth))


def test_workbooks(here, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save("far.xlsx")
    with pytest.raises(InputError, match="limit of 20,000,000 cells"):
        f1fig.read("far.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 10**6)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("big", " " * (10**6 + 1))
    with pytest.raises(InputError, match="limit of 1 MB"):
        f1fig.read(here("big.xlsx", out.getvalue()))
