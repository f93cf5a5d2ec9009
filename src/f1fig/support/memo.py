"""Work that is kept for as long as the object that it is about."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Memo:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def once(self, work: Callable[..., Value], *arguments: Hashable) -> Value:
        """`work(self, *arguments)`, kept because layout may try many plans and sizes."""
        key = (work, arguments)
        if key not in self._kept:
            self._kept[key] = work(self, *arguments)
        value: Value = self._kept[key]
        return value
