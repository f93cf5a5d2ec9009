"""An input's bytes and text, whether it is a file, gzipped or standard input."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from f1fig import limits
from f1fig.errors import InputError

SMALL = 1 << 20
"""Up to here a file is held in memory, and is counted faster than Polars can be imported."""
FIRST_BLOCK = 1 << 16
Progress = Callable[[float], None]


class Source:
    def __init__(self, name: str, cleanup: ExitStack, progress: Progress) -> None:
        self.path, self.progress = Path(name), progress
        self.ending = Path(name.lower().removesuffix(".gz")).suffix
        with ExitStack() as opened:
            stream = sys.stdin.buffer if name == "-" else opened.enter_context(self.path.open("rb"))
            first = stream.read(SMALL)
            self.content = first if len(first) < SMALL else None
            if self.content is None and (name == "-" or not self.path.is_file()):
                self._spool(first, stream, cleanup)
        self.start = first[:64]
        self.size = len(first) if self.content is not None else self.path.stat().st_size
        self.gzipped = self.start.startswith(b"\x1f\x8b")
        self.is_long = self.size * (10 if self.gzipped else 1) >= SMALL
        if self.gzipped:
            with self.binary() as (stream, _):
                self.start = stream.read(64)

    def _spool(self, first: bytes, rest: IO[bytes], cleanup: ExitStack) -> None:
        """A pipe can be read only once, so a long one goes to a private temporary file."""
        import shutil
        import tempfile

        self.path = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "input"
        with self.path.open("wb") as copy:
            copy.write(first)
            shutil.copyfileobj(rest, copy)

    @contextmanager
    def binary(self) -> Iterator[tuple[IO[bytes], Callable[[], None]]]:
        """The bytes, and a function that reports how far they have been read."""
        with self.path.open("rb") if self.content is None else io.BytesIO(self.content) as raw:

            def report() -> None:
                self.progress(raw.tell() / max(1, self.size))

            if not self.gzipped:
                yield raw, report
                return
            import gzip
            import zlib

            try:
                yield gzip.GzipFile(fileobj=raw), report  # type: ignore[misc]
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise InputError("the gzip file is cut short or damaged") from None

    def whole(self, most: int) -> bytes:
        with self.binary() as (stream, _):
            content = stream.read(most + 1) if self.gzipped or self.size > most else stream.read()
        if len(content) > most:
            raise InputError(f"the file is over the limit of {most // 10**6} MB for its format")
        return content

    def blocks(self, encoding: str | None, size: int) -> Iterator[str]:
        """The text in runs of whole lines, with every line ending as `\\n`."""
        with self.binary() as (stream, report):
            text, first = io.TextIOWrapper(stream, encoding or "utf-8"), True
            try:
                while block := text.read(FIRST_BLOCK if first else size):
                    rest = text.readline(limits.LINE_CHARACTERS)
                    if len(rest) == limits.LINE_CHARACTERS and size < limits.DOCUMENT_BYTES:
                        raise InputError(f"a line is over the limit of {len(rest):,} characters")
                    if "\0" in block:
                        raise UnicodeError
                    yield (block.removeprefix("\ufeff") if first else block) + rest
                    first = False
                    report()
            except UnicodeError:
                raise InputError(
                    f"this is not {encoding or 'UTF-8'} text; if it is text at all, "
                    "name its encoding, as in --encoding cp1252 or --encoding utf-16"
                ) from None
