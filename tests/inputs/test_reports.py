"""Classification reports as scikit-learn and pandas write them."""

import json
from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, multilabel_confusion_matrix

import f1fig
from f1fig import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NAMES = np.array(["cat", "tall reed", "class 2", "0.5", "é"])


def sample(seed, size=60, right=0.6):
    random = np.random.default_rng(seed)
    names = NAMES[: random.integers(2, 6)]
    actual = random.choice(names, size)
    return actual, np.where(random.random(size) < right, actual, random.choice(names, size))


def truth(actual, predicted, labels=None):
    labels = labels or sorted({*actual, *predicted})
    grids = multilabel_confusion_matrix(actual, predicted, labels=labels)
    return {str(c): (g[1, 1], g[0, 1], g[1, 0]) for c, g in zip(labels, grids, strict=True)}


def counts(result):
    return {label: tally[:3] for label, tally in result.tallies.items()}


FORMS = {
    "r.json": json.dumps,
    "nested.json": lambda r: json.dumps({"loss": 0.3, "test": {"seeds": [1, 2], "report": r}}),
    "sorted.json": lambda r: json.dumps(r, sort_keys=True, indent=1),
    "r.csv": lambda r: pd.DataFrame(r).T.to_csv(),
    "across.csv": lambda r: pd.DataFrame(r).to_csv(),
    "rounded.csv": lambda r: pd.DataFrame(r).T.round(4).to_csv(sep=";", decimal=","),
    "fixed.csv": lambda r: pd.DataFrame(r).T.to_csv(float_format="%.3f"),
    "commas.csv": lambda r: pd.DataFrame(r).T.to_csv(float_format="%.3f", sep=";", decimal=","),
    "reset.csv": lambda r: pd.DataFrame(r).T.reset_index().to_csv(),
    "noted.csv": lambda r: pd.DataFrame(r).T.assign(note="first try").to_csv(),
    "printed.txt": lambda r: str(pd.DataFrame(r).T),
    "printed-across.txt": lambda r: f"fit\nReport: {pd.DataFrame(r).to_string()}\ndone",
    "stripped.txt": lambda r: pd.DataFrame(r).round(4).to_string().strip(),
    "printed.json": lambda r: json.dumps({"report": pd.DataFrame(r).to_string()}),
    "columns.json": lambda r: pd.DataFrame(r).T.to_json(),
    "across.json": lambda r: pd.DataFrame(r).to_json(),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_saved_report_gives_back_its_counts(here, name):
    for seed in range(8):
        labels = sample(seed, 300)
        text = FORMS[name](classification_report(*labels, output_dict=True))
        (result,) = f1fig.read(here(name, text))
        assert (counts(result), result.total) == (truth(*labels), 300)


@pytest.mark.parametrize("zero", [0, 1, np.nan])
def test_a_report_is_read_right_or_refused_as_unsettled(zero):
    read = 0
    for seed, size, right in product(range(5), (6, 60, 900), (0.1, 0.8)):
        pair = sample(seed, size, right)
        labels = ["cat", "tall reed"] if seed == 4 else None
        for form in ({}, {"digits": 4}, {"output_dict": True}):
            report = classification_report(*pair, labels=labels, zero_division=zero, **form)
            try:
                assert counts(f1fig.from_report(report)) == truth(*pair, labels)
                read += 1
            except InputError as error:
                assert "too rounded" in str(error) or "has no hit" in str(error)
    assert read > 60


def test_a_report_is_refused_just_where_two_matrices_print_alike():
    printed = {}
    for tp, tn in product(range(88, 97), range(108, 117)):
        predicted = [1] * tp + [0] * (130 - tp) + [0] * tn + [1] * (140 - tn)
        text = classification_report([1] * 130 + [0] * 140, predicted)
        printed.setdefault(text, []).append((tp, 140 - tn, 130 - tp, tn))
    inner = {t: own for t, own in printed.items() if 89 < own[0][0] < 95 and 109 < own[0][3] < 115}
    assert {len(own) > 1 for own in inner.values()} == {True, False}
    for text, own in inner.items():
        if len(own) == 1:
            assert f1fig.from_report(text).tally("1") == own[0]
        else:
            with pytest.raises(InputError, match="too rounded"):
                f1fig.from_report(text)


def test_a_perfect_dict_is_exact_but_its_text_is_rounded():
    labels = [0, 1] * 3000
    result = f1fig.from_report(classification_report(labels, labels, output_dict=True))
    assert result == f1fig.from_labels(labels, labels)
    with pytest.raises(InputError, match="too rounded"):
        f1fig.from_report(classification_report(labels, labels))


def test_a_multilabel_report_says_so():
    actual, predicted = np.random.default_rng(0).integers(0, 2, (2, 30, 3))
    result = f1fig.from_report(classification_report(actual, predicted))
    assert result.multilabel and counts(result) == counts(f1fig.from_labels(actual, predicted))


def test_a_class_may_be_called_accuracy():
    pair = ["accuracy"] * 3 + ["b"] * 4, ["accuracy"] * 2 + ["b"] * 5
    assert counts(f1fig.from_report(classification_report(*pair))) == truth(*pair)


def test_seqevals_entities():
    rates = {"precision": 2 / 3, "recall": 0.5, "f1": 4 / 7, "number": np.int64(4)}
    result = f1fig.from_report({"PER": rates, "overall_f1": 4 / 7, "overall_accuracy": 0.9})
    assert dict(result.tallies) == {"PER": (2, 1, 2, None)}


def test_a_report_in_a_log_accounts_for_the_other_lines(here, run):
    text = f"[12:00] fit\nReport: {classification_report(*sample(1))}\ndone\n"
    assert "2 title or note, 1 header" in run("report", here("run.log", text)).out


def test_several_reports_are_several_results(here):
    pairs = {"train": sample(1), "test": sample(2)}
    reports = {k: classification_report(*pair, output_dict=True) for k, pair in pairs.items()}
    here("m.json", json.dumps({name: {"report": r} for name, r in reports.items()}))
    frames = {name: pd.DataFrame(report).T for name, report in reports.items()}
    here("m.csv", pd.concat(frames, names=["split", "class"]).to_csv())
    for results in (f1fig.read("m.json"), f1fig.read("m.csv", by="split")):
        assert {r.name: counts(r) for r in results} == {k: truth(*p) for k, p in pairs.items()}
    with pytest.raises(InputError, match="--by"):
        f1fig.read("m.csv")


def test_what_is_not_one_whole_report_is_refused(here):
    text = classification_report(*sample(0))
    frame = pd.DataFrame(classification_report(*sample(0), output_dict=True)).T
    for content, message in {
        text + text: r"several classification reports, at lines 1 and \d+;",
        f"{frame.T.to_string()}\n" * 2: "several classification reports, at lines 2 and 7;",
        frame.to_string(max_rows=4): "pandas shortened",
        frame.T.to_string(max_cols=4): "pandas shortened",
        frame.T.to_string(line_width=50): "shortened or wrapped",
        frame.T.to_string(header=False): "no class name above",
        json.dumps(text): "printed inside one value",
        json.dumps([{"epoch": 1, "report": text}]): "printed inside one value",
        f"{json.dumps({'epoch': 1, 'report': text})}\n" * 2: "printed inside one value",
        "\n".join(line for line in text.split("\n") if " cat " not in line): "may be missing",
        "class,precision,recall,f1,support\na,1.00,1,1,2\nb,1,1,1,3\nAll,1,1,1,5\n": "sum of the",
        frame.to_csv(index=False): "no class names",
        frame.assign(recall=0.123456).to_csv(): "no whole counts",
        "model,precision,recall,f1,support\na,0.5,0.5,0.5,2\nb,1.0,1.0,1.0,2\n": "--per-class",
    }.items():
        with pytest.raises(InputError, match=message):
            f1fig.read(here("r.txt", content))


@pytest.mark.parametrize("form", ["markdown", "csv"])
@pytest.mark.parametrize(
    "options", [[], ["--macro", "f1-of-means", "--beta", "2"], ["--interval", "0.95"]]
)
def test_f1figs_own_table_gives_back_its_counts(here, run, form, options):
    names = ["<unk>", "a|b", "R&amp;D", "*x_y*", "accuracy"]
    pair = np.random.default_rng(0).choice(names, (2, 9000))
    here("p.csv", pd.DataFrame({"actual": pair[0], "predicted": pair[1]}).to_csv())
    here("t.txt", run("report", "p.csv", "--format", form, *options).out)
    (result,) = f1fig.read("t.txt", per_class=True)
    assert (counts(result), result.total) == (truth(*pair), 9000)
    assert {r.name: r.tally(r.positive)[:3] for r in f1fig.read("t.txt")} == truth(*pair)


def test_f1figs_own_comparison_is_told_that_it_has_no_counts(here, run):
    specs = [f"--counts={name}:tp=3,fp=1,fn=2,tn=9" for name in "AB"]
    with pytest.raises(InputError, match=r"holds rates .* but no counts"):
        f1fig.read(here("t.md", run("report", *specs, "--format", "markdown").out))


def test_a_reports_text_may_be_a_json_string(here):
    pairs = {"train": sample(1), "test": sample(2)}
    texts = {name: classification_report(*pair) for name, pair in pairs.items()}
    text, history = texts["test"], {"loss": [0.5, 0.4], "val_loss": [0.6, 0.5]}
    for value in (text, {"loss": 0.3, "report": text}, {**history, "test": {"report": text}}):
        (result,) = f1fig.read(here("m.json", json.dumps(value)))
        assert counts(result) == truth(*pairs["test"])
    results = f1fig.read(here("m.json", json.dumps(texts)))
    assert {r.name: counts(r) for r in results} == {k: truth(*p) for k, p in pairs.items()}


def test_what_is_exact_is_read_before_a_reports_text(here):
    actual, predicted = (side.tolist() for side in sample(1, 9000))
    text = classification_report(actual, predicted)
    for exact, options in [
        ({"dict": classification_report(actual, predicted, output_dict=True)}, {}),
        ({"y_true": actual, "y_pred": predicted}, {}),
        ({"a": actual, "b": predicted}, {"actual": "a", "predicted": "b"}),
    ]:
        (result,) = f1fig.read(here("m.json", json.dumps({"text": text, **exact})), **options)
        assert counts(result) == truth(actual, predicted)


@pytest.mark.parametrize("zero", [0, np.nan])
def test_a_frame_of_a_report_gives_back_its_counts(zero):
    never_predicted = ["a"] * 7 + ["b"] * 5 + ["c"], ["a"] * 6 + ["b"] * 7
    for pair in (never_predicted, *(sample(seed, 3000) for seed in range(4))):
        frame = pd.DataFrame(classification_report(*pair, output_dict=True, zero_division=zero))
        for report in (frame, frame.T, frame.T.reset_index(), frame.to_string(), str(frame.T)):
            assert counts(f1fig.from_report(report)) == truth(*pair)


def test_a_rounded_frame_is_not_taken_to_be_exact():
    actual = [0, 1] * 3000
    report = classification_report(actual, [1, *actual[1:]], output_dict=True)
    with pytest.raises(InputError, match="too rounded"):
        f1fig.from_report(pd.DataFrame(report).T.round(2))


@pytest.mark.parametrize(("hits", "size"), [(149, 200), (8, 8), (7, 10), (2_123_457, 3_000_000)])
def test_a_printed_frame_is_read_however_pandas_writes_its_support(here, hits, size):
    """The accuracy stands in that column, and sets its number of places."""
    cells = {"aa": hits // 2, "bb": hits - hits // 2, "ab": size - hits}
    pair, weights = zip(*cells, strict=True), list(cells.values())
    report = classification_report(*pair, sample_weight=weights, output_dict=True)
    frame = pd.DataFrame(report).T
    for printed in (frame, frame.T, frame.rename_axis("class"), frame.reset_index()):
        name = here("r.txt", str(printed))
        if size > 10**6:
            with pytest.raises(InputError, match=r"e\+06, which may be rounded"):
                f1fig.read(name)
        else:
            (result,) = f1fig.read(name)
            wrong = cells["ab"]
            assert counts(result) == {"a": (cells["aa"], 0, wrong), "b": (cells["bb"], wrong, 0)}


@pytest.mark.parametrize("heading", ["", "class"])
@pytest.mark.parametrize("accuracy", [None, 1, 2, 3, 4])
def test_a_reports_columns_may_come_in_any_order(here, heading, accuracy):
    """A report that was typed or pasted has its accuracy in just one column."""
    pair = sample(2)
    frame = pd.DataFrame(classification_report(*pair, output_dict=True)).T
    rows = [line.split(",") for line in frame.to_csv(index_label=heading).splitlines()]
    if accuracy:
        rate, rows[-3][1:] = rows[-3][1], ["", "", "", "60"]
        rows[-3][accuracy] = rate
    for order in permutations(range(5)):
        text = "".join(",".join(row[at] for at in order) + "\n" for row in rows)
        (result,) = f1fig.read(here("r.csv", text))
        assert (counts(result), result.total) == (truth(*pair), 60)


def test_a_reordered_frame_may_be_printed_or_lack_its_corner(here):
    pair = sample(2)
    frame = pd.DataFrame(classification_report(*pair, output_dict=True)).T
    for order in permutations(frame):
        own = frame[list(order)]
        for text in (own.to_string(), own.T.to_string(), own.to_csv(index_label=False)):
            assert counts(f1fig.read(here("r.txt", text))[0]) == truth(*pair)


@pytest.mark.parametrize("keeps_blanks", [True, False])
@pytest.mark.parametrize(
    "prefix", ["INFO:root:", "2024-05-01T10:00:{}Z ", "[{}] app_1  | ", "# ", "[{:4}.0s] ", "INFO "]
)
def test_a_logger_may_start_every_line_of_a_report(here, prefix, keeps_blanks):
    lines = ["fit", *classification_report(*sample(2)).splitlines(), "done"]
    lines = [line for line in lines if line or keeps_blanks]
    text = "".join(f"{prefix.format(at)}{line}\n" for at, line in enumerate(lines, 5))
    assert counts(f1fig.read(here("run.log", text))[0]) == truth(*sample(2))
