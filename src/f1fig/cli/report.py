"""`f1fig report`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import click

from f1fig.cli.common import Sectioned, given, options_of, progress_bar, say
from f1fig.options import FigureOptions, InputOptions, parse
from f1fig.scores.confusion import Confusion
from f1fig.scores.metrics import Average, Formula, Part, Scores
from f1fig.scores.notation import Notation, alone
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import UNPRINTABLE, plural, printable

_ARITHMETIC = ("beta", "digits", "macro", "undefined")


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


_STAND_INS = {"zero": "counts as 0 in", "one": "counts as 1 in", "skip": "is left out of"}


def _table(counts: Confusion, options: FigureOptions) -> Iterator[str]:
    scores = Scores(counts, Formula(options.beta), options.undefined)
    numbers = Notation(options.digits)

    def written(ratio: Ratio, counted: bool = True) -> str:
        return alone(numbers.terms(ratio, counted=counted)) if ratio.bottom else "undefined"

    about = [] if counts.total is None else [plural(counts.total, "example")]
    about.append(plural(len(counts.classes), "class"))
    about += [] if counts.positive is None else [f"positive: {counts.positive}"]
    about += ["multi-label"] if counts.multilabel else []
    about += [f"{plural(counts.dropped, 'row')} dropped"] if counts.dropped else []
    about += [f"{size:,} of class {label} ignored" for label, size in counts.ignored]
    about += [f"excluded: {', '.join(counts.excluded)}"] if counts.excluded else []
    about += [f"pooled over: {', '.join(counts.pooled_over)}"] if counts.pooled_over else []
    yield printable((f"{counts.name}: " if counts.name else "") + ", ".join(about))
    rows = [["class", *(part.name for part in Part), "precision", "recall", scores.formula.name]]
    for label, tally, _, *rates in scores.by_class.values():
        if label in counts.excluded:
            continue
        parts = ("not counted" if n is None else numbers.count(n) for n in tally)
        rows.append([printable(label), *parts, *map(written, rates)])
    if scores.complete:
        rows.append([""] * 8)
        for kind in Average:
            name, values = kind.value, scores.average(kind)
            if kind is Average.MACRO and options.macro == "f1-of-means":
                name, values = "macro (of means)", values._replace(f=scores.f_of_means)
            rows.append([name, "", "", "", "", *(written(v, counted=False) for v in values)])
    yield from _aligned(rows)
    if scores.accuracy and scores.accuracy.bottom:
        yield f"accuracy = {written(scores.accuracy)}"
    else:
        yield f"accuracy {'is undefined' if scores.accuracy else 'not counted'}"
    if scores.complete and any(
        not (s.precision.bottom and s.recall.bottom) for s in scores.present
    ):
        yield f"an undefined rate {_STAND_INS[options.undefined]} averages"


@click.command(
    cls=Sectioned,
    params=[
        click.Argument(["inputs"], nargs=-1, metavar="[FILE]..."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print exact fractions as JSON."),
        *options_of(InputOptions),
        *options_of(FigureOptions, _ARITHMETIC),
    ],
)
def report(inputs: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Print the numbers, with no picture.

    \b
    Examples:
      f1fig report predictions.csv
      f1fig report predictions.csv --by model --json
      f1fig report --counts tp=2,fp=1,fn=1,tn=1 --beta 2
      f1fig report old-figure.svg
    """
    import json

    from f1fig.api.loading import request
    from f1fig.inputs.reader import Reader

    with progress_bar() as show, closing(Reader(lambda share: show("reading", share))) as reader:
        reading = request({"input": inputs, **given(options)}).read(reader)
    results, drawing, notices, account = reading
    chosen = parse(FigureOptions, drawing)
    for notice in [*account, *notices] if as_json else notices:
        say(notice)
    if as_json:
        reports = [
            result.report(beta=chosen.beta, undefined=chosen.undefined) for result in results
        ]
        text = json.dumps(reports, indent=2, ensure_ascii=False)
        # JSON escapes only some of the characters that can drive a terminal.
        click.echo(UNPRINTABLE.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", text))
    else:
        parts = [account, *(_table(result, chosen) for result in results)]
        click.echo("\n\n".join(filter(None, map("\n".join, parts))))
    return 0
