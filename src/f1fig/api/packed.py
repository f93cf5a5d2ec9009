"""A list that keeps its items compressed, and unpacks each only while it is used."""

import pickle
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")


class Packed(Sequence[Item]):
    def __init__(self) -> None:
        self._items: list[bytes] = []

    def extend(self, items: Iterable[Item]) -> None:
        self._items += (zlib.compress(pickle.dumps(item), 1) for item in items)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return pickle.loads(zlib.decompress(self._items[index]))
