"""A column for each model, and slices by several columns."""

import pickle
import random
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pytest
from engines import parquet_of, pl

import f1fig
from f1fig import InputError
from f1fig.inputs.files import delimited, parquet, source
from f1fig.inputs.table import Query, rectangle
from f1fig.options import InputOptions, parse

MODELS = ["svm", "bert", "tree"]
_random = random.Random(1)
COLUMNS = {"lang": ["en", "de"], "source": ["web", "mail"], "gold": "abc"}
COLUMNS |= {"svm": "ab", "bert": "abc", "tree": "abcd"}
FRAME = pd.DataFrame({name: _random.choices(own, k=120) for name, own in COLUMNS.items()})
OPTIONS = {"actual": "gold", "predicted": MODELS}


@pytest.mark.parametrize("by", [[], ["lang"], ["lang", "source"]])
@pytest.mark.parametrize("kind", ["csv", "long", "jsonl", "parquet", "pandas", "polars", "lazy"])
def test_every_source_gives_each_models_own_counts(here, monkeypatch, kind, by):
    options = OPTIONS | {"by": by or None}
    if kind == "long":
        monkeypatch.setattr(source, "SMALL", 64)
        monkeypatch.setattr(source, "FIRST_BLOCK", 40)
        monkeypatch.setattr(delimited, "BLOCK", 800)
    if kind == "pandas":
        results = f1fig.from_frame(FRAME, **options)
    elif kind in ("polars", "lazy"):
        frame = pl.DataFrame(FRAME.to_dict("list"))
        results = f1fig.from_frame(frame.lazy() if kind == "lazy" else frame, **options)
    elif kind == "parquet":
        results = f1fig.read(here("a.parquet", parquet_of(FRAME)), **options)
    elif kind == "jsonl":
        text = FRAME.to_json(orient="records", lines=True)
        results = f1fig.read(here("a.jsonl", text), **options)
    else:
        text = FRAME[:60].to_csv(index=False) + ",,,,,\n" + FRAME[60:].to_csv(index=False)
        results = f1fig.read(here("a.csv", text), **options)
    expected = {}
    for model in MODELS:
        for row in FRAME.to_dict("records"):
            name = ", ".join([model, *(row[column] for column in by)])
            expected.setdefault(name, Counter())[row["gold"], row[model]] += 1
    assert {result.name: result.cells for result in results} == expected
    assert list(dict.fromkeys(r.name.split(",")[0] for r in results)) == MODELS
    assert {result.classes for result in results} == {tuple("abcd")}


def test_keys_grow_with_the_models_and_not_with_their_mixes(here):
    frame = pd.DataFrame({str(at): _random.choices("ab", k=2000) for at in range(21)})
    query = Query(0, 21, tuple(range(21)), more_models=19)
    here("a.parquet", parquet_of(frame))
    with ExitStack() as cleanup:
        file = source.Source("a.parquet", cleanup, lambda _: None)
        (counted,) = parquet.load(file, InputOptions()).count(query)
    assert len(counted) == 20 * 4
    assert list(rectangle(frame.to_numpy().tolist()).count(query)) == [counted]


def test_weights_positions_and_missing_predictions(here):
    name = here("a.csv", "g,y,m,k,count\nx,a,a,,5\nx,b,a,b,2\n,b,b,b,9\n")
    m, k = f1fig.read(name, actual=2, predicted=[3, 4], by="g", drop_missing=True)
    assert (m.name, m.total, m.dropped, k.name, k.total, k.dropped) == ("m, x", 7, 0, "k, x", 2, 5)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("y,m,k\na,a,a\nb,b,\n", {}, "line 3, for 'k', has no predicted"),
        ("y,m,k\n" + "0,0,-1\n1,1,1\n" * 10, {}, "column 'k'.*--predicted-names"),
        ("y,m,k\n" + "cat,cat,0\ndog,dog,1\n" * 10, {}, "column 'k'"),
        ("y,m,k\na,a,a\n", {"by": "k"}, "different columns"),
        ('y,m,k,g,h\na,a,a,"p, q",r\nb,b,b,p,"q, r"\n', {"by": ["g", "h"]}, "two results"),
        ("y,m,k,g,h\na,a,a,p,r\nb,b,b,p,\n", {"by": ["g", "h"]}, "line 3 has no group"),
        ("y,m,k\na,0.25,0.5\nb,0.75,0.1\n", {"predicted": None}, "--score COLUMN --threshold"),
    ],
)
def test_what_is_refused(here, text, options, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("a.csv", text), **{"actual": "y", "predicted": ["m", "k"]} | options)


def test_a_second_group_is_never_ignored(here):
    found = f1fig.read(here("a.csv", "g,h,tp,fp,fn\na,b,1,2,3\na,c,4,5,6\n"), by=["g", "h"])
    assert [(each.name, each.tally("P").tp) for each in found] == [("a, b", 1), ("a, c", 4)]


def test_a_manifest_tells_lists_with_one_first_column_apart(here):
    here("a.csv", FRAME.to_csv(index=False))
    figure = '[[figure]]\ninput = "a.csv"\nactual = "gold"\npredicted = {}\noutput = "{}.svg"\n'
    text = figure.format(MODELS, "all") + figure.format(MODELS[:2], "two")
    assert f1fig.build(Path(here("f1fig.toml", text))).ok
    assert [result.name for result in f1fig.read("all.svg")] == MODELS
    assert [result.name for result in f1fig.read("two.svg")] == MODELS[:2]
    options = parse(InputOptions, OPTIONS)
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("tp;fp;fn", ["1;2;3"]),
        ("class;precision;recall;f1-score;support", ["x;1.0;1.0;1.0;2", "y;1.0;1.0;1.0;3"]),
        ("actual;x;y", ["x;5;1", "y;2;7"]),
    ],
)
def test_two_groups_are_never_joined_under_one_name(header, rows, here):
    lines = [f"{groups};{row}" for groups in ("a, b;c", "a;b, c") for row in rows]
    with pytest.raises(InputError, match="two results would be called 'a, b, c'"):
        f1fig.read(here("a.csv", "\n".join([f"g;h;{header}", *lines])), by=["g", "h"])
