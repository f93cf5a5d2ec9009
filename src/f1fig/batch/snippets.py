"""What to paste into a README, a model card or a talk."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from f1fig.batch.jobs import Done, Job
from f1fig.batch.manifest import Entry
from f1fig.batch.slide_snippets import TOOLS, Slide, address, refuse_for_tex
from f1fig.layout import theme
from f1fig.layout.measure import unisolated
from f1fig.options import FigureOptions, parse
from f1fig.support.errors import InputError

IMAGE_ENDINGS = (".svg", ".png")


def _dark(path: str) -> str:
    return f"{path[:-4]}-dark{path[-4:]}"


def _endings(kind: str) -> tuple[str, ...]:
    return TOOLS[kind].endings if kind in TOOLS else IMAGE_ENDINGS


def _included(outputs: Sequence[str], kind: str) -> str | None:
    """The output that a snippet points to."""
    return next((output for output in outputs if output.lower().endswith(_endings(kind))), None)


def _slides(job: Job, output: str) -> Iterator[Slide]:
    figure = job.figure()
    for path, step in figure.files(output).items():
        steps = figure.steps[step - 1 : step] if step else figure.steps
        words = [(each.caption, each.description) for each in steps]
        for page, said in enumerate(words or [("", figure.short_alt_text)], 1):
            yield Slide(path, page, *(" ".join(unisolated(text).split()) for text in said))


def entries_for(entry: Entry, kind: str) -> list[Entry]:
    """The entry as the snippet needs it drawn. A `<picture>` needs a light and a dark file."""
    if entry.each:
        raise InputError("give --snippet or --each, not both")
    if (image := _included(entry.outputs, kind)) is None:
        raise InputError(f"--snippet needs an output that ends in {' or '.join(_endings(kind))}")
    if kind == "beamer":
        refuse_for_tex(re.sub(r"\{(name|step)\}", "", image))
    if kind != "html":
        return [entry]
    own = parse(FigureOptions, {"theme": entry.request.drawing.get("theme")}).theme

    def in_mode(mode: str, outputs: list[str]) -> Entry:
        drawing = entry.request.drawing | {"theme": theme.for_mode(own, mode)}
        return Entry(entry.place, entry.request._replace(drawing=drawing), outputs)

    return [in_mode("light", entry.outputs), in_mode("dark", [_dark(image)])]


def snippets(drawn: Sequence[tuple[Job, Done]], kind: str) -> Iterator[str]:
    written = {path for _, done in drawn for path, _ in done.files}
    for job, _ in drawn:
        output, figure = _included(job.outputs, kind), job.figure()
        if output and kind in TOOLS:
            yield from map(TOOLS[kind].write, _slides(job, output))
            continue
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
