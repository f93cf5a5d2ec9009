"""A booktabs `tabular`, to go inside the user's own float and caption."""

from collections.abc import Iterable, Sequence

from f1fig.cli.formats.tables import footnote, table_of, written
from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion
from f1fig.support import tex


def _line(cells: Iterable[str]) -> str:
    return " & ".join(map(tex.escaped, cells)) + r" \\"


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    table = table_of(results, options)
    lines = [r"% Needs \usepackage{booktabs}"]
    lines += [rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}", r"\toprule"]
    # On one line, headings such as "macro precision" would make it wider than a page.
    above, _, below = zip(*(heading.rpartition(" ") for heading in table.header), strict=True)
    lines += [_line(words) for words in (above, below) if any(words)]
    for rows in table.sections:
        lines += [r"\midrule", *(_line(written(cell, options) for cell in row) for row in rows)]
    note = rf"\par\smallskip{{\footnotesize {tex.escaped(footnote(table, options))}\par}}"
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", note])
