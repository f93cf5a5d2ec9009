"""PNG, PDF and PPTX, read back by other programs and compared with the SVG."""

import io
import os
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from geometry import root_of, size_of, texts
from PIL import Image, ImageChops, ImageFilter
from pptx import Presentation
from pypdf import PdfReader

import f1fig
from f1fig import Figure, InputError

SCRIPTS = ["猫と犬", "قطة", "כלב", "बिल्ली", "แมวน้ำ"]


def unlike(first, second):
    """The number of pixels that differ, once antialiasing and a pixel's shift are blurred away."""
    assert first.size == second.size
    blurred = (
        image.convert("RGB").filter(ImageFilter.GaussianBlur(3)) for image in (first, second)
    )
    return sum(ImageChops.difference(*blurred).convert("L").histogram()[40:])


def in_browser(page, svg):
    width, height = size_of(svg)
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<body style='margin:0;overflow:hidden'>{svg}")
    return Image.open(io.BytesIO(page.screenshot()))


def libreoffice_pdf(need, path):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    convert = [need("soffice"), profile, "--headless", "--convert-to", "pdf", path]
    subprocess.run(convert, check=True, capture_output=True)


def pdf_pages(need, path):
    subprocess.run([need("pdftoppm"), "-r", "96", "-png", path, "page"], check=True)
    return [Image.open(name).crop((0, 0, 1280, 720)) for name in sorted(Path().glob("page-*.png"))]


def shapes_in(shapes):
    for shape in shapes:
        yield shape
        yield from shapes_in(getattr(shape, "shapes", ()))


@pytest.fixture(params=["pair", "three"])
def lesson(request):
    return Figure(request.getfixturevalue(request.param), steps=True, size="slide", scale=1)


@pytest.mark.parametrize("format", ["png", "pdf", "pptx"])
def test_every_page_looks_like_the_svg(lesson, format, page, need, here):
    numbers = range(1, len(lesson.steps) + 1)
    if format == "png":
        images = [Image.open(io.BytesIO(lesson.to_png(number))) for number in numbers]
    else:
        lesson.save(f"deck.{format}")
        if format == "pptx":
            libreoffice_pdf(need, "deck.pptx")
        images = pdf_pages(need, "deck.pdf")
    drawn = [in_browser(page, lesson.to_svg(number)) for number in numbers]
    # LibreOffice rounds each glyph's advance, so a long caption drifts by a few pixels.
    allowed = 600 if format == "pptx" else 150
    assert max(unlike(*both) for both in zip(images, drawn, strict=True)) < allowed
    names = [step.name for step in lesson.steps]
    assert unlike(images[names.index("precision")], drawn[names.index("recall")]) > 1000


def test_libreoffice_draws_the_auto_theme_in_light_colours(pair, page, need, here):
    figure = Figure(pair, theme="auto", size="slide")
    libreoffice_pdf(need, figure.save("auto.svg")[0])
    assert unlike(pdf_pages(need, "auto.pdf")[0], in_browser(page, figure.to_svg())) < 600


def test_the_deck_is_native_and_described(pair):
    lesson = Figure(pair, steps=True, title="T")
    deck = Presentation(io.BytesIO(lesson.to_pptx()))
    assert (deck.slide_width * 9, deck.core_properties.author) == (deck.slide_height * 16, "")
    on_a_slide = lesson.with_options(size="slide")
    for number, (slide, step) in enumerate(zip(deck.slides, lesson.steps, strict=True), 1):
        shapes = list(shapes_in(slide.shapes))
        # The step that shows the whole figure keeps its title.
        assert slide.shapes.title.text == ("T" if step.name == "disclaimer" else step.heading)
        assert slide.notes_slide.notes_text_frame.text == step.description
        assert step.caption in step.description
        written = [s.text_frame.text for s in shapes if s.has_text_frame and s.text_frame.text]
        assert Counter(written) == Counter(texts(on_a_slide.to_svg(number)))
        assert step.description in slide.element.xpath(".//p:cNvPr/@descr")
        assert len({shape.shape_id for shape in shapes}) == len(shapes)
        assert min(map(int, slide.element.xpath(".//a:rPr/@sz"))) >= 1050
    assert {"grid A", "does not claim"} <= {shape.name for shape in slide.shapes}


def test_the_pdf_is_vector_tagged_and_self_contained(pair):
    figure = Figure(pair)
    reader = PdfReader(io.BytesIO(figure.to_pdf()))
    (page,) = reader.pages
    assert "F1 = 4/6 = 2/3 ≈ 0.667" in page.extract_text()
    assert not page.images
    assert (page.mediabox.width, page.mediabox.height) == tuple(
        0.75 * n for n in size_of(figure.to_svg())
    )
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    objects = [reader.get_object(number) for number in reader.xref[0]]
    assert figure.alt_text in [each.get("/Alt") for each in objects if isinstance(each, dict)]


def test_png_scale_and_limit(pair):
    assert Image.open(io.BytesIO(Figure(pair, size="slide").to_png())).size == (2560, 1440)
    assert Image.open(io.BytesIO(Figure(pair, size="slide", scale=0.5).to_png())).size == (640, 360)
    with pytest.raises(InputError, match="limit of 200"):
        Figure(pair, size="slide", scale=14.8).to_png()


def test_labels_stay_text_in_every_format(hostile):
    figure = Figure(hostile, title=" ".join(hostile.classes), size="1920x1080")
    slide = Presentation(io.BytesIO(figure.to_pptx())).slides[0]
    found = {
        "svg": texts(figure.to_svg()),
        "pdf": PdfReader(io.BytesIO(figure.to_pdf())).pages[0].extract_text(),
        "pptx": [
            shape.text_frame.text for shape in shapes_in(slide.shapes) if shape.has_text_frame
        ],
    }
    assert [(k, c) for k, text in found.items() for c in hostile.classes if c not in text] == []


def test_other_scripts_are_drawn_from_the_machines_fonts(noto):
    figure = Figure(f1fig.from_labels(SCRIPTS, SCRIPTS))
    fonts = PdfReader(io.BytesIO(figure.to_pdf())).pages[0]["/Resources"]["/Font"].values()
    names = " ".join(font["/BaseFont"] for font in fonts)
    assert all(f"NotoSans{script}" in names for script in ("CJK", "Arabic", "Devanagari", "Thai"))
    assert figure.to_png().startswith(b"\x89PNG")


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_character_with_no_font_is_named(format):
    with pytest.raises(InputError, match=r"U\+10FFF0"):
        Figure(f1fig.from_counts(tp=1, fp=1, fn=1, name="a\U0010fff0")).render(format)


def test_png_needs_no_installed_font(run, here, need, pair):
    need("fc-list")
    bare = os.environ | {
        "FONTCONFIG_FILE": str(
            Path(here("none.conf", "<fontconfig><dir>/none</dir></fontconfig>")).resolve()
        )
    }
    run("draw", "--counts", "A:tp=2,fp=1,fn=1,tn=1", "-o", "a.png", env=bare)
    assert Path("a.png").read_bytes() == Figure(pair[0]).to_png()
    refusal = run("draw", "--counts", "猫:tp=2,fp=1,fn=1", "-o", "b.png", env=bare, status=2)
    assert "U+732B" in refusal.err and not Path("b.png").exists()


@pytest.mark.parametrize("scale", [1, 2, 6])
def test_pdf_and_png_carry_the_physical_size(three, scale):
    figure = Figure(three, size="120x90mm", scale=scale)
    box = PdfReader(io.BytesIO(figure.to_pdf())).pages[0].mediabox
    image = Image.open(io.BytesIO(figure.to_png()))
    dots = image.info["dpi"][0]
    assert dots == pytest.approx(96 * scale, abs=0.1)
    assert [side / 72 * 25.4 for side in box[2:]] == pytest.approx([120, 90], abs=0.1)
    assert [side / dots * 25.4 for side in image.size] == pytest.approx([120, 90], abs=0.3)


@pytest.fixture
def mono(need):
    """The file of a font that is much wider than the usual one."""
    ask = [need("fc-list"), "-f", "%{file}\n", "DejaVu Sans Mono:style=Book"]
    found = subprocess.run(ask, capture_output=True, text=True).stdout.splitlines()
    return found[0] if found else pytest.skip("DejaVu Sans Mono is not installed")


@pytest.mark.parametrize("by_file", [False, True])
def test_a_font_is_named_in_every_format(three, mono, by_file):
    figure = Figure(three, font=mono if by_file else "DejaVu Sans Mono")
    assert "DejaVu Sans Mono" in root_of(figure.to_svg()).get("font-family")
    assert "DejaVu Sans Mono" in figure.to_html()
    fonts = PdfReader(io.BytesIO(figure.to_pdf())).pages[0]["/Resources"]["/Font"]
    assert fonts and all("DejaVuSansMono" in fonts[key]["/BaseFont"] for key in fonts)
    slide = Presentation(io.BytesIO(figure.to_pptx())).slides[0]
    assert set(slide.element.xpath(".//a:latin/@typeface")) == {"DejaVu Sans Mono"}


@pytest.mark.parametrize("format", ["png", "pdf", "pptx"])
def test_another_font_and_turned_names_look_like_the_svg(format, mono, page, need, here):
    labels = [f"illicitly{number}" for number in range(8)]
    result = f1fig.from_labels(labels * 2, labels + labels[::-1])
    figure = Figure(result, font="DejaVu Sans Mono", size="slide", panels="grid", scale=1)
    svg = figure.to_svg()
    assert svg.count("rotate(-90") == 8
    figure.save(f"f.{format}")
    if format == "pptx":
        libreoffice_pdf(need, "f.pptx")
    image = Image.open("f.png") if format == "png" else pdf_pages(need, "f.pdf")[0]
    assert unlike(in_browser(page, svg), image) < (600 if format == "pptx" else 150)


def test_text_is_measured_from_the_chosen_font(mono):
    def width(title, font):
        figure = Figure(f1fig.from_labels(["a", "b", title], ["a", "b", title]), font=font)
        return size_of(figure.with_options(panels="rates", bare=True).to_svg())[0]

    # In a font of one width, narrow letters need as much room as others.
    assert width("i" * 12, mono) == width("x" * 12, mono)
    assert width("i" * 12, None) < width("x" * 12, None)
