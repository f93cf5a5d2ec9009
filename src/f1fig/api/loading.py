"""One set of options, input and figure together, as commands, manifests and docs tools give it."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.api.figure import Figure
from f1fig.inputs.reader import Input, Reader, Reading
from f1fig.options import FigureOptions, InputOptions, known_keys, overlay, parse, schema
from f1fig.options.values import file_options
from f1fig.scores.confusion import Confusion
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

KEYS = ("input", *schema(InputOptions), *schema(FigureOptions))


class Request(NamedTuple):
    """What to read and how to draw it."""

    inputs: Sequence[Input]
    reading: InputOptions
    drawing: dict[str, Any]
    defaults: frozenset[str] = frozenset()
    """The options that come from settings for many figures, and so need not apply to this one."""

    @property
    def files(self) -> list[Path]:
        """Every file that the figure depends on."""
        names = [*self.inputs, *(self.drawing[name] for name in file_options(self.drawing))]
        return [Path(n) for n in names if isinstance(n, str | PathLike) and n != "-"]

    def read(self, reader: Reader) -> Reading:
        """The results, with the figure options laid over any that an input SVG carried."""
        reading = reader.read(self.inputs, self.reading, self.defaults)
        return reading._replace(options=overlay(reading.options, self.drawing))

    def figure(self) -> Figure:
        with closing(Reader()) as reader:
            reading = self.read(reader)
        return Figure(reading.results, **reading.options)


def listed(value: Any, what: str, kinds: tuple[type, ...] = (str, PathLike)) -> list[Any]:
    """One name or several, as a list."""
    items = list(value) if isinstance(value, list | tuple) else [value]
    for item in items:
        if not isinstance(item, kinds) or item == "" or "\0" in str(item):
            raise InputError(f"{what} must be a file's name, not {quoted(item)}")
    return items


def request(
    given: Mapping[str, Any], folder: Path | None = None, defaults: Mapping[str, Any] | None = None
) -> Request:
    """Sort options, laid over any defaults, into their kinds. Paths are taken from `folder`."""
    own, shared = known_keys(given, KEYS), known_keys(defaults or {}, KEYS)
    options = overlay(shared, own)
    inputs = listed(options.pop("input", []), "input", (str, PathLike, Confusion))
    if folder is not None:
        inputs = [each if isinstance(each, Confusion) else fspath(folder / each) for each in inputs]
        options |= {name: folder / options[name] for name in file_options(options)}
    reading = {key: options.pop(key) for key in schema(InputOptions) if key in options}
    return Request(inputs, parse(InputOptions, reading), options, frozenset(shared.keys() - own))


def load(*inputs: Input, **options: Any) -> Figure:
    """A figure from files in one call, with input and figure options together.

    An SVG that f1fig drew comes back with its own options, under any that are given here.
    """
    return request({"input": inputs, **options}).figure()
