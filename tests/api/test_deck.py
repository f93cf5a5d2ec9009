"""Decks in Python, read back with other programs."""

import gc
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from pptx import Presentation

from f1fig import Deck, Figure, InputError, from_counts
from f1fig.drawing.fitting import Layout


@pytest.fixture
def lesson(pair):
    return Figure(pair, steps=True).with_steps("precision", "recall")


@pytest.fixture
def pdf(need, here):
    """Each page's size in points, and its words."""

    def read(deck):
        deck.save("d.pdf")
        command = [need("pdftotext"), "-bbox", "d.pdf", "-"]
        pages = subprocess.run(command, capture_output=True, text=True).stdout.split("<page ")[1:]
        return [
            (
                tuple(round(float(n)) for n in re.findall(r'"([\d.]+)"', page)[:2]),
                re.findall(r">([^<]*)</word>", page),
            )
            for page in pages
        ]

    return read


def test_a_title_slide_and_then_running_numbers(lesson, three, here):
    deck = Deck(lesson, Figure(three), lesson, title="A <b> & c", subtitle="Week 3")
    title, *rest = (path.read_text(encoding="utf-8") for path in deck.save("{step}.svg"))
    assert ">A &lt;b&gt; &amp; c<" in title and ">Week 3<" in title
    assert [re.findall(r">([^<]*)</text>", svg)[-1] for svg in rest] == list("23456")
    deck.save("d.pptx")
    titles = [slide.shapes.title.text for slide in Presentation("d.pptx").slides]
    assert titles[:3] == ["A <b> & c", "Precision", "Recall"] and titles[4:] == titles[1:3]
    first = Presentation("d.pptx").slides[0].element
    assert {"TP", "FP"} <= set(first.xpath(".//a:t/text()")) and not first.xpath(".//a:fld")
    assert deck.render("html").count(b'id="step-') == 6


def test_sizes(pair, pdf):
    plain, sheet = Figure(pair[0]), Figure(pair[0], size="a4", blank=True)
    assert [size for size, _ in pdf(Deck(sheet, sheet))] == [(595, 842)] * 2
    assert [size for size, _ in pdf(Deck(sheet, title="Quiz"))] == [(595, 842)] * 2
    assert [size for size, _ in pdf(Deck(plain, sheet))] == [(960, 540), (595, 842)]
    assert [size for size, _ in pdf(Deck(plain, Figure(pair, size="slide-4:3")))] == [
        (720, 540)
    ] * 2
    with pytest.raises(InputError, match="one slide size"):
        Deck(plain, sheet).render("pptx")


def test_each_figure_keeps_its_theme_and_language(pair, pdf, need):
    deck = Deck(Figure(pair[0]), Figure(pair[0], theme="dark", lang="de"))
    (_, english), (_, german) = pdf(deck)
    assert "actual" in english and "actual" not in german
    subprocess.run([need("pdftoppm"), "-r", "20", "-png", "d.pdf", "p"], check=True)
    for files in (deck.save("{step}.png"), sorted(Path().glob("p-*.png"))):
        assert [Image.open(f).convert("L").getpixel((1, 1)) > 128 for f in files] == [True, False]
    deck.save("d.pptx")
    grounds = [s.background.fill.fore_color.rgb for s in Presentation("d.pptx").slides]
    assert [ground[0] > 128 for ground in grounds] == [True, False]
    assert deck.render("svg", 2).partition(b"\n")[2] in deck.render("html")


def test_no_layout_outlives_its_figure():
    def layouts():
        gc.collect()
        return sum(isinstance(each, Layout) for each in gc.get_objects())

    figures, before = [Figure(from_counts(tp=n, fp=1, fn=1)) for n in range(8)], layouts()
    deck = Deck(figures)
    assert deck.render("pdf").startswith(b"%PDF") and layouts() <= before


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda f: Deck(), "one or more figures"),
        (lambda f: Deck(f.results), "one or more figures"),
        (lambda f: Deck(f, subtitle="x"), "a title too"),
        (lambda f: Deck(f, title="word " * 1900).save("d.pdf"), "too long"),
        (lambda f: Deck(f).save("d.svg"), "put {step}"),
        (lambda f: Deck(f).render("png", 3), "give 1 to 2"),
        (
            lambda f: Deck(f.with_options(size="slide"), f.with_options(size="90x90")).save(
                "d.pdf"
            ),
            "figure 2: ",
        ),
    ],
)
def test_refusals_write_nothing(lesson, here, make, message):
    with pytest.raises(InputError, match=re.escape(message)):
        make(lesson)
    assert not list(Path().iterdir())


def test_a_template_gives_the_pptx_its_size_and_title_slide(lesson, pair, pdf):
    Presentation().save("uni.pptx")
    deck = Deck(lesson, Figure(pair[0]), title="F1", subtitle="Week 3", template="uni.pptx")
    made = Presentation(deck.save("d.pptx")[0])
    assert (made.slide_width, made.slide_height) == (9_144_000, 6_858_000)
    assert [shape.text for shape in made.slides[0].placeholders] == ["F1", "Week 3"]
    assert [size for size, _ in pdf(deck)] == [(960, 540)] * 4
