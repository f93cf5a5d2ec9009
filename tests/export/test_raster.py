"""The PNG that Pillow paints, against the one that Typst draws from the same scene."""

import io

import pytest
from conftest import ROOT
from figures import golden_figure
from PIL import Image, ImageChops, ImageFilter

import f1fig
from f1fig import Figure
from f1fig.export import png, raster
from f1fig.layout.scene import Paint, Rect, Scene

VISIBLE = 64
"""An outline that lies on whole pixels may be half a pixel from where Typst has it."""
CASES = [case for case in sorted((ROOT / "golden").glob("*.toml")) if case.read_bytes().isascii()]


def opened(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def by_both(figure, step=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(png, "needs_shaping", lambda label: True)
        typeset = opened(figure.to_png(step))
    return opened(figure.to_png(step)), typeset


def worst_difference(first, second, blur=1.5):
    """Out of 255, once the two ways of smoothing an edge are blurred away."""
    assert first.size == second.size
    blurred = (image.filter(ImageFilter.GaussianBlur(blur)) for image in (first, second))
    return max(high for _, high in ImageChops.difference(*blurred).getextrema())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_every_kind_of_figure_is_painted_as_typst_draws_it(case):
    figure, step = golden_figure(case, scale=2)
    assert worst_difference(*by_both(figure, step)) < VISIBLE


@pytest.mark.parametrize("scale", [0.3, 0.75, 1, 1.5, 2.5, 5])
def test_any_scale(scale):
    labels = [f"automobile {number}" for number in range(8)]
    result = f1fig.from_labels(labels * 2, labels + labels[::-1])
    figure = Figure(result, size="column", panels="grid", title="AVATAR Type 11", scale=scale)
    assert "rotate(-90" in figure.to_svg()
    assert worst_difference(*by_both(figure)) < VISIBLE


def test_one_other_digit_would_be_seen():
    first, second = (Figure(f1fig.from_counts(tp=2, fp=1, fn=1, tn=tn)).to_image() for tn in (3, 8))
    assert worst_difference(first, second) > VISIBLE


def test_plain_text_is_painted_without_typst(pair, monkeypatch):
    monkeypatch.setattr(png, "typeset", None)
    figure = Figure(pair, title="Ελληνικά, Привет, naïve\u00a0:", lang="fr")
    assert figure.to_image().tobytes() == opened(figure.to_png()).tobytes()


@pytest.mark.parametrize("title", ["cafe\u0301", "כלב", "soft\u00adly", "˥˩"])
def test_marks_and_right_to_left_text_are_shaped(pair, title):
    own, typeset = by_both(Figure(pair, title=title))
    assert own.tobytes() == typeset.tobytes() == Figure(pair, title=title).to_image().tobytes()


def test_a_right_to_left_phrase_of_ones_own_is_shaped(pair, here):
    words = here("he.po", 'msgid "actual"\nmsgstr "בפועל"\n')
    own, typeset = by_both(Figure(pair, words=words))
    assert own.tobytes() == typeset.tobytes()


@pytest.mark.parametrize("x", range(6))
def test_a_bar_narrower_than_a_pixel_is_kept(x):
    scene = Scene(9, 9, [Rect(x, 0, 1, 9, Paint("ink"))], unit=0.2)
    image = raster.painted(scene, {"paper": "#ffffff", "ink": "#000000"}, (4, 4), 2)
    assert image.convert("L").histogram()[0] == 4
