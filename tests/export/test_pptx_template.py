"""PPTX packages, plain and on a user's template, read back with python-pptx."""

import io
import zipfile
from pathlib import Path

import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.util import Inches

from f1fig import Figure, InputError, from_counts, from_labels
from f1fig.export import FORMATS, render

RESULT = from_counts(tp=6, fp=4, fn=4, tn=86)


def template(path, width=13.333, ground="FFFFFF"):
    """With a logo at the right, a band from 6.9 in down, and a slide of its own."""
    deck = Presentation()
    deck.slide_width = Inches(width)
    own = deck.slides.add_slide(deck.slide_layouts[5])
    own.shapes.title.text = "Private"
    for box in ((width - 1, 1.2, 0.8, 0.8), (0, 6.9, width, 0.6)):
        shape = own.shapes.add_shape(1, *map(Inches, box))
        deck.slide_master.shapes._spTree.insert(2, shape.element)
    deck.slide_master.background.fill.solid()
    deck.slide_master.background.fill.fore_color.rgb = RGBColor.from_string(ground)
    if ground != "FFFFFF":
        deck.slide_master.element.xpath("p:clrMap")[0].attrib.update({"tx1": "lt1", "bg1": "dk1"})
    package = io.BytesIO()
    deck.save(package)
    kind = b"template.main" if str(path).endswith(".potx") else b"presentation.main"
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"presentation.main", kind))
    return path


def part(content, name="slides/slide1"):
    return zipfile.ZipFile(io.BytesIO(content)).read(f"ppt/{name}.xml").decode()


def test_a_plain_deck_lists_its_notes_master_and_numbers_by_field():
    figure = Figure(from_labels(["שלום", "b", "c"], ["שלום", "c", "c"]), steps=True)
    content = figure.to_pptx()
    assert "</p:sldMasterIdLst><p:notesMasterIdLst" in part(content, "presentation")
    slide = part(content)
    assert slide.count('type="slidenum"') == 1
    assert "\u200e" in slide
    assert "\u2068" not in slide


@pytest.mark.parametrize(("name", "width"), [("t.pptx", 10), ("t.potx", 13.333)])
def test_the_figure_keeps_clear_of_title_logo_and_footer(tmp_path, name, width):
    figure = Figure(RESULT, title="Mine", template=template(tmp_path / name, width))
    content = figure.to_pptx()
    deck = Presentation(io.BytesIO(content))
    (slide,) = deck.slides
    assert (deck.slide_width, slide.shapes.title.text) == (Inches(width), "Mine")
    assert part(content).count(">Mine<") == 1
    assert "+mn-lt" in part(content)
    for shape in (each for each in slide.shapes if not each.is_placeholder):
        assert Inches(1.55) <= shape.top <= Inches(6.9) - shape.height
        assert shape.top >= Inches(2) or shape.left + shape.width <= Inches(width - 0.8)
    assert name not in figure.to_svg()


@pytest.mark.parametrize(("theme", "ink"), [(None, "EEF2F6"), ("light", "18212B")])
def test_a_dark_background_gets_the_dark_theme_unless_one_is_chosen(tmp_path, theme, ink):
    path = template(tmp_path / "t.pptx", ground="101828")
    slide = part(Figure(RESULT, theme=theme).with_options(template=path).to_pptx())
    assert ink in slide
    assert "<p:bg>" not in slide


def test_a_title_page_takes_the_title_layout_and_pages_are_read_once(tmp_path):
    figure = Figure(RESULT, template=template(tmp_path / "t.pptx"))
    document = figure._builder.document(FORMATS["pptx"])
    page = document.pages[0]
    pages = iter([page._replace(is_title=True, title="A <talk>", caption="By me"), page])
    first, _ = Presentation(io.BytesIO(render("pptx", document._replace(pages=pages)))).slides
    assert first.slide_layout.name == "Title Slide"
    assert [shape.text for shape in first.shapes] == ["A <talk>", "By me"]


def test_a_damaged_template_is_refused(tmp_path):
    path = template(tmp_path / "t.pptx")
    Path(path).write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match="not a PowerPoint file"):
        Figure(RESULT, template=path).to_pptx()
