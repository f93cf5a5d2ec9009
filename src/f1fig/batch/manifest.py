"""Manifests: the entries that a build draws."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import fspath
from pathlib import Path
from typing import Any, NamedTuple

from f1fig.api.loading import KEYS, Request, listed, request
from f1fig.options import known_keys
from f1fig.support.errors import InputError, naming
from f1fig.support.files import read_toml
from f1fig.support.messages import did_you_mean, quoted

_TOP_KEYS = ("version", "defaults", "figure", "deck", "index")
_ENTRY_KEYS = (*KEYS, "output", "each")
_DECK_KEYS = ("output", "title", "subtitle", "template", "figure")


class Entry(NamedTuple):
    place: str
    """How errors name it; empty for a lone `draw`."""
    request: Request
    outputs: list[str]
    each: bool = False
    """Whether each result gets a page of its own."""

    @property
    def files(self) -> list[Path]:
        return self.request.files


class DeckEntry(NamedTuple):
    place: str
    figures: list[Entry]
    options: dict[str, Any]
    outputs: list[str]

    @property
    def files(self) -> list[Path]:
        own = [Path(self.options["template"])] if "template" in self.options else []
        return [*own, *(file for figure in self.figures for file in figure.files)]


class Manifest(NamedTuple):
    entries: Sequence[Entry | DeckEntry]
    sheet: Path | None = None
    """Where the contact sheet goes."""
    path: Path | None = None

    @property
    def files(self) -> list[Path]:
        """Everything that is read, and so must never be written."""
        own = [self.path] if self.path else []
        return [*own, *(file for entry in self.entries for file in entry.files)]


def _outputs(given: Any, folder: Path | None, example: str) -> list[str]:
    if not (outputs := listed(given, "output")):
        raise InputError(f'it has no output; add one, such as output = "{example}"')
    return [fspath(each if folder is None else folder / each) for each in outputs]


def _entry(
    given: Mapping[str, Any],
    defaults: Mapping[str, Any],
    place: str,
    folder: Path | None,
    in_deck: bool = False,
) -> Entry:
    options, shared = known_keys(given, _ENTRY_KEYS), dict(defaults)
    if in_deck and "output" in options:
        raise InputError("a deck's figure has no output of its own; put it under [[deck]]")
    output = options.pop("output", shared.pop("output", []))
    each = options.pop("each", shared.pop("each", False))
    if not isinstance(each, bool):
        raise InputError(f"each: expected true or false, not {quoted(each)}")
    paths = [] if in_deck else _outputs(output, folder, "img/f1.svg")
    return Entry(place, request(options, folder, shared), paths, each)


def _tables(items: Iterable[Any], header: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each table, with how errors name it."""
    kind = header.rpartition(".")[2]
    for number, table in enumerate(items, 1):
        if not isinstance(table, Mapping):
            raise InputError(f"{kind} {number} is not a table; start each with [[{header}]]")
        output = table.get("output")
        first = output[0] if isinstance(output, list) and output else output
        yield f"{kind} {number}" + (f" ({quoted(first)})" if first else ""), table


def _shared(defaults: Any) -> dict[str, Any]:
    with naming("[defaults]"):
        if not isinstance(defaults, Mapping):
            raise InputError("expected a table of options")
        return known_keys(defaults, _ENTRY_KEYS)


def entries(
    figures: Iterable[Any], defaults: Any, folder: Path | None = None, in_deck: bool = False
) -> list[Entry]:
    shared, made = _shared(defaults), []
    for place, figure in _tables(figures, "deck.figure" if in_deck else "figure"):
        with naming(place):
            made.append(_entry(figure, shared, place, folder, in_deck))
    return made


def _deck(given: Mapping[str, Any], defaults: Any, place: str, folder: Path) -> DeckEntry:
    for key in sorted(given.keys() - _DECK_KEYS):
        is_option = key.replace("-", "_") in _ENTRY_KEYS
        inside = " Put it under [defaults] or [[deck.figure]]." if is_option else ""
        raise InputError(f"unknown key {quoted(key)}.{inside or did_you_mean(key, _DECK_KEYS, 0)}")
    options = dict(given)
    outputs = _outputs(options.pop("output", []), folder, "talk.pptx")
    figures = options.pop("figure", None)
    if not figures or not isinstance(figures, list):
        raise InputError("it has no figures; start each with [[deck.figure]]")
    if "template" in options:
        options["template"] = folder / listed([options["template"]], "template")[0]
    return DeckEntry(place, entries(figures, defaults, folder, in_deck=True), options, outputs)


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
        figures, decks = settings.get("figure", []), settings.get("deck", [])
        if not isinstance(decks, list):
            raise InputError("start each deck with [[deck]]")
        if not (figures or decks) or not isinstance(figures, list):
            raise InputError("there are no figures; start each with [[figure]]")
        index = next(iter(listed(settings.get("index", []), "index")), None)
        defaults = settings.get("defaults", {})
        listing: list[Entry | DeckEntry] = [*entries(figures, defaults, path.parent)]
        for place, deck in _tables(decks, "deck"):
            with naming(place):
                listing.append(_deck(deck, defaults, place, path.parent))
        return Manifest(listing, None if index is None else path.parent / index, path)
