"""`f1fig draw`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from f1fig.cli.common import (
    Sectioned,
    batch_options,
    conclude,
    given,
    input_files,
    options_of,
    progress_bar,
    say,
)
from f1fig.options import FigureOptions, InputOptions
from f1fig.support.errors import InputError


@click.command(
    cls=Sectioned,
    common="output counts actual predicted by positive rows title size theme steps help",
    params=[
        input_files(),
        click.Option(
            ["-o", "--output"],
            multiple=True,
            metavar="FILE",
            help="A .svg, .png, .pdf, .pptx or .html file, or - for a pipe (the default). Repeats. "
            "{name} gives a file for each result, and {step} one for each step.",
        ),
        click.Option(
            ["--format"], default="svg", metavar="NAME", help="The format of -o - (default svg)."
        ),
        click.Option(
            ["--snippet"],
            type=click.Choice(["markdown", "html", "marp", "beamer", "reveal"]),
            help="Print what to paste into a README or a talk. html also writes a dark file.",
        ),
        click.Option(
            ["--each"], is_flag=True, help="A page for each result, in one PPTX, PDF or HTML file."
        ),
        *batch_options(),
        *options_of(InputOptions),
        *options_of(FigureOptions),
    ],
)
def draw(
    inputs: tuple[str, ...],
    output: tuple[str, ...],
    format: str,
    snippet: str | None,
    each: bool,
    check: bool,
    watch: bool,
    jobs: int | None,
    index: str | None,
    **options: Any,
) -> int:
    """Draw a figure from counts, or from files of labels, counts or matrices.

    \b
    Examples:
      f1fig draw --counts A:tp=2,fp=1,fn=1,tn=1 --counts B:tp=1,fp=0,fn=2,tn=2 -o f1.svg
      f1fig draw predictions.csv --positive malignant -o card.png
      f1fig draw predictions.csv --by model -o compare.svg
      f1fig draw predictions.csv --by model -o "out/{name}.svg"
      f1fig draw predictions.csv --by model --each -o models.pdf
      f1fig draw matrix.csv --rows actual --steps -o lesson.pptx

    \b
    Panels: grid, rates, blocks, scores, threshold, mean, accuracy, one-vs-rest, averages,
    notes, disclaimer.
    """
    from f1fig.api.figure import Figure
    from f1fig.api.loading import listed, request
    from f1fig.batch.building import run_manifest
    from f1fig.batch.jobs import deck_of_each
    from f1fig.batch.manifest import Entry, Manifest
    from f1fig.inputs.reader import Reader

    if not output and sys.stdout.isatty():
        raise InputError("say where the figure goes, as in -o f1.svg")
    files = listed([name for name in output if name != "-"], "--output")
    piped = "-" in output or not output
    if index is not None and not files:
        raise InputError('--index needs files to show, as in -o "out/{name}.svg"')
    if options["template"] and not files and format.lower() != "pptx":
        raise InputError("--template applies only to PPTX; add --format pptx")
    entries = [Entry("", request({"input": inputs, **given(options)}), files, each)]
    read = entries[0].request.files
    if snippet:
        from f1fig.batch.snippets import entries_for, snippets

        if piped:
            raise InputError("--snippet needs a file to point to, as in -o f1.svg")
        entries = entries_for(entries[0], snippet)

    def once() -> int:
        with (
            progress_bar() as show,
            closing(Reader(lambda share: show("reading", share))) as reader,
        ):
            content = b""
            if piped:
                reading = entries[0].request.read(reader)
                figure = (
                    deck_of_each(reading) if each else Figure(reading.results, **reading.options)
                )
                figure.check_name(f"-.{format}")
                content = figure.render(format.lower())
                for notice in figure.notices(format.lower()):
                    say(notice)
            manifest = Manifest(entries, None if index is None else Path(index))
            outcome, drawn = run_manifest(manifest, check, jobs, show, reader)
        if not outcome.failures:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
        if snippet and drawn:
            click.echo("\n\n".join(snippets(drawn, snippet)))
        batch = check or watch or any("{name}" in name for name in files)
        return conclude(
            outcome, summary=bool(drawn) and (batch or (sys.stderr.isatty() and not piped))
        )

    if watch:
        from f1fig.batch import watching

        if piped or "-" in inputs:
            raise InputError("--watch needs files to read and to write")
        watching.watch(lambda: read, once)
    return once()
