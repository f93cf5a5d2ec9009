import math
import pickle
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import f1fig
from f1fig.scores.notation import Notation, alone
from f1fig.scores.ratio import Ratio

POLICIES = {"zero": 0, "one": 1, "skip": np.nan}
LABELS = st.sampled_from("abcde")
ROWS = st.lists(st.tuples(LABELS, LABELS), min_size=1, max_size=25)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def number(text):
    return math.nan if text is None else float(Fraction(text))


def counted(rows):
    return f1fig.from_labels(*zip(*rows, strict=True), labels="a,b,c,d,e,absent")


@given(ROWS, st.sampled_from(list(POLICIES)), st.sampled_from([1, 2, 0.5]))
def test_report_equals_scikit_learn(rows, policy, beta):
    actual, predicted = zip(*rows, strict=True)
    report = counted(rows).report(undefined=policy, beta=beta)
    keys = ("precision", "recall", "f1" if beta == 1 else "fbeta")

    def theirs(average, undefined):
        return metrics.precision_recall_fscore_support(
            actual, predicted, beta=beta, average=average, zero_division=undefined
        )[:3]

    for average in ("macro", "micro", "weighted"):
        ours = [number(report[average][key]) for key in keys]
        assert ours == pytest.approx(theirs(average, POLICIES[policy]), nan_ok=True)
    present = sorted({*actual, *predicted})
    for key, values in zip(keys, theirs(None, np.nan), strict=True):
        ours = [number(report["per_class"][label][key]) for label in present]
        assert ours == pytest.approx(values, nan_ok=True)
    tables = metrics.multilabel_confusion_matrix(actual, predicted).reshape(-1, 4).tolist()
    assert [
        [report["per_class"][c][k] for k in ("tn", "fp", "fn", "tp")] for c in present
    ] == tables
    assert number(report["accuracy"]) == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert report["per_class"]["absent"]["f1"] is None


def test_the_documented_report(pair):
    rates = dict.fromkeys(("precision", "recall", "f1"))
    assert pair[0].report() == {
        "name": "A",
        "classes": ["P", "N"],
        "positive": "P",
        "total": 5,
        "accuracy": "3/5",
        "per_class": {
            "P": {"tp": 2, "fp": 1, "fn": 1, "tn": 1} | dict.fromkeys(rates, "2/3"),
            "N": {"tp": 1, "fp": 1, "fn": 1, "tn": 2} | dict.fromkeys(rates, "1/2"),
        },
        "macro": dict.fromkeys([*rates, "f1_of_means"], "7/12"),
        "micro": dict.fromkeys(rates, "3/5"),
        "weighted": dict.fromkeys(rates, "3/5"),
    }


def test_without_tn_only_the_positive_class_is_known():
    report = f1fig.from_counts(tp=0, fp=0, fn=2).report()
    assert report["per_class"] == {
        "P": {"tp": 0, "fp": 0, "fn": 2, "tn": None, "precision": None, "recall": "0", "f1": "0"}
    }
    assert (report["total"], report["accuracy"], report["macro"]["f1"]) == (None, None, None)


def test_the_two_macros_differ():
    macro = f1fig.from_matrix([[1, 3], [0, 1]], rows="actual").report()["macro"]
    assert (macro["f1"], macro["f1_of_means"]) == ("2/5", "5/8")


@pytest.mark.parametrize(
    ("ratio", "text"),
    [
        ((4, 6), "4/6 = 2/3 ≈ 0.667"),
        ((2, 4), "2/4 = 1/2 = 0.5"),
        ((1, 1), "1/1 = 1"),
        ((0, 3), "0/3 = 0"),
        ((1, 16), "1/16 ≈ 0.063"),
        ((9998, 9999), "9998/9999 > 0.999"),
        ((1, 2001), "1/2001 < 0.001"),
        ((1, 2000), "1/2000 ≈ 0.001"),
        ((7, 12_000_000), "7/12,000,000 < 0.001"),
    ],
)
def test_notation(ratio, text):
    assert alone(Notation().terms(Ratio(*ratio), counted=True)) == text


@given(st.integers(0, 10**18), st.integers(1, 10**18), st.integers(1, 12))
def test_rounding_is_half_up_and_its_sign_is_true(top, more, places):
    sign, digits = Notation(places).decimal(Ratio(top, top + more))
    exact, shown = Fraction(top, top + more), Fraction(digits)
    with localcontext(prec=80):
        usual = (Decimal(top) / (top + more)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    truths = {"=": exact == shown, ">": exact > shown, "<": exact < shown, "≈": exact != shown}
    assert truths[sign]
    assert shown == usual if sign in "=≈" else usual in (0, 1)


@given(st.integers(0, 10**6), st.integers(1, 10**6), st.integers(1, 8))
def test_a_huge_common_factor_is_found_without_a_gcd(top, bottom, digits):
    lowest = Fraction(top, bottom).as_integer_ratio()
    found = Ratio(top * 7**2000, bottom * 7**2000).reduced(digits)
    assert found == (lowest if lowest[1] < 10**digits else None)


def test_an_average_too_long_to_print_is_a_decimal():
    sizes = [10**17 + 7 * number for number in range(300)]
    specs = [f"c{at}:tp={size},fp={size // 3},fn=1" for at, size in enumerate(sizes)]
    text = f1fig.read(counts=specs, per_class=True)[0].report()["macro"]["f1"]
    exact = sum(Fraction(2 * n, 2 * n + n // 3 + 1) for n in sizes) / len(sizes)
    assert len(text) == 32
    assert abs(Fraction(text) - exact) <= Fraction(1, 2 * 10**30)


@given(ROWS, ROWS)
def test_shards_add_up(first, second):
    assert sum([counted(first), counted(second)]) == counted(first + second)


def test_shards_with_different_classes_add_up():
    total = f1fig.from_labels([0, 0], [0, 0]) + f1fig.from_labels([10, 2, 1], [2, 2, 1])
    assert total == f1fig.from_labels([0, 0, 10, 2, 1], [0, 0, 2, 2, 1])
    cats = [f1fig.from_labels(["cat", other], ["cat", "cat"], positive="cat") for other in "xy"]
    assert sum(cats).tallies["cat"] == (2, 2, 0, 0)
    with pytest.raises(f1fig.InputError, match="same positive"):
        cats[0] + f1fig.from_labels(["cat", "x"], ["cat", "x"])


def test_a_result_is_immutable_and_survives_pickling(three):
    with pytest.raises(AttributeError):
        three.name = "other"
    with pytest.raises(TypeError):
        three.cells["0", "0"] = 9
    assert {three, pickle.loads(pickle.dumps(three))} == {three}
