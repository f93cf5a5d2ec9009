"""From a figure or a deck to its files."""

import codecs
from collections.abc import Callable
from io import TextIOBase
from os import PathLike, fspath
from pathlib import Path
from typing import IO, Any, Protocol

from f1fig import export
from f1fig.support.errors import InputError
from f1fig.support.files import refuse_read_only, write_atomically
from f1fig.support.messages import listing, quoted

_TEXT_FORMATS = ("svg", "html")
Target = str | PathLike[str] | IO[bytes] | IO[str]


class Drawable(Protocol):
    def render(self, format: str, step: int | None = None) -> bytes: ...

    def files(self, path: str) -> dict[str, int | None]: ...


def format_of(path: str) -> str:
    name = Path(path).suffix[1:].lower()
    if name not in export.FORMATS:
        endings = listing([f".{each}" for each in export.FORMATS], last="or")
        raise InputError(f"cannot tell the format of {quoted(path)}; end the name in {endings}")
    return name


def checked_name(path: str | PathLike[str], format: str | None) -> str:
    """A file's name settles its format, so `format` can only agree with it."""
    name = fspath(path)
    if format is not None and format.lower() != format_of(name):
        raise InputError(
            f"{quoted(name)} does not end in .{format}; leave out format, or rename it"
        )
    return name


def write_open(file: IO[Any], format: str | None, render: Callable[[str], bytes]) -> None:
    """Write to a file that the caller opened and will close."""
    if not hasattr(file, "write"):
        raise InputError(f"save takes a file's name or an open file, not {quoted(file)}")
    format = format or Path(str(getattr(file, "name", ""))).suffix[1:]
    if not format:
        raise InputError('give the format for an open file, as in save(file, format="png")')
    export.format_named(format := format.lower())
    # A temporary file wraps a text file without being one.
    is_text = isinstance(getattr(file, "file", file), TextIOBase)
    if is_text and format not in _TEXT_FORMATS:
        raise InputError(f'{format.upper()} is not text; open the file with "wb", or use BytesIO')
    if is_text and codecs.lookup(file.encoding or "utf-8").name != "utf-8":  # type: ignore[attr-defined]
        raise InputError(f'{format.upper()} is UTF-8; open the file with "wb" or encoding="utf-8"')
    content = render(format)
    file.write(content.decode() if is_text else content)


def step_files(path: str, total: int) -> dict[str, int | None]:
    """The names that `{step}` stands for, which sort in order, each with its number."""
    return {path.replace("{step}", str(n).zfill(len(str(total)))): n for n in range(1, total + 1)}


def saved(drawable: Drawable, path: Target, format: str | None) -> list[Path]:
    """Nothing is written until every file has been drawn and can be replaced."""
    if not isinstance(path, str | PathLike):
        write_open(path, format, drawable.render)
        return []
    name = checked_name(path, format)
    made = {Path(n): drawable.render(format_of(name), at) for n, at in drawable.files(name).items()}
    for file, content in made.items():
        refuse_read_only(file, content)
    for file, content in made.items():
        write_atomically(file, content)
    return list(made)
