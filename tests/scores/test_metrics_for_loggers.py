import math
import posixpath
import random
import re

import pytest
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

import f1fig


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("beta", "f"), [(1, "f1"), (2, "fbeta")])
def test_they_agree_with_scikit_learn(seed, beta, f):
    pick = random.Random(seed).choices
    pairs = pick("abcd", k=60), pick("abc", k=60)
    expected = {"accuracy": accuracy_score(*pairs)}
    for kind in ("macro", "micro", "weighted"):
        rates = precision_recall_fscore_support(*pairs, beta=beta, average=kind, zero_division=0)
        expected |= {f"{kind}_{n}": rates[at] for at, n in enumerate(("precision", "recall", f))}
    rates = precision_recall_fscore_support(*pairs, beta=beta, zero_division=math.nan)
    for name, values in zip(("precision", "recall", f), rates, strict=False):
        expected |= {f"{name}/{c}": value for c, value in zip("abcd", values, strict=True)}
    found = f1fig.from_labels(*pairs).metrics(beta=beta)
    assert {type(value) for value in found.values()} == {float}
    assert {k: found[k] for k in expected} == pytest.approx(expected, nan_ok=True)
    assert beta != 1 or found.keys() == expected.keys()


def test_a_positive_class_has_bare_keys_and_the_unknown_is_nan():
    found = f1fig.from_counts(tp=3, fp=1, fn=2).metrics()
    assert (found["precision"], found["recall"], found["f1"]) == (0.75, 0.6, 2 / 3)
    assert math.isnan(found["accuracy"]) and math.isnan(found["macro_f1"])


def test_awkward_names_keep_apart_and_fit_mlflows_rules():
    labels = ["<=50K", ">50K", "_50K", "a/b", "a", "..", "猫", "猫" * 90, "猫" * 91, "x y", "c:d"]
    keys = [key for key in f1fig.from_labels(labels, labels).metrics() if key.startswith("f1/")]
    assert len(keys) == len(labels) and {"f1/_50K", "f1/猫", "f1/x y"} < set(keys)
    for key in keys:
        assert re.fullmatch(r"f1/[\w. -]+", key) and len(key.encode()) <= 250
        assert posixpath.normpath(key) == key
    fewer = f1fig.from_labels(["a", ">50K"], ["a", ">50K"]).metrics()
    assert {key for key in fewer if key.startswith("f1/")} < set(keys)
