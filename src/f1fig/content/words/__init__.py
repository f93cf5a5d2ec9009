"""Every phrase that a figure shows or speaks, from gettext catalogues.

A phrase's id is its English text. `scripts/phrases.py` gathers the ids from each call of `say` and
`say.many` into `f1fig.pot`, and a language is one `CODE.po` in this folder.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from f1fig.content.words.catalogue import FOLDER, NUMBER_STYLE, STANDING_SLOTS, Catalogue
from f1fig.scores.notation import Notation
from f1fig.support.errors import InputError
from f1fig.support.messages import listing, quoted


def _is_plural(count: int) -> int:
    return int(count != 1)


_ENGLISH = Catalogue("en", {}, _is_plural)


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in FOLDER.glob("*.po"))]


@lru_cache(maxsize=16)
def _catalogues(language: str | None, replacements: str | None) -> list[Catalogue]:
    """The catalogues to look in, in order. The first names the language."""
    if language in (None, "en") and replacements is None:
        return [_ENGLISH]
    from f1fig.content.words import files

    own = files.parse_replacements(replacements) if replacements is not None else None
    code = language or (own and own.language) or "en"
    path = FOLDER / f"{code.partition('-')[0].lower()}.po"
    # The built-in Chinese is Simplified, which a file must not declare to be Traditional.
    is_traditional = re.fullmatch("zh-(hant.*|tw|hk|mo)", code.lower())
    if not own and (is_traditional or not (path.exists() or path.stem == "en")):
        raise InputError(
            f"--lang: there are no words for {quoted(code)}; choose "
            f"{listing(languages(), 20, 'or')}, or give your own with --words"
        )
    built_in = files.parse(path.read_text(encoding="utf-8")) if path.exists() else _ENGLISH
    chain = [own._replace(plural=own.plural or built_in.plural), built_in] if own else [built_in]
    return [chain[0]._replace(language=code), *chain[1:]]


class Words:
    """A language. Call it with a phrase and the values of its slots."""

    def __init__(self, language: str | None = None, replacements: str | None = None) -> None:
        self.catalogues = _catalogues(language, replacements)
        self.language = self.catalogues[0].language or "en"
        self.set_standing(dict.fromkeys(STANDING_SLOTS, ""))
        say = self
        # Translators: write this number as the language does. Its two marks are used everywhere.
        group, point = re.findall(NUMBER_STYLE, say("12,345.6"))[0]
        percent = say("{number}%", number="{number}")
        self.notation = Notation(point=point, group=group, percent=percent)
        self._comma = say("{first}, {next}", first="", next="")
        # Translators: what stands between two sentences.
        self._space = say("{first} {next}", first="", next="")

    def set_standing(self, slots: dict[str, str]) -> None:
        """Give the values of the slots that any phrase may use."""
        self.standing, self._whole = slots, dict[str, str]()

    def __call__(self, phrase: str, /, **slots: object) -> str:
        if not slots and phrase in self._whole:
            return self._whole[phrase]
        own = phrase
        for catalogue in self.catalogues:
            if forms := catalogue.phrases.get(phrase):
                own = forms[0]
                break
        if slots:
            return own.format_map(self.standing | slots)
        return self._whole.setdefault(phrase, own.format_map(self.standing))

    def many(self, one: str, other: str, count: int, /, **slots: object) -> str:
        """The form of a phrase that suits a count, which fills the slot `n`."""
        phrase = one if count == 1 else other
        for catalogue in self.catalogues:
            if forms := catalogue.phrases.get(one):
                phrase = forms[min(len(forms) - 1, (catalogue.plural or _is_plural)(count))]
                break
        return phrase.format_map(self.standing | slots | {"n": self.notation.amount(count)})

    def commas(self, items: Iterable[str]) -> str:
        return self._comma.join(items)

    def listing(self, items: Sequence[str], most: int = 30) -> str:
        """`a, b and c`, cut to `a, b and 7 more` past `most` items."""
        say = self
        if len(items) > most:
            first = self.commas(items[:most])
            return say.many(
                "{first} and {n} more", "{first} and {n} more", len(items) - most, first=first
            )
        if len(items) < 2:
            return "".join(items)
        return say("{first} and {last}", first=self.commas(items[:-1]), last=items[-1])

    def paragraph(self, sentences: Iterable[str]) -> str:
        return self._space.join(filter(None, sentences))
