"""The `f1fig` command."""

import atexit
import gc
import signal
import sys

import click

from f1fig.cli.build import build
from f1fig.cli.draw import draw
from f1fig.cli.report import report
from f1fig.errors import InputError
from f1fig.words import printable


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


def main() -> None:
    # A run is mostly imports, whose objects all live on: collecting among them only costs time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Leave by an exception, so that a file being written is tidied away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        sys.exit(command(prog_name="f1fig", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        click.echo(f"f1fig: {printable(error.format_message())}", err=True)
    except (InputError, OSError) as error:
        click.echo(f"f1fig: {printable(str(error))}", err=True)
    except click.Abort:
        sys.exit(130)
    sys.exit(2)
