"""HTML: one page that needs no network, with every step and the figure's tables as real tables."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest
from pathlib import Path
from string import Template
from typing import NamedTuple

from f1fig.export.document import Document, Page
from f1fig.export.svg import font_family, markup
from f1fig.layout.scene import Group, Label, Node, Rect, Scene, leaves, text_of
from f1fig.layout.theme import Palette, Theme

_TEMPLATE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
_CELLS = {
    "cell": "<td>{}</td>",
    "rowheader": '<th scope="row">{}</th>',
    "columnheader": '<th scope="col">{}</th>',
}
_PHONE = 640
"""The widest window that is always given the phone's layout."""
_EASY_TEXT, _LEAST_TEXT = 11, 8
"""Pixels. A figure shrinks with the window until its smallest text is one of these, then scrolls.

A slide may go down to the second, since it is better seen whole."""


class _Table(NamedTuple):
    title: str
    rows: list[list[tuple[str, str]]]
    """Each cell's role and text."""

    def is_within(self, other: "_Table") -> bool:
        """Whether the other is this table with as much uncovered, or more."""
        cells = (text for row in other.rows for _, text in row)
        return self.title == other.title and all(
            text in cells for row in self.rows for _, text in row if text
        )


class _Counts(NamedTuple):
    """The tables of one page, which hold only what that page shows."""

    step: int
    title: str
    is_of_a_lesson: bool
    tables: list[_Table]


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


def _scrolling(contents: str, name: str) -> str:
    named = f'role="group" tabindex="0" aria-label="{escape(name)}"'
    return f'<div class="scroll" {named}>{contents}</div>'


def _tables(scene: Scene) -> Iterator[_Table]:
    for table in _with_role(scene.children, "table"):
        if isinstance(table, Group):
            rows = [
                [
                    (cell.role or "", getattr(cell, "title", "") or text_of(cell))
                    for cell in _with_role([row], *_CELLS)
                ]
                for row in table.children
            ]
            yield _Table(table.title or "", [row for row in rows if row])


def _table(table: _Table, is_repeated: bool) -> str:
    rows = "".join(
        f"<tr>{''.join(_CELLS[role].format(escape(text)) for role, text in row)}</tr>\n"
        for row in table.rows
    )
    # Paper cannot scroll, so print sizes the text by how wide the columns' longest words are.
    columns = zip_longest(*([text for _, text in row] for row in table.rows), fillvalue="")
    letters = sum(max(map(len, " ".join(column).split()), default=0) + 1 for column in columns)
    kind = ' class="repeated"' if is_repeated else ""
    caption = f"<caption>{escape(table.title)}</caption>"
    return _scrolling(
        f'<table{kind} style="--letters:{letters}">{caption}\n{rows}</table>', table.title
    )


def _counts(pages: Sequence[_Counts]) -> str:
    """Where all steps show at once, a table that a later step completes is left out."""
    later: list[_Table] = []
    made = []
    for step, title, is_of_a_lesson, tables in reversed(pages):
        repeats = [is_of_a_lesson and any(map(each.is_within, later)) for each in tables]
        later += [each for each, again in zip(tables, repeats, strict=True) if not again]
        heading = f"<h3>{escape(title)}</h3>" if len(pages) > 1 else ""
        kind = "counts repeated" if all(repeats) else "counts"
        inside = heading + "".join(map(_table, tables, repeats))
        made += [f'<div class="{kind}" data-step="{step}">{inside}</div>'] if tables else []
    return "\n".join(reversed(made))


def _labels(scene: Scene) -> list[Label]:
    return [leaf for leaf in leaves(scene.children) if isinstance(leaf, Label)]


def _width_for(scene: Scene, text: int) -> int:
    """How wide the scene is when its smallest text has this size."""
    smallest = min((label.pen.size for label in _labels(scene)), default=text)
    return -(-scene.width * text // smallest)


def _highlights(scene: Scene) -> list[list[int]]:
    """Their edges. The key's swatch has their paint, but nothing in it."""
    labels = _labels(scene)
    edges = [
        [leaf.x, leaf.y, leaf.x + leaf.width, leaf.y + leaf.height]
        for leaf in leaves(scene.children)
        if isinstance(leaf, Rect) and leaf.paint.fill == "highlight"
    ]
    return [
        [left, top, right, bottom]
        for left, top, right, bottom in edges
        if any(left <= label.x <= right and top <= label.y <= bottom for label in labels)
    ]


def _drawing(page: Page, theme: Theme, kind: str) -> str:
    scene = page.scene
    sizes = (
        f"--width:{round(scene.width * scene.unit)}px;--shape:{scene.width / scene.height:.5f};"
        f"--easy:{_width_for(scene, _EASY_TEXT)}px;--least:{_width_for(scene, _LEAST_TEXT)}px"
    )
    return (
        f'<div class="{kind}" style="{sizes}" data-highlights="{_highlights(scene)}">'
        f"{markup(page, theme)}</div>"
    )


def _step(number: int, page: Page, narrow: Page | None, theme: Theme) -> str:
    phone = _drawing(narrow, theme, "narrow") if narrow else ""
    words = f'<p class="spoken">{escape(page.caption)}</p>' if page.caption else ""
    figure = _scrolling(phone + _drawing(page, theme, "wide"), page.title)
    kind = "step" if narrow else "step alone"
    return f'<section class="{kind}" id="step-{number}">{words}{figure}</section>'


def render(document: Document) -> bytes:
    steps, counts, width = [], [], 0
    # The pages may be drawn as they are asked for, so each is visited once and let go.
    for number, (page, narrow) in enumerate(zip_longest(document.pages, document.narrow), 1):
        if number == 1:
            first = page
        steps.append(_step(number, page, narrow, document.theme))
        counts.append(_Counts(number, page.title, bool(page.caption), list(_tables(page.scene))))
        width = max(width, round(page.scene.width * page.scene.unit))
    words = {key: escape(text) for key, text in document.controls.items()}
    tables, is_single = _counts(counts), len(steps) == 1
    section = f'<section class="tables"><h2>{words["counts"]}</h2>\n{tables}</section>'
    return _TEMPLATE.substitute(
        {f"{key}_words": text for key, text in words.items()},
        language=first.language,
        title=escape(document.title),
        colours=page_colours(document.theme),
        font=font_family(first.scene.face),
        width=width,
        # A lone figure is read, not presented, so it reflows as soon as it would have to scroll.
        phone=max(_PHONE, _width_for(first.scene, _EASY_TEXT)) if is_single else _PHONE,
        steps="\n".join(steps),
        tables=section if tables else "",
    ).encode()
