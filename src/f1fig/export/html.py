"""HTML: one page that needs no network, with every step and the figure's tables as real tables."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import zip_longest
from pathlib import Path
from string import Template

from f1fig.export.document import Document, Page
from f1fig.export.svg import font_family, markup
from f1fig.layout.scene import Group, Label, Node, leaves, text_of
from f1fig.layout.theme import Palette, Theme

_TEMPLATE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
_CELLS = {
    "cell": "<td>{}</td>",
    "rowheader": '<th scope="row">{}</th>',
    "columnheader": '<th scope="col">{}</th>',
}


def page_colours(theme: Theme) -> str:
    def variables(palette: Palette) -> str:
        roles = ("paper", "panel", "rule", "ink", "muted", "tp")
        return ":root{" + "".join(f"--{role}:{palette[role]};" for role in roles) + "}"

    dark = f"@media (prefers-color-scheme:dark){{{variables(theme.dark)}}}" if theme.dark else ""
    return variables(theme.palette) + dark


def _with_role(nodes: Iterable[Node], *roles: str) -> Iterator[Group | Label]:
    for node in nodes:
        if isinstance(node, Group | Label) and node.role in roles:
            yield node
        elif isinstance(node, Group):
            yield from _with_role(node.children, *roles)


def _scrolling(contents: str, name: str, kind: str = "") -> str:
    named = f'role="group" tabindex="0" aria-label="{escape(name)}"'
    return f'<div class="scroll {kind}" {named}>{contents}</div>'


def _table(table: Group) -> str:
    rows = []
    for row in table.children:
        cells = [
            _CELLS[cell.role or ""].format(escape(getattr(cell, "title", "") or text_of(cell)))
            for cell in _with_role([row], *_CELLS)
        ]
        rows += [f"<tr>{''.join(cells)}</tr>\n"] if cells else []
    title = table.title or ""
    return _scrolling(f"<table><caption>{escape(title)}</caption>\n{''.join(rows)}</table>", title)


def _step(number: int, page: Page, narrow: Page | None, theme: Theme) -> str:
    phone = f'<div class="narrow">{markup(narrow, theme)}</div>' if narrow else ""
    words = f'<p class="spoken">{escape(page.caption)}</p>' if page.caption else ""
    figure = _scrolling(markup(page, theme), page.title, "wide")
    kind = "step" if narrow else "step alone"
    return f'<section class="{kind}" id="step-{number}">{words}{phone}{figure}</section>'


def render(document: Document) -> bytes:
    last = document.pages[-1].scene
    smallest = min(leaf.pen.size for leaf in leaves(last.children) if isinstance(leaf, Label))
    words = {key: escape(text) for key, text in document.controls.items()}
    pages = enumerate(zip_longest(document.pages, document.narrow), 1)
    tables = [_table(t) for t in _with_role(last.children, "table") if isinstance(t, Group)]
    section = f'<section class="tables"><h2>{words["counts"]}</h2>\n{"".join(tables)}</section>'
    return _TEMPLATE.substitute(
        {f"{key}_words": text for key, text in words.items()},
        language=document.language,
        title=escape(document.title),
        colours=page_colours(document.theme),
        font=font_family(last.face),
        width=round(last.width * last.unit),
        # The figure shrinks with the window until its text would be hard to read, then scrolls.
        least=last.width * 11 // smallest,
        steps="\n".join(_step(n, page, narrow, document.theme) for n, (page, narrow) in pages),
        tables=section if tables else "",
    ).encode()
