"""The MkDocs plugin: add `f1fig` to `plugins`, then write options as TOML in an `f1fig` fence."""

import re
from hashlib import sha256
from html import escape
from pathlib import Path
from textwrap import dedent
from typing import Any

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from f1fig.api.loading import KEYS, request
from f1fig.layout import theme
from f1fig.options import file_options, known_keys
from f1fig.support.errors import InputError
from f1fig.support.files import parse_toml, write_atomically

# Every fence is matched, so that an f1fig block shown inside another is left as it is.
_FENCE = re.compile(
    r"^(?P<indent>[ \t]*)(?P<fence>(?P<mark>[`~])(?P=mark){2,}+)[ \t]*(?P<info>[^`\n]*)\n"
    r"(?P<body>.*?)^[ \t]*(?P=fence)(?P=mark)*[ \t]*$",
    re.MULTILINE | re.DOTALL,
)


class _Settings(base.Config):  # type: ignore[no-untyped-call]
    defaults = config_options.Type(dict, default={})


class Plugin(BasePlugin[_Settings]):  # type: ignore[no-untyped-call]
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self.images: dict[str, bytes] = {}

    def _markup(self, source: str, page: Page, config: MkDocsConfig) -> str:
        defaults = known_keys(self.config.defaults, KEYS)
        site = Path(config.config_file_path).parent
        defaults |= {name: site / defaults[name] for name in file_options(defaults)}
        options = known_keys(parse_toml(source), (*KEYS, "caption"))
        caption = options.pop("caption", None)
        asked = request(options, Path(config.docs_dir, page.file.src_uri).parent, defaults)
        # `mkdocs serve` then rebuilds when data outside the docs folder changes.
        config.watch += [str(f) for f in asked.files if f.exists() and str(f) not in config.watch]
        figure = asked.figure().for_column()
        own, versions = figure.options.theme, {"": figure}
        follows = "theme" not in asked.drawing or theme.resolve(own).dark
        if follows and config.theme.name == "material":
            # Material shows one of these two, by the position of its own switch.
            modes = ("light", "dark")
            versions = {
                f"#only-{m}": figure.with_options(theme=theme.for_mode(own, m)) for m in modes
            }
        images = ""
        for fragment, version in versions.items():
            content = version.render("svg")
            name = f"assets/f1fig/{sha256(content).hexdigest()[:16]}.svg"
            self.images[name] = content
            alt = escape(" ".join(figure.short_alt_text.split()))
            images += f'<img src="{get_relative_url(name, page.url)}{fragment}" alt="{alt}">'
        words = f"<figcaption>{escape(str(caption))}</figcaption>" if caption else ""
        return f'<figure class="f1fig">{images}{words}</figure>'

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> str:
        self.figures: dict[str, str] = {}

        def replace(block: re.Match[str]) -> str:
            if block["info"].strip() != "f1fig":
                return block[0]
            try:
                markup = self._markup(dedent(block["body"]), page, config)
            except InputError as error:
                # The page's front matter is no longer in `markdown`, so count from the end.
                line = (
                    page.file.content_string.count("\n") - markdown.count("\n", block.start()) + 1
                )
                raise PluginError(f"{page.file.src_uri}:{line}: f1fig: {error}") from None
            # Markdown would read marks in the alt text, so the markup goes in after it has run.
            token = f"f1fig{sha256(markup.encode()).hexdigest()}"
            self.figures[token] = markup
            return f"\n{block['indent']}{token}\n"

        return _FENCE.sub(replace, markdown)

    def on_page_content(self, html: str, /, **_: Any) -> str:
        for token, markup in self.figures.items():
            html = html.replace(f"<p>{token}</p>", markup).replace(token, markup)
        return html

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for name, content in self.images.items():
            write_atomically(Path(config.site_dir, name), content)
