import subprocess
import sys
from enum import Enum

import numpy as np
import pandas as pd
import pytest
from engines import pa, pl
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import metrics

import f1fig
from f1fig import InputError

ACTUAL, PREDICTED = [0, 1, 2, 0, 1, 2, 2], [0, 2, 1, 0, 0, 1, 2]
RIGHT = {"0": (2, 1, 0, 4), "1": (0, 2, 2, 3), "2": (1, 1, 2, 3)}


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values)


CONTAINERS = {
    "list": list,
    "generator": iter,
    "int8": lambda v: np.array(v, np.int8),
    "uint64": lambda v: np.array(v, np.uint64),
    "float32": lambda v: np.array(v, np.float32),
    "scalars": lambda v: list(np.array(v, np.float32)),
    "text": lambda v: np.array(v).astype(str),
    "bytes": lambda v: np.array(v).astype(bytes),
    "objects": lambda v: np.array(v, object),
    "column": lambda v: np.array(v)[:, None],
    "pandas": lambda v: pd.Series(v, index=range(9, 2, -1)),
    "pandas text": lambda v: pd.Series(v).astype(str),
    "pandas nullable": lambda v: pd.Series(v, dtype="Int64"),
    "pandas category": lambda v: pd.Series(v, dtype="category"),
    "polars": lambda v: pl.Series(v),
    "polars text": lambda v: pl.Series(v).cast(pl.String),
    "polars category": lambda v: pl.Series(v).cast(pl.String).cast(pl.Categorical),
    "arrow": lambda v: pa.array(v),
    "tensor": Tensor,
    "enum": lambda v: list(map(Enum("Kind", {"a": 0, "b": 1, "c": 2}), v)),
}


@pytest.mark.parametrize("kind", CONTAINERS)
def test_every_container_gives_the_same_counts(kind):
    make = CONTAINERS[kind]
    assert f1fig.from_labels(make(ACTUAL), make(PREDICTED)).tallies == RIGHT
    assert f1fig.from_labels(make(ACTUAL), PREDICTED).tallies == RIGHT


@given(
    st.lists(
        st.integers(-(2**62), 2**62) | st.integers(0, 70_000), min_size=1, max_size=6, unique=True
    )
)
def test_integer_arrays_agree_with_scikit_learn(values):
    shares = np.array([1000.0, *[1] * (len(values) - 1)])
    actual, predicted = np.random.default_rng(0).choice(values, (2, 9000), p=shares / shares.sum())
    result = f1fig.from_labels(actual, predicted, labels=sorted(values))
    cells = [[result.cells.get((str(a), str(p)), 0) for p in values] for a in values]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("warnings.warn", lambda *_, **__: None)
        assert cells == metrics.confusion_matrix(actual, predicted, labels=values).tolist()


@pytest.mark.parametrize("engine", ["pandas", "polars"])
def test_categoricals_keep_their_order(engine):
    levels, values = ["low", "mid", "high"], ["high", "low", "mid"]
    if engine == "pandas":
        series = pd.Series(pd.Categorical(values, levels))
    else:
        series = pl.Series(values, dtype=pl.Enum(levels))
    assert f1fig.from_labels(series, values).classes == tuple(levels)
    assert f1fig.from_frame(
        type(series.to_frame())({"actual": series, "pred": series})
    ).classes == tuple(levels)


@pytest.mark.parametrize(
    "values",
    [
        [1, None, 0],
        [1.0, float("nan"), 0.0],
        np.array([1, np.nan, 0]),
        np.ma.array([1, 1, 0], mask=[0, 1, 0]),
        pd.Series([1, None, 0], dtype="Int64"),
        pd.Series(["1", None, "0"]),
        lambda: pl.Series([True, None, False]),
    ],
)
def test_missing_labels(values):
    values = values() if callable(values) else values
    with pytest.raises(InputError, match=r"row 1 \(counting from 0\) has no actual"):
        f1fig.from_labels(values, np.array([1, 1, 1]))
    result = f1fig.from_labels(values, np.array([1, 1, 1]), drop_missing=True)
    assert (result.tallies[result.positive], result.dropped) == ((1, 1, 0, 0), 1)


@pytest.mark.parametrize("make", [list, np.array])
def test_scores(make):
    result = f1fig.from_labels(make([True, True, False]), make([0.5, 0.2, 0.9]), threshold=0.5)
    assert result.tallies["True"] == (1, 1, 1, 0)


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        ([1, 0], [1], "2 rows and y_pred has 1"),
        ([], [], "no rows"),
        ("ab", "ab", "must be a list"),
        ([1, 0], [0.9, 0.2], "threshold"),
        ([1, 0], np.array([[0.1, 0.9], [0.8, 0.2]]), "argmax"),
        (np.eye(2), [[0.1, 0.9], [0.8, 0.2]], "argmax"),
        (np.eye(3), np.eye(3), "one-hot or multi-label"),
        ([[0, 1], [1, 0]], [[0, 1], [0, 1]], "multilabel=True"),
        ([["O", "O", "B"]], [["O", "B", "B"]], "flatten"),
        (np.zeros((2, 2, 2)), np.zeros((2, 2, 2)), "3 dimensions"),
    ],
)
def test_bad_labels_say_what_to_do(actual, predicted, message):
    with pytest.raises(InputError, match=message):
        f1fig.from_labels(actual, predicted)


@pytest.mark.parametrize("form", ["matrix", "sparse", "lists", "sets", "series of sets"])
def test_multilabel_equals_scikit_learn(form):
    sides = np.random.default_rng(1).integers(0, 2, (2, 40, 4))

    def sets(side):
        return [set(np.flatnonzero(row).tolist()) for row in side]

    make = {
        "matrix": np.array,
        "sparse": sparse.csr_array,
        "lists": np.ndarray.tolist,
        "sets": sets,
        "series of sets": lambda side: pd.Series(sets(side)),
    }[form]
    tallies = f1fig.from_labels(*map(make, sides), multilabel=form == "lists").tallies.values()
    expected = metrics.multilabel_confusion_matrix(*sides).reshape(-1, 4).tolist()
    assert [[t.tn, t.fp, t.fn, t.tp] for t in tallies] == expected


def test_one_hot_can_be_declared_multilabel():
    assert f1fig.from_labels(np.eye(2), np.eye(2), multilabel=True, labels="a,b").tallies["b"] == (
        1,
        0,
        0,
        1,
    )


def test_indicator_frames_pair_their_columns_by_name():
    frame = pd.DataFrame({"a": [1, 1, 0], "b": [1, 0, 0]}, dtype="Int64")
    result = f1fig.from_labels(frame, frame[["b", "a"]], labels="b,a")
    assert list(result.tallies.items()) == [("b", (1, 0, 0, 2)), ("a", (2, 0, 0, 1))]


def test_lists_in_a_pandas_column():
    frame = pd.DataFrame(
        {"actual": [None, [], ["a"], ["a", "b"]], "pred": [["a"], ["a"], ["a"], ["b"]]}
    )
    results = (
        f1fig.from_frame(frame, multilabel=",", drop_missing=True),
        f1fig.from_labels(frame.actual, frame.pred, multilabel=True, drop_missing=True),
    )
    assert [(result.tallies["a"], result.dropped) for result in results] == [((1, 1, 1, 0), 1)] * 2


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame([[5, None], [2, 7]], index=range(1, 3), columns=range(1, 3), dtype="Int64"),
        pd.DataFrame([[7, 2], [0, 5]], index=range(2, 0, -1), columns=[2, 1]),
        pd.DataFrame({"actual": [1, 2], 1: [5, 2], 2: [0, 7]}),
        lambda: pl.DataFrame({"actual": [1, 2], "1": [5, 2], "2": [0, 7]}),
        lambda: pl.DataFrame({"1": [5, 2], "2": [0, 7]}),
    ],
)
def test_a_frames_own_names_are_kept(frame):
    frame = frame() if callable(frame) else frame
    assert f1fig.from_matrix(frame, rows="actual").cells == {
        ("1", "1"): 5,
        ("2", "1"): 2,
        ("2", "2"): 7,
    }


def test_large_integers_are_not_rounded_through_floats():
    ids = pd.Series([2**53 + 1, 2**53, None], dtype="Int64")
    assert len(f1fig.from_labels(ids, ids, drop_missing=True).classes) == 2
    frame = pd.DataFrame({"a": [10**17 + 1, 1], "b": [1.0, 2.0]}, index=["a", "b"])
    assert f1fig.from_matrix(frame, rows="actual").tallies["a"].tp == 10**17 + 1


def test_true_is_one_across_shards_and_among_numbers():
    total = f1fig.from_labels([1, 0], [1, 0]) + f1fig.from_labels([True, False], [True, True])
    assert (total.classes, total.tallies[total.positive]) == (("0", "1"), (2, 1, 0, 1))
    assert f1fig.from_labels([True, 1, 2, 0], [1, 1, 2, 0]).report()["accuracy"] == "1"


def test_matrices():
    cells = metrics.confusion_matrix(ACTUAL, PREDICTED)
    crosstab = pd.crosstab(pd.Series(ACTUAL), pd.Series(PREDICTED), margins=True)
    for matrix in (
        cells,
        cells.tolist(),
        cells.astype(float),
        sparse.coo_array(cells),
        crosstab,
        pd.DataFrame(cells),
    ):
        assert f1fig.from_matrix(matrix, rows="actual").tallies == RIGHT
    assert f1fig.from_matrix(cells.T, rows="predicted").tallies == RIGHT
    never_predicted = pd.crosstab(pd.Series([*"abc"]), pd.Series([*"cbb"]))
    assert f1fig.from_matrix(never_predicted, rows="actual").tallies["b"] == (1, 1, 0, 1)
    for matrix, rows, message in (
        (cells, None, "rows="),
        (cells / 7, "actual", "proportions"),
        (cells[:2], "actual", "square"),
        ([np.eye(2)] * 2, "actual", "not a count"),
    ):
        with pytest.raises(InputError, match=message):
            f1fig.from_matrix(matrix, rows=rows)


@pytest.mark.parametrize(
    "bad", [-1, 0.5, 5.125, "1234,567", "0,000.5", "many", None, True, float("nan"), 10**18 + 1]
)
def test_bad_counts(bad):
    with pytest.raises(InputError, match=r"^fp: "):
        f1fig.from_counts(tp=1, fp=bad, fn=1)


FRAME = pd.DataFrame(
    {"m": [*"bababab"], "y": ACTUAL, "p": PREDICTED, "s": [0.1, 0.2, 0.5, 0.9, 0.3, 0.7, None]}
)


def check_engine(frame):
    assert f1fig.from_frame(frame, actual="y", predicted="p").tallies == RIGHT
    groups = f1fig.from_frame(frame, actual="y", predicted="p", by="m")
    assert {group.name: group.total for group in groups} == {"a": 3, "b": 4}
    scored = {"actual": "y", "score": "s", "threshold": 0.5, "positive": 2}
    result = f1fig.from_frame(frame, **scored, drop_missing=True)
    assert (result.tallies["2"], result.dropped) == ((2, 1, 0, 3), 1)
    with pytest.raises(InputError, match="has no score"):
        f1fig.from_frame(frame, **scored)
    with pytest.raises(InputError, match="no column 'yy'"):
        f1fig.from_frame(frame, actual="yy", predicted="p")


@pytest.mark.parametrize("engine", ["pandas", "polars", "lazy polars", "arrow", "duckdb", "dask"])
def test_frames(engine):
    import duckdb

    if engine != "pandas":
        pytest.importorskip("pyarrow")
    make = {
        "pandas": pd.DataFrame,
        "polars": lambda frame: pl.from_pandas(frame),
        "lazy polars": lambda frame: pl.from_pandas(frame).lazy(),
        "arrow": lambda frame: pa.table(frame),
        "duckdb": duckdb.from_df,
        "dask": lambda frame: pytest.importorskip("dask.dataframe").from_pandas(frame, 3),
    }
    check_engine(make[engine](FRAME))


@pytest.mark.spark
def test_spark(need):
    need("java")
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    local = builder.config("spark.driver.host", "127.0.0.1").config(
        "spark.driver.bindAddress", "127.0.0.1"
    )
    with local.getOrCreate() as spark:
        check_engine(spark.createDataFrame(FRAME.to_numpy().tolist(), list(FRAME)))


def test_heavy_libraries_and_other_views_load_only_when_used():
    heavy = {"numpy", "duckdb", "lxml", "typst", "pptx", "rich", "narwhals"}
    heavy |= {
        f"f1fig.drawing.{name}" for name in ("views.classes", "views.trade_off", "cards.mean")
    }
    script = (
        "import sys, f1fig; f1fig.Figure(f1fig.from_labels([1, 0], [1, 1])).to_svg();"
        f"print(*{heavy} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_nested_lists_and_polars_need_no_numpy():
    pytest.importorskip("polars")
    script = """
import sys; sys.modules["numpy"] = None
import f1fig, polars as pl
frame = pl.DataFrame({"actual": [0, 0, 1, 1], "p": pl.Series([0.1, 0.7, 0.7, 1], dtype=pl.Float32)})
truth = [[1, 0], [1, 1], [0, 1]]
for result in (
    f1fig.from_labels(truth, [[1, 1], [0, 1], [0, 1]], multilabel=True),
    f1fig.from_labels(truth, [[0.5, 0.9], [0.4, 0.6], [0, 1]], multilabel=True, threshold=0.5),
    f1fig.from_labels([[0], [0], [1], [1]], [[0], [1], [1], [1]]),
    f1fig.from_labels(frame["actual"], frame["p"], threshold=0.7),
    f1fig.from_frame(frame, score="p", threshold=0.7),
    f1fig.from_labels(
        pl.DataFrame({"0": [1, 1, 0], "1": [0, 1, 1]}), pl.DataFrame({"0": [1, 0, 0], "1": [1] * 3})
    ),
    f1fig.from_matrix(pl.DataFrame([[1, 1], [0, 2]], orient="row"), rows="actual"),
):
    print([(tally.tp, tally.fp, tally.fn) for tally in map(result.tally, "01")])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[(1, 0, 1), (2, 1, 0)]"] * 7
