"""The SVG's structure and words, checked apart from the goldens."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from geometry import SVG, faults, root_of, texts, words

import f1fig
from f1fig import Figure, InputError
from f1fig.layout import theme


def test_the_two_grid_figure_says_everything(pair):
    drawn = texts(Figure(*pair, title="F1 Score Exactly").to_svg())
    expected = [
        *("F1 Score Exactly", "pred P", "pred N", "TP=2", "FN=1", "FP=1", "TN=1"),
        *("precision TP/(TP+FP)", "recall TP/(TP+FN)", "1/1 = 1", "1/3 ≈ 0.333"),
        *(
            "2TP=4",
            "FP=0",
            "2TP+FP+FN = 4+1+1 = 6",
            "F1 = 4/6 = 2/3 ≈ 0.667",
            "F1 = 2/4 = 1/2 = 0.5",
        ),
        "F1 is computed from displayed counts; denominator is 2TP plus FP plus FN",
        *("does not claim:", "NOT best metric", "NOT future performance", "NOT accuracy"),
        *("NOT calibration", "NOT fairness", "NOT safety", "NOT generalization"),
        "NOT probability truth",
    ]
    assert [text for text in expected if text not in drawn] == []


def test_title_description_and_panel_groups(pair):
    figure = Figure(*pair, title="T")
    root = root_of(figure.to_svg())
    assert [child.tag for child in root[:2]] == [f"{SVG}title", f"{SVG}desc"]
    assert (root[0].text, root[1].text) == ("T", figure.alt_text)
    assert "Grid B has 1 true positive, 0 false positives, 2 false negatives" in figure.alt_text
    assert "F1 = 2/4 = 1/2 = 0.5" in figure.alt_text
    titles = {title.text for title in root.iterfind(f".//{SVG}g/{SVG}title")}
    assert {"grid A", "precision", "recall", "F1 denominator blocks", "does not claim"} <= titles
    assert Figure(*pair, description="Mine").alt_text == "Mine"


def table_of(svg):
    rows = root_of(svg).xpath("(//*[@role='table'])[1]/*[@role='row']")
    cells = "*[@role='cell' or @role='rowheader' or @role='columnheader']"
    return [[" ".join(t.text for t in c.iter(f"{SVG}text")) for c in r.xpath(cells)] for r in rows]


def test_the_grid_is_a_table_either_way_round(pair):
    assert table_of(Figure(pair[1]).to_svg()) == [
        ["actual", "pred P", "pred N"],
        ["P", "TP=1", "FN=2"],
        ["N", "FP=0", "TN=2"],
    ]
    assert table_of(Figure(pair[1], transpose=True).to_svg())[1] == ["P", "TP=1", "FP=0"]


@pytest.mark.parametrize("options", [{}, {"size": "slide"}, {"width": 380}])
def test_each_bracket_spans_the_cells_of_its_rate(pair, options):
    root = root_of(Figure(pair[0], **options).to_svg())
    x, y, width, height = (
        int(root.xpath(f"(//*[@role='table']/*/@{k})[1]")[0]) for k in ("x", "y", "width", "height")
    )
    recall, precision = (
        [tuple(map(int, p.split(","))) for p in line.split()]
        for line in root.xpath("//@points")[:2]
    )
    assert (recall[0][1], recall[-1][1]) == (y + 1, y + height - 1)
    assert (precision[0][0], precision[-1][0]) == (x + 1, x + width - 1)


def test_each_class_row_holds_its_own_numbers():
    result = f1fig.from_matrix([[5, 2], [1, 7]], rows="actual", labels=["a", "b"])
    header, first, _ = table_of(Figure(result).to_svg())
    assert len(header) == len(first)
    assert first == ["a", "5", "2", "5/7 ≈ 0.714", "5/6 ≈ 0.833", "10", "1", "2", "10/13 ≈ 0.769"]
    assert table_of(Figure(result, transpose=True).to_svg())[1][:4] == [
        "a",
        "5",
        "1",
        "5/7 ≈ 0.714",
    ]
    assert table_of(Figure(result, normalize="actual").to_svg())[1][1:3] == ["5 ≈71%", "2 ≈29%"]
    assert table_of(Figure(result, normalize="predicted").to_svg())[1][1] == "5 ≈83%"


def blocks(svg):
    """The (fill, width) of each denominator block, card by card."""
    groups = root_of(svg).xpath("//*[*[1][text()='F1 denominator blocks']]")
    rects = ([r for r in group.iter(f"{SVG}rect") if int(r.get("height")) > 20] for group in groups)
    roles = {theme.resolve("light").palette[role]: role for role in ("tp", "fp", "fn")}
    return [[(roles[r.get("fill")], int(r.get("width"))) for r in own] for own in rects]


def test_small_counts_are_countable_blocks_at_one_scale(pair):
    first, second = blocks(Figure(*pair).to_svg())
    assert [fill for fill, _ in first] == ["tp"] * 4 + ["fp", "fn"]
    assert [fill for fill, _ in second] == ["tp"] * 2 + ["fn"] * 2
    assert len({width for _, width in first + second}) == 1


def test_large_counts_are_in_proportion_and_a_sliver_stays_visible():
    (bar,) = blocks(Figure(f1fig.from_counts(tp=3 * 10**17, fp=2 * 10**17, fn=1)).to_svg())
    (_, tp), (_, fp), (_, fn) = bar
    assert (tp / fp, fn) == (pytest.approx(3, rel=0.03), 2)


def test_a_pooled_row_is_a_bar_even_beside_tiny_classes():
    labels = list(range(200))
    assert faults(Figure(f1fig.from_labels(labels, labels)).to_svg()) == []
    mixed = [f1fig.from_labels(own, own, labels=[0, 1, 2]) for own in ([0] * 99 + [1], [0, 2])]
    assert faults(Figure(mixed).to_svg()) == []


def test_counts_keep_every_digit_and_undefined_has_a_reason():
    drawn = words(Figure(f1fig.from_counts(tp=0, fp=0, fn=9007199254740993)).to_svg())
    for text in ("FN=9,007,199,254,740,993", "undefined 0/0: no positive", "TN not counted"):
        assert text in drawn


@pytest.mark.parametrize(
    "label", ["a\0b", "\x1b[31m", "\ufffe", "\ud800", "\u202egpj", "]]>", "&lt;"]
)
def test_any_label_gives_well_formed_xml_and_comes_back(label, here):
    result = f1fig.from_labels([label, "x"], [label, label], name=label)
    Figure(result, title=label, not_claim=label, theme="auto").save("f.svg")
    assert f1fig.read("f.svg") == [result]


def test_same_bytes_in_any_process_locale_and_hash_seed(run, here):
    here(
        "p.csv",
        "m,actual,predicted\n"
        + "".join(f"{m},{a},{p}\n" for m in "xy" for a in "éaBİ" for p in "aBé"),
    )
    outputs = set()
    for seed, locale in (("1", "C"), ("2", "tr_TR.UTF-8"), ("3", "C.UTF-8")):
        environment = os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": locale, "TZ": f"UTC+{seed}"}
        names = [f"{seed}.{format}" for format in ("svg", "png", "pdf", "pptx", "html")]
        run("draw", "p.csv", "--by", "m", *(f"-o{name}" for name in names), env=environment)
        outputs.add(tuple(Path(name).read_bytes() for name in names))
    assert len(outputs) == 1


def test_threads_draw_what_one_thread_draws(digits):
    work = [(result, format) for result in digits for format in ("svg", "png", "pdf")] * 2
    shared = Figure(digits[0], steps=True)

    def draw(job):
        return Figure(job[0], scale=0.5).render(job[1]), shared.to_svg(3)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, work)) == list(map(draw, work))


@pytest.mark.parametrize("name", ["light", "dark", "print"])
def test_every_ink_has_enough_contrast(name):
    palette = theme.resolve(name).palette
    pairs = [(role, role[3:]) for role in palette if role.startswith("on-")]
    pairs += [
        (ink, ground) for ink in ("ink", "muted") for ground in ("paper", "panel", "highlight")
    ]
    assert min(theme.contrast(palette[a], palette[b]) for a, b in pairs) >= 4.5
    assert theme.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


def test_print_is_grey_and_its_blocks_differ(three):
    colours = re.findall(r'"#(..)(..)(..)"', Figure(three, theme="print").to_svg())
    assert colours and all(len(set(channels)) == 1 for channels in colours)
    palette = theme.resolve("print").palette
    assert min(theme.contrast(palette["fp"], palette[other]) for other in ("tp", "fn")) > 1.8


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[colors]\nink = "#eeeeee"', "ink on paper has a contrast of 1.1:1"),
        ('[colors]\ntp = "red}</style>"', "tp must be a colour"),
        ('[colors]\npapr = "#ffffff"', "Did you mean 'paper'"),
        ('tp = "#000000"', r"under \[colors\]"),
        ("version = 2", "newer f1fig"),
    ],
)
def test_a_bad_theme_file_is_refused(pair, here, content, message):
    with pytest.raises(InputError, match=f"t.toml: .*{message}"):
        Figure(pair, theme=here("t.toml", content))
