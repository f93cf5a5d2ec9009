"""The `f1fig` command."""

import atexit
import gc
import os
import signal
import sys
from typing import NoReturn

import click

from f1fig.cli.build import build
from f1fig.cli.common import say
from f1fig.cli.draw import draw
from f1fig.cli.report import report
from f1fig.cli.streams import guard_streams
from f1fig.support.errors import InputError


@click.group(
    commands=[draw, report, build],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="f1fig")
def command() -> None:
    """Draw F1 from counts, in exact fractions.

    \b
    Examples:
      f1fig draw --counts A:tp=2,fp=1,fn=1,tn=1 -o f1.svg
      f1fig draw predictions.csv --by model -o compare.png
      f1fig report predictions.csv
      f1fig build --check
    """


def _run() -> tuple[int, str]:
    """The exit status, and the reason for a refusal."""
    try:
        # On Windows click would expand every argument, and a label may be `*`, `~` or `%x%`.
        status = command(prog_name="f1fig", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2, ""
    except click.ClickException as error:
        return 2, error.format_message()
    except (InputError, OSError) as error:
        return 2, str(error)
    except click.Abort:
        return 130, ""
    return status, ""


def main() -> None:
    # A run is mostly imports, whose objects all live on: collecting among them only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    guard_streams()
    stopped = 0

    def stop(number: int, _: object) -> NoReturn:
        nonlocal stopped
        stopped = 128 + number
        # Python prints and forgets an exception raised in a finaliser, of which imports run many.
        sys.unraisablehook = lambda _: os._exit(stopped)
        # Leave by an exception, so that a file being written is tidied away.
        sys.exit(stopped)

    heeded = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    try:
        for number in heeded:
            signal.signal(number, stop)
        status, refusal = _run()
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
        # A library that is interrupted as it loads reports some other fault, which is not one.
        if stopped:
            sys.exit(stopped)
    if refusal:
        say(f"f1fig: {refusal}")
    sys.exit(status)
