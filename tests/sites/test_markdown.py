"""The Markdown extension, alone and in MkDocs and Zensical."""

import os
from pathlib import Path
from textwrap import indent

import pytest
from lxml import html
from site_tools import PAPER, PHONE, copy_examples, overflows, paper, smallest_text, tool, visit

import f1fig

pytest.importorskip("material")
markdown = pytest.importorskip("markdown").markdown

BLOCK = '```f1fig\ncounts = "*<b>*:tp=2,fp=1,fn=1"\n\ncaption = "<i>&"\n```\n'
BAD = '```f1fig\ntitel = "<x>"\n```\n'
CONFIG = Path("examples/mkdocs/mkdocs.yml")
PARSERS = [
    {"fenced_code": {}, "codehilite": {}},
    {"pymdownx.superfences": {}},
    {"pymdownx.superfences": {"preserve_tabs": True}},
]


@pytest.fixture(autouse=True)
def examples(here):
    copy_examples()


def converted(text, parser):
    settings = parser | {"admonition": {}, "md_in_html": {}, "pymdownx.snippets": {}}
    output = markdown(text, extensions=[*settings, "f1fig.markdown"], extension_configs=settings)
    return html.fragment_fromstring(output, create_parent="main")


def build(name, status=0):
    pytest.importorskip(name)
    return tool("-m", name, "build", "--strict", "-f", CONFIG, status=status)


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"Before\n{BLOCK}After", "figure"),
        (BLOCK.replace("\n", "\r\n"), "figure"),
        (BLOCK.replace("```", "~~~~"), "figure"),
        (indent(BLOCK, "> ", bool), "blockquote/figure"),
        (indent(BLOCK, "> > ", bool), "blockquote/blockquote/figure"),
        (f"- Item\n\n{indent(BLOCK, '    ')}", "ul/li/figure"),
        (f"- Item\n{indent(BLOCK, '  ')}- Next", "ul/li/figure"),
        (f"!!! note\n{indent(BLOCK, '    ')}", "div/figure"),
        (f"<div markdown>\n{BLOCK}</div>", "div/figure"),
        (f"<div>\n{BLOCK}</div>", "div/figure"),
        ('--8<-- "part.md"', "figure"),
    ],
)
def test_a_block_is_drawn_where_it_stands(text, place, parser, here):
    here("part.md", BLOCK)
    (figure,) = converted(text, parser).findall(place)
    assert figure.find(".//img").get("alt").startswith("*<b>* has 2 true positives")
    assert figure.findtext("figcaption") == "<i>&"


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    "text",
    [f"Text\n\n{indent(BAD, '    ')}", f"````md\n{BAD}````", f"- Item\n\n{indent(BAD, ' ' * 8)}"],
)
def test_an_example_stays_as_written(text, parser):
    assert converted(text, parser).find(".//pre").text_content().strip() == BAD.strip()


@pytest.mark.parametrize("parser", PARSERS)
def test_a_block_in_a_comment_is_not_run(parser):
    page = converted(f"<!--\n{BAD}-->\n\n{BLOCK}", parser)
    assert len(page.findall("figure")) == 1 and "titel" in page[0].text


def test_a_figure_with_no_narrow_layout_scrolls_on_a_phone(page, here):
    rows = (f"{a},{p}\n" for a in range(14) for p in range(14) for _ in range(100 + a))
    here("wide.csv", "actual,predicted\n" + "".join(rows))
    page.set_content(markdown('```f1fig\ninput = "wide.csv"\n```', extensions=["f1fig.markdown"]))
    page.set_viewport_size(PHONE)
    image = page.locator("img")
    assert smallest_text(image) >= 10 and image.bounding_box()["width"] > PHONE["width"]
    assert not overflows(page)


def test_bad_defaults_are_refused():
    with pytest.raises(f1fig.InputError, match="unknown option 'titel'"):
        settings = {"f1fig.markdown": {"defaults": {"titel": "x"}}}
        markdown(BLOCK, extensions=list(settings), extension_configs=settings)


@pytest.mark.parametrize("name", ["mkdocs", "zensical"])
def test_a_site_follows_the_switch_and_fits_a_phone(name, page, here):
    fixed = '```f1fig\ninput = "../../../digits.csv"\ntheme = "light"\n```\n'
    here("examples/mkdocs/docs/deep/more.md", f"{BLOCK}\n{fixed}")
    build(name)
    visit(page, "examples/mkdocs/out/deep/more/index.html")
    images = page.locator("figure.f1fig img:visible")
    assert images.first.evaluate("image => image.naturalWidth") == 760
    assert [*map(paper, images.all())] == [PAPER["light"]] * 2
    page.get_by_title("Switch to dark").click()
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    assert [*map(paper, images.all())] == [PAPER["dark"], PAPER["light"]]
    page.set_viewport_size(PHONE)
    page.reload()
    assert min(map(smallest_text, images.all())) >= 10
    assert images.first.bounding_box()["width"] < 375 and not overflows(page)


@pytest.mark.parametrize("name", ["mkdocs", "zensical"])
def test_errors_are_reported_at_the_source_line(name, here):
    here("examples/mkdocs/docs/bad.md", f"---\ntitle: x\n---\n\n{BAD}")
    said = build(name, status=1)
    assert "bad.md:5: f1fig: unknown option 'titel'" in said
    assert name == "zensical" or "Traceback" not in said


def test_zensical_draws_changed_data_or_says_that_it_will_not(here):
    assert "f1fig:" not in build("zensical")
    data = here(
        "examples/breast_cancer.csv", "actual,predicted\nmalignant,malignant\nx,malignant\n"
    )
    os.utime(data, (Path(data).stat().st_mtime + 2,) * 2)
    here("examples/mkdocs/docs/more.md", '```f1fig\ninput = "../../digits.csv"\n```\n')
    assert "more.md: f1fig: add 'digits.csv' to the site's `watch` list" in build("zensical")
    assert "F1 = 2/3" in Path("examples/mkdocs/out/index.html").read_text("utf-8")


@pytest.mark.parametrize("theme", ["{name: material, font: false}", "{name: mkdocs}"])
def test_the_plugin_shows_a_figure_once_with_no_palette(theme, page, here):
    here(CONFIG, f"site_name: x\ntheme: {theme}\nplugins: [f1fig: {{defaults: {{width: 500}}}}]")
    build("mkdocs")
    (image,) = html.parse("examples/mkdocs/site/index.html").findall(".//figure//img")
    page.set_content(html.tostring(image, encoding="unicode"))
    assert "F1 = 408/419" in image.get("alt")
    assert page.locator("img").evaluate("image => image.naturalWidth") == 500


def test_a_blog_shows_the_figure_in_its_excerpt(page, here):
    here(CONFIG, "site_name: x\ntheme: {name: material, font: false}\nplugins: [blog, f1fig]")
    here("examples/mkdocs/docs/blog/posts/data.csv", "actual,predicted\n1,1\n0,1\n")
    post = '---\ndate: 2026-01-02\n---\n# Post\n\n```f1fig\ninput = "data.csv"\n```\n'
    here("examples/mkdocs/docs/blog/posts/one.md", post)
    build("mkdocs")
    for path in ("", "archive/2026/", "2026/01/02/post/"):
        visit(page, f"examples/mkdocs/site/blog/{path}index.html")
        image = page.locator("figure.f1fig img:visible")
        assert "F1 = 2/3" in image.get_attribute("alt") and paper(image) == PAPER["light"]
