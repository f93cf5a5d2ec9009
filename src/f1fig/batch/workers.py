"""Spreading work over processes."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from f1fig.support.worker import Worker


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
