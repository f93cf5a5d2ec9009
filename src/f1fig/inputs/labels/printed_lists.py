"""Lists as Python, NumPy, JSON, PostgreSQL, Spark and R print them into a cell."""

import re

from f1fig.support import limits
from f1fig.support.lazy import regex

_CALL = regex(
    r"(?:frozenset|set|list|(?:np\.)?array|tensor|List|(?:Wrapped)?Array(?:Seq)?)\((.*)\)",
    re.DOTALL,
)
_SETTING = regex(r"(?<=\]),\s*(?:dtype|device)=[^]]*+\Z")
_BRACKETED = regex(r"\[(.*)\]|\{(.*)\}|\((\s*(?:['\"0-9-]|np\.).*|)\)", re.DOTALL)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_NUMBER = r"-?[0-9][0-9.]*+(?:[eE][-+][0-9]+)?|(?:np\.)?(?:True|False)_?"
_WORD = r"""(?!')(?:[^][{}(),"]|\([^()"']*+\)|\[[^][,"']*+\])++"""
# NumPy prints an array with no commas, and a list's items as np.int64(1).
_ITEM = regex(
    rf"""\s*+(?:np\.\w+\(b?(?P<wrapped>{_QUOTED}|{_NUMBER})\)|[bu]?(?P<quoted>{_QUOTED})
    |(?P<number>{_NUMBER})(?=\s*(?:,|\Z)|\s+(?:-?[0-9]|True|False))
    |(?P<word>{_WORD})(?=,|\Z))\s*+,?""",
    re.VERBOSE | re.DOTALL,
)
_R_ITEM = rf"{_QUOTED}|-?[0-9][0-9.]*+(?:e[-+][0-9]+)?L?|NA(?:_[a-z]+_)?"
# `c(1)` may be a name, and R itself writes it as `1`.
_R_VECTOR = regex(
    rf"c\((?=.*[,\"])((?:\s*+(?:{_R_ITEM})\s*+(?:,|(?=\))))++)\)"
    r"|(?:character|integer|numeric|logical|factor)\(0\)",
    re.DOTALL,
)
_NOTHING = ("None", "nan", "NaN", "<NA>", "null", "NULL")
_ESCAPE = regex(r"\\(x[0-9a-f]{2}|u[0-9a-fA-F]{4}|U000[0-9a-f]{5}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


def _unquoted(item: str) -> str:
    if item[0] not in "'\"":
        # NumPy prints 1.0 as `1.`.
        return item.removesuffix(".")
    text = _ESCAPE.sub(
        lambda found: chr(int(c[1:], 16)) if len(c := found[1]) > 1 else _CONTROLS.get(c, c),
        item[1:-1],
    )
    # JSON writes a character past U+FFFF as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _inside(cell: str) -> str | None:
    call = _CALL.fullmatch(cell)
    if printed := _BRACKETED.fullmatch(_SETTING.sub("", call[1]) if call else cell):
        return "".join(filter(None, printed.groups()))
    return call[1] if call else None


def _r_items(inside: str) -> list[str]:
    found = re.findall(_R_ITEM, inside, re.DOTALL)
    return [_unquoted(item.removesuffix("L")).strip() for item in found if item[0] != "N"]


def short_vector(cell: str, of_numbers: bool) -> list[str] | None:
    """R writes one item with no `c()`, and a run of numbers as `1:3`. None if it is a bare word."""
    if of_numbers and (run := re.fullmatch("(-?[0-9]{1,18}):(-?[0-9]{1,18})", cell)):
        low, high = sorted(map(int, run.groups()))
        # One more than the limit is enough to be refused.
        return list(map(str, range(low, min(high, low + limits.CLASSES) + 1)))
    pattern = rf"(?:c\()?(?:{_R_ITEM})\)?" if of_numbers else _QUOTED
    return _r_items(cell) if re.fullmatch(pattern, cell, re.DOTALL) else None


def items(cell: str, separator: str | None = None) -> list[str] | None:
    """A printed list's items, or None if the cell is not one. `separator` parts bare words too."""
    if vector := _R_VECTOR.fullmatch(cell.strip()):
        return _r_items(vector[1] or "")
    if (inside := _inside(cell.strip())) is None:
        return None
    inside, found, at = inside.strip(), [], 0
    while at < len(inside):
        item = _ITEM.match(inside, at)
        word = item["word"].strip() if item and item["word"] else ""
        # An ellipsis stands for items that were left out.
        if not item or word in ("...", "…") or (word and at and inside[at - 1] != ","):
            return None
        found.append(item)
        at = item.end()
    is_typed = not all(item["word"] for item in found)
    labels: list[str] = []
    for item in found:
        if not (word := item["word"]):
            labels.append(_unquoted(item[item.lastgroup or 0]))
        elif not (is_typed and word.strip() in _NOTHING):
            labels += word.split(separator) if separator and separator != "," else [word]
    return [label.strip() for label in labels]
