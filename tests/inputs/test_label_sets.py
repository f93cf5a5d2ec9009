"""Sets of labels, however a tool printed them into a cell."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import f1fig
from f1fig import InputError
from f1fig.inputs.labels.label_sets import members


def postgres(labels):
    quoted = (json.dumps(x, ensure_ascii=False) if " " in x else x for x in labels)
    return "{" + ",".join(quoted) + "}"


WORDS = {
    "list": repr,
    "tuple": lambda labels: repr(tuple(labels)),
    "set": lambda labels: repr(set(labels)),
    "frozenset": lambda labels: repr(frozenset(labels)),
    "JSON": json.dumps,
    "array": lambda labels: str(np.array(labels)),
    "repr of an array": lambda labels: repr(np.array(labels)),
    "list of NumPy's scalars": lambda labels: repr(list(np.array(labels))),
    "tuple of NumPy's scalars": lambda labels: repr(tuple(np.array(labels))),
}
ONLY_WORDS = {"PostgreSQL": postgres, "Spark": lambda labels: f"[{', '.join(labels)}]"}


UNREAD = ["{'a': 1}", "c(x = 1, y = 3)", "[['a'], ['b']]", "['a', 'b", "[0 1 ... 8 9]", "**['a']**"]


def read(here, rows, **options):
    csv.writer(text := io.StringIO()).writerows([("actual", "predicted"), *rows])
    (result,) = f1fig.read(here("p.csv", text.getvalue()), **options)
    return result


@pytest.mark.parametrize("separator", "|,")
@pytest.mark.parametrize(
    ("form", "a", "b", "c"),
    [
        *((form, "bug", "men's wear", "2 café") for form in WORDS | ONLY_WORDS),
        *((form, "Fe(III)", "Sports (other)", "[C]") for form in WORDS | ONLY_WORDS),
        *((form, 3, -1, 17) for form in WORDS),
    ],
)
def test_every_printed_form_gives_the_same_counts(here, form, a, b, c, separator):
    write = (WORDS | ONLY_WORDS)[form]
    sets = [([a, b], [a]), ([c], [c, b, a]), ([], [b]), ([b, c], [])]
    result = read(here, [map(write, pair) for pair in sets], multilabel=separator)
    expected = {str(a): (1, 1, 0, 2), str(b): (0, 2, 2, 0), str(c): (1, 0, 1, 2)}
    assert dict(result.tallies) == expected


LABELS = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]) | st.sampled_from("\\'\"\n"))


@given(
    st.lists(LABELS.map(str.strip).filter(bool), unique=True), st.sampled_from([repr, json.dumps])
)
def test_any_label_survives_being_printed(labels, write):
    assert members(write(labels), ",") == labels


@pytest.mark.parametrize(
    ("rows", "missing"),
    [
        ([("1|2", "1"), ("2", "")], "NA"),
        ([("['1', '2']", "['1']"), ("['2']", "[]")], "NA"),
        ([("['1', '2']", "['1']"), ("['2']", "[]")], ""),
        ([("[a, b]", "[a]"), ("[b]", "[]")], "null"),
    ],
)
def test_a_missing_set_is_not_an_empty_one(here, rows, missing):
    whole, holed = read(here, rows, multilabel="|"), [*rows, (rows[0][0], missing)]
    with pytest.raises(InputError, match="4 has no predicted label set"):
        read(here, holed, multilabel="|")
    result = read(here, holed, multilabel="|", drop_missing=True)
    assert (result.tallies, result.dropped) == (whole.tallies, 1) and len(whole.classes) == 2


@pytest.mark.parametrize("separator", "|,")
@pytest.mark.parametrize("odd", UNREAD)
def test_a_list_that_cannot_be_read_never_becomes_a_class(here, odd, separator):
    with pytest.raises(InputError, match="looks like a printed list"):
        read(here, [("['a']", "['a']"), ("['b']", odd)], multilabel=separator)


def test_brackets_may_be_part_of_a_label(here):
    labels = ["[bug]", "Sports (other)", ":(", "1) first", "poly(A,U)", "(0, 10]"]
    assert set(read(here, [("|".join(labels), "[bug]")], multilabel="|").classes) == set(labels)


@pytest.mark.parametrize("options", [{}, {"multilabel": "/"}])
@pytest.mark.parametrize("write", ["|".join, ", ".join, ";".join])
def test_sets_are_not_taken_for_classes(here, write, options):
    sets = [["a"], ["b"], ["c"], ["a", "b"], ["b", "c"], ["a", "c"]]
    rows = [(write(each), write(each)) for each in sets]
    with pytest.raises(InputError, match="look like sets of labels") as refusal:
        read(here, rows, **options)
    advised = str(refusal.value).partition('--multilabel "')[2][0]
    assert read(here, rows, multilabel=advised).classes == ("a", "b", "c")
    assert len(read(here, rows, labels=[write(["a", "b"])], **options).classes) == 6


@pytest.mark.parametrize(("form", "joiner"), [("{}", " "), ("[{}]", " "), ("{}", "\n")])
def test_sets_joined_by_white_space_are_not_taken_for_classes(here, form, joiner):
    sets = [["a"], ["b"], ["c"], ["a", "b"], ["b", "c"], ["a", "c"]]
    rows = [(cell := form.format(joiner.join(each)), cell) for each in sets]
    with pytest.raises(InputError, match="look like sets of labels"):
        read(here, rows, multilabel=",")
    assert read(here, rows, multilabel=joiner).classes == ("a", "b", "c")
    assert len(read(here, rows).classes) == 6


def test_printed_lists_need_multilabel_unless_they_are_one_hot(here):
    with pytest.raises(InputError, match="look like sets of labels"):
        read(here, [("['a']", "['a', 'b']"), ("['a']", "['a']")])
    assert len(read(here, [("[0, 1]", "[0, 1]"), ("[1, 0]", "[0, 1]")]).classes) == 2


def test_a_row_of_separators_is_an_example_only_where_one_could_look_so(here):
    totals = [
        f1fig.read(here("p.csv", text), multilabel="|")[0].total
        for text in (
            "actual,predicted\na|b,a\n,\n",
            "actual,predicted,note\na|b,a,\nb,b,hard\n,,\n",
            "id,actual,predicted\n1,a|b,a\n2,,\n,,\n",
        )
    ]
    assert totals == [2, 3, 2]


def test_keys_are_no_row_of_a_file(run, here):
    name = here("p.jsonl", '{"actual": "a", "predicted": "b"}\n{"actual": "b", "predicted": "b"}\n')
    assert "in 2 rows: 2 counted" in run("report", name).out


@pytest.mark.parametrize(
    ("rows", "separator", "expected"),
    [
        ([("[1]|[2]", "[1]"), ("[2]", "[1]|[2]")], "|", {"[1]": (1, 1, 0, 0), "[2]": (1, 0, 1, 0)}),
        ([("[a, b]", "a"), ("[b]", "b")], ",", {"a": (1, 0, 0, 1), "b": (1, 0, 1, 0)}),
        ([("[a|b]", "[a]"), ("[b]", "[b]")], "|", {"a": (1, 0, 0, 1), "b": (1, 0, 1, 0)}),
        ([("['a', None]", "['a', nan]")], ",", {"a": (1, 0, 0, 0)}),
        ([("List(a, b)", "WrappedArray(a)")], "|", {"a": (1, 0, 0, 0), "b": (0, 0, 1, 0)}),
        ([("['(x, y']", "['(x, y']")], ",", {"(x, y": (1, 0, 0, 0)}),
    ],
)
def test_a_label_is_one_class_wherever_it_stands(here, rows, separator, expected):
    assert dict(read(here, rows, multilabel=separator).tallies) == expected


@pytest.mark.parametrize("write", [repr, np.array, lambda row: list(np.array(row))])
@pytest.mark.parametrize("row", [[True, False], [1, 0], [1.0, 0.0], [True, False, False]])
def test_printed_indicators_are_not_sets(here, write, row):
    with pytest.raises(InputError, match="not sets of labels"):
        read(here, [(write(row), write(row[::-1]))], multilabel=",")


@pytest.mark.parametrize(
    "classes",
    [
        ["1", "2", "3", "5", "1,5", "2,5", "3,5"],
        ["0", "1", "0|0", "0|1", "1|0", "1|1"],
        [n for city in ("Monaco", "Djibouti", "Singapore") for n in (city, f"{city}, {city}")],
        ["[0, 10]", "[10, 20]", "[21]"],
    ],
)
def test_classes_that_only_resemble_sets_are_kept(classes):
    assert set(f1fig.from_labels(classes, classes).classes) == set(classes)


@pytest.mark.parametrize("separator", "|;,")
def test_sets_that_are_all_pairs_of_ids_are_not_taken_for_classes(here, separator):
    cells = [cell.replace("|", separator) for cell in ("1", "2", "3", "1|2", "2|3", "1|3")]
    rows = list(zip(cells, cells[::-1], strict=True))
    with pytest.raises(InputError, match="look like sets of labels"):
        read(here, rows)
    assert read(here, rows, multilabel=separator).tallies["1"] == (2, 1, 1, 2)


@pytest.mark.parametrize("separator", "|,")
@pytest.mark.parametrize(
    ("a", "b", "c", "cells"),
    [
        ("a", "b", "c", ['c("a", "b")', "a", "c", 'c("c", "b", "a")', "character(0)", "b"]),
        ("a", "b", "c", ['c("a","b")', '"a"', 'c("c")', 'c("c", "b", "a", NA)', "list()", '"b"']),
        (
            *("1:3", "x|y, z", "5L"),
            ['c("1:3", "x|y, z")', "1:3", "5L", 'c("5L", "x|y, z", "1:3")', "list()", "x|y, z"],
        ),
        ("1", "5", "3", ["c(1, 5)", "1", "c(3)", "c(3, 5, 1)", "numeric(0)", "5"]),
        ("1", "2", "3", ["1:2", "1L", "3", "c(3L, 1L, 2L)", "integer(0)", "2"]),
        ("1", "2", "3", ["1:2", "1", "3", "3:1", "integer(0)", "2"]),
    ],
)
def test_rs_vectors_are_sets(here, a, b, c, cells, separator):
    rows = list(zip(cells[::2], cells[1::2], strict=True))
    expected = {a: (1, 1, 0, 1), b: (0, 2, 1, 0), c: (1, 0, 0, 2)}
    assert dict(read(here, rows, multilabel=separator).tallies) == expected
    for missing in ("NA", "NULL", ""):
        with pytest.raises(InputError, match="5 has no predicted label set"):
            read(here, [*rows, (cells[0], missing)], multilabel=separator)


def test_only_one_column_may_be_rs(here):
    result = read(here, [("a|b", 'c("a", "b")'), ("", "a"), ("b", "character(0)")], multilabel="|")
    assert dict(result.tallies) == {"a": (1, 1, 0, 1), "b": (1, 0, 1, 1)}


@pytest.mark.parametrize("odd", ["c(TRUE, FALSE)", 'c("a", "b', 'c(x = "a")', "c(a, b)"])
def test_a_vector_that_cannot_be_read_never_becomes_a_class(here, odd):
    with pytest.raises(InputError, match="looks like a printed list"):
        read(here, [('c("a", "b")', "a"), ("b", odd)], multilabel=",")


def test_what_may_be_rs_is_not_taken_for_classes(here):
    with pytest.raises(InputError, match="look like sets of labels"):
        read(here, [('c("a", "b")', "a"), ("b", "b")])
    rows = [("1:2", "1:3"), ("2", "2")]
    with pytest.raises(InputError, match="'1:2' looks like a printed list"):
        read(here, rows, multilabel="|")
    with pytest.raises(InputError, match="'1:2' looks like a printed list"):
        read(here, [("1:2", "1|2"), ("2", "2")], multilabel="|")
    assert len(read(here, rows, multilabel="|", labels=["1:2"]).classes) == 3
    assert len(read(here, [*rows, ("1:2|2", "2")], multilabel="|").classes) == 3
    assert read(here, [("c(1)|c(2)", "c(1)")], multilabel="|").classes == ("c(1)", "c(2)")


def test_a_run_past_the_limit_of_classes_is_refused(here):
    with pytest.raises(InputError, match="25,000"):
        read(here, [("c(1, 5)", "1:99999999999")], multilabel=",")


def test_a_separator_among_rs_vectors_is_not_guessed_at(here):
    rows = [('c("a", "b")', "a"), ("a, b", "b")]
    with pytest.raises(InputError, match="may be one label or several"):
        read(here, rows, multilabel=",")
    assert read(here, rows, multilabel="|").classes == ("a", "a, b", "b")


@pytest.mark.parametrize(
    ("rows", "separator", "expected"),
    [
        ([(np.array([2.0, 3.0]), [2]), ([3], [3])], ",", {"2": (1, 0, 0, 1), "3": (1, 0, 1, 0)}),
        ([(np.array([b"a", b"b"]), [b"a"])], ",", {"a": (1, 0, 0, 0), "b": (0, 0, 1, 0)}),
        ([("['a', <NA>]", "[nan]"), ("[None]", "['a']")], ",", {"a": (0, 1, 1, 0)}),
        ([("['None']", "['None']")], ",", {"None": (1, 0, 0, 0)}),
        ([("[a b]", "[a]")], " ", {"a": (1, 0, 0, 0), "b": (0, 0, 1, 0)}),
    ],
)
def test_how_an_item_is_printed_makes_no_class(here, rows, separator, expected):
    assert dict(read(here, rows, multilabel=separator).tallies) == expected


@pytest.mark.parametrize("separator", "|,")
@pytest.mark.parametrize("short", ["['a', 'b', ...]", "[1, 2, ..., 9]", "[a, …]"])
def test_a_shortened_list_is_refused(here, short, separator):
    with pytest.raises(InputError, match="looks like a printed list"):
        read(here, [(short, "['a']")], multilabel=separator)


@pytest.mark.parametrize("empty", ["logical(0)", "factor(0)", "integer(0)"])
def test_each_of_rs_empty_vectors_is_the_empty_set(here, empty):
    result = read(here, [("c(1, 3)", "1:3"), (empty, "2"), ("2", "2")], multilabel="|")
    assert result.classes == ("1", "2", "3") and result.tally("2") == (1, 2, 0, 0)


@pytest.mark.parametrize(
    "write",
    [
        repr,
        np.array,
        lambda row: np.array(row, float),
        lambda row: list(map(bool, row)),
        lambda row: ",".join(map(str, row)),
        lambda row: "|".join(map(str, row)),
        lambda row: repr(np.array(row, np.float32)),
        lambda row: f"tensor({row}, device='cuda:0')",
        lambda row: f"c{tuple(row)}",
        lambda row: "{" + ",".join(map(str, row)) + "}",
    ],
)
def test_rows_of_indicators_are_not_taken_for_classes(here, write):
    rows = [([1, 0, 1], [1, 0, 0]), ([0, 1, 0], [0, 1, 0])]
    with pytest.raises(InputError, match="look like 0/1 indicators"):
        read(here, [tuple(map(write, pair)) for pair in rows])
    one_hot = read(here, [(write([0, 0, 1]), write([1, 0, 0])), (write([1, 0, 0]),) * 2])
    assert one_hot.metrics()["accuracy"] == 0.5


def test_the_wrong_separator_is_caught_though_one_label_holds_it(here):
    rows = [("a, b|c", "c"), ("c|d", "c"), ("d|e", "d|e"), ("c|e", "e"), ("d", "d")]
    with pytest.raises(InputError, match='give --multilabel "\\|"'):
        read(here, rows, multilabel=",")
    assert set(read(here, rows, multilabel="|").classes) == {"a, b", "c", "d", "e"}
