"""Reading settings files, and writing outputs so that none is ever half written."""

import os
import stat
from pathlib import Path
from typing import Any

from f1fig.support.errors import InputError, naming
from f1fig.support.messages import printable


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {printable(str(error))}") from None


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError("not UTF-8 text; save it as UTF-8") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path))


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _holds(path: Path, status: os.stat_result, content: bytes) -> bool:
    is_alike = stat.S_ISREG(status.st_mode) and status.st_size == len(content)
    return is_alike and path.read_bytes() == content


def refuse_read_only(path: Path, content: bytes) -> None:
    """A rename asks leave of the folder alone, and root asks none, so the file's mode decides."""
    with naming(path):
        if not (status := _status(path)):
            return
        is_locked = not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
        if is_locked and not _holds(path, status, content):
            raise InputError("the file is read-only; make it writable or choose another name")


def write_atomically(path: Path, content: bytes) -> bool:
    """Replace the file in one step. False, with the file untouched, if it is already right."""
    refuse_read_only(path, content)
    with naming(path):
        status = _status(path)
        if status and _holds(path, status, content):
            return False
        if status and not stat.S_ISREG(status.st_mode):
            # A FIFO or a device leads somewhere, and a file put in its place would not.
            path.write_bytes(content)
            return True
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".f1fig-{os.urandom(8).hex()}.tmp")
        try:
            draft.write_bytes(content)
            if status:
                draft.chmod(status.st_mode)
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        return True
