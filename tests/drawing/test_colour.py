"""Colour carries meaning: shades follow shares in every theme, and a count of 0 is hollow."""

import pytest
from figures import counts, matrix
from geometry import placed, root_of
from PIL import Image, ImageColor

from f1fig import Figure


def behind(figure, text, folder):
    """The colour that is drawn just left of a text."""
    box = next(box for box in placed(figure.to_svg()) if box.text == text)
    (path,) = figure.with_options(scale=1).save(folder / "figure.png")
    return Image.open(path).convert("RGB").getpixel((box.left - 3, (box.top + box.bottom) / 2))


def distance(first, second):
    return sum(abs(a - b) for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize("theme", ["light", "dark", "auto", "print"])
def test_a_larger_share_stands_out_more_and_the_key_has_its_shade(theme, tmp_path):
    cells = [[59, 141, 0], [54, 846, 0], [1, 0, 47]]
    figure = Figure(matrix(cells, "a,b,c"), panels="grid", theme=theme)
    paper, low, high, small = (behind(figure, n, tmp_path) for n in ("0", "59", "846", "47"))
    assert 0 < distance(paper, low) < distance(paper, high) and high == small
    swatches = root_of(figure.to_svg()).xpath("//*[*[1]='key to the shades']//@fill")
    assert {low, high} <= {ImageColor.getrgb(fill) for fill in swatches}


def test_a_count_of_0_is_hollow(tmp_path):
    two, white = Figure(counts(0, 2, 0, 5)), (255, 255, 255)
    assert behind(two, "TP=0", tmp_path) == behind(two, "FN=0", tmp_path) == white
    assert behind(two, "FP=2", tmp_path) != white
    three = Figure(matrix([[0, 2, 1], [1, 3, 1], [1, 1, 4]], "a,b,c"), panels="grid")
    assert behind(three, "0", tmp_path) == white != behind(three, "3", tmp_path)
