"""NumPy's .npy, holding a 2-D array of numbers. Nothing in it is run or unpickled."""

import re
import struct

from f1fig.inputs.cells import cell_of
from f1fig.inputs.files.source import Source
from f1fig.inputs.table import Table, rectangle
from f1fig.options import InputOptions
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex

MAGIC = b"\x93NUMPY"
_TYPE = regex(r"'descr': *'([<>|])([a-z][0-9]+)'")
_SHAPE = regex(r"'shape': *\(([0-9, ]{0,200})\)")
_CODES = {
    **{"i1": "b", "i2": "h", "i4": "i", "i8": "q"},
    **{"u1": "B", "u2": "H", "u4": "I", "u8": "Q"},
    **{"f2": "e", "f4": "f", "f8": "d"},
}
_DAMAGED = "this is not a whole .npy file; it may be cut short or damaged"


def load(source: Source, options: InputOptions) -> Table:
    content = source.whole(limits.DOCUMENT_BYTES)
    start = 10 if content[6:7] == b"\1" else 12
    end = start + int.from_bytes(content[8:start], "little")
    header = content[start:end].decode("latin-1")
    if not content.startswith(MAGIC) or not (shape := _SHAPE.search(header)):
        raise InputError(_DAMAGED)
    if not (kind := _TYPE.search(header)) or kind[2] not in _CODES:
        raise InputError(
            "the array does not hold plain numbers, and objects are never unpickled; "
            "save a matrix of counts, or the labels as CSV"
        )
    sides = list(map(int, shape[1].replace(",", " ").split()))
    if len(sides) != 2:
        raise InputError(
            f"the array has the shape ({shape[1]}), where a matrix has two dimensions; "
            "in Python, from_labels takes arrays of labels"
        )
    height, width = sides
    if not 0 < height * width <= limits.WORKBOOK_CELLS:
        raise InputError(f"the array must have from 1 to {limits.WORKBOOK_CELLS:,} cells")
    layout = f"{'>' if kind[1] == '>' else '<'}{height * width}{_CODES[kind[2]]}"
    if len(content) - end != struct.calcsize(layout):
        raise InputError(_DAMAGED)
    values, bits = struct.unpack_from(layout, content, end), 8 * int(kind[2][1:])
    by_column = re.search("'fortran_order': *True", header)
    rows = (
        values[at::height] if by_column else values[at * width : (at + 1) * width]
        for at in range(height)
    )
    return rectangle([_cell(value, bits) for value in row] for row in rows)


def _cell(value: float, bits: int) -> str:
    if isinstance(value, int) or value.is_integer():
        # A narrow float's shortest spelling may be another whole number.
        return str(int(value))
    # An empty cell would count as 0.
    return cell_of(value, bits) if abs(value) < 1e16 else str(value)
