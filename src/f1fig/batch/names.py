"""File names for groups: safe on every system, distinct, and the same on every run."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from zlib import crc32

from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import printable

_RESERVED = regex(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_LONGEST_BYTES = 100


def _folded(name: str) -> str:
    """The same for names that macOS or Windows would take for one file."""
    return unicodedata.normalize("NFC", name).casefold()


def _safe(name: str) -> str:
    kept = "".join(
        c if c in " _-.+=,()@" or unicodedata.category(c)[0] in "LNM" else "_" for c in name
    )
    short = kept.encode()[:_LONGEST_BYTES].decode(errors="ignore").lstrip(" .-").rstrip(" .")
    return f"_{short}" if _RESERVED.fullmatch(short) else short.replace("..", "_")


def file_names(names: Sequence[str]) -> list[str]:
    """A safe name stays as it is. Any other gets a checksum of itself, which keeps it distinct."""
    spellings = Counter(map(_folded, set(names)))

    def one(name: str) -> str:
        safe, folded = _safe(name), _folded(name)
        if safe == name and (spellings[folded] == 1 or name == folded):
            return name
        return f"{safe or '_'}-{crc32(name.encode(errors='surrogatepass')):08x}"

    return list(map(one, names))


class Claims:
    """The files that a build reads or writes, so that none is written over."""

    def __init__(self, inputs: Iterable[Path]) -> None:
        self.owners = {self._identity(path): "an input" for path in inputs}

    @staticmethod
    def _identity(path: str | Path) -> str:
        return _folded(os.path.realpath(path))

    def __contains__(self, path: str | Path) -> bool:
        return self._identity(path) in self.owners

    def claim(self, path: str | Path) -> None:
        identity = self._identity(path)
        if identity in self.owners:
            owner = self.owners[identity]
            raise InputError(f"{printable(str(path))} would overwrite {owner}; choose another name")
        self.owners[identity] = "another output"
