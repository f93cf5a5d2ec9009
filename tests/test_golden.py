"""Each golden/NAME.toml holds a figure's options, and golden/NAME.svg is what they draw."""

import difflib
import html
import shutil

import pytest
from conftest import ROOT
from figures import golden_figure
from geometry import faults, root_of

from f1fig.drawing.cards import CARDS

GOLDEN = ROOT / "golden"
CASES = sorted(GOLDEN.glob("*.toml"))


def draw(case):
    figure, step = golden_figure(case)
    return figure.to_svg(step)


def before_and_after(golden, svg):
    folder = GOLDEN / "_diff"
    folder.mkdir(exist_ok=True)
    shutil.copy(golden, folder / f"{golden.stem}-before.svg")
    (folder / f"{golden.stem}-after.svg").write_bytes(svg.encode())
    lines = golden.read_text(encoding="utf-8").splitlines(), svg.splitlines()
    diff = list(difflib.unified_diff(*lines, "before", "after", lineterm="", n=0))
    images = "".join(
        f'<h2>{side}</h2><img src="{golden.stem}-{side}.svg">' for side in ("before", "after")
    )
    page = folder / f"{golden.stem}.html"
    page.write_bytes(f"<meta charset=utf-8>{images}<pre>{html.escape(chr(10).join(diff))}".encode())
    return "\n".join([f"see {page}; if it is right, run pytest --update-golden", *diff[:20]])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_golden(case, request):
    svg, golden = draw(case), case.with_suffix(".svg")
    # On paper, footnotes are of 6 pt.
    assert faults(svg, 8 if root_of(svg).get("width").endswith("mm") else 12) == []
    if request.config.getoption("--update-golden"):
        golden.write_bytes(svg.encode())
    assert golden.exists(), "no golden; run pytest --update-golden and look at the result"
    if golden.read_bytes() != svg.encode():
        pytest.fail(before_and_after(golden, svg), pytrace=False)


def test_no_golden_is_orphaned():
    assert [svg.name for svg in GOLDEN.glob("*.svg") if svg.with_suffix(".toml") not in CASES] == []


def test_every_card_panel_has_a_golden():
    assert set(CARDS) <= {case.stem for case in CASES}
