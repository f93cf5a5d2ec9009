"""Counting blocks of text in DuckDB, a few at once and ahead of the reader."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from f1fig.inputs.files import engine
from f1fig.inputs.table import Counted

_THREADS = min(4, (os.cpu_count() or 1) + 1)
"""One more than the cores, since a thread often waits for the interpreter's lock."""


class Block(NamedTuple):
    data: bytes
    """Whole lines of UTF-8, each ending in `\\n`."""
    file: str
    """SQL for the name of a private file that holds them."""
    connection: engine.Connection

    def matches(self, line: str) -> bool:
        """Whether the block is nothing but repeats of a regular expression."""
        pattern = engine.literal(f"(?:{line})*")
        sql = f"SELECT regexp_full_match(content, {pattern}) FROM read_text({self.file})"
        return engine.fetch(self.connection, sql) == [(True,)]


class Plain(NamedTuple):
    counted: Counted
    """Rows are numbered by their line in the block, from 1."""
    lines: int

    def after(self, before: int) -> Counted:
        for entry in self.counted.values():
            entry[1] += before
        return self.counted


Count = Callable[[Block], Plain | None]


def _attempt(data: bytes, path: Path, database: engine.Connection, count: Count) -> Plain | None:
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # DuckDB would skip a byte order mark, and checks the encoding only of the columns that it uses.
    if b"\0" in data or data.startswith("\ufeff".encode()):
        return None
    try:
        if not data.isascii():
            data.decode()
        data = data if data.endswith(b"\n") else data + b"\n"
        path.write_bytes(data)
        with database.cursor() as connection:
            return count(Block(data, engine.literal(path), connection))
    except (engine.Error, UnicodeError, OSError):
        return None
    finally:
        path.unlink(missing_ok=True)


def counted_ahead(
    blocks: Iterable[bytes], count: Count
) -> Generator[tuple[bytes, Plain | None], None, None]:
    """Each block with its counts, or with None if anything in it needs a careful reading."""
    with (
        TemporaryDirectory() as name,
        # A thread of the pool would spin while one of DuckDB's own did its work.
        engine.connect(folder := Path(name).resolve(), has_threads=False) as database,
        ThreadPoolExecutor(_THREADS) as pool,
    ):
        waiting: deque[tuple[bytes, Future[Plain | None]]] = deque()
        for at, data in enumerate(blocks):
            waiting.append((data, pool.submit(_attempt, data, folder / str(at), database, count)))
            if len(waiting) > _THREADS:
                oldest, counts = waiting.popleft()
                yield oldest, counts.result()
        for oldest, counts in waiting:
            yield oldest, counts.result()
