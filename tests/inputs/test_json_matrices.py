"""Which value of a JSON document is read as the matrix."""

import json

import pandas as pd
import pytest
from sklearn.metrics import f1_score

import f1fig
from f1fig import InputError

CM, OTHER = [[50, 3], [7, 40]], [[10, 13], [16, 30]]
BY_NAME = {"0": {"0": 50, "1": 3}, "1": {"0": 7, "1": 40}}


def read(here, value, **options):
    return f1fig.read(here("m.json", json.dumps(value)), **{"rows": "actual"} | options)[0]


@pytest.mark.parametrize(
    "value",
    [
        {"anchors": OTHER, "test": {"confusion_matrix": CM}},
        {"model": "x", "test": {"confusion_matrix": CM, "f1": 0.9}},
        {"confusion_matrix": {"labels": ["0", "1"], "matrix": CM}, "image_sizes": OTHER},
        {"cm": BY_NAME, "anchors": OTHER},
        {"cm": CM, "loss": [0.3, 0.2]},
        {"valConfusionMatrix": CM, "strides": OTHER},
        {"cm": CM, "history": [{"epoch": 1}, {"epoch": 2}]},
        {"cm_normalised": [[0.94, 0.06], [0.15, 0.85]], "confusion_matrix": CM},
        {"confusion_matrix": CM, "best": {"cm": CM}},
        {"counts": CM, "epoch": 3},
        {"epochs": [{"confusion_matrix": CM}]},
        {"cm": CM, "shares": [[0.94, 0.06], [0.15, 0.85]]},
        {"classes": ["1", "0"], "test": {"target_names": ["0", "1"], "cm": CM}},
        *(
            {"confusion_matrix": CM, key: value}
            for key, value in (
                ("top_confusion_pairs", [["cat", "dog", 2]]),
                ("multilabel_confusion_matrix", [CM, OTHER]),
                ("plots", {"confusion_matrix": {"path": "cm.png", "size": [6, 4]}}),
                ("cm", [[50.0, 3.0], [7.0, 40.0]]),
                ("cm", BY_NAME),
                ("confusion_matrix_normalized", [[1.0, 0.0], [0.0, 1.0]]),
                ("class_names", "classes.txt"),
                ("class_names", ["a", "b", "c"]),
            )
        ),
    ],
)
def test_the_matrix_is_the_one_that_is_called_so(here, value):
    assert read(here, value).tallies["1"] == (40, 3, 7, 50)


@pytest.mark.parametrize(
    "value",
    [
        {"matrix": OTHER, "cm": CM},
        {"confusion_matrix": OTHER, "test_confusion_matrix": CM},
        {"train": {"cm": OTHER}, "test": {"cm": CM}, "seed": 1},
        {"train_cm": OTHER, "test_matrix": CM},
        {"train_cm": OTHER, "folds": [{"cm": CM}]},
        {"train": {"cm": OTHER}, "test": {"cm": {"tn": 7, "fp": 2, "fn": 1, "tp": 9}}},
        {"train": {"cm": OTHER}, "test": {"cm": [[0.78, 0.22], [0.1, 0.9]]}},
        {"train": {"cm": OTHER}, "test": {"y_true": [0, 1, 1], "y_pred": [0, 1, 0]}},
    ],
)
def test_two_matrices_are_refused_with_their_keys(here, value):
    with pytest.raises(InputError, match=r"several results, under '.+' and '.+'"):
        read(here, value)


@pytest.mark.parametrize(
    "value",
    [
        {"kernel": OTHER, "metrics": {"tp": 40, "fp": 3, "fn": 7}},
        {"confusion_matrix": None, "strides": OTHER},
        {"cm": str(CM), "strides": OTHER},
        {"cmap": OTHER, "anchors": OTHER, "sizes": [1]},
    ],
)
def test_a_setting_does_not_stand_in_for_the_matrix(here, value):
    with pytest.raises(InputError):
        read(here, value)


def test_an_unusual_key_is_named(here, run):
    name = here("m.json", json.dumps({"test": {"cm": CM}}))
    assert "under the key 'test.cm'" in run("report", name, "--rows", "actual").err


@pytest.mark.parametrize("key", ["labels", "class_names", "target_names"])
def test_the_names_beside_a_matrix_are_its_classes(here, key):
    result = read(here, {key: ["neg", "pos"], "confusion_matrix": CM}, labels=["pos", "neg"])
    assert result.tallies["pos"] == (40, 3, 7, 50)


def test_labels_beside_a_matrix_are_still_read(here):
    value = {"y_true": [*"abb"], "y_pred": [*"aab"], "old": {"cm": CM}}
    assert read(here, value, rows=None).total == 3


@pytest.mark.parametrize("classes", ["abcd", [0, 1, 2, 3], [-1, 0, 1, 2]])
@pytest.mark.parametrize("turn", [1, -1])
def test_a_split_frames_rows_keep_their_own_names(here, classes, turn):
    actual, predicted = ([classes[at] for at in own] for own in ([0, 0, 1, 2, 2], [0, 1, 1, 3, 3]))
    table = pd.crosstab(pd.Series(actual), pd.Series(predicted)).iloc[:, ::turn]
    (result,) = f1fig.read(here("m.json", table.to_json(orient="split")), rows="actual")
    expected = f1_score(actual, predicted, average="macro")
    assert result.metrics()["macro_f1"] == pytest.approx(expected)


def test_a_split_frame_with_its_own_names_ignores_its_index(here):
    value = {"columns": ["actual", "a", "b"], "index": [1, 0], "data": [["a", 7, 2], ["b", 1, 9]]}
    assert read(here, value, rows=None).tallies["a"] == (7, 1, 2, 9)


@pytest.mark.parametrize("name", ["m.json", "m.csv"])
def test_numbered_classes_are_not_counted_as_examples(here, name):
    frame = pd.DataFrame([[7, 2], [1, 9]], columns=[1, 2])
    here(name, frame.to_csv() if name == "m.csv" else frame.to_json(orient="split"))
    with pytest.raises(InputError, match="give --header"):
        f1fig.read(name, rows="actual")
    (result,) = f1fig.read(name, rows="actual", header=True)
    assert result.cells == {("0", "1"): 7, ("0", "2"): 2, ("1", "1"): 1, ("1", "2"): 9}


def test_a_bad_cell_of_a_nested_matrix_is_named(here):
    with pytest.raises(InputError, match="row '0', column '1': 'n/a' is not a count"):
        read(here, {"test": {"cm": [[50, "n/a"], [7, 40]]}})
