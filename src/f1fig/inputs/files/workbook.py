"""Excel workbooks."""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from f1fig.inputs.cells import text_of
from f1fig.inputs.files import sheet_gaps
from f1fig.inputs.files.source import Source, panics_as_errors
from f1fig.inputs.table import Table, rectangle
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, quoted, quoted_list

_UNCALCULATED = re.compile(rb'(<c r="\w+")(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>|(?=</c>))')
_MOST_WASTED_CELLS = 100_000
"""A sheet with more cells than this in empty rows and columns has its gaps closed."""


def _unpacked(content: bytes) -> dict[str, bytes]:
    """A small zip can unpack to gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        if sum(entry.file_size for entry in package.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"unpacked, the workbook is over the limit of {limits.WORKBOOK_BYTES // 10**6} MB; "
                "save the sheet as CSV"
            )
        return {name: package.read(name) for name in package.namelist()}


def _wasted_cells(xml: bytes) -> int:
    """Two far-apart cells are read as a full rectangle."""
    lines = sheet_gaps.lines_of([xml])
    rows, columns = (max(side, default=0) for side in lines)
    if rows * columns > limits.WORKBOOK_CELLS:
        raise InputError(
            f"a sheet spans {rows:,} rows and {columns:,} columns, over the limit of "
            f"{limits.WORKBOOK_CELLS:,} cells; clear stray cells, or save it as CSV"
        )
    return rows * columns - len(lines.rows) * len(lines.columns)


def _with_errors_as_text(xml: bytes) -> bytes:
    """calamine reads `#REF!`, and a formula that was never calculated, as a blank, which is 0."""
    if b' t="e"' not in xml and b"</f>" not in xml:
        return xml
    return _UNCALCULATED.sub(
        rb'\1 t="str"><v>#UNCALCULATED!</v>', xml.replace(b' t="e"', b' t="str"')
    )


def _prepared(content: bytes) -> tuple[bytes, sheet_gaps.Lines | None]:
    """The workbook as calamine is to read it, and where its lines were if they have moved."""
    parts, lines = _unpacked(content), None
    wasted = max((_wasted_cells(xml) for name, xml in parts.items() if "sheet" in name), default=0)
    mended = {n: _with_errors_as_text(x) if "worksheets/" in n else x for n, x in parts.items()}
    if wasted > _MOST_WASTED_CELLS:
        mended, lines = sheet_gaps.closed(mended) or (mended, None)
    if mended == parts:
        return content, None
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as package:
        for name, xml in mended.items():
            package.writestr(name, xml)
    return out.getvalue(), lines


def _sheet_name(book: CalamineWorkbook, wanted: str | None) -> str:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        visible = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
        loaded = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in visible}
        # A sheet of one row or one column is a cover note, not counts.
        filled = [name for name, sheet in loaded.items() if min(sheet.height, sheet.width) > 1]
        filled = filled or [name for name, sheet in loaded.items() if sheet.height][:1]
        if len(filled) > 1:
            raise InputError(
                f"the sheets {quoted_list(filled)} all hold data; pick one with --sheet"
            )
        if not filled:
            raise InputError("the workbook is empty")
        return filled[0]
    choices = {str(at): name for at, name in enumerate(names, 1)} | {n.lower(): n for n in names}
    if wanted.lower() not in choices:
        raise InputError(
            f"--sheet: there is no sheet {quoted(wanted)}.{did_you_mean(wanted, names)} "
            f"The sheets are {quoted_list(names)}"
        )
    return choices[wanted.lower()]


def load(source: Source, options: InputOptions) -> Table:
    content = source.whole(limits.WORKBOOK_BYTES)
    try:
        content, lines = _prepared(content)
        with panics_as_errors():
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            name = _sheet_name(book, options.sheet)
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python()
    except (InputError, MemoryError):
        raise
    except Exception:
        # Damage comes out of zipfile, its codecs and calamine as a dozen unrelated exceptions.
        raise InputError(
            "not a whole .xlsx workbook; it may be damaged, cut short or locked"
        ) from None
    if lines and sheet.start:
        return sheet_gaps.Reopened([list(map(text_of, row)) for row in rows], sheet.start, lines)
    return rectangle((map(text_of, row) for row in rows), (sheet.start or (0, 0))[0] + 1)
