"""What the commands share: options made from the schema, help in sections, and progress."""

import glob
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from f1fig.options import flag, schema
from f1fig.support.errors import InputError
from f1fig.support.messages import printable, quoted_list

if TYPE_CHECKING:
    from f1fig.batch.building import Outcome, Progress

_QUIET_SECONDS = 0.5
_SHELL_EXPANDS = os.name != "nt"
_SECTIONS = {
    "Reading a file": "count per-class multilabel drop-missing header encoding sheet",
    "Classes": "labels names predicted-names ignore exclude case",
    "Scores and thresholds": "score threshold sweep",
    "Numbers": "beta interval digits macro undefined numbers cells normalize",
    "What is shown": "panels sort top transpose bare",
    "Size and type": "width scale font font-size template",
    "Wording": "subtitle description not-claim lang terms words",
    "Teaching": "example blank",
    "Files and batches": "format each snippet index check watch jobs",
}


def _expanded(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """Windows leaves `*.csv` to the program. Brackets are no wildcard there."""
    if _SHELL_EXPANDS:
        return names
    patterns = (os.path.expanduser(name).replace("[", "[[]") for name in names)  # noqa: PTH111
    found = (sorted(glob.glob(pattern)) for pattern in patterns)  # noqa: PTH207
    return tuple(path for name, paths in zip(names, found, strict=True) for path in paths or [name])


def input_files() -> click.Parameter:
    return click.Argument(["inputs"], nargs=-1, metavar="[FILE]...", callback=_expanded)


def _once(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    """Left alone, click would keep the last value and drop the others without a word."""
    if len(set(values)) > 1:
        raise InputError(f"{option.opts[0]} takes one value, and was given {quoted_list(values)}")
    return values[0] if values else None


def options_of(kind: type, only: Iterable[str] = ()) -> list[click.Parameter]:
    made: list[click.Parameter] = []
    for name in only or schema(kind):
        option = schema(kind)[name]
        # A switch needs an "off" where a stored SVG or a file's own look can turn it on.
        off = option.metavar is None and name in ("header", "transpose", "blank")
        made.append(
            click.Option(
                [flag(name) + (f"/{flag('no_' + name)}" if off else "")],
                metavar=option.metavar,
                help=option.help,
                multiple=option.metavar is not None,
                callback=None if option.repeats or option.metavar is None else _once,
                is_flag=option.metavar is None or None,
                default=None,
            )
        )
    return made


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, ())}


class Sectioned(click.Command):
    """Its help lists the `common` options first, and then the others by what they are for."""

    def __init__(self, *arguments: Any, common: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.sections = {"Common options": common, **_SECTIONS}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = {
            max(option.opts, key=len).lstrip("-"): record
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        }
        sections = {
            title: [left.pop(name) for name in names.split() if name in left]
            for title, names in self.sections.items()
        }
        for title, records in (sections | {"Other options": list(left.values())}).items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records, col_max=34)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar on a terminal, shown once the work has taken long enough to need one."""
    start, bar, on_terminal = time.monotonic(), None, sys.stderr.isatty()
    with ExitStack() as stack:

        def show(doing: str, share: float) -> None:
            nonlocal bar
            if bar is None and on_terminal and time.monotonic() - start > _QUIET_SECONDS:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bar.add_task(doing, total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], description=doing, completed=share)
                if doing == "reading":
                    # A reader may have standard error set aside whenever the bar's own timer fires.
                    bar.refresh()

        yield show


def say(line: str) -> None:
    click.echo(printable(line), err=True)


def conclude(outcome: "Outcome", summary: bool) -> int:
    """Print what happened and return the exit status."""
    for notice in outcome.notices:
        say(notice)
    for state in ("missing", "stale"):
        for path in getattr(outcome, state):
            click.echo(f"{state}: {printable(str(path))}")
    for failure in dict.fromkeys(outcome.failures):
        say(f"f1fig: {failure}")
    if summary:
        say(str(outcome))
    return 2 if outcome.failures else 0 if outcome.ok else 1


def batch_options() -> list[click.Parameter]:
    return [
        click.Option(["--check"], is_flag=True, help="Write nothing; exit 1 if a file is stale."),
        click.Option(["--watch"], is_flag=True, help="Draw again whenever an input changes."),
        click.Option(
            ["--jobs"],
            type=click.IntRange(1, 1024),
            metavar="N",
            help="Processes to use at most (default: one a core).",
        ),
        click.Option(["--index"], metavar="FILE.html", help="Also write a contact sheet."),
    ]
