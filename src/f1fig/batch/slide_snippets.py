"""Slides for Marp, Beamer and reveal.js that include a lesson's files, one for each step."""

import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from f1fig.support import tex
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted


class Slide(NamedTuple):
    path: str
    page: int
    """Within its file, from 1."""
    caption: str
    description: str


def address(path: str) -> str:
    return quote(Path(path).as_posix(), errors="surrogateescape")


def _marp(slide: Slide) -> str:
    # Marp reads words in alt text, and a comment that starts `name:`, as its own commands.
    notes = re.sub("-(?=-)", "- ", slide.description or slide.caption)
    return f"---\n\n![bg contain]({address(slide.path)})\n\n<!-- • {notes} -->"


def _beamer(slide: Slide) -> str:
    path = Path(slide.path).as_posix()
    page = f"page={slide.page}," if path.lower().endswith(".pdf") else ""
    note = tex.escaped(slide.caption)
    note = re.sub("-(?=-)", "-{}", note)
    size = r"width=\paperwidth,height=0.94\paperheight,keepaspectratio"
    return (
        "\\begin{frame}[plain]\n"
        f"  \\makebox[\\textwidth]{{\\includegraphics[{page}{size}]{{{path}}}}}\n"
        + (f"  \\note{{{note}}}\n" if note else "")
        + "\\end{frame}"
    )


def _reveal(slide: Slide) -> str:
    notes = f'  <aside class="notes">{escape(slide.caption)}</aside>\n' if slide.caption else ""
    return (
        '<section data-transition="none">\n'
        f'  <img class="r-stretch" src="{address(slide.path)}" alt="{escape(slide.description)}">\n'
        f"{notes}</section>"
    )


def refuse_for_tex(path: str) -> None:
    """TeX has no way to write these in a file's name inside a frame."""
    if found := re.search(r'[#%\\{}"\x00-\x1f]|\^\^', Path(path).as_posix()):
        raise InputError(f"LaTeX cannot include a file with {quoted(found[0])} in its name")


class Tool(NamedTuple):
    endings: tuple[str, ...]
    write: Callable[[Slide], str]


TOOLS = {
    "marp": Tool((".svg", ".png"), _marp),
    "beamer": Tool((".pdf", ".png"), _beamer),
    "reveal": Tool((".svg", ".png"), _reveal),
}
