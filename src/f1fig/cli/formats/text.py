"""Aligned columns for a terminal, with each rate's exact fraction."""

from collections.abc import Iterator, Sequence

from f1fig.cli.formats.tables import averages, stand_in_notes, summary
from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion
from f1fig.scores.interval_report import interval_lines
from f1fig.scores.metrics import Formula, Part, Scores
from f1fig.scores.notation import Notation, alone
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import printable


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        # Counts are set to the right; names and fractions to the left.
        cells = (
            p + c if 1 <= at <= 4 else c + p
            for at, (c, p) in enumerate(zip(row, pads, strict=True))
        )
        yield "  ".join(cells).rstrip()


def _lines(counts: Confusion, options: FigureOptions) -> Iterator[str]:
    scores = Scores(counts, Formula(options.beta), options.undefined)
    numbers = Notation(options.digits)

    def written(ratio: Ratio, counted: bool = True) -> str:
        return alone(numbers.terms(ratio, counted=counted)) if ratio.bottom else "undefined"

    yield printable(summary(counts))
    rows = [["class", *(part.name for part in Part), "precision", "recall", scores.formula.name]]
    for label, tally, _, *rates in scores.by_class.values():
        if label in counts.excluded:
            continue
        parts = ("not counted" if n is None else numbers.count(n) for n in tally)
        rows.append([printable(label), *parts, *map(written, rates)])
    if scores.complete:
        rows.append([""] * 8)
    for name, values in averages(scores, options).items():
        rows.append([name, "", "", "", "", *(written(v, counted=False) for v in values)])
    yield from _aligned(rows)
    if scores.accuracy and scores.accuracy.bottom:
        yield f"accuracy = {written(scores.accuracy)}"
    else:
        yield f"accuracy {'is undefined' if scores.accuracy else 'not counted'}"
    yield from stand_in_notes([scores], options)
    if options.interval:
        yield from interval_lines(scores, options.interval, numbers, options.macro)


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    return "\n\n".join("\n".join(_lines(result, options)) for result in results)
