"""An XML element as plain data, which a reader's module fills and an exporter writes."""

from typing import NamedTuple


class Metadata(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Metadata"]
