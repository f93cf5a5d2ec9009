"""Rebuilding when an input changes."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

_POLL_SECONDS = 0.25


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for file in files:
        try:
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[file] = None
    return stamps


def watch(inputs: Callable[[], Iterable[Path]], rebuild: Callable[[], object]) -> NoReturn:
    """Build now and after each change, until interrupted."""
    while True:
        # Stamped before the build, so that a change during it is not missed.
        seen = _stamps(inputs())
        rebuild()
        while _stamps(seen) == seen:
            time.sleep(_POLL_SECONDS)
        # Wait for whoever is writing to finish.
        while (latest := _stamps(seen)) != seen:
            seen = latest
            time.sleep(_POLL_SECONDS)
