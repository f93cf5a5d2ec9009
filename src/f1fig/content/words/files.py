"""Reading PO files: the built-in languages, and a user's `--words`."""

import gettext
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from string import Formatter

import polib

from f1fig.content.words.catalogue import FOLDER, NUMBER_STYLE, STANDING_SLOTS, Catalogue
from f1fig.options.values import LANGUAGE_TAG
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import did_you_mean, printable, quoted

VERSION = "1"
_VERSION_HEADER = "X-F1fig-Version"
_TERMS = {*STANDING_SLOTS, "PPV", "NPV", "sensitivity", "Sensitivity", "specificity", "Specificity"}
"""The phrases that fill the standing slots, and so cannot use them."""
_NUMBER, _PERCENT = "12,345.6", "{number}%"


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


def _plural(header: str) -> Callable[[int], int]:
    refusal = "its Plural-Forms header is not a rule such as plural=(n != 1);"
    try:
        rule = gettext.c2py("".join(re.findall(r"plural\s*=([^;]*)", header)))
    except ValueError:
        raise InputError(refusal) from None

    def form(count: int) -> int:
        # A rule may fail at one count only, so each is checked when it comes.
        with suppress(ZeroDivisionError):
            if (at := rule(count)) >= 0:
                return at
        raise InputError(f"the Plural-Forms rule gives no form for {count:,}")

    return form


def _catalogue(file: polib.POFile) -> Catalogue:
    phrases = {}
    for entry in file.translated_entries():
        forms = [entry.msgstr_plural[at] for at in sorted(entry.msgstr_plural)] or [entry.msgstr]
        phrases[entry.msgid] = tuple(map(printable, forms))
    rule = file.metadata.get("Plural-Forms")
    plural = _plural(rule) if rule else None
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


def _check(phrase: str, forms: tuple[str, ...]) -> None:
    used = set().union(*map(slots_of, forms))
    if unknown := used - template()[phrase].union(() if phrase in _TERMS else STANDING_SLOTS):
        raise InputError(f"it has no slot {{{min(unknown)}}}")
    # This one is filled twice, so even a doubled brace would be read as a slot.
    if phrase == _PERCENT and not re.fullmatch(r"[^{}]*\{number\}[^{}]*", forms[0]):
        raise InputError("it needs {number} once, and no other brace")
    if phrase == _NUMBER and not re.fullmatch(NUMBER_STYLE, forms[0]):
        raise InputError("it must keep its digits and have two different marks, as in '12.345,6'")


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
                _check(phrase, forms)
        return catalogue
