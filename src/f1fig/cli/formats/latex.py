"""A booktabs `tabular`, to go inside the user's own float and caption."""

import re
from collections.abc import Iterable, Sequence

from f1fig.cli.formats.tables import footnote, table_of, written
from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    # At the start of a row these would be read as part of the line break before it.
    | {mark: f"{{{mark}}}" for mark in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
    }
)
_LIGATURE = re.compile(r"([-,])(?=\1)")


def _escaped(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", text.translate(_ESCAPES))


def _line(cells: Iterable[str]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    table = table_of(results, options)
    lines = [r"% Needs \usepackage{booktabs}"]
    lines += [rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}", r"\toprule"]
    lines.append(_line(table.header))
    for rows in table.sections:
        lines += [r"\midrule", *(_line(written(cell, options) for cell in row) for row in rows)]
    note = rf"\par\smallskip{{\footnotesize {_escaped(footnote(table, options))}\par}}"
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", note])
