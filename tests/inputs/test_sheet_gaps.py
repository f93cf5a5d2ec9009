"""Workbooks whose few cells lie far apart."""

import random
from contextlib import ExitStack

import openpyxl
import pytest

import f1fig
from f1fig import InputError
from f1fig.inputs.files import workbook
from f1fig.inputs.files.source import Source
from f1fig.options import InputOptions


def save(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for (row, column), value in cells.items():
            sheet.cell(row, column, value)
    book.save("far.xlsx")


@pytest.mark.parametrize("seed", range(3))
def test_every_cell_keeps_its_place(here, seed):
    chance = random.Random(seed)
    sheets = {
        name: {(chance.randint(1, 900), chance.randint(1, 800)): f"v{n}" for n in range(40)}
        for name in ("one", "two")
    }
    save(**sheets)
    with ExitStack() as cleanup:
        source = Source("far.xlsx", cleanup, lambda _: None)
        table = workbook.load(source, InputOptions(sheet="two"))
    left = min(column for _, column in sheets["two"])
    for rows in (table.source(), table.rows()):
        found = {(n, at): cell for n, cells in rows for at, cell in enumerate(cells, left) if cell}
        assert found == sheets["two"]


def test_calamine_is_given_only_the_lines_in_use(here, monkeypatch):
    rows = {1: ("actual", "predicted", "note"), 2: ("a", "a", "x"), 20_000: ("a", "b", "x")}
    save(s={(n, c): v for n, row in rows.items() for c, v in zip((1, 2, 50), row, strict=True)})
    sizes, name_of = [], workbook._sheet_name

    def measured(book, wanted):
        sizes.append(book.get_sheet_by_index(0, load_merged_cells=False).end)
        return name_of(book, wanted)

    monkeypatch.setattr(workbook, "_sheet_name", measured)
    assert f1fig.read("far.xlsx")[0].cells == {("a", "a"): 1, ("a", "b"): 1}
    assert sizes == [(2, 2)]


def test_a_stray_cell_is_refused_by_its_own_row(here):
    cells = {(1, 1): "tp", (1, 2): "fp", (1, 3): "fn", (2, 1): 1, (2, 2): 2, (2, 3): 3}
    save(s=cells | {(2_000, 100): "x"})
    with pytest.raises(InputError, match="row 2,000 has 100 cells"):
        f1fig.read("far.xlsx")
