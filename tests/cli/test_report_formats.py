import csv
import io
import subprocess

import markdown
import pytest
from conftest import ROOT
from lxml import html
from markdown_it import MarkdownIt

DIGITS = str(ROOT / "examples" / "digits.csv")
LABELS = ["[a]", "*b*", "a|b", "a\\|b", "<b>&amp;", "$x_1^2$", "`c` ~~d~~", "=1+1", "@x", "50% #1"]
LABELS += ["\\input{x}", "a--b", "\"q\" 'r'", "café", "007", "-1"]


@pytest.fixture
def awkward(here):
    text = io.StringIO()
    csv.writer(text).writerows([("actual", "predicted"), *((label, label) for label in LABELS)])
    return here("a.csv", text.getvalue())


def rows(done):
    return list(csv.reader(io.StringIO(done.out)))


def test_one_result_is_a_table_of_classes(run):
    lines = run("report", "--counts", "tp=3,fp=1,fn=2,tn=4", "--format", "markdown").out.split("\n")
    assert lines[2] == "| P | 3 | 1 | 2 | 4 | 0.750 | 0.600 | 0.667 |"
    assert lines[4] == "| macro avg |  |  |  |  | 0.708 | 0.700 | 0.697 |"


def test_several_results_are_a_row_each(run, here):
    counts = "--counts", "A:tp=3,fp=1,fn=2,tn=4", "--counts", "B:tp=0,fp=0,fn=2"
    assert rows(run("report", *counts, "--format", "csv")) == [
        ["name", "examples", "accuracy", "precision", "recall", "F1"],
        ["A", "10", "0.7", "0.75", "0.6", str(2 / 3)],
        ["B", "", "", "", "0.0", "0.0"],
    ]
    name = here("a.csv", "y,m,k\na,a,a\nb,b,a\nc,c,c\n")
    models = "--actual", "y", "--predicted", "m", "--predicted", "k"
    done = run("report", name, *models, "--format", "csv")
    header, _, second = rows(done)
    assert float(second[header.index("macro F1")]) == 5 / 9
    assert "an undefined rate counts as 0" in done.err


def test_labels_stay_text_in_markdown(run, awkward):
    text = run("report", awkward, "--format", "markdown").out
    common = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    for page in (common, markdown.markdown(text, extensions=["extra"])):
        assert set(html.fromstring(page).xpath("//td[1]/text()")) > set(LABELS)


def test_labels_stay_text_in_a_spreadsheet(run, awkward):
    found = {row[0] for row in rows(run("report", awkward, "--format", "csv"))}
    assert found > {f"'{label}" if label in ("=1+1", "@x", "007") else label for label in LABELS}


def test_latex_compiles_and_shows_the_labels(run, here, need, awkward):
    table = run("report", awkward, "--format", "latex").out
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    name = here("t.tex", f"{start}\n{table}\\end{{document}}")
    subprocess.run([need("pdflatex"), "-halt-on-error", name], check=True, input=b"")
    shown = subprocess.check_output([need("pdftotext"), "t.pdf", "-"], text=True)
    for label in ("[a]", "*b*", "a|b", "<b>&amp;", "50% #1", "\\input{x}", "a--b"):
        assert label in shown


def test_json_has_two_spellings_and_formats_do_not_mix(run):
    command = "report", "--counts", "tp=3,fp=1,fn=2"
    assert run(*command, "--json").out == run(*command, "--format", "json").out
    assert "one format" in run(*command, "--json", "--format", "csv", status=2).err


@pytest.mark.parametrize(("options", "size"), [((), ""), (("--interval", "0.95"), r"\small")])
def test_a_latex_comparison_fits_across_a_two_column_page(run, here, need, options, size):
    table = run("report", DIGITS, "--by", "model", "--format", "latex", *options).out
    start = r"\documentclass[twocolumn]{article}\usepackage{booktabs}\begin{document}"
    name = here("t.tex", f"{start}\\begin{{table*}}{size}\n{table}\\end{{table*}}\\end{{document}}")
    log = subprocess.check_output([need("pdflatex"), "-halt-on-error", name], input="", text=True)
    assert "Output written" in log and "Overfull" not in log


def test_an_intervals_ends_follow_their_value(run):
    command = "report", DIGITS, "--by", "model", "--format", "csv", "--interval", "0.9"
    header, first, *_ = rows(run(*command))
    at = header.index("macro F1")
    assert header[at + 1 : at + 3] == ["macro F1 low", "macro F1 high"]
    assert float(first[at + 1]) < float(first[at]) < float(first[at + 2])
    assert "no intervals" in run(*command, "--macro", "f1-of-means").err
