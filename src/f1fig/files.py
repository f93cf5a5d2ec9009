"""Reading settings files, and writing outputs so that none is ever half written."""

import os
from pathlib import Path
from typing import Any

from f1fig.errors import InputError, naming
from f1fig.words import printable


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {printable(str(error))}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise InputError("not UTF-8 text; save it as UTF-8") from None


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def write_atomically(path: Path, content: bytes) -> bool:
    """Replace the file in one step. False, with the file untouched, if it is already right."""
    with naming(path):
        if holds(path, content):
            return False
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".f1fig-{os.urandom(8).hex()}.tmp")
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        return True
