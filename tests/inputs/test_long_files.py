"""Long files are counted by Polars, which must agree with the csv module on every oddity."""

import csv
import io
import random
from collections import Counter

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import f1fig
from f1fig import InputError
from f1fig.inputs.files import delimited, source

PLAIN = "1,x,a,a\n2,x,b,a\n3,x,b,b\n"
ODD = (
    *(
        "\n",
        "   \n",
        ",,,\n",
        "4,,a,b\n",
        "4,x,a,b,,\n",
        "4,x,a,b\r\n",
        "4,x,a,b\r",
        "4,x, a , b\n",
    ),
    *(
        '4,"x, y",a,b\n',
        '4,"x\ny",a,b\n',
        '4,5" x,a,b\n',
        '4,x, "a",b\n',
        '4,x,"a","b"\n',
        '4,x,"a""",b\n',
    ),
)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(source, "SMALL", 64)
    monkeypatch.setattr(source, "FIRST_BLOCK", 40)
    monkeypatch.setattr(delimited, "BLOCK", 80)


@settings(max_examples=60)
@given(st.lists(st.sampled_from((PLAIN,) * 14 + ODD), min_size=4, max_size=30))
def test_the_fast_path_agrees_with_the_csv_module(here, small_blocks, pieces):
    text = "id,text,actual,predicted\n" + PLAIN + "".join(pieces)
    rows = list(csv.reader(io.StringIO(text, newline=None), skipinitialspace=True))[1:]
    expected = Counter((r[2].strip(), r[3].strip()) for r in rows if "".join(r).strip())
    assert f1fig.read(here("p.csv", text))[0].cells == expected


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"9,hello, world,a,b\n", "row 150,002 has 5 cells"),
        (b"9,a,b\n", "row 150,002 has 3 cells"),
        (b"9,x,a,\n", "row 150,002 has no predicted"),
        (b"9,\xe9,a,b\n", "--encoding"),
    ],
)
def test_a_bad_row_deep_in_a_long_file_is_found(here, bad, message):
    body = PLAIN.encode() * 50_000
    with pytest.raises(InputError, match=message):
        f1fig.read(here("p.csv", b"id,text,actual,predicted\n" + body + bad + body))


@pytest.mark.parametrize("name", ["s.csv", "s.parquet"])
def test_scores_and_groups_in_a_long_file(here, name):
    chance = random.Random(0)
    rows = [(chance.choice("zya"), chance.randrange(2), chance.random()) for _ in range(120_000)]
    frame = pl.DataFrame(rows, schema=["m", "actual", "p"], orient="row")
    frame.write_csv(name) if name.endswith("csv") else frame.write_parquet(name)
    results = f1fig.read(name, by="m", score="p", threshold=0.25)
    assert [result.name for result in results] == list(dict.fromkeys(row[0] for row in rows))
    for result in results:
        assert result.cells == Counter(
            (str(a), str(int(p >= 0.25))) for m, a, p in rows if m == result.name
        )
    with pytest.raises(InputError, match="--threshold"):
        f1fig.read(name, predicted="p")


def test_an_empty_last_cell_is_not_a_missing_one(here):
    text = "actual,predicted,text,note\n" + 'a,a,"x, y",\n' * 100_000
    assert f1fig.read(here("p.csv", text))[0].total == 100_000
    with pytest.raises(InputError, match="row 100,002 has 3 cells"):
        f1fig.read(here("p.csv", text + 'a,a,"x, y"\n'))


def test_a_long_pipe(run):
    done = run("report", "-", stdin=b"id,text,actual,predicted\n" + PLAIN.encode() * 60_000)
    assert "180,000 examples" in done.out
