"""What a command pays for only if it uses it. Most of a short run is its start."""

import re
from functools import cache
from importlib import import_module
from typing import Any, cast


@cache
def member(module: str, name: str) -> Any:
    """Something that a module defines, imported when it is first asked for."""
    return getattr(import_module(module), name)


class _Regex:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled when one of its methods is first used, so call those and not `re`'s functions."""
    return cast(re.Pattern[str], _Regex(pattern, flags))
