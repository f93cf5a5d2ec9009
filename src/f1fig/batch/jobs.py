"""One figure to draw, and what came of drawing it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from f1fig.api.figure import Figure
from f1fig.api.saving import format_of
from f1fig.batch.manifest import DeckEntry, Entry
from f1fig.batch.names import Claims, file_names
from f1fig.content.scales import Scales, scales_of
from f1fig.inputs.reader import Reader, Reading
from f1fig.options import FigureOptions, changed, parse
from f1fig.scores.confusion import Confusion
from f1fig.scores.metrics import Formula, Scores
from f1fig.support import limits
from f1fig.support.errors import InputError, naming
from f1fig.support.files import refuse_read_only, write_atomically
from f1fig.support.messages import quoted

if TYPE_CHECKING:
    from f1fig.api.deck import Deck


class Job(NamedTuple):
    place: str
    results: Sequence[Confusion]
    options: dict[str, Any]
    scales: Scales | None
    outputs: list[str]
    deck: "Deck | None" = None
    """What it draws in place of a figure of `results`."""

    def figure(self) -> Figure:
        figure = Figure(self.results, **self.options)
        return figure.with_scales(self.scales) if self.scales else figure

    def drawing(self) -> "Figure | Deck":
        return self.deck or self.figure()

    @property
    def name(self) -> str:
        """What a contact sheet calls it."""
        return (len(self.results) == 1 and self.results[0].name) or Path(self.outputs[0]).stem

    def claim(self, claims: Claims) -> None:
        for output in self.outputs:
            # Only a lesson or a deck has to be laid out to know its files.
            for path in self.drawing().files(output) if "{step}" in output else [output]:
                claims.claim(path)


class Done(NamedTuple):
    files: list[tuple[str, str]]
    """Each path with `written`, `unchanged`, `missing` or `stale`."""
    failure: str | None = None
    notices: Sequence[str] = ()


class Failure(NamedTuple):
    name: str
    message: str


def located(place: str, error: InputError) -> str:
    return f"{place}: {error}" if place else str(error)


def _named(options: dict[str, Any], name: str) -> dict[str, Any]:
    wordings = (
        key for key in ("title", "subtitle", "description") if "{name}" in options.get(key, "")
    )
    changes = {key: options[key].replace("{name}", name) for key in wordings}
    return options | changes if changes else options


def _apart(place: str, reading: Reading) -> Iterator[tuple[str, Job]]:
    """Each result's name, and a job with no output yet. They share class order and scales."""
    results, parsed = reading.results, parse(FigureOptions, reading.options)
    refuse_too_many(len(results))
    options, formula = changed(parsed), Formula(parsed.beta)
    scales = scales_of((Scores(result, formula) for result in results), parsed.sort)
    for number, result in enumerate(results, 1):
        name = result.name or str(number)
        own = f"{place}, {quoted(name)}".removeprefix(", ")
        yield name, Job(own, [result], _named(options, name), scales, [])


def _deck(figures: Iterable[Figure], options: dict[str, Any]) -> "Deck":
    from f1fig.api.deck import Deck

    return Deck(figures, **options)


def deck_of_each(reading: Reading) -> "Deck":
    """A page for each result. A title with no `{name}` is the whole deck's, with its subtitle."""
    parsed, whole = parse(FigureOptions, reading.options), {}
    if parsed.title and "{name}" not in parsed.title:
        wordings = {"title": parsed.title, "subtitle": parsed.subtitle or ""}
        whole = {key: text for key, text in wordings.items() if "{name}" not in text}
    options = {key: value for key, value in reading.options.items() if key not in whole}
    return _deck((job.figure() for _, job in _apart("", reading._replace(options=options))), whole)


def _refuse_unused_template(outputs: list[str]) -> None:
    if "pptx" not in map(format_of, outputs):
        raise InputError("--template applies only to PPTX; add an output that ends in .pptx")


def _deck_job(place: str, deck: "Deck", outputs: list[str]) -> Job:
    for output in outputs:
        if "{name}" in output:
            raise InputError(f"{quoted(output)} has {{name}} in its name, but a deck is one file")
        deck.check_name(output)
    return Job(place, [], {}, None, outputs, deck)


def planned(entry: Entry | DeckEntry, reader: Reader) -> tuple[list[Job], list[str]]:
    """An entry's jobs, and what there is to say about reading its inputs."""
    if isinstance(entry, Entry):
        reading = entry.request.read(reader)
        return list(_jobs_of(entry, reading)), list(reading.notices)
    if "template" in entry.options:
        _refuse_unused_template(entry.outputs)
    figures: list[Figure] = []
    notices: list[str] = []
    for part in entry.figures:
        with naming(part.place):
            reading = part.request.read(reader)
            notices += reading.notices
            if part.each:
                figures += (job.figure() for _, job in _apart("", reading))
            else:
                figures.append(Figure(reading.results, **reading.options))
    return [_deck_job(entry.place, _deck(figures, entry.options), entry.outputs)], notices


def _jobs_of(entry: Entry, reading: Reading) -> Iterator[Job]:
    """One job for the outputs that hold every result, and one for each `{name}`."""
    results, options = reading.results, changed(parse(FigureOptions, reading.options))
    if entry.outputs and "template" in options and "template" not in entry.request.defaults:
        _refuse_unused_template(entry.outputs)
    if entry.each and entry.outputs:
        yield _deck_job(entry.place, deck_of_each(reading), entry.outputs)
        return
    for output in entry.outputs:
        format_of(output)
    if together := [output for output in entry.outputs if "{name}" not in output]:
        yield Job(entry.place, results, options, None, together)
    apart = [output for output in entry.outputs if "{name}" in output]
    if not apart:
        return
    # What is wrong with every figure is said once.
    for output in apart:
        Figure(results[0], **options).check_name(output)
    names, jobs = zip(*_apart(entry.place, reading), strict=True)
    for job, stem in zip(jobs, file_names(names), strict=True):
        yield job._replace(outputs=[output.replace("{name}", stem) for output in apart])


def refuse_too_many(figures: int) -> None:
    if figures > limits.FIGURES:
        raise InputError(
            f"there are {figures:,} figures, over the limit of {limits.FIGURES:,} in one build"
        )


def settle(path: Path, content: bytes, check: bool) -> str:
    if not check:
        return "written" if write_atomically(path, content) else "unchanged"
    from f1fig.export.sameness import is_same

    with naming(path):
        if path.is_file() and is_same(path.suffix[1:].lower(), path.read_bytes(), content):
            return "unchanged"
        return "stale" if path.exists() else "missing"


def _run(job: Job, check: bool) -> Done:
    files: list[tuple[str, str]] = []
    try:
        figure = job.drawing()
        # Draw every output before writing any, so that a refusal leaves them all as they were.
        drawn = [
            (path, figure.render(format_of(output), step))
            for output in job.outputs
            for path, step in figure.files(output).items()
        ]
        for path, content in () if check else drawn:
            refuse_read_only(Path(path), content)
        for path, content in drawn:
            files.append((path, settle(Path(path), content, check)))
    except InputError as error:
        return Done(files, located(job.place, error))
    return Done(
        files, notices=[f"{o}: {n}" for o in job.outputs for n in figure.notices(format_of(o))]
    )


def run(jobs: Iterable[Job], check: bool) -> list[Done]:
    return [_run(job, check) for job in jobs]
