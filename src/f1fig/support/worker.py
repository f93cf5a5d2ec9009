"""Calling functions in a fresh interpreter that imports f1fig alone.

Unlike `multiprocessing`, that neither copies a parent's threads by forking nor runs its script
again by spawning.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_START = "from f1fig.support.worker import serve; serve()"


class Worker:
    """Calls functions in another process, which ends when this is closed or its parent dies."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Ctrl-C stops the parent, and a worker finishes the files that it has begun.
            start_new_session=True,
        )

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        pickle.dump((function, arguments), self.process.stdin)
        self.process.stdin.flush()
        value, error = pickle.load(self.process.stdout)
        if error:
            raise error
        return value

    def close(self) -> None:
        with suppress(OSError):
            self.process.communicate()


def serve() -> None:
    # Layout makes many small objects, and few of them are garbage.
    gc.set_threshold(50_000)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            reply: tuple[Any, Exception | None]
            try:
                reply = function(*arguments), None
            except Exception as error:
                reply = None, error
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.flush()
    # Nothing is left to tidy, and a parent that has gone cannot be flushed to.
    os._exit(0)
