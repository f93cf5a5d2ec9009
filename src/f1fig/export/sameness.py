"""Whether a file holds the same figure as a fresh one, whatever machine wrote it."""

import io
import zipfile
import zlib
from collections.abc import Callable

from f1fig.export import stamp


def _same_text(old: bytes, new: bytes) -> bool:
    """Git may check text out with CRLF."""
    return old.replace(b"\r\n", b"\n") == new.replace(b"\r\n", b"\n")


def _same_parts(old: bytes, new: bytes) -> bool:
    """Each zlib packs the same parts in its own way."""

    def sizes(archive: zipfile.ZipFile) -> list[tuple[str, int]]:
        return sorted((part.filename, part.file_size) for part in archive.infolist())

    try:
        with zipfile.ZipFile(io.BytesIO(old)) as a, zipfile.ZipFile(io.BytesIO(new)) as b:
            return sizes(a) == sizes(b) and all(a.read(n) == b.read(n) for n in b.namelist())
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return False


def _same_stamp(old: bytes, new: bytes) -> bool:
    """Each version of Typst writes the same drawing in its own way."""
    return stamp.read(old) == stamp.read(new)


def _same_image(old: bytes, new: bytes) -> bool:
    """A PNG that was packed again has lost its checksum, but not its pixels."""
    (drawing, is_intact), (fresh, _) = stamp.read(old), stamp.read(new)
    if is_intact:
        return drawing == fresh
    from PIL.PngImagePlugin import PngImageFile

    try:
        a, b = (PngImageFile(io.BytesIO(content)) for content in (old, new))
        is_alike = (a.size, a.info.get("dpi")) == (b.size, b.info.get("dpi"))
        return is_alike and a.convert("RGBA").tobytes() == b.convert("RGBA").tobytes()
    except (OSError, SyntaxError, ValueError):
        return False


_COMPARISONS: dict[str, Callable[[bytes, bytes], bool]] = {
    "png": _same_image,
    "pdf": _same_stamp,
    "pptx": _same_parts,
}


def is_same(format: str, old: bytes, new: bytes) -> bool:
    """A format that is not listed is text."""
    return old == new or _COMPARISONS.get(format, _same_text)(old, new)
