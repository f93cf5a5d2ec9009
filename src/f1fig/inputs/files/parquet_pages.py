"""The dictionary page of a Parquet column, which holds a pandas categorical's order."""

import io
from collections.abc import Iterator
from typing import IO, Any

from f1fig.support import limits

# Parquet describes itself in Thrift's compact protocol, as structs of numbered fields. DuckDB
# shows none of that, and the order of a pandas categorical is nowhere else.
_I32, _I64, _BINARY, _LIST, _STRUCT = 5, 6, 8, 9, 12
_BYTE_ARRAY = 6


def _varint(stream: IO[bytes]) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        number |= (byte & 127) << shift
        if byte < 128:
            break
    return number


def _fields(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The number and kind of each field of a struct. The caller reads its value."""
    number = 0
    while byte := stream.read(1)[0]:
        number = number + (byte >> 4) if byte >> 4 else _decode(stream, _I32)
        yield number, byte & 15


def _items(stream: IO[bytes]) -> Iterator[Any]:
    size, kind = divmod(stream.read(1)[0], 16)
    for _ in range(_varint(stream) if size == 15 else size):
        yield stream.read(1)[0] if kind < 3 else _decode(stream, kind)


def _decode(stream: IO[bytes], kind: int) -> Any:
    if kind in (4, _I32, _I64):
        number = _varint(stream)
        return (number >> 1) ^ -(number & 1)
    if kind == _LIST:
        return list(_items(stream))
    if kind == _STRUCT:
        return {number: _decode(stream, inner) for number, inner in _fields(stream)}
    # What is left has a fixed size: true, false, a byte and a double.
    return stream.read(_varint(stream) if kind == _BINARY else {1: 0, 2: 0, 3: 1, 7: 8}[kind])


def _encode(kind: int, value: Any) -> bytes:
    """A struct is given as `{number: (kind, value)}`, and a list as `(kind, values)`."""
    if kind == _STRUCT:
        steps = (number - last for last, number in zip((0, *value), value, strict=False))
        fields = zip(steps, value.values(), strict=True)
        return b"".join(bytes([step << 4 | f[0]]) + _encode(*f) for step, f in fields) + b"\0"
    if kind == _LIST:
        inner, items = value
        return bytes([len(items) << 4 | inner]) + b"".join(_encode(inner, i) for i in items)
    number, out = len(value) if kind == _BINARY else value << 1, bytearray()
    while number > 127:
        number, low = divmod(number, 128)
        out.append(low | 128)
    return bytes([*out, number]) + (value if kind == _BINARY else b"")


def _seek_footer(stream: IO[bytes]) -> int:
    stream.seek(-8, io.SEEK_END)
    return stream.seek(-8 - int.from_bytes(stream.read(4), "little"), io.SEEK_END)


def _first_row_group(stream: IO[bytes]) -> Any:
    _seek_footer(stream)
    for number, kind in _fields(stream):
        if number == 4:
            return next(_items(stream), {})
        _decode(stream, kind)
    return {}


def dictionary_file(stream: IO[bytes], name: str) -> bytes:
    """A Parquet file of the texts on a column's dictionary page. Without one, a LookupError."""
    columns = (chunk[3] for chunk in _first_row_group(stream)[1])
    column = {tuple(each[3]): each for each in columns}[(name.encode(),)]
    if column[1] != _BYTE_ARRAY:
        raise LookupError(name)
    codec, offset = column[4], column[11]
    stream.seek(offset)
    header = _decode(stream, _STRUCT)
    unpacked, packed, count = header[2], header[3], header[7][1]
    if min(unpacked, packed, count, codec) < 0 or max(unpacked, packed) > limits.DOCUMENT_BYTES:
        raise LookupError(name)
    # Those bytes are also a plain data page of a column with no nulls. In a file of its own,
    # DuckDB unpacks it, whatever the codec.
    plain = {1: (_I32, count), 2: (_I32, 0), 3: (_I32, 3), 4: (_I32, 3)}
    data_header = {1: (_I32, 0), 2: (_I32, unpacked), 3: (_I32, packed), 5: (_STRUCT, plain)}
    page = _encode(_STRUCT, data_header) + stream.read(packed)
    described = {
        1: (_I32, _BYTE_ARRAY),  # type
        2: (_LIST, (_I32, [0])),  # encodings
        3: (_LIST, (_BINARY, [b"text"])),  # path
        4: (_I32, codec),
        5: (_I64, count),
        6: (_I64, len(page) - packed + unpacked),
        7: (_I64, len(page)),
        9: (_I64, len(b"PAR1")),  # where the page starts
    }
    chunk = {2: (_I64, 0), 3: (_STRUCT, described)}
    group = {1: (_LIST, (_STRUCT, [chunk])), 2: (_I64, len(page)), 3: (_I64, count)}
    root = {4: (_BINARY, b"root"), 5: (_I32, 1)}
    required_text = {1: (_I32, _BYTE_ARRAY), 3: (_I32, 0), 4: (_BINARY, b"text"), 6: (_I32, 0)}
    schema, groups = (_STRUCT, [root, required_text]), (_STRUCT, [group])
    footer = _encode(
        _STRUCT, {1: (_I32, 1), 2: (_LIST, schema), 3: (_I64, count), 4: (_LIST, groups)}
    )
    return b"PAR1" + page + footer + len(footer).to_bytes(4, "little") + b"PAR1"
