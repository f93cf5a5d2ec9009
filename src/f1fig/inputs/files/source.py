"""An input's bytes and text, whether it is a file, gzipped or standard input."""

import io
import os
import sys
import threading
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from f1fig.support import limits
from f1fig.support.errors import InputError

SMALL = 1 << 20
"""Up to here a file is held in memory, and is counted faster than DuckDB can be imported."""
FIRST_BLOCK = 1 << 16
Progress = Callable[[float], None]
_HUSH = threading.RLock()
"""Descriptor 2 is the whole process's, so one thread at a time may set it aside."""


class Source:
    def __init__(self, name: str, cleanup: ExitStack, progress: Progress) -> None:
        self.path, self.progress, self.cleanup = Path(name), progress, cleanup
        if name == "-" and sys.stdin is None:
            raise InputError("it is closed")
        self.ending = Path(name.lower().removesuffix(".gz")).suffix
        with ExitStack() as opened:
            stream = sys.stdin.buffer if name == "-" else opened.enter_context(self.path.open("rb"))
            first = stream.read(SMALL)
            self.content = first if len(first) < SMALL else None
            if self.content is None and (name == "-" or not self.path.is_file()):
                # A pipe can be read only once.
                self.path = self.spool(first, stream)
        self.start = first[:FIRST_BLOCK]
        self.size = len(first) if self.content is not None else self.path.stat().st_size
        self.gzipped = self.start.startswith(b"\x1f\x8b")
        self.is_long = self.size * (10 if self.gzipped else 1) >= SMALL
        if self.gzipped:
            with self.binary() as (stream, _):
                self.start = stream.read(FIRST_BLOCK)

    def spool(self, first: bytes, rest: IO[bytes] | None = None) -> Path:
        """A private temporary file of these bytes, which lasts until reading is over."""
        import shutil
        import tempfile

        path = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory())) / "input"
        with path.open("wb") as copy:
            copy.write(first)
            if rest:
                shutil.copyfileobj(rest, copy)
        return path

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

    def blocks(self, encoding: str | None, size: Callable[[], int]) -> Iterator[bytes]:
        """The text as UTF-8, in runs of whole lines: a short one, then each of `size()`."""
        with self.binary() as (stream, report), _as_text(encoding):
            lines: IO[Any] = stream
            # DuckDB takes UTF-8 as it is, and decoding it first would add half again to a read.
            if encoding or b"\n" not in self.start:
                lines = io.TextIOWrapper(stream, encoding or "utf-8")
            first = True
            while block := lines.read(FIRST_BLOCK if first else size()):
                longest = max(size(), limits.LINE_CHARACTERS)
                if len(rest := lines.readline(longest)) == longest:
                    raise InputError(f"a line is over the limit of {len(rest):,} characters")
                block = block + rest if lines is stream else (block + rest).encode()
                yield block.removeprefix(BOM_UTF8) if first else block
                first = False
                report()


@contextmanager
def panics_as_errors() -> Iterator[None]:
    """Rust prints a panic straight to descriptor 2, and raises what `Exception` does not catch."""
    with _HUSH, ExitStack() as restore:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(2)
            restore.callback(os.close, kept)
            restore.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        try:
            yield
        except BaseException as error:
            # Each library has a class of its own by this name.
            if type(error).__name__ != "PanicException":
                raise
            raise RuntimeError(str(error)) from None


@contextmanager
def _as_text(encoding: str | None) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(
            f"this is not {encoding or 'UTF-8'} text; if it is text at all, "
            "name its encoding, as in --encoding cp1252 or --encoding utf-16"
        ) from None


def decoded(block: bytes) -> str:
    """A block's text, with every line ending as `\\n`."""
    with _as_text(None):
        if b"\0" in block:
            raise UnicodeError
        return io.TextIOWrapper(io.BytesIO(block), "utf-8").read()
