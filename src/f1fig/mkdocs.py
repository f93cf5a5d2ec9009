"""The MkDocs plugin: `f1fig` in `plugins` turns on the `f1fig.markdown` extension."""

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin

_EXTENSION = "f1fig.markdown"


class _Settings(base.Config):  # type: ignore[no-untyped-call]
    defaults = config_options.Type(dict, default={})


class Plugin(BasePlugin[_Settings]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        if _EXTENSION not in config.markdown_extensions:
            config.markdown_extensions.append(_EXTENSION)
        if self.config.defaults:
            settings = config.mdx_configs.setdefault(_EXTENSION, {})
            settings["defaults"] = self.config.defaults | settings.get("defaults", {})
