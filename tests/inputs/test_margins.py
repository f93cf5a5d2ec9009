"""Lines that are named like margins but are classes, and margins under any name."""

import random

import pandas as pd
import pytest

import f1fig
from f1fig import InputError

LONG = "actual,predicted,n/a,a,4/a,b,1/b,a,2/b,b,9/"
PER_CLASS = "class,TP,FP,FN/a,4,1,2/b,5,2,1/"


def read(here, text, **options):
    return f1fig.read(here("p.csv", text.replace("/", "\n")), **options)[0]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("actual,ok,warn,error/ok,50,0,0/warn,0,30,0/error,0,0,9", 89),
        ("actual,a,b,acc/a,0,1,0/b,3,0,0/acc,0,0,9", 13),
        ("actual,N,S,V/N,90,1,3/S,1,9,0/V,3,0,3", 110),
        ("actual,a,b,Total,UA/a,40,10,50,80/b,5,45,50,90/Total,45,55,100,/PA,89,82,,85", 100),
        ("actual,a,b,Percentage Correct/a,40,10,80.0/b,5,45,90.0/Overall Percentage,,,85.0", 100),
        ("actual,a,b,% correct/a,40,10,80/b,5,45,90", 100),
        ("actual,a,b,c,FN/a,40,10,1,11/b,5,45,1,6/c,1,1,9,2/FP,6,11,2,", 113),
        ("actual,Actual total,a,b/a,50,40,10/b,50,5,45", 100),
        ("actual,a,b,class.error/a,40,0,0/b,5,0,1", 45),
        (LONG + "Total,-,16", 16),
        (LONG + "Total,NA,16", 16),
        (LONG + "a,Subtotal,5/b,Subtotal,11", 16),
        (LONG + "a Total,,5/b Total,,11/Grand Total,,16", 16),
        ("shuffle,yes/stratify,yes/actual,predicted/a,a/b,a", 2),
    ],
)
def test_every_example_is_counted_once(here, text, total):
    assert read(here, text).total == total


@pytest.mark.parametrize("name", ["Micro", "All classes", "TOTAL (micro)", ""])
def test_a_total_is_no_class_of_per_class_counts(here, name):
    assert read(here, f"{PER_CLASS}{name},9,3,3", per_class=True).classes == ("a", "b")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("actual,a,b,Yhteensä/a,40,10,50/b,5,45,50/Yhteensä,45,55,100", {}),
        ("actual,a,b,Treffer/a,40,10,80/b,5,45,90", {}),
        ("actual,a,b,Fehler/a,40,10,10/b,7,45,7", {}),
        ("actual,a,b,All/a,40,10,51/b,5,45,50/All,46,55,101", {}),
        ("actual,a,All/a,4,4/All,4,4", {}),
        ("actual,a,n/a,4,4/b,2,2", {}),
        ("actual,ok,warn,error/ok,50,1,1/warn,2,30,2/error,2,1,3", {}),
        (LONG + "Yhteensä,Yhteensä,16", {}),
        (PER_CLASS + "Yhteensä,9,3,3", {"per_class": True}),
    ],
)
def test_what_may_be_a_margin_is_refused(here, text, options):
    with pytest.raises(InputError, match="--labels if it is a class"):
        read(here, text, **options)


def test_a_class_called_error_is_nearly_always_read():
    names, read_rightly = ["ok", "warn", "error"], 0
    for seed in range(100):
        chance = random.Random(seed)
        actual = chance.choices(names, k=100)
        predicted = [a if chance.random() < 0.8 else chance.choice(names) for a in actual]
        try:
            crosstab = pd.crosstab(pd.Series(actual), pd.Series(predicted))
            result = f1fig.from_matrix(crosstab, rows="actual")
        except InputError:
            continue
        assert result.cells == f1fig.from_labels(actual, predicted).cells
        read_rightly += 1
    assert read_rightly > 95


def test_names_never_turn_a_threshold_round():
    scored = {"y_true": [0, 0, 1, 1], "y_pred": [0.1, 0.2, 0.8, 0.9], "threshold": 0.5}
    with pytest.raises(InputError, match="--positive"):
        f1fig.from_labels(**scored, names=["positive", "negative"])
    assert f1fig.from_labels(**scored, names=["well", "ill"]).tallies["ill"] == (2, 0, 0, 2)


def test_a_series_of_names_is_read_by_its_index():
    names = pd.Series({2: "c", 0: "a", 1: "b"})
    assert f1fig.from_labels([0, 2], [0, 1], names=names).cells == {("a", "a"): 1, ("c", "b"): 1}


def test_a_class_that_was_merged_away_cannot_be_ignored():
    with pytest.raises(InputError, match="--ignore cannot apply"):
        f1fig.read(f1fig.from_labels([0, 1, 2], [0, 1, 1], positive=1), ignore=0)
