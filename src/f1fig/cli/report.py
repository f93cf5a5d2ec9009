"""`f1fig report`."""

from contextlib import closing
from importlib import import_module
from typing import Any

import click

from f1fig.cli.common import Sectioned, given, input_files, options_of, progress_bar, say
from f1fig.options import FigureOptions, InputOptions, parse
from f1fig.support.errors import InputError

_ARITHMETIC = ("beta", "digits", "interval", "macro", "undefined")
_FORMATS = ("text", "json", "markdown", "latex", "csv")
"""Each is a module of `formats`, with a function `write`."""


@click.command(
    cls=Sectioned,
    common="format json counts actual predicted by positive rows help",
    params=[
        input_files(),
        click.Option(
            ["--format", "formats"],
            type=click.Choice(_FORMATS, case_sensitive=False),
            multiple=True,
            help="What to print (default text).",
        ),
        click.Option(["--json", "as_json"], is_flag=True, help="Print exact fractions as JSON."),
        *options_of(InputOptions),
        *options_of(FigureOptions, _ARITHMETIC),
    ],
)
def report(inputs: tuple[str, ...], formats: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Print the numbers, with no picture.

    \b
    Examples:
      f1fig report predictions.csv
      f1fig report predictions.csv --by model --json
      f1fig report predictions.csv --by model --format markdown
      f1fig report --counts tp=2,fp=1,fn=1,tn=1 --beta 2
      f1fig report old-figure.svg
    """
    from f1fig.api.loading import request
    from f1fig.inputs.reader import Reader

    name, *others = dict.fromkeys((*formats, "json") if as_json else formats or ("text",))
    if others:
        raise InputError(f"give one format, not both {name} and {others[0]}")
    with progress_bar() as show, closing(Reader(lambda share: show("reading", share))) as reader:
        reading = request({"input": inputs, **given(options)}).read(reader)
    results, drawing, notices, account = reading
    chosen = parse(FigureOptions, drawing)
    # Only the text has room for the account of how the input was read.
    for notice in notices if name == "text" else [*account, *notices]:
        say(notice)
    results = [each.tuned(chosen.beta) for each in results]
    text = import_module(f"f1fig.cli.formats.{name}").write(results, chosen)
    click.echo("\n".join([*account, "", text]) if name == "text" and account else text)
    return 0
