"""What to paste into a README or a model card."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from f1fig.batch.jobs import Done, Job
from f1fig.batch.manifest import Entry
from f1fig.layout import theme
from f1fig.options import FigureOptions, parse
from f1fig.support.errors import InputError

IMAGE_ENDINGS = (".svg", ".png")


def address(path: str) -> str:
    return quote(Path(path).as_posix(), errors="surrogateescape")


def _dark(path: str) -> str:
    return f"{path[:-4]}-dark{path[-4:]}"


def entries_for(entry: Entry, kind: str) -> list[Entry]:
    """The entry as the snippet needs it drawn. A `<picture>` needs a light and a dark file."""
    images = [output for output in entry.outputs if output.lower().endswith(IMAGE_ENDINGS)]
    if not images:
        raise InputError("--snippet needs an output that ends in .svg or .png")
    if kind == "markdown":
        return [entry]
    own = parse(FigureOptions, {"theme": entry.request.drawing.get("theme")}).theme

    def in_mode(mode: str, outputs: list[str]) -> Entry:
        drawing = entry.request.drawing | {"theme": theme.for_mode(own, mode)}
        return Entry(entry.place, entry.request._replace(drawing=drawing), outputs)

    return [in_mode("light", entry.outputs), in_mode("dark", [_dark(images[0])])]


def snippets(drawn: Sequence[tuple[Job, Done]], kind: str) -> Iterator[str]:
    written = {path for _, done in drawn for path, _ in done.files}
    for job, _ in drawn:
        output = next((o for o in job.outputs if o.lower().endswith(IMAGE_ENDINGS)), None)
        figure = job.figure()
        for path, step in figure.files(output).items() if output else ():
            alt = " ".join(
                (figure.steps[step - 1].description if step else figure.short_alt_text).split()
            )
            if kind == "markdown":
                escaped = re.sub(r"[\\\[\]<>&*_`~$|]", r"\\\g<0>", alt)
                yield f"![{escaped}]({address(path)})"
            elif _dark(path) in written:
                yield (
                    f'<picture>\n  <source media="(prefers-color-scheme: dark)" '
                    f'srcset="{address(_dark(path))}">\n'
                    f'  <img src="{address(path)}" alt="{escape(alt)}">\n</picture>'
                )
