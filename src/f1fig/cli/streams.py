"""Standard output that arrives whole or fails the run."""

import io
import os
import sys
from typing import Any

from f1fig.support.errors import InputError


class _Outlet(io.RawIOBase):
    """Standard output or error. It fails once at most, so the flush at exit is quiet."""

    def __init__(self, stream: Any, essential: bool) -> None:
        self.raw = stream and getattr(stream.buffer, "raw", stream.buffer)
        self.essential, self.failed = essential, False

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self.raw and self.raw.isatty())

    def fileno(self) -> int:
        return int(self.raw.fileno()) if self.raw else super().fileno()

    def write(self, data: Any) -> int:
        if self.failed:
            return len(data)
        try:
            if not self.raw:
                raise OSError("it is closed")
            while (written := self.raw.write(data)) is None:
                import select

                # The pipe is full, and whoever made it asked for it not to block.
                select.select([], [self.raw], [])
            return int(written)
        except OSError as error:
            self.failed = True
            if not self.essential:
                return len(data)
            if isinstance(error, BrokenPipeError):
                # The reader has had enough, as `head` does. This is the status of SIGPIPE.
                sys.exit(141)
            raise InputError(f"standard output: {error.strerror or error}") from None


def guard_streams() -> None:
    """Make output arrive whole or fail the run. A message that cannot be shown fails nothing."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            # Fill its descriptor, or the next file opened would take it and get its text.
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    # Only a buffer goes on after a short write, and PYTHONUNBUFFERED takes Python's own away.
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(
            io.BufferedWriter(outlet), "utf-8", "backslashreplace", line_buffering=True
        )
        for outlet in (_Outlet(sys.stdout, essential=True), _Outlet(sys.stderr, essential=False))
    )
