"""The SVG's structure, checked apart from the goldens."""

import os
from pathlib import Path

import pytest
from geometry import SVG, root_of

import f1fig
from f1fig import Figure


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
