"""`classification_report(output_dict=True)`, alone or anywhere inside a metrics file."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

from f1fig.inputs.cells import text_of
from f1fig.inputs.excerpt import Excerpt
from f1fig.inputs.files import report_text
from f1fig.inputs.shapes.columns import candidates
from f1fig.inputs.shapes.counts import count_columns
from f1fig.inputs.shapes.report import HEADER, rate_columns
from f1fig.support.errors import naming
from f1fig.support.messages import quoted

Path = tuple[str, ...]
Part = tuple[Path, list[str] | None]


def _rates(value: Any) -> list[str] | None:
    """A class's precision, recall, F1 and support. Where it has counts too, those are read."""
    if not isinstance(value, Mapping) or count_columns(keys := list(map(str, value))):
        return None
    columns, values = rate_columns(keys), list(value.values())
    if not columns or any(isinstance(values[at], Mapping | list) for at in columns):
        return None
    return [
        str(values[at]) if isinstance(values[at], float) else text_of(values[at]) for at in columns
    ]


def _parts(value: Any, path: Path) -> Iterator[Part]:
    """Each row with the path of its report, and None for each field that is in no row."""
    if not isinstance(value, Mapping):
        yield path, None
        return
    rows = {key: _rates(item) for key, item in value.items()}
    for key, item in value.items():
        if rates := rows[key]:
            yield path, [text_of(key), *rates]
        elif key == "accuracy" and rows.get("macro avg") and "micro avg" not in rows:
            yield path, [key, "", "", str(item), ""]
        else:
            yield from _parts(item, (*path, str(key)))


def _printed_parts(value: Any, path: Path) -> Iterator[Part]:
    """The same for reports kept as text, except beside counts or predictions, which are exact."""
    if isinstance(value, Mapping):
        keys = list(map(str, value))
        if not count_columns(keys) and not candidates(keys)["predicted"]:
            for key, item in value.items():
                yield from _printed_parts(item, (*path, str(key)))
            return
    with naming(f"in the text of {quoted(path[-1])}") if path else nullcontext():
        table = report_text.table_in(value) if isinstance(value, str) else None
    if not table:
        yield path, None
        return
    rows = [row.cells for row in table.rows()]
    by_class = rows if rate_columns(rows[0]) else [*map(list, zip(*rows, strict=True))]
    yield from ((path, cells) for cells in by_class[1:])


def table_in(value: Any) -> Excerpt | None:
    return _table(list(_parts(value, ())))


def printed_in(value: Any) -> Excerpt | None:
    return _table(list(_printed_parts(value, ())))


def _table(parts: list[Part]) -> Excerpt | None:
    rows = [(path, cells) for path, cells in parts if cells]
    paths = list(dict.fromkeys(path for path, _ in rows))
    if not paths:
        return None
    # A report is named by the keys that lead to it, less those that lead to every report.
    shared = set.intersection(*map(set, paths))
    names = {path: ", ".join(key for key in path if key not in shared) for path in paths}
    if len(set(names.values()) - {""}) < len(paths):
        names = {path: ", ".join(path) or "report" for path in paths}
    grouped = len(paths) > 1
    lines = [["report", "", *HEADER], *([names[path], *cells] for path, cells in rows)]
    table = Excerpt(enumerate(line[not grouped :] for line in lines), "entry")
    table.grouped, table.notes = grouped, len(parts) - len(rows)
    return table
