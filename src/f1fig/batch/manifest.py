"""Manifests: the entries that a build draws."""

from collections.abc import Iterable, Mapping
from os import fspath
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.api.loading import KEYS, Request, listed, request
from f1fig.options import known_keys
from f1fig.support.errors import InputError, naming
from f1fig.support.files import read_toml
from f1fig.support.messages import did_you_mean, quoted

_TOP_KEYS = ("version", "defaults", "figure", "index")
_ENTRY_KEYS = (*KEYS, "output")


class Entry(NamedTuple):
    place: str
    """How errors name it; empty for a lone `draw`."""
    request: Request
    outputs: list[str]


class Manifest(NamedTuple):
    entries: list[Entry]
    sheet: Path | None = None
    """Where the contact sheet goes."""
    path: Path | None = None

    @property
    def files(self) -> list[Path]:
        """Everything that is read, and so must never be written."""
        own = [self.path] if self.path else []
        return [*own, *(file for entry in self.entries for file in entry.request.files)]


def _entry(
    given: Mapping[str, Any], defaults: Mapping[str, Any], place: str, folder: Path | None
) -> Entry:
    options, shared = known_keys(given, _ENTRY_KEYS), dict(defaults)
    outputs = listed(options.pop("output", shared.pop("output", [])), "output")
    if not outputs:
        raise InputError('it has no output; add one, such as output = "img/f1.svg"')
    paths = [fspath(each if folder is None else folder / each) for each in outputs]
    return Entry(place, request(options, folder, shared), paths)


def entries(figures: Iterable[Any], defaults: Any, folder: Path | None = None) -> list[Entry]:
    with naming("[defaults]"):
        if not isinstance(defaults, Mapping):
            raise InputError("expected a table of options")
        shared = known_keys(defaults, _ENTRY_KEYS)
    made = []
    for number, figure in enumerate(figures, 1):
        if not isinstance(figure, Mapping):
            raise InputError(f"figure {number} is not a table; start each with [[figure]]")
        output = figure.get("output")
        first = output[0] if isinstance(output, list) and output else output
        place = f"figure {number}" + (f" ({quoted(first)})" if first else "")
        with naming(place):
            made.append(_entry(figure, shared, place, folder))
    return made


def read(path: Path) -> Manifest:
    with naming(path):
        settings = read_toml(path)
        for key in settings.keys() - _TOP_KEYS:
            inside = " Put it under [defaults] or [[figure]]." if key in _ENTRY_KEYS else ""
            raise InputError(
                f"unknown key {quoted(key)}.{inside or did_you_mean(key, _TOP_KEYS, 0)}"
            )
        if settings.get("version", 1) != 1:
            raise InputError(f"manifest version {quoted(settings['version'])} needs a newer f1fig")
        figures = settings.get("figure")
        if not figures or not isinstance(figures, list):
            raise InputError("there are no figures; start each with [[figure]]")
        index = next(iter(listed(settings.get("index", []), "index")), None)
        listing = entries(figures, settings.get("defaults", {}), path.parent)
        return Manifest(listing, None if index is None else path.parent / index, path)
