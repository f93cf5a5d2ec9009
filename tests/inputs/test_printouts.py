"""Matrices as tools print and save them, and files that hold nothing to count."""

import json

import numpy as np
import pandas as pd
import pytest

import f1fig
from f1fig import InputError

NAMES = ["moss", "fern 2", "tall reed"]
EXPECTED = f1fig.from_matrix([[17, 2, 1], [4, 11, 3], [0, 5, 22]], rows="actual", labels=NAMES)
WEKA = """=== Confusion Matrix ===

  a  b  c   <-- classified as
 17  2  1 |  a = moss
  4 11  3 |  b = fern 2
  0  5 22 |  c = tall reed
"""
CARET = """Confusion Matrix and Statistics

           Reference
Prediction  moss fern 2 tall reed
  moss        17      4         0
  fern 2       2     11         5
  tall reed    1      3        22

               Accuracy : 0.7692
"""
WRAPPED = """##            Reference
## Prediction  moss fern 2
##   moss        17      4
##   fern 2       2     11
##   tall reed    1      3
##            Reference
## Prediction  tall reed
##   moss              0
##   fern 2            5
##   tall reed        22
"""
MARKDOWN = """# Results

| actual | moss | fern 2 | tall reed |
|:--|--:|--:|--:|
| **moss** | **17** | 2 | 1 |
| `fern 2` | 4 | 11 | 3 |
| tall reed | 0 | 5 | 22 |

That is all.
"""


@pytest.mark.parametrize("text", [WEKA, CARET, WRAPPED, MARKDOWN])
@pytest.mark.parametrize("encoding", [None, "utf-16"])
def test_a_printout_is_its_matrix(here, text, encoding):
    here("out.txt", text.replace("\n", "\r\n").encode(encoding or "utf-8-sig"))
    assert f1fig.read("out.txt", encoding=encoding) == [EXPECTED]


@pytest.mark.parametrize("text", [WEKA, CARET, MARKDOWN])
def test_a_printout_twice_or_cut_short_is_refused(here, text):
    with pytest.raises(InputError, match=r"several .*, at lines \d+ and \d+;"):
        f1fig.read(here("out.txt", text + "\n" + text))
    with pytest.raises(InputError, match="cut short"):
        f1fig.read(here("out.txt", text[: text.index("22")].rstrip()))


def test_carets_positive_class_holds(here):
    here("c.txt", "   Reference\nPrediction 0 1\n 0 5 2\n 1 1 9\n\n 'Positive' Class : 0 \n")
    (result,) = f1fig.read("c.txt")
    assert (result.positive, result.tally("0")) == ("0", (5, 2, 1, 9))
    assert f1fig.read("c.txt", positive="1")[0].positive == "1"


def test_a_mark_inside_a_cell_is_only_text(here):
    frame = pd.DataFrame({"actual": ["a", "b"] * 10, "predicted": "a", "answer": "yes"})
    frame.loc[3, "answer"] = MARKDOWN
    assert f1fig.read(here("p.csv", frame.to_csv()))[0].total == 20


@pytest.mark.parametrize("size", [2, 3, 30])
@pytest.mark.parametrize("dtype", ["i8", ">u2", "f2", "f4", "f8"])
def test_numpys_matrices_come_back(here, size, dtype):
    grid = np.random.default_rng(size).integers(0, 900, (size, size)).astype(dtype)
    expected = [f1fig.from_matrix(grid.astype(int), rows="actual")]
    for text in (str(grid), repr(grid), f"Confusion matrix:\n {grid}\ndone"):
        assert f1fig.read(here("m.txt", text), rows="actual") == expected
    for array in (grid, np.asfortranarray(grid)):
        np.save("m.npy", array)
        assert f1fig.read("m.npy", rows="actual") == expected


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[{}, 1], [2, 3]], dtype=object), "never unpickled"),
        (np.arange(4), "two dimensions"),
        (np.array([[1, np.nan], [2, 3]]), "not a count"),
        (np.array([[0.75, 0.25], [0.5, 0.5]]), "proportions"),
    ],
)
def test_an_array_that_is_no_matrix_of_counts_is_refused(here, array, message):
    np.save("m.npy", array)
    with pytest.raises(InputError, match=message):
        f1fig.read("m.npy", rows="actual")


def test_stacked_matrices_are_a_result_each(here):
    random = np.random.default_rng(0)
    pairs = {run: random.choice(["a", "b", "c"], (2, 50)) for run in ("oak", "yew")}
    grids = {run: pd.crosstab(*pair, margins=True) for run, pair in pairs.items()}
    here("s.csv", pd.concat(grids, names=["run", "actual"]).to_csv())
    assert f1fig.read("s.csv", by="run") == [
        f1fig.from_labels(*pair, name=run) for run, pair in pairs.items()
    ]
    with pytest.raises(InputError, match="--by 'run'"):
        f1fig.read("s.csv")


def test_stacked_matrices_take_several_groups(here):
    rows = (f"x,{fold},{row}\n" for fold in (1, 2) for row in (f"a,{fold},2", "b,3,4"))
    results = f1fig.read(here("s.csv", "set,fold,actual,a,b\n" + "".join(rows)), by=["set", "fold"])
    assert [(r.name, r.total) for r in results] == [("x, 1", 10), ("x, 2", 11)]


def test_two_columns_name_a_row_of_counts(here):
    here("c.csv", "set,fold,tp,fp,fn\nx,1,9,1,2\nx,2,7,3,4\ny,1,5,0,5\n")
    assert [result.name for result in f1fig.read("c.csv")] == ["x, 1", "x, 2", "y, 1"]
    with pytest.raises(InputError, match="--by"):
        f1fig.read("c.csv", per_class=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(np.ones((40, 40), int)), "left out part"),
        (f"{np.eye(2)}\n{WEKA}", "keep the one"),
        ("0.81,0.85\n0.7,0.6\n0.5,0.4\n", "only scores or rates"),
        ("model,precision,recall\na,0.81,0.85\nb,0.7,0.6\n", "no counts"),
        ('{"eval_loss": 0.31, "eval_f1": 0.85, "epoch": 3}', "no counts"),
        ("metric,value\nprecision,0.81\nrecall,0.85\n", "no counts"),
        ("label,p\n1,0.81\n0,0.2\n1,0.6\n", "--score COLUMN --threshold"),
        ("cat\ndog\nbird\n", "one column"),
        ("true,pred\nB-X O,B-X O\nO B-Y,O O\n", "flatten"),
        ("true,pred\n\"['B-X', 'O']\",\"['B-X', 'O']\"\n", "flatten"),
    ],
)
def test_a_file_with_nothing_to_count_is_told_so(here, text, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("f.txt", text))


GRID = np.array([[17, 2], [4, 11]])
LOGGED = f"2024-05-01 10:00:00,123 [INFO] matrix {GRID}\n"
CROSSTAB = pd.crosstab(pd.Series(list("aab"), name="actual"), pd.Series(list("abb"), name="pred"))


def test_a_matrix_may_follow_a_loggers_words(here):
    expected = [f1fig.from_matrix(GRID, rows="actual")]
    assert f1fig.read(here("run.log", LOGGED), rows="actual") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"train\n{GRID}\ntest\n{GRID}\n", "several NumPy matrices, at lines 2 and 5;"),
        (LOGGED * 3, "several NumPy matrices, at lines 1, 3 and 5;"),
        (f"{GRID} {GRID}", "several NumPy matrices, at lines 1 and 2;"),
        (f"{WRAPPED}\n{WRAPPED}", "several caret matrices, at lines 1 and 12;"),
        (f"{GRID}\n{WEKA}", "a Weka matrix at line 5 and a NumPy matrix at line 1;"),
        (f"{CROSSTAB}\n{CROSSTAB}\n", "several matrices, at lines 1 and 5;"),
        (CROSSTAB.to_csv() * 2, "several matrices, at lines 1 and 4;"),
        (f"{GRID.tolist()}\n" * 2, "line 2, column 1: more follows the first value"),
    ],
)
def test_several_matrices_are_refused_with_their_lines(here, text, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("run.log", text), rows="actual")


SQUARE = [[17, 2], [4, 11]]


@pytest.mark.parametrize(
    "matrix",
    [SQUARE, repr(GRID), [list(row) for row in GRID], json.dumps(SQUARE, indent=1)],
    ids=["lists", "array", "scalars", "indented"],
)
@pytest.mark.parametrize(
    "log",
    [
        "cm: %s",
        "INFO confusion matrix = %s\n",
        "[12:00:01,123] start\n[12:00:09,456] [INFO] cm=%s acc=0.82\n",
        "12:00 | INFO | fit\n12:01 | INFO | Confusion matrix (test):\n%s\n",
        "image size 224 224\nsplit sizes 800 200\nval_conf_mat=%s\n",
        "{'accuracy': 0.82, 'cm': %s}\n",
        'INFO {"confusion_matrix": %s}\n',
        "strides: [[1, 1], [2, 2]]\ncm %s\nshares [[0.89, 0.11], [0.27, 0.73]]\n",
    ],
)
def test_nested_lists_in_a_log_are_a_matrix(here, log, matrix):
    (result,) = f1fig.read(here("run.log", log % (matrix,)), rows="actual")
    assert dict(result.tallies) == {"0": (17, 4, 2, 11), "1": (11, 2, 4, 17)}
    with pytest.raises(InputError, match="give --rows actual"):
        f1fig.read("run.log")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"train cm {SQUARE}\ntest cm {SQUARE}\n", "several NumPy matrices, at lines 1 and 2;"),
        (f"{GRID}\ncm_test = {GRID!r}\n", "several NumPy matrices, at lines 1 and 3;"),
        (f"cm: {GRID!r}, cm: {SQUARE}\n", "several NumPy matrices, at lines 1 and 2;"),
        (f"train cm {SQUARE} test cm {SQUARE}\n", "several NumPy matrices, at line 1;"),
        (f"cm {SQUARE}\ncm [[17, 2], [4,", "several NumPy matrices, at lines 1 and 2;"),
        (f"kernel_sizes={SQUARE}\ncm: [[0.7, 0.3], [0.1, 0.9]]\n", "proportions"),
        (f"kernel_sizes={SQUARE}\ncm: [[7, 2, 1], [1, 9, 0]]\n", "square"),
        ("cm = [[17, 2], [4,", "cut short"),
        ("cm = [[17, 2], [4]]", "differ in length"),
        ("cm = [[0.9, 0.1], [0.2, 0.8]]", "proportions"),
    ],
)
def test_nested_lists_that_are_not_one_matrix_are_refused(here, text, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("run.log", text), rows="actual")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"actual\tpredicted\tprompt\na\ta\tturn cm = {SQUARE}\nb\ta\tno\nb\tb\tno\n", {}),
        (f"x;y;box\na;a;cm={SQUARE}\nb;a;\nb;b;\n", {"actual": "x", "predicted": "y"}),
        (json.dumps({"y_true": [*"abb"], "y_pred": [*"aab"], "box": {"size": SQUARE}}), {}),
        (f"kernel={SQUARE}\n,a,b\na,1,0\nb,1,1\n", {"rows": "actual"}),
        (f"cm={SQUARE}\nname,tp,fp,fn,tn\na,1,1,0,1\n", {}),
        (f"kernel={SQUARE}\n  Reference\nPrediction a b\n a 1 1\n b 0 1\n", {}),
    ],
)
def test_nested_lists_beside_a_table_are_not_the_matrix(here, text, options):
    assert f1fig.read(here("f.txt", text), **options)[0].total == 3


@pytest.mark.parametrize(
    "text", ["ConvNet(strides=%s)\n", "k=%s\ncm: [array([7, 2]), array([1, 9])]\n", "mcm: [%s]\n"]
)
def test_a_setting_is_never_taken_for_the_matrix(here, text):
    with pytest.raises(InputError):
        f1fig.read(here("run.log", text % SQUARE), rows="actual")


@pytest.mark.parametrize(("file", "name"), [("m.txt", "kernel_sizes"), ("m.csv", "old_cm")])
@pytest.mark.parametrize("row", ["cat,12,", "cat,12,-", 'cat,"12",0'])
def test_a_list_in_a_matrixs_title_is_only_a_title(here, file, name, row):
    text = f"# {name}={SQUARE}\nactual,cat,dog\n{row}\ndog,1,9\n"
    assert f1fig.read(here(file, text), rows="actual")[0].tally("cat") == (12, 1, 0, 9)


@pytest.mark.parametrize("text", [WEKA, CARET, MARKDOWN])
@pytest.mark.parametrize("odd", ['a 15" screen', 'loading "train', '"', 'said, "no'])
@pytest.mark.parametrize("after", ["", 'saved "best.pt"\n'])
def test_an_odd_quote_in_a_log_hides_nothing(here, odd, text, after):
    assert f1fig.read(here("run.log", f"{odd}\n{text}\n{after}")) == [EXPECTED]


def test_a_mark_stays_in_its_cell_whatever_the_other_quotes(here):
    text = 'actual,predicted,note\na,a,15" screen\n' + "b,b,\n" * 18 + f'b,a,"{MARKDOWN}'
    assert f1fig.read(here("p.csv", text + '"\n'))[0].total == 20
    with pytest.raises(InputError, match="never closed"):
        f1fig.read(here("p.csv", text))


@pytest.mark.parametrize("options", [{}, {"rows": "actual"}])
@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("7,2\n1,9\n\n5,1\n2,8\n", "lines 1 and 4"),
        ("train\n7 2\n1 9\ntest set\n5 1\n2 8\n", "lines 2 and 5"),
        ("7,2,1\n1,9,0\n0,0,4\n,,\n5,1,\n2,8,\n", "lines 1 and 5"),
        ("a,7,2\nb,1,9\n\na,5,1\nb,2,8\n", "lines 1 and 4"),
        ("0,1\n7,2\n1,9\n\n0,1\n5,1\n2,8\n", "lines 2 and 6"),
        ("7,2,,5,1\n1,9,,2,8\n", "columns 1 and 4"),
    ],
)
def test_matrices_with_no_header_are_said_to_be_several(here, text, places, options):
    with pytest.raises(InputError, match=f"several matrices, at {places};"):
        f1fig.read(here("m.csv", text), **options)


def test_squares_with_no_gap_are_matrices_only_if_rows_says_so(here):
    here("m.csv", "7,2\n1,9\n5,1\n2,8\n")
    with pytest.raises(InputError, match="several matrices, at lines 1 and 3;"):
        f1fig.read("m.csv", rows="actual")
    with pytest.raises(InputError, match="give --actual and --predicted"):
        f1fig.read("m.csv")


@pytest.mark.parametrize(("count", "digits"), [(123_456, 4), (12_345, 2), (1_234_567_891, 8)])
def test_a_count_that_printing_may_have_rounded_is_refused(here, count, digits):
    grid = np.array([[count, 2], [1, 9]], float)
    with pytest.raises(InputError, match="may be rounded"):
        f1fig.read(here("m.txt", np.array2string(grid, precision=digits)), rows="actual")
    (result,) = f1fig.read(here("m.txt", np.array2string(grid, precision=9)), rows="actual")
    assert result.tally("0") == (count, 1, 2, 9)


R_MATRIX = """> m
     [,1] [,2] [,3]
[1,]   17    2    1
[2,]    4   11    3
[3,]    0    5   22
"""
R_WRAPPED = """##      [,1] [,2]
## [1,]   17    2
## [2,]    4   11
## [3,]    0    5
##      [,3]
## [1,]    1
## [2,]    3
## [3,]   22
"""


@pytest.mark.parametrize(
    "text", [R_MATRIX, R_MATRIX[4:], R_MATRIX.replace("\n", "\r\n"), R_WRAPPED]
)
def test_a_matrix_as_r_prints_it(here, text):
    assert f1fig.read(here("m.txt", text), rows="actual", labels=NAMES) == [EXPECTED]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (R_MATRIX * 2, "several R matrices, at lines 2 and 7"),
        (R_MATRIX[:-6], "cut short"),
        (R_WRAPPED.partition("##      [,3]")[0], "cut short"),
        (R_WRAPPED.removesuffix("## [3,]   22\n"), "cut short"),
        (R_WRAPPED.replace("[,3]", "[,4]"), "cut short"),
        (R_MATRIX.replace("17", "1e+05"), "may be rounded"),
        ("epoch 3 done\nresult [[7, 2], [1, 9]]\nbye now\n", "line 2 has a nested list"),
    ],
)
def test_a_doubtful_printout_is_refused_with_its_cause(here, text, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("m.txt", text), rows="actual")


def test_a_sentence_that_names_a_reports_columns_is_no_report(here):
    from sklearn.metrics import classification_report

    text = classification_report([0] * 9 + [1] * 10, [0] * 7 + [1] * 11 + [0])
    sentence = "The table has precision recall f1-score support\n\n"
    for whole in (sentence + text, text + sentence):
        assert f1fig.read(here("r.txt", whole))[0].tallies["0"][:3] == (7, 1, 2)


@pytest.mark.parametrize(
    "log",
    [
        *(
            f"train confusion matrix: [[500, 0], [0, 400]]\n{words}%s\n"
            for words in (
                "Confusion matrix on the test set: ",
                "Test confusion matrix at epoch 5: ",
                "Final test matrix:\n",
                "Testing:\n",
                "Test results\n------------\n",
                "testCM: ",
                "cm: \x1b[32m",
            )
        ),
        "x[:2] = [[5 1]\n [4 9]]\nconfusion matrix on test data: %s\n",
        "sample input_ids: tensor([[ 101, 2023],\n [ 101, 2003]])\nfinal: %s\n",
    ],
)
def test_a_second_matrix_in_a_log_is_not_passed_over(here, log):
    with pytest.raises(InputError, match="several NumPy matrices"):
        f1fig.read(here("run.log", log % SQUARE), rows="actual")


def test_the_line_of_a_logs_matrix_is_told(here, run):
    name = here("run.log", f"start\nConfusion matrix on the test set: {SQUARE}\n")
    ran = run("report", name, "--rows", "actual")
    assert "(at line 2)" in ran.err and "34 examples" in ran.out


@pytest.mark.parametrize("separator", "\t;|")
def test_commas_in_cells_of_several_lines_are_no_separator(here, separator):
    texts = ["Hello, Bob, hi\nThanks, Ann, bye", "ok, yes, no\nfine, a, b"]
    frame = pd.DataFrame({"y_true": [*"ab"] * 10, "y_pred": [*"bb"] * 10, "text": texts * 10})
    (result,) = f1fig.read(here("p.txt", frame.to_csv(sep=separator, index=False)))
    assert result.cells == {("a", "b"): 10, ("b", "b"): 10}


def test_a_stray_quote_after_a_comma_does_not_make_commas_the_separator(here):
    text = 'Results, run 3\ntext\ty_true\ty_pred\nhe said, "wow\ta\tb\n' + "x\tb\tb\n" * 21
    assert f1fig.read(here("p.tsv", text))[0].cells == {("a", "b"): 1, ("b", "b"): 21}
