"""Files as people really save them. Most hold the same 22 predictions."""

import gzip
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from engines import parquet_of, pl

import f1fig
from f1fig import InputError

CELLS = {"ant": (4, 1, 0), "bee": (2, 5, 1), "fly": (0, 3, 6)}
ROWS = [
    (a, p) for a, row in CELLS.items() for p, n in zip(CELLS, row, strict=True) for _ in range(n)
]
RIGHT = {"ant": (4, 2, 1), "bee": (5, 4, 3), "fly": (6, 1, 3)}
FRAME = pd.DataFrame(ROWS, columns=["actual", "predicted"])
CROSSTAB = pd.crosstab(FRAME.actual, FRAME.predicted)


def lines(pattern="{a},{p}\n", rows=ROWS):
    return "".join(pattern.format(a=a, p=p, i=i) for i, (a, p) in enumerate(rows))


def grid(pattern="{name},{0},{1},{2}\n"):
    return "".join(pattern.format(*row, name=name, sum=sum(row)) for name, row in CELLS.items())


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


PLAIN = "actual,predicted\n" + lines()
LONG = "".join(
    f"{a},{p},{n}\n" for a, row in CELLS.items() for p, n in zip(CELLS, row, strict=True)
)
BY_POSITION = {"actual": 1, "predicted": 2}
SAME = {
    "plain.csv": PLAIN,
    "bom-crlf.csv": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old-mac.csv": PLAIN.replace("\n", "\r"),
    "excel.csv": "sep=;\nTrue Label;Predicted Label\n" + lines("{a};{p}\n") + ";\n;\n",
    "tabs.tsv": "PRED\tGold\n" + lines("{p}\t{a}\n"),
    "pipes.txt": "truth|guess\n" + lines("{a}|{p}\n"),
    "spaces.txt": "obs pred\n" + lines("{a} {p}\n"),
    "title.csv": "Insects, run 3\n# exported,today,by hand\n\nid, y_true , yPred\n"
    + lines("{i}, {a}, {p}\n\n"),
    "quoted.csv": "text,label,prediction\n" + lines('"one, two\nthree ""{i}""",{a},{p}\n'),
    "inches.csv": "text,label,prediction\n" + lines('{i}" nail,{a},{p}\n'),
    "qualified.csv": "species,pred_species\n" + lines(),
    "trailing.csv": "actual,predicted,,\n" + lines("{a},{p},,\n"),
    "joined.csv": "".join("actual,predicted\n" + lines(rows=r) for r in (ROWS[:9], ROWS[9:])),
    "upper.csv": "actual,predicted\n" + lines(rows=[(a, p.upper()) for a, p in ROWS]),
    "no-header.csv": ("A title\n" + lines(), BY_POSITION),
    "odd-header.csv": ("id,x,y\n" + lines("{i},{a},{p}\n"), {"actual": 2, "predicted": 3}),
    "utf-16.csv": (PLAIN.encode("utf-16"), {"encoding": "utf-16"}),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
    "long.csv": "Reference,Prediction,Freq\n" + LONG,
    "long-totals.csv": "actual,predicted,n\n" + LONG + "ant,Sum,5\nTotal,,22\n",
    "long-wide.csv": ("actual,predicted,n,note\n" + LONG.replace("\n", ",x\n"), {"count": "n"}),
    "wide.csv": ("n,text,actual,predicted\n" + lines("{i},x,{a},{p}\n"), {"count": "none"}),
    "crosstab.csv": pd.crosstab(FRAME.actual, FRAME.predicted, margins=True).to_csv(),
    "corner.csv": "Report,2027\nActual \\ Predicted,ant,bee,fly\n" + grid() + "Source: run 3\n",
    "turned.csv": CROSSTAB.T.to_csv(),
    "prefixes.csv": ",pred_ant,pred_bee,pred_fly,Total\n"
    + grid("Actual {name},{0},{1},{2},{sum}\n"),
    "suffixes.csv": ",ant (pred),bee (pred),fly (pred)\n" + grid(),
    "shuffled.csv": "true,fly,ant,bee,recall,N\n" + grid("{name},{2},{0},{1},80%,{sum}\n"),
    "names-last.csv": "ant,bee,fly,actual\n" + grid("{0},{1},{2},{name}\n"),
    "remarks.csv": "actual,ant,bee,fly,Remarks\n" + grid("{name},{0},{1},{2},checked\n"),
    "banners.csv": ",,Predicted,,\n,,ant,bee,fly\nActual" + grid(",{name},{0},{1},{2}\n"),
    "pandas-text.csv": "predicted,ant,bee,fly\nactual,,,\n" + grid(),
    "blanks.csv": "actual,ant,bee,fly\n" + grid().replace(",0", ","),
    "columns-only.csv": ("ant,bee,fly\n" + grid("{0},{1},{2}\n"), {"rows": "actual"}),
    "rows-only.csv": (grid(), {"rows": "actual"}),
    "r-table.txt": ('"ant" "bee" "fly"\n' + grid('"{name}" {0} {1} {2}\n'), {"rows": "actual"}),
    "savetxt.txt": (
        grid("{0:.18e} {1:.18e} {2:.18e}\n"),
        {"rows": "actual", "labels": "ant,bee,fly"},
    ),
    "numbered.csv": (
        "0,1,2\n" + grid("{0},{1},{2}\n"),
        {"rows": "actual", "labels": "ant,bee,fly"},
    ),
    "dashes.csv": "actual,ant,bee,fly,Row Count\n"
    + grid("{name},{0},{1},{2},{sum}\n").replace(",0", ",-"),
    "colons.csv": ",Predicted: ant,Predicted: bee,Predicted: fly\n"
    + grid("Actual = {name},{0},{1},{2}\n"),
    "prefixes-only.csv": "pred_ant,pred_bee,pred_fly\n" + grid("{0},{1},{2}\n"),
    "index-name.csv": "predicted,ant,bee,fly\nlabel,,,\n" + grid(),
    "spark.csv": ("label_prediction,ant,bee,fly\n" + grid(), {"rows": "actual"}),
    "commented.txt": ("# ant bee fly\n" + grid("{0} {1} {2}\n"), {"rows": "actual"}),
    "ids.csv": "ref_id,prediction_id,label,prediction\n" + lines("{i},{i},{a},{p}\n"),
    "total-first.csv": (
        "class,tp,fp,fn\nall,15,7,7\nant,4,2,1\nbee,5,4,3\nfly,6,1,3\n",
        {"per_class": True},
    ),
    "per-class.csv": (
        "FN,class,TP,FP\n1,ant,4,2\n3,bee,5,4\n3,fly,6,1\n7,Total,15,7\n",
        {"per_class": True},
    ),
    "records.json": FRAME.to_json(orient="records", indent=1),
    "pandas.json": FRAME.to_json(),
    "split.json": FRAME.to_json(orient="split"),
    "columns.json": json.dumps({"model": "x", **FRAME.to_dict("list")}),
    "wrapped.json": json.dumps({"rows": FRAME.to_dict("records")}),
    "lines.jsonl": FRAME.to_json(orient="records", lines=True),
    "lines.json": FRAME.to_json(orient="records", lines=True),
    "matrix.json": (
        json.dumps({"classes": list(CELLS), "matrix": list(CELLS.values())}),
        {"rows": "actual"},
    ),
    "logged.json": (
        json.dumps({"epoch": 3, "labels": list(CELLS), "cm": list(CELLS.values())}),
        {"rows": "actual"},
    ),
    "nested.json": (CROSSTAB.to_json(orient="index"), {"rows": "actual"}),
    "labels.parquet": parquet_of(FRAME),
    "labels.xlsx": workbook(
        About=[["Read me"]], Data=[["Title"], [], ["Actual", "Predicted"], *ROWS]
    ),
    "offset.xlsx": workbook(
        S=[[], [None, "actual", *CELLS], *([None, k, *v] for k, v in CELLS.items())]
    ),
    "sheets.xlsx": (workbook(Old=ROWS, New=[["gold", "pred"], *ROWS]), {"sheet": "new"}),
}


def counts(result):
    return {label: tally[:3] for label, tally in result.tallies.items()}


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_counts(name, here):
    content, options = SAME[name] if isinstance(SAME[name], tuple) else (SAME[name], {})
    (result,) = f1fig.read(here(name, content), **options)
    assert counts(result) == RIGHT


def test_a_crosstab_in_parquet_keeps_its_unnamed_index(here):
    name = here("crosstab.parquet", parquet_of(CROSSTAB.rename_axis(index=None)))
    (result,) = f1fig.read(name, rows="actual")
    assert counts(result) == RIGHT


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as package:
        for name, content in files.items():
            package.writestr(name, content)
    return out.getvalue()


REFUSED = {
    "empty.csv": ("", "empty"),
    "header.csv": ("actual,predicted\n", "no rows"),
    "binary.csv": (bytes(range(256)), "--encoding"),
    "latin.csv": ("actual,predicted\né,é\n".encode("latin-1"), "--encoding"),
    "long-row.csv": ("text,actual,predicted\nx,a,a\nx, y,a,a\n", "line 3 has 4 cells"),
    "cut.csv": ("actual,predicted,score\ncat,cat,1\ncat,ca", "line 3 has 2 cells"),
    "open-quote.csv": ('actual,predicted\na,a\na,"b\na,a\n', "line 3 opens a quote"),
    "stray-quotes.csv": ('t,actual,predicted\n"x,a,a\ny,b,b\nz",a,b\n', "line 2 .* stray quote"),
    "missing.csv": (
        "actual,predicted\na,a\n\na,\n",
        "line 4 has no predicted label.*--drop-missing",
    ),
    "na.csv": ("actual,predicted\n1,1\nNA,0\n", "line 3 has no actual"),
    "scores.csv": ("actual,predicted\n1,0.9\n0,1.0\n", "--threshold"),
    "unrelated.csv": ("actual,predicted\nyes,1\nno,0\n", "'no' and 'yes'.*'0' and '1'"),
    "case.csv": ("actual,predicted\ncat,cat\nCat,cat\n", "--case"),
    "two-predictions.csv": ("actual,pred,prediction\na,a,a\n", "--predicted"),
    "label-alone.csv": ("label,truth\na,a\nb,a\na,b\n", "--predicted"),
    "unknown.csv": ("x,y\n" + lines("{i},1\n"), "--actual and --predicted"),
    "count.csv": ("text,n,actual,predicted\nx,4,a,a\n", "--count none"),
    "perhaps-count.csv": ("actual,predicted,len\na,a,40\n", "--count 'len'"),
    "target.csv": ("target,label,prediction\na,a,a\n", "--actual"),
    "spark.csv": ("label_prediction,0,1\n0,5,1\n1,2,7\n", "--rows"),
    "outer-keys.json": (CROSSTAB.to_json(), "--rows.*outer keys"),
    "error.csv": ("actual,predicted\na,a\na,#REF!\n", "line 3 has no predicted"),
    "error.xlsx": (workbook(S=[["actual", "a", "b"], ["a", 5, "#REF!"], ["b", 2, 7]]), "#REF!"),
    "formula.xlsx": (workbook(S=[["actual", "a", "b"], ["a", 5, "=2+3"], ["b", 2, 7]]), "UNCALC"),
    "orientation.csv": (",a,b\na,1,2\nb,3,4\n", "--rows"),
    "shares.csv": ("actual,a,b\na,0.5,0.5\nb,0,1\n", "not proportions"),
    "negative.csv": ("actual,a,b\na,1,-2\nb,0,1\n", "row 'a', column 'b': .* negative"),
    "dotted.csv": ("actual;a;b\na;7.000;2\nb;0;1\n", "thousands separator"),
    "word.csv": ("actual,a,b,c\na,1,2,3\nb,some,many,1\nc,1,1,1\n", "'some' is not a count"),
    "stale.csv": ("actual,a,b\na,5,1\nb,2,7\nSum,7,9\n", "'Sum' is not the sum"),
    "short-matrix.csv": ("actual,a,b\na,5,1\nb,2", "line 3 has 2 cells"),
    "twice.csv": ("actual,a,b\na,5,1\na,2,2\n", "2 rows of the matrix are called 'a'"),
    "cut.json": ('[{"actual": 1', "not valid JSON at line 1"),
    "labels.json": ('{"matrix": [], "labels": false}', "must be a list"),
    "uneven.json": ('{"actual": [1, 2], "pred": [1]}', "2 values"),
    "lists.json": ('[{"actual": ["a"], "pred": ["a"]}]', "--multilabel"),
    "null.jsonl": ('{"actual": 1, "pred": 1}\n{}\n', "line 2 has no actual"),
    "cut.parquet": (parquet_of(FRAME)[:-20], "Parquet"),
    "cut.xlsx": (workbook(S=ROWS)[:-40], "workbook"),
    "other.xlsx": (zipped(a="b"), "workbook"),
    "two-sheets.xlsx": (workbook(A=ROWS, B=ROWS), "--sheet"),
    "cut.csv.gz": (gzip.compress(PLAIN.encode())[:-12], "gzip"),
    "plain.svg": ("<svg/>", "carries no counts"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_ambiguous_or_broken_is_refused_by_cause(name, here):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=f"^{name}: .*{message}"):
        f1fig.read(here(name, content))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actual": "actaul"}, "Did you mean 'actual'"),
        ({"by": "actual", "actual": 1}, "different columns"),
        ({"positive": "bea"}, "Did you mean 'bee'"),
        ({"labels": "x,y"}, "none of --labels"),
        ({"score": "predicted"}, "--threshold"),
        ({"per_class": True}, "TP, FP and FN"),
    ],
)
def test_wrong_options(here, options, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("p.csv", PLAIN), **options)


def read(here, rows, **options):
    return f1fig.read(here("p.csv", "actual,predicted\n" + rows.replace(" ", "\n")), **options)[0]


@pytest.mark.parametrize(
    ("rows", "classes", "positive"),
    [
        ("1,1.0 0,0E-01", ("0", "1"), "1"),
        ("0,0", ("0", "1"), "1"),
        ("No,No", ("No", "Yes"), "Yes"),
        ("yes,no", ("no", "yes"), "yes"),
        ("True,1 FALSE,0", ("FALSE", "TRUE"), "TRUE"),
        ("spam,ham ham,ham", ("ham", "spam"), None),
        ("10,2 1,1 -3,-3", ("-3", "1", "2", "10"), None),
        ("007,7 7,7", ("007", "7"), None),
        ("1.1,1.1 1.10,1.1", ("1.1", "1.10"), None),
        ("None,NA mild,mild", ("mild", "NA", "None"), None),
        ("e\u0301,é", ("é",), None),
        ("c,C C,c", ("C", "c"), None),
    ],
)
def test_which_labels_are_one_class(here, rows, classes, positive):
    result = read(here, rows)
    assert (result.classes, result.positive) == (classes, positive)


def test_case_labels_and_missing_options(here):
    assert read(here, "cat,cat Cat,cat", case="fold").classes == ("cat",)
    assert read(here, "cat,cat Cat,cat", case="keep").classes == ("Cat", "cat")
    assert read(here, "a,b b,b c,c", labels="c,z,a").classes == ("c", "z", "a", "b")
    assert read(here, "a,b", labels="a,b").total == 1
    dropped = read(here, "a,a ,a a, a,b", drop_missing=True)
    assert (dropped.total, dropped.dropped) == (2, 2)


def test_a_first_row_that_could_be_either_needs_an_option(here):
    name = here("p.csv", "x,y\na,b\nb,b\n")
    with pytest.raises(InputError, match="--header or --no-header"):
        f1fig.read(name, **BY_POSITION)
    assert [f1fig.read(name, header=h, **BY_POSITION)[0].total for h in (True, False)] == [2, 3]


def test_scores_are_positive_from_the_threshold(here):
    name = here("s.csv", "label;p\nill;0,5\nill;0,49\nwell;0,7\nwell;1e-3\n")
    (result,) = f1fig.read(name, score="p", threshold=0.5, positive="ill")
    assert (result.tallies["ill"], result.negative) == ((1, 1, 1, 1), "well")
    with pytest.raises(InputError, match="--positive"):
        f1fig.read(name, score="p", threshold=0.5)


def test_groups_share_classes_and_the_positive(here):
    groups = f1fig.read(here("g.csv", "m,actual,predicted\nz,0,0\na,1,0\nz,0,0\n"), by="m")
    assert [(g.name, g.positive, g.total) for g in groups] == [("z", "1", 2), ("a", "1", 1)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.csv", 'actual,predicted\n"a, b",a\nb,b\n,a\n'),
        ("printed.csv", "actual,predicted\n\"['a', 'b']\",['a']\n['b'],['b']\n[],['a']\n"),
        ("mixed.csv", "actual,predicted\n['a' 'b'],\"('a',)\"\n{'b'},['b']\nset(),['a']\n"),
        ("m.json", json.dumps({"actual": [["a", "b"], ["b"], []], "pred": [["a"], ["b"], ["a"]]})),
        (
            "m.parquet",
            parquet_of(
                pd.DataFrame({"actual": [["a", "b"], ["b"], []], "pred": [["a"], ["b"], ["a"]]})
            ),
        ),
    ],
)
def test_multilabel(here, name, content):
    (result,) = f1fig.read(here(name, content), multilabel=",")
    assert dict(result.tallies) == {"a": (1, 1, 0, 1), "b": (1, 0, 1, 1)}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", 'True Negative,FN,model,fp,TP\n4,3,x,2,"7,000"\n'),
        ("turned.csv", "metric,x\nTP,7e3\nFP,2\nFN,3.0\nTN,4\n"),
        ("one.json", '{"name": "x", "tp": 7000, "fp": 2, "fn": 3, "tn": 4}'),
        ("keyed.json", '{"x": {"tp": 7000, "fp": 2, "fn": 3, "tn": 4}}'),
    ],
)
def test_named_counts(here, name, content):
    assert f1fig.read(here(name, content)) == [
        f1fig.from_counts(tp=7000, fp=2, fn=3, tn=4, name="x")
    ]


def test_matrix_details(here):
    def matrix(content, **options):
        return f1fig.read(here("m.csv", content), **options)[0]

    assert matrix("actual,z,a\nz,1,2\na,3,4\n").classes == ("z", "a")
    assert counts(matrix("actual,b\na,2\nb,3\n")) == {"a": (0, 0, 2), "b": (3, 2, 0)}
    assert matrix("actual,a,Sum\na,5,1\nSum,2,7\n").classes == ("a", "Sum")
    assert matrix("actual,P,N\nP,1,1\nN,1,1\n").total == 4
    assert matrix("y_true,0,1\n0,5,1\n1,2,7\n").tallies["1"] == (7, 1, 2, 5)
    assert matrix("5,1\n2,7\n", rows="actual").positive is None
    assert matrix("5.000,1.000\n2.000,7.000\n", rows="actual").total == 15
    with pytest.raises(InputError, match="--rows disagrees"):
        matrix("actual,a,b\na,1,2\nb,3,4\n", rows="predicted")


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("V1,V2 5,1 2,7", {"V1": (5, 2, 1), "V2": (7, 1, 2)}),
        ("0,1 0,50,3 1,4,70", {"0": (50, 4, 3), "1": (70, 3, 4)}),
        ("Actual,pred_0,pred_1 0,50,3 1,4,70", {"0": (50, 4, 3), "1": (70, 3, 4)}),
        ("actual,ok,error ok,5,2", {"ok": (5, 0, 2), "error": (0, 2, 0)}),
        ("9,,, ,8,, ,2,7,2 ,,,6", {"0": (9, 0, 0), "1": (8, 2, 0), "2": (7, 0, 4), "3": (6, 2, 0)}),
        ("27,, ,35,3 3,2,20", {"0": (27, 3, 0), "1": (35, 2, 3), "2": (20, 3, 5)}),
        ("V1,V2 2, 1,", {"V1": (2, 1, 0), "V2": (0, 0, 1)}),
        (",0 0,30 1,7", {"0": (30, 7, 0), "1": (0, 0, 7)}),
        ("y,0,1 1,3,70", {"0": (0, 3, 0), "1": (70, 0, 3)}),
        ("actual,forecast,news forecast,5,1 news,2,7", {"forecast": (5, 2, 1), "news": (7, 1, 2)}),
    ],
)
def test_names_that_could_be_mistaken_for_counts_or_columns(here, content, cells):
    assert counts(f1fig.read(here("m.csv", content.replace(" ", "\n")), rows="actual")[0]) == cells


def test_no_first_row_is_lost_without_a_header(here):
    name = here("p.csv", "1,ant,ant,\n\n2,bee,bee,x\n3,fly,bee,y\n")
    assert f1fig.read(name, actual=2, predicted=3, header=False)[0].total == 3


def test_usual_column_names_can_be_classes(here):
    assert f1fig.read(here("p.csv", "gold,guess\nguess,guess\n"), **BY_POSITION)[0].total == 2
    assert f1fig.read(here("p.csv", "true,pred\ntrue,false\n"))[0].tallies["true"].fn == 1


def test_a_row_of_separators_is_mentioned_or_is_two_empty_sets(here, run):
    name = here("p.csv", "actual,predicted\na,a\n,\nb,a\n")
    assert "skipped 1 empty row, from line 3" in run("report", name).err
    assert f1fig.read(name, multilabel="|")[0].total == 3


@pytest.mark.parametrize("cell", ["[1, 0, 1]", "[1 0]", "['O', 'B', 'O']", "1|0"])
def test_indicators_and_tag_sequences_are_not_sets(here, cell):
    with pytest.raises(InputError, match="not sets of labels"):
        f1fig.read(here("p.csv", f'actual,predicted\n"{cell}","{cell}"\n'), multilabel="|")


def test_rows_of_counts_are_never_summed_unasked(here):
    with pytest.raises(InputError, match="--per-class"):
        f1fig.read(here("c.csv", "model,cut,tp,fp,fn\nx,0.3,1,2,3\nx,0.5,1,1,3\n"), by="model")


def test_several_inputs_are_named_for_their_files(here):
    names = here("old/p.csv", PLAIN), here("new/p.csv", PLAIN), here("other.csv", PLAIN)
    assert [result.name for result in f1fig.read(*names)] == ["old/p", "new/p", "other"]


def test_an_enum_column_keeps_its_order(here):
    levels = pl.Series(["high", "low"], dtype=pl.Enum(["low", "high"]))
    pl.DataFrame({"actual": levels, "predicted": levels}).write_parquet("e.parquet")
    assert f1fig.read("e.parquet")[0].classes == ("low", "high")


def test_a_nested_column_is_no_matrix_though_rows_is_a_default(here):
    here("p.json", json.dumps({"y_true": [*"ab"], "y_pred": [*"aa"], "box": [[3, 3], [5, 5]]}))
    manifest = '[defaults]\nrows = "actual"\n[[figure]]\ninput = "p.json"\noutput = "p.svg"\n'
    (path,) = f1fig.build(here("f1fig.toml", manifest)).written
    assert f1fig.read(path)[0].cells == {("a", "a"): 1, ("b", "a"): 1}
