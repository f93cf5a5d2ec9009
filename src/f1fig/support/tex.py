"""Text as LaTeX source."""

import re

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    # At the start of a row these would be read as part of the line break before it.
    | {mark: f"{{{mark}}}" for mark in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
        "≈": r"$\approx$",
        "−": "$-$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "β": r"$\beta$",
        "\u202f": r"\,",
    }
)
_LIGATURE = re.compile(r"([-,])(?=\1)")


def escaped(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", text.translate(_ESCAPES))
