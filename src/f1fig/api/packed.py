"""A list of pages that keeps them compressed, and unpacks each only while it is used."""

import io
import pickle
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from f1fig.layout.measure import Face

Item = TypeVar("Item")


class Packed(Sequence[Item]):
    def __init__(self) -> None:
        self._items: list[bytes] = []
        # A font's widths outweigh a page, so all pages share one copy.
        self._faces: list[Face] = []

    def _face_number(self, value: object) -> int | None:
        if not isinstance(value, Face):
            return None
        if value not in self._faces:
            self._faces.append(value)
        return self._faces.index(value)

    def extend(self, items: Iterable[Item]) -> None:
        class Packer(pickle.Pickler):
            persistent_id = staticmethod(self._face_number)

        for item in items:
            Packer(buffer := io.BytesIO()).dump(item)
            self._items.append(zlib.compress(buffer.getvalue(), 1))

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]

        class Unpacker(pickle.Unpickler):
            persistent_load = staticmethod(self._faces.__getitem__)

        return Unpacker(io.BytesIO(zlib.decompress(self._items[index]))).load()
