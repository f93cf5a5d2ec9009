"""What a figure says is true. Only the public API and the SVG's text and roles are used."""

import re
from dataclasses import replace

import pytest
from geometry import SVG, faults, placed, root_of, size_of, words
from sklearn.metrics import f1_score

import f1fig
from f1fig import Figure, InputError

EVERY_PANEL = "+rates,mean,accuracy,one-vs-rest,averages,notes"
PANELS = [None, "grid", "rates", "blocks", "disclaimer", "mean"]


def matrix(cells, labels=None, name=None, **fields):
    return replace(f1fig.from_matrix(cells, rows="actual", labels=labels), name=name, **fields)


def counts(tp, fp, fn, tn=None, name=None):
    return f1fig.from_counts(tp=tp, fp=fp, fn=fn, tn=tn, name=name)


def drawn(*results, **options):
    return words(Figure(*results, **options).to_svg())


def everything(figure):
    """All that is drawn or read out, on every step."""
    pages = [figure.to_svg(step.name) for step in figure.steps] or [figure.to_svg()]
    spoken = (e.text for svg in pages for e in root_of(svg).iter(f"{SVG}desc", f"{SVG}title"))
    return " ".join([*map(words, pages), *spoken, figure.alt_text])


def tables(svg):
    """Each table by its name, as rows of what a screen reader says for each cell."""

    def name(cell):
        return cell.findtext(f"{SVG}title") or " ".join("".join(cell.itertext()).split())

    cells = ".//*[@role='cell' or @role='rowheader' or @role='columnheader']"
    return {
        table.findtext(f"{SVG}title"): [
            list(map(name, row.xpath(cells))) for row in table.xpath("*[@role='row']")
        ]
        for table in root_of(svg).xpath("//*[@role='table']")
    }


def is_rectangular(svg):
    return all(len(set(map(len, rows))) == 1 for rows in tables(svg).values())


OLD = matrix([[8, 2], [4, 6]], "a,b", "old")
NEW = matrix([[9, 1], [1, 9]], "a,b", "new")


@pytest.mark.parametrize("width", [None, 400])
def test_each_compared_result_has_its_own_tables(width):
    found = tables(Figure(OLD, NEW, width=width).to_svg())
    assert found["confusion grid, old"] == [["actual", "a", "b"], ["a", "8", "2"], ["b", "4", "6"]]
    assert found["confusion grid, new"] == [["actual", "a", "b"], ["a", "9", "1"], ["b", "1", "9"]]
    header, *rows = found["F1 by class, new"]
    assert header[:4] == ["class", "2TP", "FP", "FN"] and header[4].startswith("F1")
    assert rows == [[label, "18", "1", "1", "= 0.900 ▲"] for label in "ab"]
    assert found["averages, old"][:2] == [
        ["macro F1", "23/33 ≈ 0.697"],
        ["micro F1", "28/40 = 0.700"],
    ]
    assert found["averages, new"][0] == ["macro F1", "9/10 = 0.900 ▲"]


@pytest.mark.parametrize("options", [{}, {"blank": True}, {"panels": EVERY_PANEL}, {"top": 2}])
def test_compared_tables_are_rectangular(digits, options):
    assert is_rectangular(Figure(digits, **options).to_svg())


def test_values_that_print_alike_have_no_winner():
    close = [matrix([[8560 + n, 1440 - n], [1440, 8560]], "a,b", f"m{n}") for n in (1, 2)]
    said = everything(Figure(close))
    assert said.count("▲") == said.count("▲ highest") and "higher" not in said
    assert "both have the same macro F1 to 3 decimal places, about 0.856" in said
    assert "m2 has the higher macro F1" in drawn(close, digits=5)
    worse = matrix([[5000, 5000], [5000, 5000]], "a,b", "coin")
    assert "m1 and m2 share the highest macro F1 to 3 decimal places" in drawn(close, worse)
    two = [counts(8560 + n, 1440, 1440 - n) for n in (1, 2)]
    assert "higher" not in everything(Figure(two, steps=True))


@pytest.mark.parametrize("steps", [False, True])
@pytest.mark.parametrize(
    "results",
    [
        [OLD, matrix([[5, 0], [0, 5]], "a,b", "half")],
        [counts(8, 4, 2, 6, "old"), counts(5, 0, 0, 5, "half")],
        [counts(8, 4, 2, 6, "old"), counts(10, 0, 0, 1, "half")],
        [counts(8, 4, 2, None, "old"), counts(5, 0, 0, None, "half")],
    ],
)
def test_a_ranking_on_different_examples_says_so_in_the_same_sentence(results, steps):
    sentences = re.split(r"\.\s", everything(Figure(results, steps=steps)))
    rankings = [sentence for sentence in sentences if re.search("highe(r|st)", sentence)]
    assert rankings and all("on different examples" in sentence for sentence in rankings)


def test_the_same_examples_are_not_called_different(three):
    for results in (
        [OLD, NEW],
        [counts(8, 4, 2, 6), counts(9, 1, 1)],
        [OLD.against_rest("a"), NEW.against_rest("b")],
        [three.against_rest("0"), three.against_rest("1")],
    ):
        assert "different examples" not in everything(Figure(results))


def numbers(text):
    return {int(number) for number in re.findall(r"(?<![.\d])\d{3,}", text)}


@pytest.mark.parametrize("options", [{}, {"steps": True}, {"blank": True}, {"subtitle": ""}])
@pytest.mark.parametrize("panels", ["disclaimer", "rates", "blocks"])
@pytest.mark.parametrize("positive", [None, "a"])
def test_no_undisplayed_count_is_in_the_description(positive, panels, options):
    result = matrix([[311, 127], [173, 947]], "a,b", positive=positive)
    figure = Figure(result, panels=panels, **options)
    svg = figure.to_svg()
    visible = numbers(words(svg))
    # A block of 2TP shows TP.
    visible |= {number // 2 for number in visible if panels == "blocks"}
    assert numbers(everything(figure)) & {311, 127, 173, 947, 1558} <= visible
    assert "<metadata" not in svg and "TN=" not in everything(figure)
    if positive:
        assert "947" not in everything(figure)


def shape(svg):
    """Where everything is, apart from the digits of the counts that are given."""
    root = root_of(svg)
    boxes = [[r.get(key) for key in ("x", "y", "width", "height")] for r in root.iter(f"{SVG}rect")]
    # Inside a table, cells of one colour are one path, and the empty boxes are outlined.
    blanks = [p.get("d") for p in root.iter(f"{SVG}path") if p.get("stroke")]
    return size_of(svg), boxes, blanks, [re.sub(r"\d", "0", box.text) for box in placed(svg)]


@pytest.mark.parametrize("options", [{}, {"steps": True}, {"size": "1920x1600"}, {"width": 500}])
@pytest.mark.parametrize("panels", [None, EVERY_PANEL])
def test_a_two_class_worksheet_has_one_layout_whatever_the_answers(panels, options):
    cases = [(5, 0, 0, 5), (7, 6, 4, 9), (0, 0, 0, 9), (0, 3, 4, 0), (2, 2, 2, 2)]
    first, *others = (
        Figure(counts(*case), blank=True, panels=panels, **options).to_svg() for case in cases
    )
    assert faults(first) == []
    assert all(shape(other) == shape(first) for other in others)


@pytest.mark.parametrize("copies", [1, 2])
@pytest.mark.parametrize("panels", [None, EVERY_PANEL])
def test_a_class_worksheet_has_one_layout_whatever_the_answers(panels, copies):
    cases = [[[9, 0], [0, 9]], [[7, 6], [4, 9]], [[3, 0], [8, 0]], [[0, 2], [2, 0]]]
    sheets = [
        Figure([matrix(cells, "a,b")] * copies, blank=True, panels=panels).to_svg()
        for cells in cases
    ]
    anchors = [[(t.get("x"), t.get("y")) for t in root_of(s).iter(f"{SVG}text")] for s in sheets]
    assert all(own == anchors[0] for own in anchors)
    assert len(set(map(size_of, sheets))) == 1 and faults(sheets[0]) == []


def test_two_class_and_many_class_results_are_not_merged(pair, three):
    (per_class,) = f1fig.read(counts=["P:tp=8,fp=2,fn=0", "N:tp=1,fp=0,fn=2"], per_class=True)
    binary = f1fig.from_labels([0, 1, 1], [0, 1, 0])
    for results in ([*pair, three], [binary, three], [pair[0], per_class]):
        with pytest.raises(InputError, match="same --positive or the same --labels"):
            Figure(results)
    listed = f1fig.from_labels([0, 1, 1], [0, 1, 0], labels=[0, 1, 2])
    for results in (
        [listed, three],
        [binary, three.against_rest("1")],
        [OLD.against_rest("a"), NEW],
    ):
        assert sum("confusion grid" in name for name in tables(Figure(results).to_svg())) == 2


@pytest.mark.parametrize("panels", PANELS)
def test_a_result_with_no_right_prediction_says_so(panels):
    warning = "o prediction is right; the input may list errors only"
    wrong = matrix([[0, 2], [3, 0]], "a,b", "wrong")
    for result in (wrong, counts(0, 2, 3, 0)):
        figure = Figure(result, panels=panels)
        assert warning in words(figure.to_svg()) and warning in figure.alt_text
        assert warning not in everything(figure.with_options(blank=True))
    assert f"In wrong, n{warning}" in drawn(OLD, wrong, panels=panels)
    for result in (OLD, counts(0, 2, 3, 1), counts(0, 2, 3), counts(0, 0, 0, 0)):
        assert warning not in drawn(result, panels=panels)


# O has the lowest score, the lowest recall and the widest gap between its rates.
CELLS = [[1, 20, 16], [3, 50, 7], [0, 9, 40]]
TAGS = matrix(CELLS, "O,per,org", "tagger", excluded=("O",))
SCORES_OF_O = re.compile(r"\b1/37\b|\b1/4\b|\b2/41\b|0\.027|0\.049|[Ff]or class O\b(?!:)")


def test_an_excluded_class_stays_in_the_matrix_and_out_of_the_averages():
    svg = Figure(TAGS).to_svg()
    (rows,) = tables(svg).values()
    assert rows[1] == ["O", "1", "20", "16", *["excluded"] * 6]
    pairs = [(a, p) for a in range(3) for p in range(3) for _ in range(CELLS[a][p])]
    for kind in ("macro", "micro", "weighted"):
        value = f1_score(*zip(*pairs, strict=True), labels=[1, 2], average=kind)
        assert re.search(rf"{kind} F1 [^a-z]*{value:.3f}", words(svg))
    assert "NOT accuracy" in words(svg)


@pytest.mark.parametrize("others", [[], [replace(TAGS, name="again")]])
@pytest.mark.parametrize(
    "options",
    [{}, {"steps": True}, {"top": 1}, {"top": 2}, {"sort": "f1"}, {"width": 500}, {"blank": True}],
)
def test_an_excluded_class_has_no_score_anywhere(options, others):
    figure = Figure(TAGS, others, panels=EVERY_PANEL, **options)
    said = everything(figure)
    assert not SCORES_OF_O.search(said)
    for untrue in ("equals accuracy", "Over all classes", "every class.", "No actual or predicted"):
        assert untrue not in said
    assert "O against the rest" not in said
    assert is_rectangular(figure.to_svg()) and faults(figure.to_svg()) == []
    if "blank" not in options:
        included = Figure(replace(TAGS, excluded=()), panels=EVERY_PANEL, **options)
        assert SCORES_OF_O.search(everything(included))


def test_an_excluded_class_is_not_ranked_or_pooled():
    (rows,) = tables(Figure(TAGS, sort="f1").to_svg()).values()
    assert [row[0] for row in rows[1:]] == ["org", "per", "O"]
    rows = next(iter(tables(Figure(TAGS, top=1).to_svg()).values()))
    assert [row[0] for row in rows[1:]] == ["org", "other 1, pooled"]
    assert rows[2][-1] == "100/139 ≈ 0.719"


def test_results_that_exclude_different_classes_say_so():
    figure = Figure(TAGS, replace(TAGS, excluded=(), name="all"), steps=True)
    found = tables(figure.to_svg())
    assert found["F1 by class, tagger"][1] == ["O", *["excluded"] * 4]
    assert found["F1 by class, all"][1][:4] == ["O", "2", "3", "36"]
    assert "but the results exclude different classes" in everything(figure)
    assert "for class O, tagger has no score; all has F1 = 2/41" in everything(figure)


def test_excluding_all_that_would_be_scored_is_refused():
    for fields in ({"excluded": ("a", "b")}, {"excluded": ("a",), "positive": "a"}):
        with pytest.raises(InputError, match="--exclude leaves no class"):
            Figure(replace(OLD, **fields))


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("panels", PANELS)
@pytest.mark.parametrize("positive", [None, "a"])
def test_how_a_result_was_read_is_said_whatever_the_panels(positive, panels, blank):
    result = replace(
        OLD,
        positive=positive,
        excluded=("b",),
        ignored=(("-100", 1200), ("<void>", 1)),
        pooled_over=("model", "split"),
        multilabel=True,
    )
    figure = Figure(result, panels=panels, blank=blank)
    for statement in (
        "Excluded, with no score: class b. Averages cover the other classes.",
        "Ignored 1,200 examples whose actual class is -100.",
        "Ignored 1 example whose actual class is <void>.",
        "Pooled over several values of the columns model and split.",
        "Multi-label",
    ):
        assert statement in words(figure.to_svg()) and statement in figure.alt_text
        assert statement[:8] not in drawn(OLD, panels=panels)


def test_ignored_examples_are_not_summed_over_results():
    old, new = (replace(result, ignored=(("pad", 7),)) for result in (OLD, NEW))
    assert "In each result, ignored 7 examples whose actual class is pad." in drawn(old, new)
    assert "In new, ignored 7 examples" in drawn(OLD, new)
