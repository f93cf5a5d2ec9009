"""A figure as users hold it."""

import warnings
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from f1fig import export
from f1fig.api import axes
from f1fig.api.documents import Builder
from f1fig.api.saving import Target, format_of, saved, step_files
from f1fig.api.specification import Specification, check_results
from f1fig.content.facts import wording
from f1fig.content.scales import Scales
from f1fig.content.steps import Step
from f1fig.content.terms import terms_for
from f1fig.drawing import frames, panels, venues
from f1fig.export.document import Document
from f1fig.options import FigureOptions, changed, overlay, parse
from f1fig.scores.confusion import Confusion
from f1fig.support.errors import InputError
from f1fig.support.messages import listing, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from PIL.Image import Image

_COLUMN_WIDTH = 720


def _checked(options: Mapping[str, Any]) -> FigureOptions:
    """Options whose values only the drawing knows are refused here, and not at the first save."""
    own = parse(FigureOptions, options)
    panels.chosen(own.panels, ())
    venues.styled(venues.chosen(own) or venues.page(), own)
    terms_for(own.lang, own.words, own.terms == "medical", own.beta)
    if own.example is not None and not own.steps:
        raise InputError("--example needs --steps")
    return own


def _step_index(step: int | str, steps: Sequence[Step]) -> int:
    names = [each.name for each in steps]
    if not names:
        raise InputError("this figure has no steps; make it with steps=True")
    if step in names:
        return names.index(str(step))
    if isinstance(step, int) and 1 <= step <= len(names):
        return step - 1
    raise InputError(
        f"there is no step {quoted(step)}; give 1 to {len(names)} or {listing(names, 30, 'or')}"
    )


def _on_axes(
    specification: Specification, step: int | str | None, width: float, height: float
) -> Document:
    builder = axes.builder_for(specification, width, height)
    if builder.view.shown.grid and not builder.last_plan().shown.grid:
        warnings.warn("this axes has no room for the matrix; enlarge it", stacklevel=2)
    steps = builder.steps()
    only = (len(steps) - 1 if steps else None) if step is None else _step_index(step, steps)
    return builder.document(export.Format(), only)


def _figure_of(specification: Specification) -> "Figure":
    figure = Figure.__new__(Figure)
    figure._builder = Builder(specification)
    return figure


class Figure:
    """A figure of one or more results. It never changes; the `with_` methods return a new one.

    Options have the names of the command's, such as `title`, `theme`, `size` and `steps`.
    """

    __slots__ = ("_builder",)

    def __init__(self, *results: Confusion | Iterable[Confusion], **options: Any) -> None:
        listed = tuple(each for r in results for each in (r if isinstance(r, Iterable) else [r]))
        chosen = _checked(options)
        check_results(listed)
        self._builder = Builder(Specification(listed, chosen))

    def __reduce__(self) -> tuple[Any, ...]:
        return _figure_of, (self._builder.specification,)

    def __repr__(self) -> str:
        return f"<Figure of {', '.join(map(repr, self.results))}>"

    @property
    def results(self) -> tuple[Confusion, ...]:
        return self._builder.specification.results

    @property
    def options(self) -> FigureOptions:
        return self._builder.options

    def _with(self, **changes: Any) -> "Figure":
        return _figure_of(self._builder.specification._replace(**changes))

    def with_options(self, **options: Any) -> "Figure":
        """The same results with some options changed."""
        return self._with(options=_checked(overlay(changed(self.options), options)))

    def with_scales(self, scales: Scales) -> "Figure":
        """The figure on the class order and scales of a batch that it belongs to."""
        return self._with(scales=scales)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The lesson's steps, each with `name`, `heading`, `caption` and `description`."""
        return tuple(self._builder.steps())

    def _script(self) -> list[tuple[str, str | None]]:
        captions = dict(self._builder.specification.script or ())
        return [(step.name, captions.get(step.name)) for step in self.steps]

    def with_steps(self, *steps: int | str) -> "Figure":
        """Only these steps, in this order. Give their names, or their numbers from 1."""
        if not steps:
            raise InputError("give with_steps at least one step")
        script = self._script()
        return self._with(script=tuple(script[_step_index(step, self.steps)] for step in steps))

    def with_captions(self, captions: Mapping[Any, str]) -> "Figure":
        """The lesson with other captions, keyed by step name or number."""
        script = self._script()
        for step, caption in captions.items():
            index = _step_index(step, self.steps)
            script[index] = (script[index][0], wording(str(caption)))
        return self._with(script=tuple(script))

    @property
    def alt_text(self) -> str:
        """The counts and results in plain sentences, as in the SVG's description."""
        return self._builder.description(self._builder.last_plan())

    @property
    def short_alt_text(self) -> str:
        """A few sentences, for an image's `alt`."""
        return self._builder.description(self._builder.last_plan(), frames.summarised)

    def notices(self, format: str = "svg") -> list[str]:
        """What gave way to the size in a format, as the command says it."""
        return self._builder.notices(export.format_named(format))

    def for_column(self) -> "Figure":
        """The figure at the width of a docs page, if it has no size and loses nothing by it."""
        if not self.options.is_sized and self._builder.loses_nothing_at(venues.page(_COLUMN_WIDTH)):
            return self.with_options(width=_COLUMN_WIDTH)
        return self

    def _document(self, format: str, step: int | str | None) -> Document:
        kind = export.format_named(format)
        steps = self._builder.steps(kind)
        only = None if step is None else _step_index(step, steps)
        if steps and only is None and not kind.paged:
            only = len(steps) - 1
        return self._builder.document(kind, only)

    def render(self, format: str, step: int | str | None = None) -> bytes:
        """The figure in a format, such as `"png"`. SVG and PNG give a lesson's last step."""
        return export.render(format, self._document(format, step))

    def to_svg(self, step: int | str | None = None) -> str:
        return self.render("svg", step).decode()

    def to_png(self, step: int | str | None = None) -> bytes:
        return self.render("png", step)

    def to_pdf(self) -> bytes:
        return self.render("pdf")

    def to_pptx(self) -> bytes:
        return self.render("pptx")

    def to_html(self) -> str:
        return self.render("html").decode()

    def to_image(self, step: int | str | None = None) -> "Image":
        """The PNG as a Pillow image in RGB, which loggers take."""
        from f1fig.export.png import image

        return image(self._document("png", step))

    def plot(self, ax: "Axes | None" = None, step: int | str | None = None) -> "Axes":
        """Draw on a matplotlib axes, or on the current one, and return it.

        The axes' size replaces the figure's. If it changes, the figure is laid out again.
        """
        from f1fig.export.matplotlib import plot

        return plot(ax, partial(_on_axes, self._builder.specification, step))

    def check_name(self, path: str) -> None:
        """Refuse a file name that cannot hold this figure."""
        if "{step}" in path and not self.options.steps:
            raise InputError(f"{quoted(path)} has {{step}} in its name, which needs --steps")
        if (
            not export.FORMATS[format_of(path)].paged
            and self.options.steps
            and "{step}" not in path
        ):
            raise InputError(
                f"{quoted(path)} can hold one step; put {{step}} in its name, "
                "or write PPTX, PDF or HTML"
            )

    def files(self, path: str) -> dict[str, int | None]:
        """The files that saving to `path` makes, each with the step that it holds."""
        self.check_name(path)
        if "{step}" not in path:
            return {path: None}
        return step_files(path, len(self._builder.steps(export.FORMATS[format_of(path)])))

    def save(self, path: Target, format: str | None = None) -> list[Path]:
        """Write the figure in the format that the name ends in, and return the files.

        An open file is left open, and needs `format` if it has no such name.
        """
        return saved(self, path, format)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        """Images, since a notebook that is not trusted loses inline SVG. One for each step."""
        from html import escape

        alts = [step.description for step in self.steps] or [self.alt_text]
        drawn = [self.render("svg", n) for n in range(1, len(self.steps) + 1) or [None]]
        return "".join(
            f'<div><img src="data:image/svg+xml;base64,{b64encode(svg).decode()}"'
            f' alt="{escape(alt)}" style="max-width:100%;height:auto"></div>'
            for svg, alt in zip(drawn, alts, strict=True)
        )
