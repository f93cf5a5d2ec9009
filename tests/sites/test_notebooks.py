"""A figure in a notebook, and in a page of someone else's."""

import pytest
from site_tools import shown

import f1fig


def test_a_notebook_holds_images_that_need_no_trust(page, here):
    nbformat, nbclient = map(pytest.importorskip, ("nbformat", "nbclient"))

    code = "import f1fig\nf1fig.Figure(f1fig.from_counts(tp=2, fp=1, fn=1), steps={})"
    cells = [nbformat.v4.new_code_cell(code.format(steps)) for steps in (False, True)]
    notebook = nbclient.NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    plain, lesson = (cell.outputs[0]["data"] for cell in notebook.cells)
    figure = f1fig.load(counts="tp=2,fp=1,fn=1")
    assert plain["image/svg+xml"] == figure.to_svg()
    page.set_content(plain["text/html"] + lesson["text/html"])
    images = page.locator("img").all()
    assert len({"".join(shown(image).itertext()) for image in images}) == 1 + 7
    assert images[0].get_attribute("alt") == figure.alt_text
    assert not page.locator("svg").count() and not page.inner_text("body").strip()


def test_names_stay_text_in_a_notebook(page, hostile):
    figure = f1fig.Figure(hostile)
    page.set_content(figure._repr_html_())
    assert page.locator("img").get_attribute("alt") == figure.alt_text


def test_inline_svg_is_the_same_in_a_right_to_left_page(page, three):
    def drawn(direction):
        page.set_content(f'<html dir="{direction}">{f1fig.Figure(three).to_svg()}')
        return page.locator("text").evaluate_all(
            "texts => texts.map(text => [text.getBBox().x, text.getStartPositionOfChar(0).x])"
        )

    assert drawn("rtl") == drawn("ltr") != []
