"""DuckDB and Typst keep threads, which a fork leaves behind: in the child they wait for ever."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

Value = TypeVar("Value")


class _State:
    def __init__(self, forked: bool) -> None:
        self.inherited = {"duckdb", "typst"} & sys.modules.keys() if forked else set()
        self.lock = threading.Lock()
        self.worker: Any = None


def _after_fork() -> None:
    global _state
    _state = _State(forked=True)


# This module may itself be first imported in a child.
_processes = sys.modules.get("multiprocessing.process")
_state = _State(forked=bool(_processes and _processes.parent_process()))
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def is_inherited(library: str) -> bool:
    return library in _state.inherited


def call_in_helper(function: Callable[..., Value], *arguments: Any) -> Value:
    """Make the call in this process's helper, which is started on first use."""
    from f1fig.support.worker import Worker

    with _state.lock:
        _state.worker = _state.worker or Worker()
        value: Value = _state.worker.call(function, *arguments)
    return value
