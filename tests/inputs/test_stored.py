"""An SVG is its own source, and what a release stored opens in every later one."""

import difflib
import json
import shutil
from pathlib import Path

import pytest
from conftest import ROOT
from geometry import root_of, texts
from random_figures import drawn

import f1fig
from f1fig import Figure, InputError

VERSION_1 = ROOT / "tests" / "stored" / "v1"


def test_a_figure_is_drawn_again_to_the_byte_from_itself(here):
    redrawn = 0
    for seed in range(200, 260):
        figure, svg = drawn(seed)
        if "<metadata>" in svg and not figure.steps:
            assert f1fig.load(here("f.svg", svg)).to_svg() == svg, seed
            assert f1fig.read("f.svg") == list(figure.results)
            redrawn += 1
    assert redrawn > 20


def test_the_commands_read_an_svg(run, pair):
    Figure(pair, title="Old", width=700, blank=True).save("old.svg")
    assert json.loads(run("report", "old.svg", "--json").out) == [r.report() for r in pair]
    run(
        "draw",
        "old.svg",
        "--theme",
        "dark",
        "--size",
        "slide",
        "--no-blank",
        "-o",
        "new.svg",
        "-o",
        "new.pptx",
    )
    assert Path("new.svg").read_bytes() == Figure(
        pair, title="Old", theme="dark", size="slide"
    ).render("svg")


def test_nothing_hidden_is_carried(here, pair):
    name = here(
        "secret-folder/p.csv", "note,actual,predicted\nprivate,a,a\nx,hidden,hidden\nx,b,a\n"
    )
    colours = here("secret-folder/t.toml", '[colors]\ntp = "#004400"')
    for options in (
        {"positive": "a"},
        {"top": 1},
        {"top": 1, "panels": "+notes,one-vs-rest,accuracy"},
    ):
        svg = f1fig.load(name, theme=colours, **options).to_svg()
        assert not any(word in svg for word in ("secret", "private", "hidden"))
    for svg in (Figure(pair, panels="blocks").to_svg(), Figure(pair, steps=True).to_svg(1)):
        assert "<metadata>" not in svg


def test_a_changed_count_is_a_short_diff():
    before, after = (Figure(f1fig.from_counts(tp=2, fp=1, fn=1, tn=tn)).to_svg() for tn in (1, 2))
    assert len(list(root_of(before).iter())) <= before.count("\n")
    added = [
        line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] == "+"
    ]
    assert len(added) == 3
    assert '+ <f1fig:class name="N" predicted="1 2" />' in added


def test_an_svg_cannot_make_the_reader_open_files(here, pair):
    svg = Figure(pair[0], title="T", theme="dark").to_svg()
    entity = (
        f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{Path(here("s.txt", "secret")).resolve().as_uri()}">]>'
    )
    assert f1fig.read(here("a.svg", entity + svg.replace("<metadata>", "<metadata>&x;"))) == [
        pair[0]
    ]
    for changed in (
        svg.replace('value="T"', 'value="&x;"'),
        svg.replace('value="dark"', 'value="t.toml"'),
    ):
        here("t.toml", "")
        with pytest.raises(InputError):
            f1fig.load(here("b.svg", entity + changed))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('version="1"', 'version="3"', "upgrade f1fig"),
        ('"2 1"', '"2"', "needs 2 counts"),
        ('"2 1"', '"2 -1"', "not a count"),
    ],
)
def test_damaged_or_newer_counts_are_refused(here, pair, old, new, message):
    with pytest.raises(InputError, match=message):
        f1fig.read(here("f.svg", Figure(pair[0]).to_svg().replace(old, new)))


def test_version_1_svgs_open_whole():
    figure = f1fig.load(VERSION_1 / "two-class.svg")
    first, second = figure.results
    assert (first.name, first.positive, first.tallies["ill"], first.dropped) == (
        "50%\x07",
        "ill",
        (2, 1, 3, 4),
        5,
    )
    assert second.tallies == {"P": (7, 8, 9, None)}
    assert (figure.options.title, figure.options.beta, figure.options.not_claim) == (
        "Stored",
        0.5,
        ("a, b", "c"),
    )
    assert 'fill="#0b6e5f"' in figure.to_svg()
    (classes,) = f1fig.read(VERSION_1 / "per-class.svg")
    assert (dict(classes.tallies), classes.total) == ({"a": (1, 1, 0, 1), "b": (1, 0, 1, 1)}, 3)


def test_version_1_manifest_and_theme_open_whole(here):
    shutil.copytree(VERSION_1, "v1")
    outcome = f1fig.build("v1/f1fig.toml")
    assert [path.name for path in outcome.written] == ["A.svg", "B.svg", "again.svg", "index.html"]
    svg = Path("v1/out/B.svg").read_text("utf-8")
    assert {"Model B", "F1 = 2/4 = 1/2 = 0.5"} <= set(texts(svg))
    assert 'fill="#0b6e5f"' in svg and "fill:#1f8f7c" in svg


def test_version_2_svgs_open_whole():
    (result,) = f1fig.read(VERSION_1.with_name("v2") / "excluded.svg")
    assert result.cells == {("O", "O"): 1, ("O", "PER"): 1, ("PER", "PER"): 1, ("ORG", "PER"): 1}
    assert (result.excluded, result.ignored) == (("O",), (("-100", 1),))
    assert (result.pooled_over, result.report()["macro"]["f1"]) == (("model",), "1/4")


def test_only_an_excluded_class_takes_version_2():
    def stored(**options):
        return Figure(f1fig.from_labels([*"abcc"], [*"abca"], **options)).to_svg()

    assert 'version="1"' in stored(ignore="b") and 'version="2"' in stored(exclude="b")


def test_a_threshold_is_not_claimed_for_another_positive_class(here):
    Figure(f1fig.from_labels([1, 0, 0], [0.9, 0.2, 0.8], threshold=0.7)).save("f.svg")
    assert "0.7 or more" in f1fig.load("f.svg", positive=1).to_svg()
    assert "0.7 or more" not in f1fig.load("f.svg", positive=0).to_svg()
