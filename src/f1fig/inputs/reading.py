"""Reading results from files, `--counts` and standard input."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from f1fig import forks, limits, stored
from f1fig.errors import InputError, naming
from f1fig.inputs import counts
from f1fig.inputs.formats import kind_of, table_of
from f1fig.inputs.formats.source import Progress, Source
from f1fig.inputs.pairs import class_order, with_positive
from f1fig.options import InputOptions, parse
from f1fig.scores.confusion import Confusion
from f1fig.words import printable

if TYPE_CHECKING:
    from f1fig.inputs.table import Table

Input = str | PathLike[str] | Confusion


class Reading(NamedTuple):
    results: list[Confusion]
    options: dict[str, Any]
    """The figure options that an SVG among the inputs was drawn with."""
    notices: list[str]
    """What the user should know of how it was read."""


def _reshaped(result: Confusion, options: InputOptions) -> Confusion:
    """Apply `--labels` and `--positive` to counts that were read before."""
    if options.labels and result.cells is not None and result.positive is None:
        result = replace(result, classes=class_order(set(result.classes), result.classes, options))
    if options.positive is None or options.positive == result.positive:
        return result
    if result.cells is None and result.positive is not None:
        raise InputError("--positive cannot change the positive class of counts with no TN")
    return with_positive([result], options, known=False)[0]


class Reader:
    """Reads inputs, and remembers them so that a batch reads each one once."""

    def __init__(self, progress: Progress = lambda _: None) -> None:
        self.progress, self.cleanup = progress, ExitStack()
        self.sources: dict[str, Source] = {}
        self.tables: dict[tuple[str | None, ...], Table] = {}
        self.readings: dict[tuple[str, InputOptions], Reading] = {}

    def close(self) -> None:
        self.cleanup.close()

    def read_file(self, name: str, options: InputOptions) -> Reading:
        from f1fig.inputs.shapes import recognise

        if "\0" in name:
            raise InputError("a file's name cannot hold a NUL")
        if name not in self.sources:
            self.sources[name] = Source(name, self.cleanup, self.progress)
        source = self.sources[name]
        if kind_of(source) == "svg":
            results, drawn_with = stored.read(source.whole(limits.DOCUMENT_BYTES))
            return Reading([_reshaped(result, options) for result in results], drawn_with, [])
        uses_polars = source.is_long or kind_of(source) == "parquet"
        if uses_polars and forks.is_inherited("polars") and source.path.is_file():
            return forks.call_afresh(_read_afresh, str(source.path.absolute()), options)
        key = (name, options.encoding, options.sheet, options.multilabel)
        if key not in self.tables:
            self.tables[key] = table_of(source, options)
        results, notices = recognise(self.tables[key], options)
        return Reading(results, {}, [f"{printable(_shown(name))}: {notice}" for notice in notices])

    def read(self, inputs: Sequence[Input], options: InputOptions) -> Reading:
        if not inputs and not options.counts:
            raise InputError(
                "there is nothing to read; name a file, or give --counts tp=2,fp=1,fn=1"
            )
        whole = Reading([], {}, [])
        files = [fspath(each) for each in inputs if not isinstance(each, Confusion)]
        titles = _titles(files) if len(inputs) + bool(options.counts) > 1 else {}
        for each in inputs:
            if isinstance(each, Confusion):
                whole.results.append(_reshaped(each, options))
                continue
            name = fspath(each)
            if (name, options) not in self.readings:
                with naming(_shown(name)):
                    self.readings[name, options] = self.read_file(name, options)
            results, drawn_with, notices = self.readings[name, options]
            whole.results.extend(
                _titled(results, titles.get(name), options.by is not None and len(files) > 1)
            )
            whole.options.update({} if len(inputs) > 1 else drawn_with)
            whole.notices.extend(notices)
        if options.counts:
            named = [counts.parse_spec(spec) for spec in options.counts]
            whole.results.extend(counts.results_of({None: named}, options))
        return whole


def _read_afresh(name: str, options: InputOptions) -> Reading:
    with closing(Reader()) as reader:
        return reader.read_file(name, options)


def _shown(name: str) -> str:
    return "standard input" if name == "-" else name


def _titles(files: Sequence[str]) -> dict[str, str]:
    """A name for each file's results: its stem, with its folder where stems repeat."""
    paths = {name: Path(_shown(name).removesuffix(".gz")) for name in files}
    stems = [path.stem for path in paths.values()]
    return {
        name: path.stem
        if stems.count(path.stem) == 1
        else f"{path.parent.name}/{path.stem}".lstrip("/")
        for name, path in paths.items()
    }


def _titled(results: Iterable[Confusion], title: str | None, grouped: bool) -> list[Confusion]:
    if title is None:
        return list(results)
    return [
        r.named(f"{title}: {r.name}" if r.name and grouped else r.name or title) for r in results
    ]


def read(*inputs: Input, **options: Any) -> list[Confusion]:
    """The results in one or more files. Options have the command's names, such as `by`."""
    with closing(Reader()) as reader:
        return reader.read(inputs, parse(InputOptions, options)).results
