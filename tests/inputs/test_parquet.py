import gzip
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest
from engines import pa, parquet_of, pl, pq

import f1fig
from f1fig.inputs.files import engine, source

AWKWARD = {
    "offset zone": lambda: pa.array([0, 1], pa.timestamp("us", "+05:30")),
    "unknown zone": lambda: pa.array([0, 1], pa.timestamp("us", "Mars/Olympus")),
    "zone in a struct": lambda: pa.array(
        [{"at": 0}, {"at": 1}], pa.struct([("at", pa.timestamp("us", "+05:30"))])
    ),
    "year 11000": lambda: pa.array([2**58, 1], pa.timestamp("us")),
    "far date": lambda: pa.array([2**30, 1], pa.date32()),
    "far dates in a list": lambda: pa.array([[2**58], [1]], pa.list_(pa.timestamp("us"))),
    "long duration": lambda: pa.array([2**62, 1], pa.duration("ms")),
    "hour 48": lambda: pa.array([48 * 3600 * 10**6, 1], pa.time64("us")),
    "wide decimal": lambda: pa.array([Decimal(10**60), None], pa.decimal256(70, 0)),
    "not UTF-8": lambda: pa.array([b"\xff", b"a"]).view(pa.string()),
    "list view": lambda: pa.array([[1], [2]], pa.list_view(pa.int8())),
}
LEVELS = ["low", "médium", "high", *(f"level {n}" for n in range(200, 0, -1))]


@pytest.mark.parametrize("kind", AWKWARD)
def test_an_unused_column_does_not_stop_a_read(here, capfd, kind):
    labels = {"actual": ["a", "b"], "x": AWKWARD[kind](), "predicted": ["a", "a"]}
    pq.write_table(pa.table(labels), "labels.parquet")
    assert f1fig.read("labels.parquet") == [f1fig.from_labels(["a", "b"], ["a", "a"])]
    assert capfd.readouterr().err == ""


def by_column(values):
    pq.write_table(pa.table({"actual": [0, 1], "predicted": [0, 1], "x": values}), "p.parquet")
    return [result.name for result in f1fig.read("p.parquet", by="x")]


@pytest.mark.parametrize("kind", ["year 11000", "far date"])
def test_a_date_past_pythons_last_year_names_a_group(here, kind):
    far, near = by_column(AWKWARD[kind]())
    assert int(far.split("-")[0]) > 9999
    assert near.startswith("1970-01-0")


@pytest.mark.parametrize("zone", ["UTC", "Europe/Berlin", "+05:30"])
def test_a_time_names_a_group_in_its_own_zone(here, zone):
    times = pa.array([0, 10**15], pa.timestamp("us", zone))
    assert by_column(times) == list(map(str, times.to_pylist()))


def test_columns_may_have_any_name(here):
    columns = {"file_row_number": [7, 7], "y": ["a", "b"], "Y": ["a", "a"], "c0\"'); --": [1, 1]}
    pq.write_table(pa.table(columns | {"place": [0, 0]}), "p.parquet")
    (result,) = f1fig.read("p.parquet", actual="y", predicted="Y", by="c0\"'); --")
    assert result.cells == {("a", "a"): 1, ("b", "a"): 1}


@pytest.mark.parametrize("name", ["p*", "p?", "p[1]", "it's", "actual=z/p", "{p1}"])
def test_a_files_name_is_no_pattern_and_no_sql(here, monkeypatch, name):
    monkeypatch.setattr(source, "SMALL", 64)
    Path("actual=z").mkdir()
    here("p1.parquet", parquet_of(pd.DataFrame({"actual": ["x"], "predicted": ["x"]})))
    here(
        f"{name}.parquet", parquet_of(pd.DataFrame({"actual": ["a", "b"], "predicted": ["a", "a"]}))
    )
    assert f1fig.read(f"{name}.parquet")[0].cells == {("a", "a"): 1, ("b", "a"): 1}


def test_the_engine_reaches_only_the_file_that_it_was_given(here):
    own, other = (Path(here(name, "a\n")).resolve() for name in ("own.txt", "other.txt"))
    with engine.connect(own) as connection:
        assert engine.fetch(connection, f"SELECT size FROM read_text('{own}')") == [(2,)]
        for sql in (f"FROM read_text('{other}')", "SET enable_external_access = true"):
            with pytest.raises(engine.Error):
                engine.fetch(connection, sql)
        settings = dict(engine.fetch(connection, "SELECT name, value FROM duckdb_settings()"))
    for name in ("autoinstall_known_extensions", "autoload_known_extensions"):
        assert settings[name] == "false"


def test_a_counted_column_that_cannot_be_read_is_named(run):
    pq.write_table(
        pa.table({"actual": [0, 1], "predicted": [0, 1], "x": AWKWARD["not UTF-8"]()}), "p.parquet"
    )
    (line,) = run("report", "p.parquet", "--by", "x", status=2).err.splitlines()
    assert "'x' cannot be read" in line


def test_a_table_of_counts_reads_past_a_far_date_but_not_past_unreadable_names(here):
    counts = {"tp": [2, 3], "fp": [1, 0], "fn": [0, 1]}
    pq.write_table(
        pa.table({"model": ["A", "B"], **counts, "at": AWKWARD["far date"]()}), "p.parquet"
    )
    assert [(r.name, r.tallies["P"].tp) for r in f1fig.read("p.parquet")] == [("A", 2), ("B", 3)]
    pq.write_table(pa.table({"model": AWKWARD["not UTF-8"](), **counts}), "p.parquet")
    with pytest.raises(f1fig.InputError, match="'model' cannot be read"):
        f1fig.read("p.parquet")


def graded(ordered=True):
    kind = pd.CategoricalDtype(LEVELS, ordered)
    return pd.DataFrame({"actual": LEVELS[::-1], "predicted": sorted(LEVELS)}, dtype=kind)


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize(
    "how",
    [{"compression": codec} for codec in (None, "snappy", "gzip", "brotli", "lz4", "zstd")]
    + [{"row_group_size": 7}, {"data_page_version": "2.0"}, {"write_page_checksum": True}],
    ids=str,
)
def test_a_pandas_categorical_keeps_its_order(here, ordered, how):
    pytest.importorskip("pyarrow")
    graded(ordered).to_parquet("p.parquet", **how)
    (result,) = f1fig.read("p.parquet")
    assert result.classes == tuple(LEVELS)
    assert result == f1fig.from_frame(graded(ordered))


def test_the_order_is_kept_in_a_long_or_gzipped_file_with_an_offset_zone(here):
    pytest.importorskip("pyarrow")
    frame = graded().assign(at=pd.Timestamp("2024-01-01T00:00+05:30"), filler="x" * 6000)
    frame[["at", "filler", "predicted", "actual"]].to_parquet(
        "p.parquet", compression=None, use_dictionary=["actual", "predicted"]
    )
    content = Path("p.parquet").read_bytes()
    assert len(content) > 2**20
    for name in ("p.parquet", here("p.parquet.gz", gzip.compress(content))):
        assert f1fig.read(name)[0].classes == tuple(LEVELS)


def test_a_dictionary_in_order_of_appearance_is_no_class_order(here):
    pytest.importorskip("pyarrow")
    columns = {"actual": ["c", "a", "b"], "predicted": ["c", "a", "b"]}
    pd.DataFrame(columns).to_parquet("text.parquet")
    pd.DataFrame(columns, dtype="category").to_parquet("plain.parquet", use_dictionary=False)
    pl.DataFrame(columns).cast(pl.Categorical).write_parquet("polars.parquet")
    for name in ("text.parquet", "plain.parquet", "polars.parquet"):
        assert f1fig.read(name)[0].classes == ("a", "b", "c")
