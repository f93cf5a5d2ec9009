"""Reading results from files, `--counts` and standard input."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.inputs import stored
from f1fig.inputs.account import Account, Fate, Recognised, Shape
from f1fig.inputs.excerpt import Excerpt
from f1fig.inputs.files import OPTIONS_BY_KIND, kind_of, table_of
from f1fig.inputs.files.source import Progress, Source
from f1fig.inputs.labels import classes
from f1fig.inputs.shapes import counts
from f1fig.inputs.table import Table
from f1fig.options import InputOptions, changed, parse
from f1fig.scores.confusion import Confusion
from f1fig.support import forks, limits
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import listing, printable

Input = str | PathLike[str] | Confusion


class Reading(NamedTuple):
    results: list[Confusion]
    options: dict[str, Any]
    """The figure options that an SVG among the inputs was drawn with."""
    notices: list[str]
    """What the user should know of how it was read."""
    account: list[str]
    """What became of each file's rows and columns."""


class _Input(NamedTuple):
    found: Recognised
    drawn_with: dict[str, Any]
    options: tuple[str, ...] = ()
    """The input options that apply to its format."""


def _counted_before(results: Iterable[Confusion], options: InputOptions) -> Recognised:
    account = Account(Shape("counts that are already made", ()))
    return Recognised([classes.reshaped(r, options, account.notices) for r in results], account)


def _from_specs(options: InputOptions) -> Recognised:
    named, account = list(map(counts.parse_spec, options.counts)), Account(counts.SPECS)
    return Recognised(counts.results_of({None: named}, options, account.notices), account)


def _warn_of_no_hit(found: Recognised) -> None:
    tallies = [tally for result in found.results for tally in result.met.values()]
    complete = all(result.total for result in found.results)
    if complete and not any(tally.tp for tally in tallies):
        found.account.notices.append("no prediction is right; the file may list errors only")


def _with_own_positive(table: Table, options: InputOptions) -> InputOptions:
    """The positive class that a document names holds, unless an option may change it."""
    settled = options.positive is not None or options.names or options.exclude
    own = table.positive if isinstance(table, Excerpt) and not settled else None
    return options if own is None else replace(options, positive=own)


class Reader:
    """Reads inputs, and remembers them so that a batch reads each one once."""

    def __init__(self, progress: Progress = lambda _: None) -> None:
        self.progress, self.cleanup = progress, ExitStack()
        self.sources: dict[str, Source] = {}
        self.tables: dict[tuple[object, ...], Table] = {}
        self.readings: dict[tuple[str, InputOptions], _Input] = {}

    def close(self) -> None:
        self.cleanup.close()

    def read_file(self, name: str, options: InputOptions) -> _Input:
        from f1fig.inputs.shapes.columns import are_given
        from f1fig.inputs.shapes.recognition import recognise

        if "\0" in name:
            raise InputError("a file's name cannot hold a NUL")
        if name not in self.sources:
            self.sources[name] = Source(name, self.cleanup, self.progress)
        source = self.sources[name]
        if kind_of(source) == "svg":
            results, drawn_with = stored.read(source.whole(limits.DOCUMENT_BYTES))
            return _Input(_counted_before(results, options), drawn_with)
        uses_duckdb = source.is_long or kind_of(source) == "parquet"
        if uses_duckdb and forks.is_inherited("duckdb") and source.path.is_file():
            return forks.call_in_helper(_read_in_helper, str(source.path.absolute()), options)
        # Whatever can change how a format makes its table.
        hints = options.multilabel, options.rows is None, are_given(options)
        key = (name, options.encoding, options.sheet, *hints)
        if key not in self.tables:
            self.tables[key] = table_of(source, options)
        found = recognise(table := self.tables[key], _with_own_positive(table, options))
        if isinstance(table, Excerpt):
            found.account.rows.place(Fate.TITLE, table.notes)
            found.account.rows.place(Fate.HEADER, table.headers)
        _warn_of_no_hit(found)
        return _Input(found, {}, OPTIONS_BY_KIND.get(kind_of(source), ()))

    def _read_once(self, name: str, options: InputOptions) -> _Input:
        if (name, options) not in self.readings:
            with naming(_shown(name)):
                self.readings[name, options] = self.read_file(name, options)
        return self.readings[name, options]

    def read(
        self, inputs: Sequence[Input], options: InputOptions, defaults: Collection[str] = ()
    ) -> Reading:
        """Each option must apply to some input, except `defaults`, which many figures share."""
        if not inputs and not options.counts:
            raise InputError(
                "there is nothing to read; name a file, or give --counts tp=2,fp=1,fn=1"
            )
        whole, shapes, usable = Reading([], {}, [], []), [], {"counts", *defaults}
        files = [fspath(each) for each in inputs if not isinstance(each, Confusion)]
        titles = _titles(files) if len(inputs) + bool(options.counts) > 1 else {}
        has_several = bool(options.by) or len(options.predicted) > 1
        grouped = has_several and len(files) > 1

        def take(each: _Input, name: str = "") -> None:
            (results, account), lead = each.found, f"{printable(_shown(name))}: " if name else ""
            whole.results.extend(_titled(results, titles.get(name), grouped))
            whole.options.update({} if len(inputs) > 1 else each.drawn_with)
            whole.notices.extend(lead + notice for notice in dict.fromkeys(account.notices))
            whole.account.extend(lead + line for line in account.lines())
            shapes.append(account.shape.name)
            usable.update(account.shape.options, each.options)

        for each in inputs:
            if isinstance(each, Confusion):
                take(_Input(_counted_before([each], options), {}))
            else:
                take(self._read_once(fspath(each), options), fspath(each))
        if options.counts:
            take(_Input(_from_specs(options), {}))
        classes.refuse_unused(changed(options), usable, listing(list(dict.fromkeys(shapes)), 2))
        return whole


def _read_in_helper(name: str, options: InputOptions) -> _Input:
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
