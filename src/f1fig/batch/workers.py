"""Spreading work over processes.

Workers are fresh interpreters that import f1fig alone. Unlike `multiprocessing`, that neither
copies a parent's threads by forking nor runs its script again by spawning.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_START = "from f1fig.batch.workers import serve; serve()"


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


def share_out(
    function: Callable[..., Any],
    calls: list[tuple[Any, ...]],
    helpers: int,
    finished: Callable[[int, Any], None],
) -> None:
    """Make the calls here and in `helpers` processes. `finished` gets each index and value."""
    waiting, lock = deque(enumerate(calls)), threading.Lock()
    lost: list[tuple[int, tuple[Any, ...]]] = []

    def drain(call: Callable[..., Any], helper: bool) -> None:
        while True:
            try:
                index, arguments = waiting.popleft()
            except IndexError:
                return
            try:
                value = call(*arguments)
            except Exception:
                if not helper:
                    raise
                # The parent tries again: a killed worker costs nothing, and a fault shows there.
                lost.append((index, arguments))
                return
            with lock:
                finished(index, value)

    def help_out() -> None:
        worker = Worker()
        try:
            drain(lambda *arguments: worker.call(function, *arguments), helper=True)
        finally:
            worker.close()

    threads = [threading.Thread(target=help_out) for _ in range(helpers)]
    try:
        for thread in threads:
            thread.start()
        drain(function, helper=False)
    finally:
        waiting.clear()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()
    waiting.extend(lost)
    drain(function, helper=False)
