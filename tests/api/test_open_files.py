"""Figures and decks to open files, and to Pillow."""

import io
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from f1fig import Deck, Figure, InputError


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "pptx", "html"])
def test_an_open_file_gets_what_a_named_one_does(pair, here, format):
    figure = Figure(pair)
    for each in [figure, *[Deck(figure, title="F1")] * (format not in ("svg", "png"))]:
        (named,) = each.save(f"a.{format}", format=format)
        assert each.save(buffer := io.BytesIO(), format=format.upper()) == []
        assert buffer.getvalue() == named.read_bytes()


def test_a_text_file_takes_svg(pair):
    with tempfile.NamedTemporaryFile("w+", encoding="utf-8") as temporary:
        for file in (io.StringIO(), temporary):
            Figure(pair).save(file, format="svg")
            file.seek(0)
            assert file.read() == Figure(pair).to_svg()


@pytest.mark.parametrize(
    ("target", "format", "message"),
    [
        (io.BytesIO(), None, "give the format"),
        (io.BytesIO(), "jpg", "the formats are"),
        (io.StringIO(), "pdf", "PDF is not text"),
        (io.TextIOWrapper(io.BytesIO(), "cp1252"), "html", "HTML is UTF-8"),
        ("a.html", "pdf", r"does not end in \.pdf"),
        (3, "pdf", "a file's name or an open file"),
    ],
)
def test_what_cannot_be_written_is_refused(pair, here, target, format, message):
    for each in (Figure(pair), Deck(Figure(pair))):
        with pytest.raises(InputError, match=message):
            each.save(target, format=format)
    assert not list(Path().iterdir())
    assert not hasattr(target, "tell") or target.tell() == 0


def test_an_image_has_the_pngs_pixels_past_pillows_limit_too(pair, monkeypatch):
    lesson = Figure(pair, steps=True, scale=0.5)
    png = Image.open(io.BytesIO(lesson.to_png(2))).convert("RGB")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    image = lesson.to_image(2)
    assert (image.mode, image.size, image.tobytes()) == ("RGB", (640, 360), png.tobytes())


def test_an_open_files_name_gives_its_format(pair, here):
    with Path("f1.PDF").open("wb") as file:
        Figure(pair).save(file)
    assert Path("f1.PDF").read_bytes() == Figure(pair).to_pdf()
