"""File formats. Each only yields a table; `shapes` decides what the table means."""

from importlib import import_module

from f1fig.inputs.files.source import Source
from f1fig.inputs.table import Table
from f1fig.options import InputOptions
from f1fig.support.errors import InputError

_BY_ENDING = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".npy": "npy",
    ".parquet": "parquet",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".svg": "svg",
}
OPTIONS_BY_KIND = {"delimited": ("encoding",), "json": ("encoding",), "workbook": ("sheet",)}
_BY_START = {b"PAR1": "parquet", b"PK\x03\x04": "workbook", b"<svg": "svg", b"\x93NUMPY": "npy"}


def kind_of(source: Source) -> str:
    """The format, from the name's ending or, as for standard input, from the first bytes."""
    if source.ending in (".xls", ".ods", ".numbers"):
        raise InputError(f"{source.ending} files are not read; save it as .xlsx or .csv")
    if source.ending in (".npz", ".pkl", ".pickle"):
        raise InputError(f"{source.ending} files are not read; save the matrix as .npy or .csv")
    by_start = (kind for start, kind in _BY_START.items() if source.start.startswith(start))
    kind = _BY_ENDING.get(source.ending) or next(by_start, None)
    bracketed = source.start.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"[", b"{")
    return kind or ("json" if bracketed and source.ending not in (".csv", ".tsv") else "delimited")


def table_of(source: Source, options: InputOptions) -> Table:
    if kind_of(source) in ("delimited", "json"):
        printed: Table | None = import_module(f"{__name__}.printouts").load(source, options)
        if printed:
            return printed
    table: Table = import_module(f"{__name__}.{kind_of(source)}").load(source, options)
    return table
