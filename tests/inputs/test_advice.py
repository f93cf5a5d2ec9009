"""Each refusal names what mends it, and doing that gives the right number.

Every expected value is counted by hand from the input beside it.
"""

import io
import json
import zipfile
from fractions import Fraction
from typing import NamedTuple

import pandas as pd
import pytest

from f1fig import InputError
from f1fig.cli import command


class Advice(NamedTuple):
    content: str
    says: str
    """The options or words that the refusal must hold, between spaces."""
    tallies: dict
    """TP, FP and FN of every class that is scored, once the advice is followed."""
    add: tuple = ()
    """The arguments that follow the advice."""
    edit: tuple = ("", "")
    """Or the change to the file that does."""
    given: tuple = ()
    may_read: bool = False
    """Whether the file holds enough to be read rightly with no advice."""


def rows(header, *counted):
    return header + "\n" + "".join(f"{row}\n" * times for row, times in counted)


SHIFTED = rows("actual,predicted", ("0,1", 8), ("1,2", 6), ("2,3", 5), ("2,1", 3))
SIGNED = rows("actual,predicted", ("1,1", 9), ("0,-1", 8), ("0,1", 3), ("1,-1", 2))
PADDED = "actual,predicted\n3,3\n4,3\n4,4\n-100,4\n-100,3\n-100,3\n"
DETECTED = "actual,bus,van,background\nbus,11,2,4\nvan,1,7,3\nbackground,5,6,0\n"
STRAY_CASE = rows(
    "actual,predicted", ("fox,fox", 3), ("Fox,fox", 1), ("owl,owl", 2), ("owl,fox", 1)
)
NUMBERED = "n,actual,predicted\n1,x,x\n2,x,y\n3,y,y\n4,y,y\n5,y,x\n6,x,x\n"
WIDE = "city,note,n,actual,predicted\nOslo,dry,12,x,x\nRome,wet,5,y,x\nBern,icy,9,y,y\n"
UNTURNED = ",fox,owl\nfox,9,4\nowl,1,6\n"
CASES = {
    "a class called support": Advice(
        "actual,legal,press\nlegal,14,3\npress,2,21\nsupport,6,8\n",
        "support --labels",
        {"legal": (14, 8, 3), "press": (21, 11, 2), "support": (0, 0, 14)},
        add=("--labels", "legal,press,support"),
        may_read=True,
    ),
    "a class called acc": Advice(
        "actual,dat,nom\nacc,4,9\ndat,7,1\nnom,2,30\n",
        "acc --labels",
        {"acc": (0, 0, 13), "dat": (7, 6, 1), "nom": (30, 10, 2)},
        add=("--labels", "acc,dat,nom"),
        may_read=True,
    ),
    "a predicted class called error": Advice(
        "actual,ok,slow,error\nok,20,3,5\nslow,4,9,7\n",
        "error --labels",
        {"ok": (20, 4, 8), "slow": (9, 3, 11), "error": (0, 12, 0)},
        add=("--labels", "ok,slow,error"),
        may_read=True,
    ),
    "margins of errors": Advice(
        "true,fox,owl,-err.-\nfox,9,4,4\nowl,1,6,1\n-err.-,1,4,5\n",
        "-err.-",
        {"fox": (9, 1, 4), "owl": (6, 4, 1)},
        edit=(",-err.-\nfox,9,4,4\nowl,1,6,1\n-err.-,1,4,5", "\nfox,9,4\nowl,1,6"),
        may_read=True,
    ),
    "a stale total": Advice(
        "actual,fox,owl\nfox,9,4\nowl,1,6\nTotal,10,11\n",
        "Total",
        {"fox": (9, 1, 4), "owl": (6, 4, 1)},
        edit=("10,11", "10,10"),
    ),
    "a class called Total": Advice(
        "actual,Partial,Nil\nPartial,9,4\nNil,1,6\nTotal,3,2\n",
        "Total --labels",
        {"Partial": (9, 4, 4), "Nil": (6, 6, 1), "Total": (0, 0, 5)},
        add=("--labels", "Nil,Partial,Total"),
    ),
    "a stale total in long form": Advice(
        "actual,predicted,count\nfox,fox,9\nfox,owl,4\nowl,owl,6\nTotal,Total,21\n",
        "Total",
        {"fox": (9, 0, 4), "owl": (6, 4, 0)},
        edit=("21", "19"),
    ),
    "a class called Total in long form": Advice(
        "actual,predicted,count\nfox,fox,9\nfox,owl,4\nowl,owl,6\nTotal,Total,21\n",
        "Total --labels",
        {"fox": (9, 0, 4), "owl": (6, 4, 0), "Total": (21, 0, 0)},
        add=("--labels", "fox,owl,Total"),
    ),
    "a header sorted among the rows": Advice(
        "ant,ant\nant,wasp\nbee,bee\ngold,pred\nwasp,ant\nwasp,wasp\n",
        "header",
        {"ant": (1, 1, 1), "bee": (1, 0, 0), "wasp": (1, 1, 1)},
        edit=("ant,ant\nant,wasp\nbee,bee\ngold,pred", "gold,pred\nant,ant\nant,wasp\nbee,bee"),
        may_read=True,
    ),
    "rows above the header": Advice(
        "2,3\n3,3\nactual,predicted\n2,2\n3,2\n3,3\n",
        "header",
        {"2": (1, 1, 1), "3": (2, 1, 1)},
        edit=("2,3\n3,3\nactual,predicted", "actual,predicted\n2,3\n3,3"),
        may_read=True,
    ),
    "a later header in another order": Advice(
        "y_true,y_pred\nx,x\nx,y\ny_pred,y_true\ny,x\ny,y\n",
        "header",
        {"x": (1, 0, 2), "y": (1, 2, 0)},
        edit=("y_pred,y_true\ny,x", "x,y"),
        may_read=True,
    ),
    "n numbers the rows": Advice(
        NUMBERED, "--count", {"x": (2, 1, 1), "y": (2, 1, 1)}, add=("--count", "none")
    ),
    "n only looks like row numbers": Advice(
        NUMBERED, "--count", {"x": (7, 5, 2), "y": (7, 2, 5)}, add=("--count", "n")
    ),
    "n in a wide table counts": Advice(
        WIDE, "--count", {"x": (12, 5, 0), "y": (9, 0, 5)}, add=("--count", "n")
    ),
    "n in a wide table is something else": Advice(
        WIDE, "--count", {"x": (1, 1, 0), "y": (1, 0, 1)}, add=("--count", "none")
    ),
    "NA beside a known pair": Advice(
        "actual,predicted\nyes,yes\nyes,no\nno,no\nno,NA\nNA,yes\nyes,yes\n",
        "--drop-missing",
        {"yes": (2, 0, 1), "no": (1, 1, 0)},
        add=("--drop-missing",),
    ),
    "NA among numbers": Advice(
        "actual,predicted\n2,2\n3,NA\n3,2\n3,3\n",
        "--drop-missing",
        {"2": (1, 1, 0), "3": (1, 0, 1)},
        add=("--drop-missing",),
    ),
    "an empty label": Advice(
        "actual,predicted\nfox,fox\nowl,\nowl,fox\nowl,owl\n",
        "--drop-missing",
        {"fox": (1, 1, 0), "owl": (1, 0, 1)},
        add=("--drop-missing",),
    ),
    "a null label set": Advice(
        '{"actual":["x","y"],"predicted":["x"]}\n{"actual":["y"],"predicted":null}\n'
        '{"actual":[],"predicted":["y"]}\n',
        "--drop-missing",
        {"x": (1, 0, 0), "y": (0, 1, 1)},
        given=("--multilabel", "|"),
        add=("--drop-missing",),
    ),
    "a score with a separator of thousands": Advice(
        'actual,score\n1,"2,500"\n1,30\n0,700\n0,45\n1,810\n',
        "2,500",
        {"1": (2, 1, 1), "0": (1, 1, 1)},
        given=("--score", "score", "--threshold", "100"),
        edit=('"2,500"', "2500"),
        may_read=True,
    ),
    "long form that is square": Advice(
        "grade,prediction,count\n0,0,31\n0,1,6\n1,1,17\n",
        "--actual",
        {"1": (17, 6, 0), "0": (31, 0, 6)},
        add=("--actual", "grade"),
        may_read=True,
    ),
    "0 and 1 against -1 and 1": Advice(
        SIGNED,
        "--predicted-names",
        {"1": (9, 3, 2), "0": (8, 2, 3)},
        add=("--predicted-names=-1=0",),
    ),
    "ids from 0 against ids from 1": Advice(
        SHIFTED,
        "--predicted-names",
        {"0": (8, 3, 0), "1": (6, 0, 0), "2": (5, 0, 3)},
        add=("--predicted-names", "1=0,2=1,3=2"),
    ),
    "ids that only look shifted": Advice(
        SHIFTED + "1,1\n",
        "--predicted-names",
        {"0": (0, 0, 8), "1": (1, 11, 6), "2": (0, 6, 8), "3": (0, 5, 0)},
        add=("--labels", "0,1,2,3"),
    ),
    "a detector's background": Advice(
        DETECTED,
        "--exclude",
        {"bus": (11, 6, 6), "van": (7, 8, 4)},
        add=("--exclude", "background"),
    ),
    "a background that is a class": Advice(
        DETECTED,
        "--exclude",
        {"bus": (11, 6, 6), "van": (7, 8, 4), "background": (0, 7, 11)},
        add=("--labels", "bus,van,background"),
    ),
    "padding": Advice(PADDED, "--ignore", {"3": (1, 1, 0), "4": (1, 0, 1)}, add=("--ignore=-100",)),
    "a class called -100": Advice(
        PADDED,
        "--ignore",
        {"-100": (0, 0, 3), "3": (1, 3, 0), "4": (1, 1, 1)},
        add=("--labels=-100,3,4",),
    ),
    "words against ids": Advice(
        "label,prediction\nham,0\nham,1\nspam,1\nspam,1\n",
        "--names",
        {"ham": (1, 0, 1), "spam": (2, 1, 0)},
        add=("--names", "ham,spam"),
    ),
    "words against ids, with the ids beside them": Advice(
        "label,label_id,prediction\nham,0,0\nham,0,1\nspam,1,1\nspam,1,1\n",
        "--actual",
        {"0": (1, 0, 1), "1": (2, 1, 0)},
        add=("--actual", "label_id"),
        may_read=True,
    ),
    "ids against a pipeline's labels": Advice(
        "actual,predicted\n0,LABEL_0\n0,LABEL_1\n1,LABEL_1\n1,LABEL_1\n",
        "LABEL_1 --predicted-names",
        {"0": (1, 0, 1), "1": (2, 1, 0)},
        add=("--predicted-names", "LABEL_0=0,LABEL_1=1"),
    ),
    "a test against a disease": Advice(
        ",reactive,clear\ninfected,31,4\nwell,9,88\n",
        "--predicted-names",
        {"infected": (31, 9, 4), "well": (88, 4, 9)},
        given=("--rows", "actual"),
        add=("--predicted-names", "reactive=infected,clear=well"),
    ),
    "a positive class that the scored file never holds": Advice(
        "actual,score\n1,0.9\n1,0.3\n0,0.2\n0,0.1\n1,0.6\n",
        "--names",
        {"fraud": (2, 0, 1), "honest": (2, 1, 0)},
        given=("--threshold", "0.5", "--score", "score", "--positive", "fraud"),
        add=("--names", "honest,fraud"),
    ),
    "scores with no threshold": Advice(
        "actual,predicted\n1,0.83\n1,0.35\n0,0.12\n0,0.61\n1,0.6\n",
        "--threshold",
        {"1": (2, 1, 1), "0": (1, 1, 1)},
        add=("--threshold", "0.6"),
    ),
    "two columns that could be the actual class": Advice(
        "target,gold\nx,x\nx,y\ny,y\nx,y\n",
        "--predicted",
        {"x": (1, 2, 0), "y": (1, 0, 2)},
        add=("--predicted", "target"),
    ),
    "a stray capital": Advice(
        STRAY_CASE, "--case", {"fox": (4, 1, 0), "owl": (2, 0, 1)}, add=("--case", "fold")
    ),
    "a capital that matters": Advice(
        STRAY_CASE,
        "--case",
        {"fox": (3, 2, 0), "Fox": (0, 0, 1), "owl": (2, 0, 1)},
        add=("--case", "keep"),
    ),
    "a header alone": Advice(
        "y_true,y_pred\n",
        "rows",
        {"x": (1, 1, 0), "y": (0, 0, 1)},
        edit=("\n", "\nx,x\ny,x\n"),
    ),
    "a comma outside quotes": Advice(
        "text,actual,predicted\nyes please,x,x\nno, thanks,y,y\nmaybe,y,x\n",
        "quot",
        {"x": (1, 1, 0), "y": (1, 0, 1)},
        edit=("no, thanks", '"no, thanks"'),
    ),
    "rows that are actual": Advice(
        UNTURNED, "--rows", {"fox": (9, 1, 4), "owl": (6, 4, 1)}, add=("--rows", "actual")
    ),
    "rows that are predicted": Advice(
        UNTURNED, "--rows", {"fox": (9, 4, 1), "owl": (6, 1, 4)}, add=("--rows", "predicted")
    ),
    "shares for counts": Advice(
        "actual,fox,owl\nfox,0.8,0.2\nowl,0.4,0.6\n",
        "count",
        {"fox": (8, 2, 2), "owl": (3, 2, 2)},
        edit=("0.8,0.2\nowl,0.4,0.6", "8,2\nowl,2,3"),
    ),
}


def results(done):
    return json.loads(done.out)


def tallies(result):
    return {label: (c["tp"], c["fp"], c["fn"]) for label, c in result["per_class"].items()}


def refusal(run, *arguments):
    done = run("report", "--json", *arguments, status=2)
    assert done.out == "" and len(done.err.splitlines()) == 1
    return done.err


def followed(run, *arguments):
    (result,) = results(run("report", "--json", *arguments))
    return tallies(result)


def is_read(name, given):
    try:
        command(["report", name, *given], standalone_mode=False)
    except InputError:
        return False
    return True


@pytest.mark.parametrize("name", CASES)
def test_following_the_advice_gives_the_right_counts(here, run, name):
    case = CASES[name]
    file = "in.jsonl" if case.content.startswith("{") else "in.csv"
    here(file, case.content)
    if case.may_read and is_read(file, case.given):
        assert followed(run, file, *case.given) == case.tallies
    else:
        message = refusal(run, file, *case.given)
        assert [word for word in case.says.split() if word not in message] == [], message
    here(file, case.content.replace(*case.edit))
    (result,) = results(run("report", "--json", file, *case.given, *case.add))
    assert tallies(result) == case.tallies
    scores = [Fraction(2 * tp, 2 * tp + fp + fn) for tp, fp, fn in case.tallies.values()]
    assert Fraction(result["macro"]["f1"]) == sum(scores) / len(scores)


@pytest.mark.parametrize(
    "name", ["words against ids", "ids against a pipeline's labels", "a test against a disease"]
)
def test_labels_is_not_advised_where_it_would_score_zero(here, run, name):
    assert "--labels" not in refusal(run, here("in.csv", CASES[name].content), *CASES[name].given)


def test_two_models_in_long_form_are_told_apart_with_by(here, run):
    here("in.csv", "net,actual,predicted,count\na,x,x,7\na,x,y,2\na,y,y,5\nb,x,x,3\nb,y,x,8\n")
    assert "--by" in refusal(run, "in.csv")
    found = results(run("report", "--json", "in.csv", "--by", "net"))
    assert {result["name"]: tallies(result) for result in found} == {
        "a": {"x": (7, 0, 2), "y": (5, 2, 0)},
        "b": {"x": (3, 8, 0), "y": (0, 0, 8)},
    }


def test_long_form_is_not_made_a_matrix_by_rows(here, run):
    case = CASES["long form that is square"]
    assert "--rows" in refusal(run, here("in.csv", case.content), *case.add, "--rows", "actual")
    refusal(run, "in.csv", "--rows", "actual")
    assert followed(run, "in.csv", *case.add) == case.tallies


def test_a_new_threshold_needs_the_scores_and_not_their_figure(here, run):
    here("in.csv", "actual,score\n1,0.9\n1,0.3\n0,0.4\n0,0.1\n")
    run("draw", "in.csv", "--score", "score", "--threshold", "0.5", "-o", "old.svg")
    assert "--threshold" in refusal(run, "old.svg", "--threshold", "0.2")
    assert followed(run, "old.svg")["1"] == (1, 0, 1)
    assert followed(run, "in.csv", "--score", "score", "--threshold", "0.2")["1"] == (2, 1, 0)


@pytest.mark.parametrize(("wrong", "says"), [("8,3,2", "tp="), ("tp=8,fp=3,fn=-2", "fn")])
def test_counts_need_names_and_no_sign(run, wrong, says):
    assert says in refusal(run, "--counts", wrong)
    assert followed(run, "--counts", "tp=8,fp=3,fn=2")["P"] == (8, 3, 2)


def test_an_unknown_positive_class_is_answered_with_the_classes(here, run):
    here("in.csv", "actual,predicted\nfox,fox\nfox,owl\nowl,owl\nhen,owl\n")
    message = refusal(run, "in.csv", "--positive", "eel")
    assert "eel" in message and "owl" in message
    assert followed(run, "in.csv", "--positive", "owl")["owl"] == (1, 2, 0)


def test_a_matrix_needs_as_many_labels_as_rows(here, run):
    given = here("in.json", "[[5,1,0],[2,6,0],[0,3,4]]"), "--rows", "actual", "--labels"
    message = refusal(run, *given, "x,y")
    assert "--labels" in message and "2" in message and "3" in message
    assert followed(run, *given, "x,y,z") == {"x": (5, 2, 1), "y": (6, 4, 2), "z": (4, 0, 3)}


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml"])
def test_a_damaged_workbook_is_refused_until_it_is_saved_again(here, run, part):
    whole = io.BytesIO()
    pd.DataFrame({"actual": list("xxy") * 9, "predicted": list("xyy") * 9}).to_excel(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile("in.xlsx", "w") as damaged:
        for name in source.namelist():
            content = source.read(name)
            damaged.writestr(name, content[: len(content) // 2] if name == part else content)
    assert "workbook" in refusal(run, "in.xlsx")
    assert followed(run, here("in.xlsx", whole.getvalue())) == {"x": (9, 0, 9), "y": (9, 9, 0)}
