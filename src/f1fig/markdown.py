"""The Python-Markdown extension: add `f1fig.markdown`, then write TOML in an `f1fig` fence.

Only the parser knows whether a fence is inside a comment or an indented example. So each fence
becomes a token before parsing, and is drawn or put back according to where the token ends up.
"""

import logging
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from f1fig.api.loading import KEYS, request
from f1fig.api.pictures import fixes_theme, markup, pictures
from f1fig.options import known_keys
from f1fig.options.values import file_options
from f1fig.support.errors import InputError
from f1fig.support.files import parse_toml
from f1fig.support.messages import quoted

_FENCE = re.compile(r"(?P<margin>[ \t>]*)(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`]*)")
_TOKEN = "f1fig[0-9a-f]{64}"
_PLACES = re.compile(
    r"(?P<literal><!--.*?-->|<(?P<tag>pre|code|script|textarea)[\s>].*?</(?P=tag)>)"
    rf"|<p>(?P<alone>{_TOKEN})</p>|{_TOKEN}",
    re.DOTALL,
)
# Material's own `#only-dark` shows both images under any scheme but its two.
_SWITCH = (
    "<style>[data-md-color-scheme=slate] .f1fig-light{display:none}"
    "[data-md-color-scheme=slate] .f1fig-dark{display:block!important}</style>"
)


class _Block(NamedTuple):
    written: str
    """As it stands in the page."""
    lines: list[str]
    """Without the margin of its list or quotation. The first and last are the fences."""


class _Site(NamedTuple):
    """What the tool that runs Markdown knows of the page."""

    root: Path = Path()
    docs: Path = Path()
    page: str = ""
    modes: tuple[str, ...] = ()
    """The colour schemes that its theme can be in, if they are known."""
    depend: Callable[[Path], None] = lambda file: None
    error: Callable[[str], BaseException] = InputError

    def place(self, block: _Block) -> str:
        """The line is looked up in the file, since front matter and snippets have moved it."""
        file = self.docs / self.page
        text = file.read_text("utf-8", "replace") if file.is_file() else ""
        before, found, _ = text.partition(block.written)
        line = before.count("\n") + 1
        return f"{self.page}:{line}: " if found else self.page and f"{self.page}: "


def _modes(palette: Any) -> tuple[str, ...]:
    listed = palette if isinstance(palette, list) else [palette or {}]
    return ("light", "dark") if any(p.get("scheme") == "slate" for p in listed) else ("light",)


def _mkdocs_site(links: Any) -> _Site:
    from mkdocs.exceptions import PluginError

    config = links.config

    def depend(file: Path) -> None:
        """`mkdocs serve` then rebuilds when data outside the docs folder changes."""
        if str(file) not in config.watch:
            config.watch.append(str(file))

    modes = _modes(config.theme.get("palette")) if config.theme.name == "material" else ()
    root = Path(config.config_file_path).parent
    return _Site(root, Path(config.docs_dir), links.file.src_uri, modes, depend, PluginError)


def _zensical_site(context: Any) -> _Site:
    config = context.config
    root, modes = Path(config["root_dir"]), _modes(config["theme"].get("palette"))
    watched = {Path(name) for name, _ in config["watched_files"]}

    def depend(file: Path) -> None:
        """Zensical keeps a page from one build to the next, and an extension cannot stop that."""
        if file.resolve() not in watched:
            logging.getLogger(__name__).warning(
                "%s: f1fig: add %s to the site's `watch` list, or its changes will not be drawn",
                context.page.path,
                quoted(file.name),
            )

    return _Site(root, root / config["docs_dir"], context.page.path, modes, depend)


def _site(md: Markdown) -> _Site:
    """Each tool leaves the page on a processor of its own, for a blog's excerpts too."""
    if "rendering_context" in md.preprocessors:
        return _zensical_site(md.preprocessors["rendering_context"])
    if "relpath" in md.treeprocessors:
        return _mkdocs_site(md.treeprocessors["relpath"])
    return _Site()


def _address(svg: bytes) -> str:
    """An extension cannot add files to a site, and its HTML may be shown on any page."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def _drawn(block: _Block, site: _Site, shared: Any) -> str:
    if not isinstance(shared, Mapping):
        raise InputError("defaults: expected a table of options")
    defaults = known_keys(shared, KEYS)
    defaults |= {name: (site.root / defaults[name]).absolute() for name in file_options(defaults)}
    options = known_keys(parse_toml(dedent("\n".join(block.lines[1:-1]))), (*KEYS, "caption"))
    caption = options.pop("caption", None)
    asked = request(options, (site.docs / site.page).parent, defaults)
    for file in filter(Path.exists, asked.files):
        site.depend(file)
    figure = asked.figure().for_column()
    modes = () if fixes_theme(figure, "theme" in asked.drawing) else site.modes
    images, *dark = (markup([*pictures(figure, mode)], _address) for mode in modes or [None])
    if dark:
        images = (
            f'{_SWITCH}<div class="f1fig-light">{images}</div>'
            f'<div class="f1fig-dark" style="display:none">{dark[0]}</div>'
        )
    words = f"<figcaption>{escape(str(caption))}</figcaption>" if caption else ""
    return f'<figure class="f1fig">{images}{words}</figure>'


def _end(lines: list[str], start: int, opening: re.Match[str]) -> int | None:
    """The line that closes a fence, at the same depth of quotation."""
    depth = opening["margin"].count(">")
    for at in range(start + 1, len(lines)):
        closing = _FENCE.fullmatch(lines[at].rstrip())
        if (
            closing
            and not closing["info"]
            and closing["fence"].startswith(opening["fence"])
            and closing["margin"].count(">") == depth
        ):
            return at
    return None


def _put_back(text: str, blocks: Mapping[str, _Block]) -> str:
    """HTML with each token as the text that it stood for."""

    def source(found: re.Match[str]) -> str:
        lines = blocks[found[2]].lines if found[2] in blocks else [found[2]]
        return "\n".join(found[1] + escape(line, quote=False) for line in lines)

    return re.sub(rf"(^(?:[ >]|&gt;)*|)({_TOKEN})", source, text, flags=re.MULTILINE)


class _Fences(Preprocessor):
    """Every fence is followed, so that an f1fig block shown inside another is left as it is."""

    def __init__(self, blocks: dict[str, _Block]) -> None:
        self.blocks = blocks

    def run(self, lines: list[str]) -> list[str]:
        kept, at = [], 0
        while at < len(lines):
            opening = _FENCE.fullmatch(lines[at])
            end = (opening and _end(lines, at, opening)) or at
            own = lines[at : end + 1]
            if opening and end > at and opening["info"].strip() == "f1fig":
                written = "\n".join(line.rstrip("\r") for line in own)
                quotes = opening["margin"].count(">")
                inner = re.sub(rf"(?m)^(?:[ \t]*>){{{quotes}}}", "", written)
                token = f"f1fig{sha256(written.encode()).hexdigest()}"
                self.blocks[token] = _Block(written, dedent(inner).split("\n"))
                own = [opening["margin"] + token]
            kept += own
            at = end + 1
        return kept


class _Paragraphs(BlockProcessor):
    """A token is a paragraph of its own, even with no blank line around it."""

    def test(self, parent: Element, block: str) -> bool:
        return re.search(_TOKEN, block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, token, after = re.split(f"({_TOKEN})", blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip()])
        SubElement(parent, "p").text = token
        if after.strip():
            blocks.insert(0, after.lstrip("\n"))


class _Examples(Treeprocessor):
    """Indented code gets its text back before a highlighter can cut a token up."""

    def __init__(self, blocks: Mapping[str, _Block]) -> None:
        self.blocks = blocks

    def run(self, root: Element) -> None:
        for code in root.iterfind(".//pre/code"):
            code.text = AtomicString(_put_back(code.text or "", self.blocks))


class _Figures(Postprocessor):
    def __init__(self, md: Markdown, blocks: Mapping[str, _Block], defaults: Any) -> None:
        self.md, self.blocks, self.defaults = md, blocks, defaults

    def _replace(self, found: re.Match[str]) -> str:
        if not (block := self.blocks.get(found["alone"] or found[0])):
            return _put_back(found[0], self.blocks)
        site = _site(self.md)
        try:
            return _drawn(block, site, self.defaults)
        except InputError as error:
            raise site.error(f"{site.place(block)}f1fig: {error}") from None

    def run(self, text: str) -> str:
        return _PLACES.sub(self._replace, text) if self.blocks else text


class FigureExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"defaults": [{}, "Options for every figure"]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        blocks: dict[str, _Block] = {}
        # After snippets are included (32), and before SuperFences first takes fences (31.05).
        md.preprocessors.register(_Fences(blocks), "f1fig", 31.5)
        # Just before paragraphs (10), highlighters (30), and after raw HTML is back (30).
        md.parser.blockprocessors.register(_Paragraphs(md.parser), "f1fig", 11)
        md.treeprocessors.register(_Examples(blocks), "f1fig", 35)
        md.postprocessors.register(_Figures(md, blocks, self.getConfig("defaults")), "f1fig", 15)


def makeExtension(**settings: Any) -> FigureExtension:
    return FigureExtension(**settings)
