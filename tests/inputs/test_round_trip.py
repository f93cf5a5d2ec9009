"""Counts that pandas wrote come back equal or are refused, whatever the classes are called."""

import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from engines import parquet_of

import f1fig

# Each of these also names a margin, a metric, a column or a missing value.
AWKWARD = (
    *("support", "acc", "N", "All", "Total", "error", "recall", "count", "n", "true", "pred"),
    *("label", "NA", "precision", "Sum", "f1", "accuracy"),
)
PLAIN = ("ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak")
HEADERS = (
    ("actual", "predicted"),
    ("y_true", "y_pred"),
    ("true", "pred"),
    ("label", "prediction"),
)
FORMATS = ("csv", "tsv", "json", "jsonl", "parquet", "xlsx")
ROUNDS = 30


def counts(rng):
    """Two to five classes, at least one awkward. One may be never predicted, one never actual."""
    classes = rng.sample(AWKWARD, rng.randint(1, 2))
    if set(classes) == {"N", "n"}:
        # Whether these are one class is a matter for --case.
        classes.pop()
    classes += rng.sample(PLAIN, rng.randint(1, 3))
    shared, *others = rng.sample(classes, len(classes))
    actual, predicted = list(classes), list(classes)
    for side in (actual, predicted):
        if others and rng.random() < 0.35:
            side.remove(others.pop())
    cells = {(a, p): rng.randint(1, 9) for a in actual for p in predicted if rng.random() < 0.8}
    return cells | {(shared, shared): rng.randint(10, 20)}


def examples(cells, rng):
    rows = list(Counter(cells).elements())
    rng.shuffle(rows)
    return pd.DataFrame(rows, columns=rng.choice(HEADERS))


def write(frame, path, index=False):
    if path.suffix in (".csv", ".tsv"):
        frame.to_csv(path, sep="," if path.suffix == ".csv" else "\t", index=index)
    elif path.suffix == ".parquet":
        path.write_bytes(parquet_of(frame, index))
    elif path.suffix == ".xlsx":
        frame.to_excel(path, index=index)
    else:
        flat = frame.reset_index() if index else frame
        flat.to_json(path, orient="records", lines=path.suffix == ".jsonl")


def read(path, **options):
    (result,) = f1fig.read(path, **options)
    return result


def crosstab(frame, path, rng, **margins):
    table = pd.crosstab(*(frame[column] for column in frame), **margins)
    # Records cannot hold two fields of one name.
    if path.suffix == ".json" and (table.index.name in table or rng.random() < 0.5):
        table.to_json(path, orient="index")
        return read(path, rows="actual")
    if path.suffix in (".jsonl", ".parquet") and table.index.name in table:
        table = table.rename_axis("actual")
    write(table, path, index=True)
    # A corner that says only "label" does not tell which way the matrix lies.
    return read(path, rows="actual" if table.index.name == "label" else None)


def crosstab_with_margins(frame, path, rng):
    name = next(name for name in ("All", "Total", "Sum") if name not in frame.to_numpy())
    return crosstab(frame, path, rng, margins=True, margins_name=name)


def value_counts(frame, path, rng):
    write(frame.value_counts(sort=rng.random() < 0.5).reset_index(), path)
    return read(path)


def label_columns(frame, path, rng):
    write(frame, path, index=rng.random() < 0.3)
    return read(path)


def joined_shards(frame, path, rng):
    """Text is joined as `cat` would join it. Other formats are read apart and added."""
    cut = rng.randint(len(frame) // 3, 2 * len(frame) // 3)
    step = -1 if rng.random() < 0.25 else 1
    paths = [path.with_stem("first"), path.with_stem("second")]
    write(frame.iloc[:cut], paths[0])
    write(frame.iloc[cut:, ::step], paths[1])
    if path.suffix not in (".csv", ".tsv", ".jsonl"):
        return sum(map(read, paths))
    path.write_bytes(b"".join(map(Path.read_bytes, paths)))
    return read(path)


@pytest.mark.parametrize(
    "shape", [crosstab, crosstab_with_margins, value_counts, label_columns, joined_shards]
)
def test_counts_come_back_equal_or_are_refused(tmp_path, shape):
    wrong, refused = [], []
    for suffix in FORMATS:
        for number in range(ROUNDS):
            seed = f"{shape.__name__} {suffix} {number}"
            rng = random.Random(seed)
            cells = counts(rng)
            path = tmp_path / f"{number}.{suffix}"
            try:
                result = shape(examples(cells, rng), path, rng)
            except f1fig.InputError as error:
                refused.append(str(error))
                continue
            classes = {label for pair in cells for label in pair}
            if result.cells != cells or set(result.classes) != classes:
                wrong.append(f"{path}: wrote {cells}, read {dict(result.cells or {})}")
    assert not wrong, "\n".join(wrong)
    assert len(refused) <= len(FORMATS) * ROUNDS / 5, "\n".join(refused)


def test_a_crosstab_of_classes_named_like_columns_is_not_read_as_label_columns(tmp_path):
    cells = {("elm", "elm"): 7, ("elm", "pred"): 1, ("elm", "true"): 9}
    cells |= {("true", "elm"): 5, ("true", "pred"): 1, ("true", "true"): 1}
    frame = pd.DataFrame(Counter(cells).elements(), columns=["label", "prediction"])
    write(pd.crosstab(frame.label, frame.prediction), tmp_path / "m.csv", index=True)
    with suppress(f1fig.InputError):
        assert read(tmp_path / "m.csv").cells == cells
    assert read(tmp_path / "m.csv", rows="actual").cells == cells
