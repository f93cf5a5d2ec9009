"""Reading PO files: the built-in languages, and a user's `--words`."""

import gettext
import re
from functools import cache
from string import Formatter

import polib

from f1fig.content.words.catalogue import FOLDER, STANDING_SLOTS, Catalogue
from f1fig.options import LANGUAGE_TAG
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import did_you_mean, printable, quoted

VERSION = "1"
_VERSION_HEADER = "X-F1fig-Version"


def _entries(text: str) -> polib.POFile:
    try:
        # polib opens a text that is the name of a file, and a line break makes sure that none is.
        return polib.pofile(f"#\n{text}\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        place = f" (line {int(line[1]) - 1})" if line else ""
        raise InputError(f"not a valid PO file{place}") from None


def slots_of(phrase: str) -> set[str]:
    """Only plain names count as slots, since `str.format` would follow `{a.b}` into objects."""
    try:
        fields = [field[1:] for field in Formatter().parse(phrase) if field[1] is not None]
    except ValueError:
        raise InputError("a brace is not closed; write a plain one twice, as {{ or }}") from None
    if not all(name and name.isidentifier() and not (spec or how) for name, spec, how in fields):
        raise InputError("a slot is a plain name between braces, such as {name}")
    return {name or "" for name, _, _ in fields}


def _catalogue(file: polib.POFile) -> Catalogue:
    phrases = {}
    for entry in file.translated_entries():
        forms = [entry.msgstr_plural[at] for at in sorted(entry.msgstr_plural)] or [entry.msgstr]
        phrases[entry.msgid] = tuple(map(printable, forms))
    rule = re.search(r"plural\s*=([^;]+)", file.metadata.get("Plural-Forms", ""))
    try:
        plural = gettext.c2py(rule[1]) if rule else None
        if plural and min(map(plural, range(200))) < 0:
            raise ValueError
    except (ValueError, ZeroDivisionError):
        raise InputError("its Plural-Forms header is not a rule such as plural=(n != 1);") from None
    language = file.metadata.get("Language", "").replace("_", "-")
    if language and not re.fullmatch(LANGUAGE_TAG, language):
        raise InputError(f"its Language header is {quoted(language)}, not a code such as pt-BR")
    return Catalogue(language or None, phrases, plural)


def parse(text: str) -> Catalogue:
    return _catalogue(_entries(text))


@cache
def template() -> dict[str, set[str]]:
    """Every phrase, with its own slots."""
    entries = _entries((FOLDER / "f1fig.pot").read_text(encoding="utf-8"))
    return {entry.msgid: slots_of(entry.msgid + entry.msgid_plural) for entry in entries}


def parse_replacements(text: str) -> Catalogue:
    with naming("--words"):
        file = _entries(text)
        if (version := file.metadata.get(_VERSION_HEADER, VERSION)) != VERSION:
            raise InputError(f"version {quoted(version)} needs a newer f1fig")
        catalogue, known = _catalogue(file), template()
        for phrase, forms in catalogue.phrases.items():
            if phrase not in known:
                raise InputError(
                    f"there is no phrase {quoted(phrase)}.{did_you_mean(phrase, known)}"
                )
            with naming(quoted(phrase)):
                allowed = known[phrase].union(STANDING_SLOTS)
                for slot in set().union(*map(slots_of, forms)) - allowed:
                    raise InputError(f"it has no slot {{{slot}}}")
        return catalogue
