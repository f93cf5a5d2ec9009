"""What `f1fig report` says became of each row and column."""

import pytest

import f1fig
from f1fig import InputError
from f1fig.inputs.account import Account, Fate, Shape


@pytest.mark.parametrize(
    ("content", "options", "rows", "columns"),
    [
        (
            "Run 3\nid,y_true,y_pred\n1,a,a\n2,pad,a\n,,\n3,,b\nid,y_true,y_pred\n4,b,a\n",
            ["--ignore", "pad", "--drop-missing"],
            "label columns in 8 rows: 1 title or note, 2 header, 2 counted, 1 empty, "
            "1 dropped for a missing label, 1 ignored",
            "3 columns: 1 actual ('y_true'), 1 predicted ('y_pred'), 1 not used ('id')",
        ),
        (
            "actual,a,b,All,recall\na,3,1,4,75\nb,0,5,5,100\nAll,3,6,9,\n",
            [],
            "a matrix in 4 rows: 1 header, 2 counted, 1 verified total ('All')",
            "5 columns: 2 counted, 1 names, 1 verified total ('All'), 1 verified rate ('recall')",
        ),
        (
            "class,tp,fp,fn\na,1,2,3\nb,4,0,0\nTotal,5,2,3\nmacro avg,2.5,1,1.5\n",
            ["--per-class"],
            "named counts in 5 rows: 1 header, 2 counted, 1 verified total ('Total'), "
            "1 dropped as holding no counts ('macro avg')",
            "4 columns: 3 counted ('tp', 'fp' and 'fn'), 1 names ('class')",
        ),
    ],
)
def test_the_report_starts_with_the_account(run, here, content, options, rows, columns):
    lines = run("report", here("p.csv", content), *options).out.splitlines()
    assert lines[:2] == [f"p.csv: {rows}", f"p.csv: {columns}"]


def test_a_row_with_no_place_is_refused():
    account = Account(Shape("a matrix", ()))
    account.rows.place(Fate.COUNTED, 2)
    account.close(2)
    with pytest.raises(InputError, match="only 2 of its 3 rows"):
        account.close(3)


def test_pooling_is_said_only_of_the_groups_that_pool(run, here):
    name = here("p.csv", "lang,model,actual,predicted\nen,x,a,a\nen,y,a,b\nde,x,b,b\n")
    assert [result.pooled_over for result in f1fig.read(name, by="lang")] == [("model",), ()]
    assert "--by 'model'" in run("draw", name, "-o", "f.svg").err


def test_a_row_with_no_group_belongs_to_none(here):
    name = here("p.csv", "m,actual,predicted\nx,a,a\n,a,b\ny,b,b\n")
    results = f1fig.read(name, by="m", drop_missing=True)
    assert [(r.name, r.total, r.dropped) for r in results] == [("x", 1, 0), ("y", 1, 0)]


def test_an_option_must_apply_to_some_input_unless_it_is_a_default(here):
    labels, matrix = (
        here("p.csv", "actual,predicted\na,a\nb,a\n"),
        here("m.csv", ",a,b\na,1,2\nb,3,4"),
    )
    with pytest.raises(InputError, match="--rows cannot apply to label columns"):
        f1fig.read(labels, rows="actual")
    assert len(f1fig.read(labels, matrix, rows="actual")) == 2
    manifest = '[defaults]\nrows = "actual"\n[[figure]]\ninput = "p.csv"\noutput = "f.svg"'
    assert f1fig.build(here("f1fig.toml", manifest)).ok


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ('text,actual,predicted\n"one\ntwo",a,a\nthree,b,\n', "line 4 has no predicted"),
        ("name,x,y\nTP,1,2\nFP,3,oops\nFN,5,6\n", "column 3: fp"),
    ],
)
def test_a_message_names_the_true_place(here, content, place):
    with pytest.raises(InputError, match=place):
        f1fig.read(here("p.csv", content))


@pytest.mark.parametrize(
    "rows",
    [
        ["id,actual,predicted", "1,a,a", "2,b,a"],
        ["actual,a,b", "a,3,1", "b,2,5"],
        ["name,tp,fp,fn", "x,1,2,3", "y,4,5,6"],
        ["name,x,y", "tp,1,2", "fp,3,4", "fn,5,6"],
        [",precision,recall,f1-score,support", "a,0.50,1.00,0.67,1", "b,1.00,0.50,0.67,2"],
    ],
)
def test_rows_of_separators_are_in_the_account_wherever_they_are(run, here, rows):
    empty = "," * rows[0].count(",")
    lines = [empty, *rows[:2], empty, *rows[2:], empty]
    account = run("report", here("p.csv", "\n".join(lines))).out.splitlines()[0]
    assert f" in {len(lines)} rows: " in account and account.endswith(", 3 empty")


def test_two_empty_sets_may_be_the_first_example(here):
    name = here("p.csv", ",\na|b,a\nb,b\n")
    (result,) = f1fig.read(name, actual=1, predicted=2, header=False, multilabel="|")
    assert (result.total, result.tally("a")) == (3, (1, 0, 0, 2))
