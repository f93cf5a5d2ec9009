"""`f1fig build`."""

from pathlib import Path

import click

from f1fig.cli.common import batch_options, conclude, progress_bar, say
from f1fig.support.errors import InputError


@click.command(
    params=[click.Argument(["path"], default="f1fig.toml", metavar="[MANIFEST]"), *batch_options()]
)
def build(path: str, check: bool, watch: bool, jobs: int | None, index: str | None) -> int:
    """Draw every figure and deck in a manifest (default f1fig.toml).

    \b
    Examples:
      f1fig build
      f1fig build docs/f1fig.toml --check
      f1fig build --watch --index out/index.html

    \b
    A manifest takes the options of `f1fig draw`. Its paths start from its own folder:
      [defaults]
      theme = "auto"
      [[figure]]
      input = "predictions.csv"
      by = "model"
      output = "img/{name}.svg"
    """
    from f1fig.batch import manifest as manifests
    from f1fig.batch import watching
    from f1fig.batch.building import run_manifest

    def once() -> int:
        try:
            manifest = manifests.read(Path(path))
            if index is not None:
                manifest = manifest._replace(sheet=Path(index))
            with progress_bar() as show:
                outcome, _ = run_manifest(manifest, check, jobs, show)
        except InputError as error:
            say(f"f1fig: {error}")
            return 2
        return conclude(outcome, summary=True)

    def inputs() -> list[Path]:
        try:
            return manifests.read(Path(path)).files
        except InputError:
            return [Path(path)]

    if watch:
        watching.watch(inputs, once)
    return once()
