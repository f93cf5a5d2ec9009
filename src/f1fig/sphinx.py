"""The Sphinx extension: add `"f1fig.sphinx"` to `extensions`, then use the `f1fig` directive."""

import os
import re
from hashlib import sha256
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from f1fig.api.figure import Figure
from f1fig.api.loading import request
from f1fig.api.pictures import alt_texts, fixes_theme, markup, pictures
from f1fig.options import FigureOptions, InputOptions, known_keys, schema
from f1fig.options.values import file_options
from f1fig.support.errors import InputError
from f1fig.support.files import write_atomically

_OPTIONS = schema(InputOptions) | schema(FigureOptions)
_OWN = {
    "caption": directives.unchanged_required,
    "name": directives.unchanged,
    "class": directives.class_option,
    "figclass": directives.class_option,
    "align": lambda text: directives.choice(text, ("left", "center", "right")),
    "figwidth": lambda text: directives.length_or_percentage_or_unitless(text, "px"),
}
# Such a width scales the image. Any other is f1fig's own option, and the figure is laid out to it.
_RELATIVE = re.compile(r"(\d+\.?\d*|\.\d+) *(%|em|ex)")
_THEMES_WITH_A_SWITCH = {"furo", "pydata_sphinx_theme"}
_LOGGER = logging.getLogger(__name__)


class figure_source(nodes.General, nodes.Element):
    """A figure whose format is not yet known: builders share the documents that were read."""


class web_pictures(nodes.General, nodes.Element):
    """A figure in one colour scheme. Its children are there so that Sphinx copies their files."""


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

    def _source(self) -> figure_source:
        own = {name: _value(name, text) for name, text in self.options.items() if name not in _OWN}
        own |= {name: self._path(own[name]) for name in file_options(own)}
        relative = _RELATIVE.fullmatch(own.get("width", ""))
        width = own.pop("width").replace(" ", "") if relative else ""
        if "alt" in own:
            own["description"] = own.pop("alt")
        defaults = dict(self.config.f1fig_defaults)
        defaults |= {name: self._path(f"/{defaults[name]}") for name in file_options(defaults)}
        options, defaults = known_keys(own, _OPTIONS), known_keys(defaults, _OPTIONS)
        names = self.arguments[0].splitlines() if self.arguments else []
        options["input"] = list(map(self._path, names))
        asked = request(options, defaults=defaults)
        figure = asked.figure().for_column()
        # Lay it out now, so that a refusal is reported at this line.
        figure.to_svg()
        is_fixed = fixes_theme(figure, "theme" in asked.drawing)
        return figure_source(figure=figure, width=width, is_fixed=is_fixed)

    def _words(self) -> list[nodes.Node]:
        """As in any figure, the first paragraph is the caption and the rest is the legend."""
        body, words = self.parse_content_to_nodes(), list[nodes.Node]()
        if caption := self.options.get("caption"):
            inline, messages = self.parse_inline(caption, lineno=self.lineno)
            words = [nodes.caption(caption, "", *inline), *messages]
        elif body and isinstance(first := body[0], nodes.paragraph):
            words, body = [nodes.caption(first.rawsource, "", *first.children)], body[1:]
        if words:
            self.set_source_info(words[0])
        return [*words, nodes.legend("", *body)] if body else words

    def run(self) -> list[nodes.Node]:
        try:
            source = self._source()
        except InputError as error:
            raise self.error(f"f1fig: {error}") from None
        classes = ["f1fig", *self.options.get("class", []), *self.options.get("figclass", [])]
        container = nodes.figure("", source, *self._words(), classes=classes)
        for option, attribute in (("align", "align"), ("figwidth", "width")):
            if option in self.options:
                container[attribute] = self.options[option]
        self.set_source_info(source)
        self.set_source_info(container)
        self.add_name(container)
        return [container]


def _name(content: bytes, ending: str = "svg") -> str:
    return f"f1fig-{sha256(content).hexdigest()[:16]}.{ending}"


def _image(app: Sphinx, docname: str, content: bytes, ending: str = "svg") -> nodes.image:
    path = Path(app.doctreedir, "f1fig", _name(content, ending))
    write_atomically(path, content)
    # Windows has no relative path from one drive to another.
    is_near = path.drive == Path(app.srcdir).drive
    uri = Path(os.path.relpath(path, app.srcdir) if is_near else path).as_posix()
    app.env.images.add_file(docname, uri)
    return nodes.image(uri=uri, candidates={"*": uri})


def _draw_for_web(app: Sphinx, node: figure_source, docname: str, has_switch: bool) -> None:
    modes = ("light", "dark") if has_switch and not node["is_fixed"] else (None,)
    versions = {mode: list(pictures(node["figure"], mode)) for mode in modes}
    steps = chain.from_iterable(versions.values())
    images = [
        _image(app, docname, svg) for step in steps for svg in (step.wide, step.narrow) if svg
    ]
    # One node for both, since docutils 0.21 takes a figure's second child for its caption.
    node.replace_self(web_pictures("", *images, versions=versions, width=node["width"]))


def _visit_pictures(translator: HTML5Translator, node: web_pictures) -> None:
    folder = translator.builder.imgpath
    for mode, steps in node["versions"].items():
        # `dark-light` keeps pydata-sphinx-theme from dimming an image that is already dark.
        classes = "dark-light" if mode else ""
        html = markup(steps, lambda svg: f"{folder}/{_name(svg)}", node["width"], classes)
        # Without the outer div, that theme would hide the caption too, as a sibling.
        translator.body.append(
            f'<div><div class="only-{mode}">{html}</div></div>' if mode else html
        )
    raise nodes.SkipNode


def _draw_plainly(app: Sphinx, node: figure_source, docname: str) -> None:
    """PDF for LaTeX, and SVG for every other builder."""
    figure: Figure = node["figure"]
    ending, images = "pdf" if app.builder.format == "latex" else "svg", []
    for step, alt in enumerate(alt_texts(figure), 1):
        image = _image(app, docname, figure.render(ending, step if figure.steps else None), ending)
        image["alt"] = alt
        if node["width"]:
            image["width"] = node["width"]
        images.append(image)
    # A float cannot run over a page, so only a lesson's last step is in it.
    container = node.parent
    earlier = [nodes.paragraph("", "", image) for image in images[:-1]]
    at = container.parent.index(container)
    container.parent[at:at] = earlier
    node.replace_self(images[-1])


def _draw(app: Sphinx, document: nodes.document, docname: str) -> None:
    builder = app.builder
    for node in list(document.findall(figure_source)):
        try:
            # E-books and help files are embedded, and their readers know only a plain image.
            if isinstance(builder, StandaloneHTMLBuilder) and not builder.embedded:
                # A theme's folders include those of the themes that it inherits from.
                folders = builder.theme.get_theme_dirs() if builder.theme else []
                has_switch = any(Path(each).name in _THEMES_WITH_A_SWITCH for each in folders)
                _draw_for_web(app, node, docname, has_switch)
            else:
                _draw_plainly(app, node, docname)
        except InputError as error:
            _LOGGER.error("f1fig: %s", error, location=node)
            node.replace_self(nodes.paragraph(text=node["figure"].alt_text))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("f1fig_defaults", {}, "env")
    app.add_node(web_pictures, html=(_visit_pictures, None))
    app.add_directive("f1fig", Directive)
    app.connect("doctree-resolved", _draw)
    return {
        "version": version("f1fig"),
        "env_version": 2,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
