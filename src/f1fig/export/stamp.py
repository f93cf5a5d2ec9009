"""The stamp in a PNG or PDF, which says what was drawn whichever library drew it.

It holds a digest of the drawing, and a checksum of the file as it was before it was stamped.
"""

import re
import struct
from zlib import crc32

_WORDS = rb"f1fig.([0-9a-f]{32}) ([0-9a-f]{8})"
_STAMP = re.compile(rb"\0\0\0/tEXt%b....|%%%b\n" % (_WORDS, _WORDS), re.DOTALL)
_PNG_HEADER_BYTES = 33


def chunk(content: bytes) -> bytes:
    """A PNG's chunk, from its type and its data."""
    return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", crc32(content))


def with_chunk(png: bytes, content: bytes) -> bytes:
    """The chunk goes straight after the header."""
    return png[:_PNG_HEADER_BYTES] + chunk(content) + png[_PNG_HEADER_BYTES:]


def _words(content: bytes, drawing: str) -> bytes:
    return f"{drawing[:32]} {crc32(content):08x}".encode()


def on_png(png: bytes, drawing: str) -> bytes:
    return with_chunk(png, b"tEXtf1fig\0" + _words(png, drawing))


def on_pdf(pdf: bytes, drawing: str) -> bytes:
    # A comment here comes after everything that the file gives an offset for.
    at = pdf.rindex(b"startxref")
    return b"%b%%f1fig %b\n%b" % (pdf[:at], _words(pdf, drawing), pdf[at:])


def read(content: bytes) -> tuple[bytes | None, bool]:
    """The drawing's digest, and whether the file is still as it was written."""
    # A title could spell a stamp, but in a PDF the real one comes after it.
    found = [*_STAMP.finditer(content)]
    if not found:
        return None, False
    stamp = found[-1]
    drawing, checksum = filter(None, stamp.groups())
    return drawing, crc32(content[: stamp.start()] + content[stamp.end() :]) == int(checksum, 16)
