"""The same data gives one result from every source, and it is scikit-learn's."""

import gzip
import json
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import pandas as pd
import pytest
from engines import pa, parquet_of, pl, pq
from scipy import sparse
from sklearn import metrics

import f1fig
from f1fig import InputError, from_frame, from_labels, from_matrix

pytestmark = pytest.mark.usefixtures("here")

BIRDS = ["crow", "gull", "swift", "wren"]
_rng = random.Random(1)
TRUE = [_rng.randrange(4) for _ in range(90)]
PRED = [y if _rng.random() < 0.55 else _rng.randrange(4) for y in TRUE]
PADDED = [-100 if at % 7 == 0 else y for at, y in enumerate(TRUE)]


def renamed(ids, names=BIRDS):
    return [None if y == -100 else names[y] for y in ids]


class Case(NamedTuple):
    actual: list
    predicted: list
    options: dict
    meant_actual: list
    """The class that each example should count as, or None if it is to be ignored."""
    meant_predicted: list


DIGITS = list("0123")
MERGED = ["crow", "gull", "small", "small"]
PLAIN = renamed(TRUE, DIGITS), renamed(PRED, DIGITS)
NAMED = renamed(TRUE), renamed(PRED)
CASES = {
    "ids": Case(TRUE, PRED, {}, *PLAIN),
    "words": Case(*NAMED, {}, *NAMED),
    "names as a list": Case(TRUE, PRED, {"names": BIRDS}, *NAMED),
    "names as id2label": Case(TRUE, PRED, {"names": dict(enumerate(BIRDS))}, *NAMED),
    "names that merge": Case(
        *NAMED,
        {"names": {"swift": "small", "wren": "small"}},
        renamed(TRUE, MERGED),
        renamed(PRED, MERGED),
    ),
    "names that swap": Case(
        TRUE, PRED, {"names": {0: 1, 1: 0}}, renamed(TRUE, "1023"), renamed(PRED, "1023")
    ),
    "predicted names": Case(NAMED[0], PRED, {"predicted_names": BIRDS}, *NAMED),
    "names for the side that has ids": Case(NAMED[0], PRED, {"names": BIRDS}, *NAMED),
    "each side its own names": Case(
        TRUE, [3 - y for y in PRED], {"names": BIRDS, "predicted_names": BIRDS[::-1]}, *NAMED
    ),
    "ignore padding": Case(PADDED, PRED, {"ignore": -100}, renamed(PADDED, DIGITS), PLAIN[1]),
    "ignore two classes": Case(
        TRUE, PRED, {"ignore": [2, 3]}, renamed(TRUE, ["0", "1", None, None]), PLAIN[1]
    ),
    "exclude": Case(TRUE, PRED, {"exclude": [0]}, *PLAIN),
    "all together": Case(
        PADDED,
        [3 - y for y in PRED],
        {"names": MERGED, "predicted_names": MERGED[::-1], "ignore": [-100], "exclude": ["crow"]},
        renamed(PADDED, MERGED),
        renamed(PRED, MERGED),
    ),
}


def table(actual, predicted):
    return pd.DataFrame({"actual": actual, "predicted": predicted})


def long_form(actual, predicted):
    return table(actual, predicted).value_counts().reset_index()


def crosstab(actual, predicted, **margins):
    return pd.crosstab(*(side for _, side in table(actual, predicted).items()), **margins)


def read(name, **options):
    (result,) = f1fig.read(name, **options)
    return result.named(None)


WRITERS = {
    "csv": lambda frame, name: frame.to_csv(name, index=False),
    "tsv": lambda frame, name: frame.to_csv(name, index=False, sep="\t"),
    "csv.gz": lambda frame, name: Path(name).write_bytes(
        gzip.compress(frame.to_csv(index=False).encode())
    ),
    "json": lambda frame, name: frame.to_json(name, orient="records"),
    "jsonl": lambda frame, name: frame.to_json(name, orient="records", lines=True),
    "parquet": lambda frame, name: Path(name).write_bytes(parquet_of(frame)),
    "xlsx": lambda frame, name: frame.to_excel(name, index=False),
}
SHAPES = {
    "label columns": table,
    "long form": long_form,
    "matrix": lambda *y: crosstab(*y).rename(columns=str).reset_index(),
    "matrix with margins": lambda *y: (
        crosstab(*y, margins=True).rename(index=str, columns=str).reset_index()
    ),
}
COLUMNS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "object array": lambda y: np.array(y, dtype=object),
    "pandas Series": pd.Series,
    "pandas categorical": lambda y: pd.Series(y, dtype="category"),
}
FRAMES = {
    "pandas": lambda arrow: arrow.to_pandas(),
    "Polars": lambda arrow: pl.from_arrow(arrow),
    "lazy Polars": lambda arrow: pl.from_arrow(arrow).lazy(),
    "Arrow": lambda arrow: arrow,
    "DuckDB": duckdb.from_arrow,
}


def file(shape, suffix):
    def source(actual, predicted, **options):
        WRITERS[suffix](shape(actual, predicted), f"data.{suffix}")
        return read(f"data.{suffix}", **options)

    return source


def columns(make):
    return lambda actual, predicted, **options: from_labels(
        make(actual), make(predicted), **options
    )


def frame(make):
    return lambda *y, **options: from_frame(make(pa.Table.from_pandas(table(*y))), **options)


def nested_json(*y, **options):
    crosstab(*y).to_json("data.json", orient="index")
    return read("data.json", rows="actual", **options)


def stored(result, **options):
    f1fig.Figure(result).save("stored.svg")
    return read("stored.svg", **options)


def shards(actual, predicted, **options):
    return sum(from_labels(actual[at::3], predicted[at::3], **options) for at in range(3))


def stored_shards(actual, predicted, **options):
    return sum(stored(from_labels(actual[at::2], predicted[at::2], **options)) for at in range(2))


SOURCES = {
    **{f"{name} in {end}": file(shape, end) for name, shape in SHAPES.items() for end in WRITERS},
    **{name: columns(make) for name, make in COLUMNS.items()},
    "frame": lambda *y, **options: from_frame(table(*y), **options),
    "frame in long form": lambda *y, **options: from_frame(long_form(*y), **options),
    "nested JSON": nested_json,
    "crosstab": lambda *y, **options: from_matrix(crosstab(*y), rows="actual", **options),
    "crosstab with margins": lambda *y, **options: from_matrix(
        crosstab(*y, margins=True), rows="actual", **options
    ),
    "transposed crosstab": lambda *y, **options: from_matrix(
        crosstab(*y).T, rows="predicted", **options
    ),
    "SVG": lambda *y, **options: stored(from_labels(*y, **options)),
    "shards": shards,
    "shards in SVGs": stored_shards,
}
# These need Polars or pyarrow.
ENGINE_SOURCES = {
    "Polars Series": columns(lambda y: pl.Series(y)),
    "Arrow array": columns(lambda y: pa.array(y)),
    **{f"{name} frame": frame(make) for name, make in FRAMES.items()},
}


def json_matrix(*y, **options):
    Path("data.json").write_text(json.dumps(metrics.confusion_matrix(*y).tolist()))
    return read("data.json", rows="actual", **options)


def unnamed(make):
    return lambda *y, **options: from_matrix(
        make(metrics.confusion_matrix(*y)), rows="actual", **options
    )


# These hold only the ids 0, 1, 2, ..., the same on both sides.
ID_SOURCES = {
    "nested lists": unnamed(np.ndarray.tolist),
    "matrix array": unnamed(np.asarray),
    "sparse matrix": unnamed(sparse.csr_array),
    "JSON matrix": json_matrix,
    "SVG read with options": lambda *y, **options: stored(from_labels(*y), **options),
}


def summary(result):
    report = result.report()
    return {
        "cells": dict(result.cells),
        "classes": list(result.classes),
        "ignored": report.get("ignored", 0),
        "scored": list(report["per_class"]),
        **{
            f"{average} {rate}": round(float(Fraction(report[average][rate])), 10)
            for average in ("macro", "micro", "weighted")
            for rate in ("precision", "recall", "f1")
        },
    }


def scikit_learn_summary(case):
    meant = zip(case.meant_actual, case.meant_predicted, strict=True)
    pairs = [pair for pair in meant if pair[0] is not None]
    classes = sorted({label for pair in pairs for label in pair})
    scored = [c for c in classes if c not in map(str, case.options.get("exclude", ()))]
    expected = {
        "cells": dict(Counter(pairs)),
        "classes": classes,
        "ignored": len(case.actual) - len(pairs),
        "scored": scored,
    }
    for average in ("macro", "micro", "weighted"):
        values = metrics.precision_recall_fscore_support(
            *zip(*pairs, strict=True), labels=scored, average=average, zero_division=0
        )
        for rate, value in zip(("precision", "recall", "f1"), values[:3], strict=True):
            expected[f"{average} {rate}"] = round(float(value), 10)
    return expected


def dissenters(sources, expected, observe):
    """What each source that disagrees gave, so that one failure names them all."""
    found = {}
    for name, source in sources.items():
        try:
            seen = observe(source)
        except InputError as error:
            found[name] = str(error)
        else:
            if seen != expected:
                found[name] = {key: seen[key] for key in seen if seen[key] != expected[key]}
    return "\n".join(f"{name}: {seen}" for name, seen in found.items())


@pytest.mark.parametrize("group", ["core", "engines"])
@pytest.mark.parametrize("name", CASES)
def test_every_source_gives_scikit_learns_result(name, group):
    case = CASES[name]
    only_ids = {*case.actual, *case.predicted} == {0, 1, 2, 3}
    expected = scikit_learn_summary(case)

    def observe(source):
        seen = summary(source(case.actual, case.predicted, **case.options))
        if name in ("names that swap", "ignore two classes"):
            # These have no one natural order.
            seen |= {key: sorted(seen[key]) for key in ("classes", "scored")}
        return seen

    core = SOURCES | (ID_SOURCES if only_ids else {})
    found = dissenters(core if group == "core" else ENGINE_SOURCES, expected, observe)
    assert not found, f"{found}\nexpected {expected}"


def test_the_command_takes_the_same_options(run):
    case = CASES["all together"]
    table(case.actual, case.predicted).to_csv("data.csv", index=False)
    run(
        *("draw", "data.csv", "-o", "data.svg", "--ignore=-100", "--exclude", "crow"),
        *("--names", ",".join(MERGED), "--predicted-names", "0=small,1=small,2=gull,3=crow"),
    )
    assert summary(read("data.svg")) == scikit_learn_summary(case)


def masked(scores):
    """A high score lies under each mask, so a reader that ignores the mask counts it."""
    return np.ma.array(np.nan_to_num(scores, nan=1), mask=np.isnan(scores))


def with_nulls(scores):
    return pa.array(scores, mask=np.isnan(scores))


SCORE_COLUMNS = {
    "array": np.asarray,
    "NumPy scalars": list,
    "floats and None": lambda s: [None if np.isnan(x) else float(str(x)) for x in s],
    "object array": lambda s: np.array(list(s), dtype=object),
    "column vector": lambda s: s.reshape(-1, 1),
    "masked array": masked,
    "pandas Series": pd.Series,
    "nullable pandas": lambda s: pd.Series(pd.array(s)),
}
ENGINE_SCORE_COLUMNS = {
    "pandas on Arrow": lambda s: pd.Series(pd.arrays.ArrowExtensionArray(with_nulls(s))),
    "Polars with NaN": lambda s: pl.Series(s),
    "Polars with nulls": lambda s: pl.from_arrow(with_nulls(s)),
    "Arrow array": with_nulls,
    "chunked Arrow": lambda s: pa.chunked_array([with_nulls(s[:2]), with_nulls(s[2:])]),
}


def score_sources(actual, scores, group):
    def column(make):
        return lambda **options: from_labels(actual, make(scores), **options)

    def in_frame(make, arrow):
        return lambda **options: from_frame(make(arrow), score="score", **options)

    def in_file(name):
        return lambda **options: read(name, score="score", **options)

    if group == "core":
        sources = {name: column(make) for name, make in SCORE_COLUMNS.items()}
        printed = pd.DataFrame({"actual": actual, "score": [float(str(x)) for x in scores]})
        for suffix, write in WRITERS.items():
            write(printed, f"scores.{suffix}")
            sources[suffix] = in_file(f"scores.{suffix}")
        # pandas rounds the numbers that it writes to JSON.
        records = printed.astype(object).where(printed.notna(), None).to_dict("records")
        Path("scores.json").write_text(json.dumps(records))
        Path("scores.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records))
    else:
        sources = {name: column(make) for name, make in ENGINE_SCORE_COLUMNS.items()}
        for gap, make in (("NaN", pa.array), ("nulls", with_nulls)):
            arrow = pa.table({"actual": actual, "score": make(scores)})
            sources |= {f"{name} frame, {gap}": in_frame(f, arrow) for name, f in FRAMES.items()}
            pq.write_table(arrow, f"{gap}.parquet")
            sources[f"Parquet, {gap}"] = in_file(f"{gap}.parquet")
    if scores.dtype == np.float16:
        # These libraries have no such type.
        sources = {n: s for n, s in sources.items() if not n.startswith(("DuckDB", "nullable"))}
    return sources


@pytest.mark.parametrize("group", ["core", "engines"])
@pytest.mark.parametrize("gaps", [0, 2])
# The nearest float32 is below 0.7 and above 0.1. The nearest float16 is the other way round.
@pytest.mark.parametrize("threshold", ["0.7", "0.1"])
@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
def test_scores_are_cut_as_they_print_from_every_source(kind, threshold, gaps, group):
    at = kind(threshold)
    below, above = np.nextafter(at, kind(0)), np.nextafter(at, kind(1))
    scores = np.array([at, at, at, below, below, above, 0.05, 0.95, *[np.nan] * gaps], dtype=kind)
    actual = [1, 1, 0, 1, 0, 1, 0, 0, *[1, 0][:gaps]]
    predicted = [int(Decimal(str(score)) >= Decimal(threshold)) for score in scores[:8]]
    tn, fp, fn, tp = metrics.confusion_matrix(actual[:8], predicted).ravel().tolist()
    assert (tp, fp, fn, tn) == (3, 2, 1, 2)

    def observe(source):
        if gaps:
            with pytest.raises(InputError, match=r"drop.missing"):
                source(threshold=float(threshold))
        result = source(threshold=float(threshold), drop_missing=bool(gaps))
        return {"tally": tuple(result.tallies[result.positive]), "dropped": result.dropped}

    expected = {"tally": (tp, fp, fn, tn), "dropped": gaps}
    found = dissenters(score_sources(actual, scores, group), expected, observe)
    assert not found, found


def test_a_positive_class_that_the_labels_never_hold_is_refused_for_names():
    y = [0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]
    words = ["benign", "malignant"]
    with pytest.raises(InputError, match=r"--names|names="):
        from_labels(*y, threshold=0.5, labels=words, positive="malignant")
    result = from_labels(*y, threshold=0.5, names=words, positive="malignant")
    assert result.tallies["malignant"] == (2, 0, 0, 2)


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ([["B", "O"], ["O", "I"]], [["O", "B"], ["I", "O"]]),
        ([["B", "O", "I"], ["O", "I"]], [["O", "I", "B"], ["I", "O"]]),
        ([[2, 0], [1, 2]], [[0, 2], [2, 1]]),
        ([np.array([0, 1, 2]), np.array([1, 2])], [np.array([1, 2, 0]), np.array([2, 1])]),
        ([np.array([0, 2, 1]), np.array([1, 0])], [np.array([1, 0, 2]), np.array([0, 1])]),
    ],
)
@pytest.mark.parametrize("holder", [list, pd.Series])
def test_sequences_of_tags_are_label_sets_only_on_request(actual, predicted, holder):
    with pytest.raises(InputError, match="multilabel"):
        from_labels(holder(actual), holder(predicted))
    flat = from_labels(np.concatenate(actual), np.concatenate(predicted))
    assert flat.report()["micro"]["f1"] == "0"
    as_sets = from_labels(holder(actual), holder(predicted), multilabel=True)
    assert as_sets.report()["micro"]["f1"] == "1"


def test_ragged_batches_of_zeros_and_ones_are_refused():
    with pytest.raises(InputError, match=r"flatten|concatenate"):
        from_labels(
            [np.array([0, 1, 1]), np.array([1, 0])], [np.array([1, 0, 0]), np.array([0, 1])]
        )


@pytest.mark.parametrize("shape", [(9, 10), (3, 5, 6)])
def test_masks_are_refused_for_ravel(shape):
    actual, predicted = np.reshape(TRUE, shape), np.reshape(PRED, shape)
    with pytest.raises(InputError, match="ravel"):
        from_labels(actual, predicted)
    result = from_labels(actual.ravel(), predicted.ravel())
    assert summary(result) == scikit_learn_summary(CASES["ids"])


@pytest.mark.parametrize("holder", [np.asarray, np.ndarray.tolist])
def test_probabilities_of_each_class_are_refused_for_argmax(holder):
    probabilities = np.eye(4)[PRED] * 0.6 + 0.1
    with pytest.raises(InputError, match="argmax"):
        from_labels(TRUE, holder(probabilities))
    result = from_labels(TRUE, probabilities.argmax(axis=1))
    assert summary(result) == scikit_learn_summary(CASES["ids"])


def test_two_columns_of_probabilities_at_a_threshold_are_refused_for_the_second():
    probabilities = np.array([[0.9, 0.1], [0.6, 0.4], [0.2, 0.8], [0.8, 0.2]])
    with pytest.raises(InputError, match=r"\[:, 1\]"):
        from_labels([0, 0, 1, 1], probabilities, threshold=0.3)
    assert from_labels([0, 0, 1, 1], probabilities[:, 1], threshold=0.3).tally("1") == (1, 1, 1, 1)


@pytest.mark.parametrize(
    "holder",
    [np.asarray, list, pd.Series, lambda y: pl.Series(y), lambda y: pa.array(y)],
    ids=["array", "list", "pandas", "Polars", "Arrow"],
)
def test_labels_in_float32_and_float64_are_the_same_classes(holder):
    actual, predicted = np.float32([0.1, 0.1, 0.7, 2]), np.float64([0.1, 0.7, 0.7, 2])
    result = from_labels(holder(actual), holder(predicted))
    assert result.cells == {("0.1", "0.1"): 1, ("0.1", "0.7"): 1, ("0.7", "0.7"): 1, ("2", "2"): 1}


def test_an_integer_is_a_columns_name_where_the_frame_has_it():
    data = pd.DataFrame({0: list("xyxy"), 1: list("xxyy"), 2: list("xxxy")})
    result = from_frame(data, actual=1, predicted=2)
    assert result.cells == {("x", "x"): 2, ("y", "x"): 1, ("y", "y"): 1}


@pytest.mark.parametrize("names", [[0, 1, 2], [10, 20, 30], ["a", "b", "c"]])
def test_multi_label_frames_align_by_column_name(names):
    actual = pd.DataFrame([[1, 1, 0], [1, 0, 0], [0, 1, 1], [1, 0, 0]], columns=names)
    predicted = pd.DataFrame([[1, 0, 0], [1, 0, 1], [0, 1, 1], [0, 0, 0]], columns=names)
    result = from_labels(actual, predicted[names[::-1]])
    blocks = metrics.multilabel_confusion_matrix(actual, predicted).tolist()
    for name, ((tn, fp), (fn, tp)) in zip(names, blocks, strict=True):
        assert result.tallies[str(name)] == (tp, fp, fn, tn)


def test_a_masked_cell_of_a_matrix_is_not_counted():
    matrix = np.ma.array([[5, 900], [2, 7]], mask=[[0, 1], [0, 0]])
    try:
        result = from_matrix(matrix, rows="actual")
    except InputError as error:
        assert "filled" in str(error)
        result = from_matrix(matrix.filled(0), rows="actual")
    assert result.cells == {("0", "0"): 5, ("1", "0"): 2, ("1", "1"): 7}


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        (([True, False, True], [True, True, False]), ([1, 0, 1], [1, 0, 0]), {}),
        (([True, True], [True, True]), ([1, 0, 1], [1, 0, 0]), {}),
        (([1, 0, 0], [1, 1, 0]), ([False], [False]), {}),
        (([1, 1], [1, 1]), ([1, 2, 3], [1, 3, 3]), {}),
        (([1.0, 2.0], [2.0, 2.0]), ([1, 2, 3], [1, 3, 3]), {}),
        ((["Cat", "dog"], ["Cat", "Cat"]), (["cat", "dog"], ["cat", "dog"]), {"case": "fold"}),
        ((["Cat", "dog"], ["Cat", "Cat"]), (["cat", "dog"], ["cat", "dog"]), {"case": "keep"}),
        ((["Cat", "Dog"], ["cat", "cat"]), (["Dog", "Dog"], ["dog", "cat"]), {}),
    ],
)
def test_adding_shards_gives_what_one_file_gives(first, second, options):
    table(*(list(map(str, a + b)) for a, b in zip(first, second, strict=True))).to_csv(
        "whole.csv", index=False
    )
    parts = from_labels(*first, **options), from_labels(*second, **options)
    whole = sorted(read("whole.csv", **options).tallies.values())
    assert sorted((parts[0] + parts[1]).tallies.values()) == whole
    assert sorted((parts[1] + parts[0]).tallies.values()) == whole


def test_adding_shards_asks_about_letter_case_where_one_file_does():
    first, second = (["Cat", "dog"], ["dog", "dog"]), (["cat", "dog"], ["cat", "cat"])
    with pytest.raises(InputError, match="case"):
        from_labels(first[0] + second[0], first[1] + second[1])
    with pytest.raises(InputError, match="case"):
        from_labels(*first) + from_labels(*second)
