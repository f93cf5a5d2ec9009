"""A figure on a matplotlib axes, measured by matplotlib's own renderer."""

import copy
import io
import pickle
import re
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from geometry import texts
from lxml import etree
from PIL import Image
from pypdf import PdfReader

import f1fig
from f1fig import Figure, InputError

mpl = pytest.importorskip("matplotlib")
FigureCanvasAgg = pytest.importorskip("matplotlib.backends.backend_agg").FigureCanvasAgg
Canvas = pytest.importorskip("matplotlib.figure").Figure

pytestmark = pytest.mark.filterwarnings("error", "default:this axes has no room for the matrix")


def axes(width, height):
    return Canvas((width, height)).add_axes((0, 0, 1, 1))


def saved(ax, format, **options):
    ax.figure.savefig(out := io.BytesIO(), format=format, **options)
    return out.getvalue()


def words(ax):
    return [text.get_text() for text in ax.texts]


def assert_legible(ax):
    """Every text is inside the axes, clear of the others, and of at least 5 pt."""
    boxes = [(text.get_text(), text.get_window_extent()) for text in ax.texts]
    assert min(text.get_fontsize() for text in ax.texts) >= 5
    for text, box in boxes:
        assert all(ax.bbox.padded(1).contains(*corner) for corner in box.corners()), text
    for (a, first), (b, second) in combinations(boxes, 2):
        assert not first.padded(-1).overlaps(second.padded(-1)), (a, b)


@pytest.mark.parametrize(("layout", "dpi"), [(None, 100), ("tight", 72), ("constrained", 300)])
def test_subplots_are_legible(pair, three, digits, layout, dpi):
    canvas = Canvas((10, 8), dpi, layout=layout)
    for results, ax in zip(
        (pair, three, digits[0], digits), canvas.subplots(2, 2).flat, strict=True
    ):
        assert Figure(results).plot(ax=ax) is ax
    FigureCanvasAgg(canvas).draw()
    for ax in canvas.axes:
        assert not ax.images and "does not claim:" in words(ax)
        assert_legible(ax)


def test_it_is_the_picture_that_the_png_is(digits):
    figure = Figure(digits[0], theme="dark", size="5x4in", font_size="7pt", scale=300 / 96)
    ax = figure.plot(axes(5, 4))
    ours = Image.open(io.BytesIO(saved(ax, "png", dpi=300))).convert("RGB")
    first, second = (np.array(i.resize((100, 80)), int) for i in (ours, figure.to_image()))
    assert abs(first - second).max() < 32
    assert sorted(words(ax)) == sorted(texts(figure.to_svg()))


def test_a_resized_axes_is_laid_out_again_before_it_is_drawn(digits):
    figure = Figure(digits[0])
    with pytest.warns(UserWarning, match="no room for the matrix"):
        small = figure.plot(axes(2.5, 2))
    large = figure.plot(axes(6, 4))
    assert "174" in words(large) and "174" not in words(small)
    small.figure.set_size_inches(6, 4)
    assert saved(small, "png") == saved(large, "png")
    assert words(small) == words(large)


def test_saving_keeps_changes_to_the_artists(three):
    ax = Figure(three).plot(Canvas(layout="constrained").subplots())
    ax.set_title("Mine")
    saved(ax, "png")
    ax.texts[0].set_text("Changed")
    for format in ("pdf", "svg", "png"):
        saved(ax, format, dpi=200, bbox_inches="tight")
    assert words(ax)[0] == "Changed"


def test_its_pixels_are_those_that_matplotlib_would_draw():
    names = [
        "$1 Müll",
        "Ωμέγα",
        "Ёлка",
        "e\u0301\u0302 a\xadb",
        *(f"truck {n}" for n in range(6)),
    ]
    ax = Figure(f1fig.from_labels(names, names[1:] + names[:1])).plot(axes(5, 5))
    assert any(text.get_rotation() for text in ax.texts)

    def pixels():
        with mpl.rc_context({"text.hinting": "none"}):
            image = Image.open(io.BytesIO(saved(ax, "png", dpi=400))).convert("L")
        return np.array(image.reduce(20), int)

    ours = pixels()
    for text in ax.texts:
        text.set_fontfeatures(["-kern"])
    assert 0 < abs(ours - pixels()).max() < 32


@pytest.mark.parametrize("change", [{"text": "Changed"}, {"rotation": 5}, {"visible": False}])
def test_a_changed_text_is_drawn_as_changed(pair, change):
    ax = Figure(pair).plot(axes(6, 4))
    before = saved(ax, "png")
    ax.texts[0].set(**change)
    assert before != saved(ax, "png") == saved(ax, "png")


def test_labels_stay_text_whatever_the_settings(hostile):
    with mpl.rc_context({"text.usetex": True, "font.family": "serif", "font.style": "italic"}):
        ax = Figure(hostile, title=r"$\frac{1$ 100% \$").plot(axes(8, 5))
    with mpl.rc_context({"svg.fonttype": "none"}):
        svg = saved(ax, "svg")
    written = {each.text for each in etree.fromstring(svg).iter("{*}text")}
    assert {*hostile.classes, r"$\frac{1$ 100% \$"} <= written
    (page,) = PdfReader(io.BytesIO(saved(ax, "pdf"))).pages
    assert r"$\frac{1$ 100% \$" in page.extract_text()
    fonts = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert all("Arimo" in font and "Italic" not in font for font in fonts)


def test_other_scripts_find_their_glyphs(noto):
    """matplotlib warns of a missing glyph, and a warning is an error here."""
    labels = ["猫", "שלום", "قطة"]
    ax = Figure(f1fig.from_labels(labels, labels), lang="zh").plot(axes(6, 4))
    saved(ax, "png")
    assert "猫" in words(ax)


def test_a_small_axes_is_scaled_with_a_warning_unless_it_grows(pair):
    ax = Figure(pair).plot(Canvas().subplots(2, 2)[0, 0])
    with pytest.warns(UserWarning, match=r"2.25 by 1.68 in, so it was scaled down, to text of"):
        saved(ax, "png")
    ax.figure.set_size_inches(10, 8)
    saved(ax, "png")
    assert_legible(ax)


def test_a_tiny_axes_is_refused_with_a_size_that_works(pair):
    ax = axes(1, 0.8)
    with pytest.raises(InputError, match=r"does not fit an axes of 1.00 by 0.80 in") as refusal:
        Figure(pair).plot(ax)
    assert ax.axison and not ax.texts
    size = re.search(r"; (\S+) by (\S+) in would", str(refusal.value)).groups()
    saved(larger := Figure(pair).plot(axes(*map(float, size))), "png")
    assert_legible(larger)
    with pytest.raises(InputError, match="one matplotlib Axes, not ndarray"):
        Figure(pair).plot(Canvas().subplots(2))


def test_a_step_replaces_the_figure_before_it_and_survives_pickling(pair):
    lesson, ax = Figure(pair, steps=True), axes(8, 5)
    assert lesson.steps[-1].caption in " ".join(words(lesson.plot(ax)))
    first = lesson.plot(axes(8, 5), step=1)
    assert lesson.steps[0].caption in " ".join(words(first))
    other = pickle.loads(pickle.dumps(lesson.plot(ax, step=1)))
    assert saved(other, "png") == saved(first, "png")


def test_matplotlib_is_loaded_only_by_plot_which_takes_the_current_axes():
    script = """
import sys, f1fig
figure = f1fig.Figure(f1fig.from_counts(tp=2, fp=1, fn=1))
figure.to_image()
assert "matplotlib" not in sys.modules
import matplotlib.pyplot as plt
plt.switch_backend("agg")
assert figure.plot() is plt.gca() and plt.gca().texts
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_larger_text_never_costs_the_matrix():
    cells = np.ones((14, 14), int) + 76 * np.eye(14, dtype=int)
    figure = Figure(f1fig.from_matrix(cells, rows="actual"))
    for height in np.arange(3.6, 5, 0.2):
        own, small = (
            words(each.plot(axes(6, height))).count("1")
            for each in (figure, figure.with_options(font_size="7pt"))
        )
        assert own >= small
    assert own >= 14 * 13


def test_a_deep_copy_is_laid_out_again_and_leaves_the_original_alone(pair):
    ax = Figure(pair).plot(Canvas(layout="constrained").subplots())
    before, other = words(ax), copy.deepcopy(ax)
    assert saved(other, "png") == saved(ax, "png") and words(ax) == before


def test_a_styles_outlines_do_not_blot_out_white_counts(pair):
    from matplotlib.patheffects import withStroke

    with mpl.rc_context({"path.effects": [withStroke(linewidth=4, foreground="w")]}):
        ax = Figure(pair).plot(axes(6, 4))
    assert ax.texts and not any(text.get_path_effects() for text in ax.texts)
