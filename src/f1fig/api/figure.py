"""The one pipeline: results and options in, any format out."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from f1fig import export
from f1fig.content.description import describe
from f1fig.content.facts import Facts, Scales, wording
from f1fig.content.steps import Step
from f1fig.drawing.cards import chosen
from f1fig.drawing.fitting import SLIDE_CANVAS, Canvas, Layout, compose, findings
from f1fig.drawing.parts import footer
from f1fig.drawing.parts.heading import page_key
from f1fig.export.document import Document, Page
from f1fig.inputs import stored
from f1fig.layout import theme
from f1fig.layout.measure import unisolated
from f1fig.layout.reveal import Focus, reveal
from f1fig.options import FigureOptions, changed, overlay, parse
from f1fig.scores.confusion import Confusion
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.files import write_atomically
from f1fig.support.messages import listing, quoted

_PHONE, _COLUMN = Canvas(380), Canvas(720)
_Script = tuple[tuple[str, str | None], ...]
"""The steps to keep, by name, each with the user's caption if it has one."""


def format_of(path: str) -> str:
    name = Path(path).suffix[1:].lower()
    if name not in export.FORMATS:
        endings = listing([f".{each}" for each in export.FORMATS], last="or")
        raise InputError(f"cannot tell the format of {quoted(path)}; end the name in {endings}")
    return name


def _check_comparable(results: Sequence[Confusion]) -> None:
    for result in results:
        if result.positive in result.excluded or set(result.classes) <= set(result.excluded):
            raise InputError("--exclude leaves no class to score; exclude fewer classes")
    if len({result.positive is None for result in results}) == 1:
        return
    if len({frozenset(result.classes) for result in results}) > 1 or any(
        result.cells is None for result in results
    ):
        raise InputError(
            "two-class and many-class results can share a figure only as whole matrices of the "
            "same classes; give all the same --positive or the same --labels, or draw them apart"
        )


def _follow(script: _Script | None, steps: list[Step]) -> list[Step]:
    if script is None:
        return steps
    by_name, kept = {step.name: step for step in steps}, []
    for name, caption in script:
        # A smaller canvas can have fewer steps: notes go first when room is short.
        if (step := by_name.get(name)) and caption is not None:
            said = step.description.replace(unisolated(step.caption), unisolated(caption))
            step = step._replace(caption=caption, description=said)
        kept += [step] if step else []
    if not kept:
        raise InputError("none of the chosen steps is in the figure at this size")
    return kept


class Figure:
    """A figure of one or more results. It never changes; the `with_` methods return a new one.

    Options have the names of the command's, such as `title`, `theme`, `size` and `steps`.
    """

    def __init__(self, *results: Confusion | Iterable[Confusion], **options: Any) -> None:
        listed = [list(r) if isinstance(r, Iterable) else [r] for r in results]
        self.results = tuple(result for each in listed for result in each)
        self.options = parse(FigureOptions, options)
        if not self.results or not all(isinstance(r, Confusion) for r in self.results):
            raise InputError(
                "a Figure takes results made by from_counts, from_labels, from_frame or read"
            )
        if len(self.results) > limits.RESULTS:
            raise InputError(
                f"there are {len(self.results):,} results, over the limit of {limits.RESULTS} in "
                "one figure; put {name} in the output's name to get a file for each, "
                "or give --per-class if the rows are classes"
            )
        _check_comparable(self.results)
        chosen(self.options.panels, ())
        self._scales: Scales | None = None
        self._script: _Script | None = None
        self._layouts: dict[Canvas, tuple[Facts, Layout]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_layouts": {}}

    def __repr__(self) -> str:
        return f"<Figure of {', '.join(map(repr, self.results))}>"

    def _with(self, **attributes: Any) -> "Figure":
        figure = copy.copy(self)
        figure.__dict__.update(attributes)
        return figure

    def with_options(self, **options: Any) -> "Figure":
        """The same results with some options changed."""
        merged = overlay(changed(self.options), options)
        return self._with(options=Figure(self.results, **merged).options)

    def with_scales(self, scales: Scales) -> "Figure":
        """The figure on the class order and scales of a batch that it belongs to."""
        return self._with(_scales=scales)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The lesson's steps, each with `name`, `heading`, `caption` and `description`."""
        return tuple(self._layout()[1].steps)

    def _step_index(self, step: int | str, steps: Iterable[Step]) -> int:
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

    def _current_script(self) -> list[tuple[str, str | None]]:
        captions = dict(self._script or ())
        return [(step.name, captions.get(step.name)) for step in self.steps]

    def with_steps(self, *steps: int | str) -> "Figure":
        """Only these steps, in this order. Give their names, or their numbers from 1."""
        script = self._current_script()
        return self._with(_script=tuple(script[self._step_index(s, self.steps)] for s in steps))

    def with_captions(self, captions: Mapping[Any, str]) -> "Figure":
        """The lesson with other captions, keyed by step name or number."""
        script = self._current_script()
        for step, caption in captions.items():
            index = self._step_index(step, self.steps)
            script[index] = (script[index][0], wording(str(caption)))
        return self._with(_script=tuple(script))

    def _canvas(self, format: str) -> Canvas:
        size = self.options.size
        if size == "slide" or (size is None and export.FORMATS[format].slides):
            return SLIDE_CANVAS
        return Canvas(*self.options.canvas)

    def _layout(self, canvas: Canvas | None = None) -> tuple[Facts, Layout]:
        canvas = canvas or self._canvas("svg")
        if canvas not in self._layouts:
            known = next(iter(list(self._layouts.values())), None)
            facts = known[0] if known else Facts(self.results, self.options, self._scales)
            self._layouts[canvas] = facts, compose(facts, canvas, partial(_follow, self._script))
        return self._layouts[canvas]

    def _description(self, facts: Facts, layout: Layout) -> str:
        if self.options.description and self.options.description.strip():
            return unisolated(wording(self.options.description))
        plan, closing = layout.plan, []
        if not self.options.blank:
            for said in findings(facts, plan).values():
                closing += [f"Also, {facts.about(scores, text)}." for scores, text in said]
            closing += [*footer.warnings(facts), *footer.policies(facts, plan)]
        closing += [f"{footer.method(facts, plan)}.", *footer.conditions(facts, plan)]
        if claims := footer.claims(facts, plan):
            closing.append(f"It does not claim {listing([c[4:] for c in claims], 99, 'or')}.")
        return unisolated(describe(facts, plan, closing))

    @property
    def alt_text(self) -> str:
        """The counts and results in plain sentences, for an image's `alt`."""
        return self._description(*self._layout())

    def _pages(self, facts: Facts, layout: Layout, only: int | None = None) -> list[Page]:
        scene, blank = layout.scene, self.options.blank
        title = facts.spoken_title
        if not layout.steps:
            painted = reveal(scene, Focus(), blank) if blank else scene
            return [Page(painted, title, self._description(facts, layout))]
        pages, total = [], len(layout.steps)
        for index in range(total) if only is None else [only]:
            step = layout.steps[index]
            others = {page_key(other) for other in range(total) if other != index}
            painted = reveal(
                scene, step.focus._replace(hidden=others | set(step.focus.hidden)), blank
            )
            heading = f"{title}, step {index + 1} of {total}: {unisolated(step.heading)}"
            pages.append(Page(painted, heading, step.description, unisolated(step.caption)))
        return pages

    def _alike(self, canvas: Canvas) -> Layout | None:
        """The same contents on a narrower canvas, or None if they would have to be cut."""
        facts, layout = self._layout()
        try:
            return compose(facts, canvas, partial(_follow, self._script), like=layout.plan)
        except InputError:
            return None

    def for_column(self) -> "Figure":
        """The figure at the width of a docs page, if it has no size and loses nothing by it."""
        unsized = self.options.canvas == (None, None)
        return self.with_options(width=_COLUMN.width) if unsized and self._alike(_COLUMN) else self

    def render(self, format: str, step: int | str | None = None) -> bytes:
        """The figure in a format, such as `"png"`. SVG and PNG give a lesson's last step."""
        if format not in export.FORMATS:
            raise InputError(
                f"the formats are {listing(list(export.FORMATS))}, not {quoted(format)}"
            )
        kind = export.FORMATS[format]
        facts, layout = self._layout(self._canvas(format))
        only = None if step is None else self._step_index(step, layout.steps)
        if layout.steps and only is None and not kind.paged:
            only = len(layout.steps) - 1
        hidden = layout.steps[only].focus.hidden if only is not None else ()
        whole = layout.plan.shows_every_count(facts) and not hidden
        pages = self._pages(facts, layout, only)
        narrow = self._alike(_PHONE) if kind.responsive and only is None else None
        document = Document(
            facts.spoken_title,
            pages,
            theme.resolve(self.options.theme),
            self.options.scale,
            stored.write(self.results, self.options) if whole and format == "svg" else None,
            self._pages(facts, narrow) if narrow else (),
        )
        return export.render(format, document)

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
        total = len(self._layout(self._canvas(format_of(path)))[1].steps)
        numbers = range(1, total + 1)
        return {path.replace("{step}", str(n).zfill(len(str(total)))): n for n in numbers}

    def save(self, path: str | PathLike[str]) -> list[Path]:
        """Write the figure in the format that the name ends in, and return the files."""
        format = format_of(fspath(path))
        made = {Path(n): self.render(format, step) for n, step in self.files(fspath(path)).items()}
        for file, content in made.items():
            write_atomically(file, content)
        return list(made)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        """Inline SVG keeps its table for screen readers. A lesson shows every step."""
        steps: list[int | None] = [*range(1, len(self.steps) + 1)] or [None]
        fluid = '<svg style="max-width:100%;height:auto" '
        return "".join(f"<div>{self.to_svg(s).replace('<svg ', fluid, 1)}</div>" for s in steps)
