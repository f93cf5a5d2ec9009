"""Results to draw, and ways to read what a figure says."""

from dataclasses import replace

from geometry import SVG, root_of, words

import f1fig
from f1fig import Figure
from f1fig.api.loading import request
from f1fig.support.files import read_toml

EVERY_PANEL = "+rates,mean,accuracy,one-vs-rest,averages,notes"


def matrix(cells, labels=None, name=None, **fields):
    return replace(f1fig.from_matrix(cells, rows="actual", labels=labels), name=name, **fields)


def counts(tp, fp, fn, tn=None, name=None):
    return f1fig.from_counts(tp=tp, fp=fp, fn=fn, tn=tn, name=name)


def golden_figure(case, **changes):
    """The figure in a golden's options file, and the step of it to draw."""
    options = read_toml(case) | changes
    step = options.pop("step", None)
    return request(options, case.parent).figure(), step


def drawn(*results, **options):
    return words(Figure(*results, **options).to_svg())


def everything(figure):
    """All that is drawn or read out, on every step."""
    pages = [figure.to_svg(step.name) for step in figure.steps] or [figure.to_svg()]
    spoken = (e.text for svg in pages for e in root_of(svg).iter(f"{SVG}desc", f"{SVG}title"))
    return " ".join([*map(words, pages), *spoken, figure.alt_text])


def tables(svg):
    """Each table by its name, as rows of what a screen reader says for each cell."""

    def name(cell):
        return cell.findtext(f"{SVG}title") or " ".join("".join(cell.itertext()).split())

    cells = ".//*[@role='cell' or @role='rowheader' or @role='columnheader']"
    return {
        table.findtext(f"{SVG}title"): [
            list(map(name, row.xpath(cells))) for row in table.xpath("*[@role='row']")
        ]
        for table in root_of(svg).xpath("//*[@role='table']")
    }


def is_rectangular(svg):
    return all(len(set(map(len, rows))) == 1 for rows in tables(svg).values())


def table_of(svg):
    rows = root_of(svg).xpath("(//*[@role='table'])[1]/*[@role='row']")
    cells = "*[@role='cell' or @role='rowheader' or @role='columnheader']"
    return [[" ".join(t.text for t in c.iter(f"{SVG}text")) for c in r.xpath(cells)] for r in rows]


def row_names(figure):
    headers = root_of(figure.to_svg()).xpath("(//*[@role='table'])[1]//*[@role='rowheader']")
    return ["".join(header.itertext()).strip() for header in headers]


def step_of(lesson, name):
    return next(step for step in lesson.steps if step.name == name)


OLD = matrix([[8, 2], [4, 6]], "a,b", "old")


NEW = matrix([[9, 1], [1, 9]], "a,b", "new")
