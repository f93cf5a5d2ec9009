"""Small helpers that put users' text and numbers into sentences."""

from collections.abc import Iterable, Sequence

from f1fig.support.lazy import regex

# Characters that break XML, drive a terminal or reorder the text around them.
UNPRINTABLE = regex(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with each control character spelled out as an escape."""
    if text.isprintable():
        return text
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quoted(value: object) -> str:
    text = str(value)
    return f"'{printable(text if len(text) <= 60 else text[:57] + '...')}'"


def listing(items: Sequence[str], most: int = 6, last: str = "and") -> str:
    """`a, b and c`, cut to `a, b and 7 more` past `most` items."""
    if len(items) > most:
        return f"{', '.join(items[:most])} {last} {len(items) - most:,} more"
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def quoted_list(values: Iterable[object], most: int = 6) -> str:
    return listing([quoted(value) for value in values], most)


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A question that offers the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    near = get_close_matches(word.lower(), by_lower, n=1, cutoff=cutoff)
    return f" Did you mean {quoted(by_lower[near[0]])}?" if near else ""
