"""The Sphinx extension: add `"f1fig.sphinx"` to `extensions`, then use the `f1fig` directive."""

import os
import re
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from f1fig.api.figure import Figure
from f1fig.api.loading import request
from f1fig.options import FigureOptions, InputOptions, file_options, known_keys, schema
from f1fig.support.errors import InputError
from f1fig.support.files import write_atomically

_OPTIONS = schema(InputOptions) | schema(FigureOptions)
_OWN = {
    "caption": directives.unchanged_required,
    "name": directives.unchanged,
    "class": directives.class_option,
}
_LOGGER = logging.getLogger(__name__)


class figure_source(nodes.General, nodes.Element):
    """A figure whose format is not yet known: builders share the documents that were read."""


class _AnyOption(dict[str, Any]):
    """Takes every option's name, so that a misspelt one gets f1fig's own suggestion."""

    def __missing__(self, name: str) -> Any:
        return lambda text: text


def _value(name: str, text: str | None) -> Any:
    option = _OPTIONS.get(name.replace("-", "_"))
    if option and option.repeats:
        return [item.strip() for item in re.split("[\n;]", text or "") if item.strip()]
    return " ".join((text or "").split("\n")) or (True if option and not option.metavar else "")


class Directive(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[dict[str, Any]] = _AnyOption(_OWN)

    def _path(self, name: str) -> str:
        """As for images: from this document's folder or, after a `/`, from the source folder."""
        path = self.env.relfn2path(name.strip(), self.env.docname)[1]
        self.env.note_dependency(path)
        return path

    def _figure(self) -> Figure:
        own = {name: _value(name, text) for name, text in self.options.items() if name not in _OWN}
        own |= {name: self._path(own[name]) for name in file_options(own)}
        if "alt" in own:
            own["description"] = own.pop("alt")
        defaults = dict(self.config.f1fig_defaults)
        defaults |= {name: self._path(f"/{defaults[name]}") for name in file_options(defaults)}
        options, defaults = known_keys(own, _OPTIONS), known_keys(defaults, _OPTIONS)
        names = self.arguments[0].splitlines() if self.arguments else []
        options["input"] = list(map(self._path, names))
        figure = request(options, defaults=defaults).figure().for_column()
        # Lay it out now, so that a refusal is reported at this line.
        figure.to_svg()
        return figure

    def run(self) -> list[nodes.Node]:
        try:
            source = figure_source(figure=self._figure())
        except InputError as error:
            raise self.error(f"f1fig: {error}") from None
        container = nodes.figure("", source, classes=["f1fig", *self.options.get("class", [])])
        self.set_source_info(source)
        self.set_source_info(container)
        if caption := self.options.get("caption") or "\n".join(self.content).strip():
            inline, messages = self.parse_inline(caption, lineno=self.lineno)
            container += [nodes.caption(caption, "", *inline), *messages]
        self.add_name(container)
        return [container]


def _draw(app: Sphinx, document: nodes.document, docname: str) -> None:
    """Put an image in each figure's place: PDF for LaTeX, and SVG for every other builder."""
    ending = "pdf" if app.builder.format == "latex" else "svg"
    for node in list(document.findall(figure_source)):
        figure: Figure = node["figure"]
        try:
            content = figure.render(ending, len(figure.steps) or None)
        except InputError as error:
            _LOGGER.error("f1fig: %s", error, location=node)
            node.replace_self(nodes.paragraph(text=figure.alt_text))
            continue
        name = f"f1fig-{sha256(content).hexdigest()[:16]}.{ending}"
        path = Path(app.doctreedir, "f1fig", name)
        write_atomically(path, content)
        uri = Path(os.path.relpath(path, app.srcdir)).as_posix()
        app.env.images.add_file(docname, uri)
        node.replace_self(nodes.image(uri=uri, alt=figure.short_alt_text, candidates={"*": uri}))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("f1fig_defaults", {}, "env")
    app.add_directive("f1fig", Directive)
    app.connect("doctree-resolved", _draw)
    return {
        "version": version("f1fig"),
        "env_version": 1,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
