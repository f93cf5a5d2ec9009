"""Long files are counted by DuckDB, which must agree with csv and json on every oddity."""

import csv
import io
import random
from collections import Counter
from contextlib import ExitStack

import pandas as pd
import pytest
from engines import parquet_of
from hypothesis import example, given, settings
from hypothesis import strategies as st

import f1fig
from f1fig import InputError
from f1fig.inputs.files import delimited, json, source
from f1fig.inputs.table import Query, Table
from f1fig.options import InputOptions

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
    monkeypatch.setattr(json, "BLOCK", 80)


@settings(max_examples=60)
@given(st.lists(st.sampled_from((PLAIN,) * 14 + ODD), min_size=4, max_size=30))
def test_the_fast_path_agrees_with_the_csv_module(here, small_blocks, pieces):
    text = "id,text,actual,predicted\n" + PLAIN + "".join(pieces)
    rows = list(csv.reader(io.StringIO(text, newline=None), skipinitialspace=True))[1:]
    expected = Counter((r[2].strip(), r[3].strip()) for r in rows if "".join(r).strip())
    assert f1fig.read(here("p.csv", text))[0].cells == expected


def outcome(name, module, query, by_python):
    """Each key's rows, first row and scores, or the refusal."""
    merged = {}
    with ExitStack() as cleanup:
        try:
            table = module.load(source.Source(name, cleanup, lambda _: None), InputOptions())
            for batch in Table.count(table, query) if by_python else table.count(query):
                for key, (rows, first, *kept) in batch.items():
                    known = merged.setdefault(
                        tuple(cell.strip(" ") for cell in key), [0, first, []]
                    )
                    known[0] += rows
                    known[2] = sorted([*known[2], *(kept[0] if kept else ())])
        except InputError as error:
            return str(error)
    return merged


QUERIES = st.sampled_from(
    [
        Query(1, 4, (2, 3)),
        Query(1, 4, (2, 3, 0), more_models=1),
        Query(1, 4, (2, 3, 1), threshold=0.5),
        Query(1, 4, (2, 3), keeps_scores=True),
    ]
)
CELLS = (
    *("a", "0.5", "", " ", "\u3000", "é", '""', '"x\ny"', '"x,\r\n\ny"', '"a"" ""b"', "#", "\\"),
    *(
        '"0,7"',
        '"1,000"',
        '" 1,000"',
        "−1",
        "+-1",
        "1_0",
        "1e",
        "nan",
        "-inf",
        " .4 ",
        "0x1",
        "1e999",
    ),
    *(
        '5"',
        ' "a"',
        '  "a,b"',
        '"a" "b"',
        '"a" ',
        '"a"b',
        '"\n1,2,3,4\n,,,"',
        "\ufeff",
        "a,",
        "a,b",
    ),
)
ROWS = st.lists(st.sampled_from(("a", "1") * 15 + CELLS), min_size=4, max_size=4).map(",".join)


@settings(max_examples=60)
@given(st.lists(ROWS.map("{}\n".format) | st.sampled_from((PLAIN, *ODD)), max_size=12), QUERIES)
def test_keys_row_numbers_and_refusals_are_the_csv_modules(here, small_blocks, rows, query):
    name = here("p.csv", "id,text,actual,predicted\n" + PLAIN * 3 + "".join(rows))
    found, expected = (outcome(name, delimited, query, by_python) for by_python in (False, True))
    # Several models' rows are parsed before they are fitted, so of two faults either may be told.
    assert found == expected or (query.more_models and type(found) is type(expected) is str)


RECORD = '{{"id": 1, "text": {}, "actual": {}, "predicted": {}}}\n'.format
VALUES = st.sampled_from(
    (
        *('"a"', "1") * 10,
        *("1.10", "1.0", "1e2", "-0", "-0.0", "9" * 30, '"0,7"', '"1.10"', '"\\u00e9\\n"', '""'),
        *("true", "null", "NaN", "nan", "-Infinity", "inf", "01", '"\\ud800"', '"\t"', '"\\x"'),
        *("[]", '["a", 1]', "[0.50]", "[1,]", '{"k": [null]}', '1, "actual": 2', "1,", "[1"),
    )
)
LINES = st.builds(RECORD, VALUES, VALUES, VALUES) | st.sampled_from(
    ("\n", "null\n", "[1]\n", "{}\n", '{"Actual": 1}\r\n', '{"id": 1} {"id": 2}\n', '{"id":\n1}\n')
)


@settings(max_examples=60)
@example([RECORD(1, 1, "-Infinity")], Query(0, 4, (2, 3), threshold=0.5))
@given(st.lists(LINES, max_size=5), QUERIES)
def test_json_lines_mean_what_the_json_module_says(here, small_blocks, monkeypatch, lines, query):
    monkeypatch.setattr(json, "HEAD_ROWS", 2)
    name = here("p.jsonl", RECORD(1, 1, 1) * 2 + "".join(lines))
    query = query._replace(after=0)
    assert outcome(name, json, query, False) == outcome(name, json, query, True)


def test_json_lines_are_counted_by_the_engine(here, monkeypatch):
    text = (RECORD('{"k": [1.5]}', '"a"', 0.25) + RECORD("null", '"b"', 0.75)) * 15_000
    monkeypatch.delattr(Table, "count_rows")
    options = {"score": "predicted", "threshold": 0.5, "positive": "b"}
    (result,) = f1fig.read(here("p.jsonl", text), **options)
    assert result.cells == {("a", "a"): 15_000, ("b", "b"): 15_000}
    with pytest.raises(InputError, match="line 30,001 has no actual"):
        f1fig.read(here("p.jsonl", text + RECORD(1, "null", 0.5)), **options)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_line_breaks_in_cells_are_counted_by_the_engine(here, monkeypatch, ending):
    row, by_python = f'1,"x, ""y""{ending}z",a,b{ending}', []
    monkeypatch.setattr(delimited, "BLOCK", 100_001)
    text = f"id,text,actual,predicted{ending}" + row * 60_000
    with pytest.raises(InputError, match="line 120,002 has no predicted"):
        f1fig.read(here("p.csv", (text + "2,x,a," + ending + row).encode()))

    def count_rows(table, rows, query):
        by_python.extend(rows := list(rows))
        return Table.count_rows(table, rows, query)

    monkeypatch.setattr(delimited._Delimited, "count_rows", count_rows)
    (result,) = f1fig.read(here("p.csv", (text + "2,x,b,a").encode()))
    assert result.cells == {("a", "b"): 60_000, ("b", "a"): 1}
    assert len(by_python) < 10_000


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"9,hello, world,a,b\n", "line 150,002 has 5 cells"),
        (b"9,x,a,b,c\n", "line 150,002 has 5 cells"),
        (b"9,x,a,b,,c\n", "line 150,002 has 6 cells"),
        (b"9,a,b\n", "line 150,002 has 3 cells"),
        (b"9,x,a,\n", "line 150,002 has no predicted"),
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
    frame = pd.DataFrame(rows, columns=["m", "actual", "p"])
    here(name, frame.to_csv(index=False) if name.endswith("csv") else parquet_of(frame))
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
    with pytest.raises(InputError, match="line 100,002 has 3 cells"):
        f1fig.read(here("p.csv", text + 'a,a,"x, y"\n'))


def test_a_long_pipe(run):
    done = run("report", "-", stdin=b"id,text,actual,predicted\n" + PLAIN.encode() * 60_000)
    assert "180,000 examples" in done.out
