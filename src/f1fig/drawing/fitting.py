"""From facts to a scene: try each plan and zoom until one fits the canvas."""

from collections.abc import Callable
from typing import NamedTuple

from f1fig.content import steps as lesson
from f1fig.content.facts import Facts, Plan
from f1fig.content.steps import Beat, Step
from f1fig.drawing import views
from f1fig.drawing.cards import CARDS
from f1fig.drawing.parts import footer, heading
from f1fig.drawing.style import BODY, Look
from f1fig.layout.boxes import Box, Pad, Sized, Tag
from f1fig.layout.scene import Node, Scene
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.options import SLIDE
from f1fig.scores.metrics import Scores
from f1fig.support import limits
from f1fig.support.errors import InputError

Edit = Callable[[list[Step]], list[Step]]
"""A user's choice of steps and captions."""

_USUAL_WIDTHS, _WIDEST = (960, 1280), 2000
"""With no size given, a figure takes the first usual width that holds it, or else its own."""
_UNSIZED = "leave out --size, or show less with --panels or --top"
_LEAST_ZOOM, _WORTH_GROWING, _MOST_ZOOM, _ZOOM_STEP = 70, 110, 125, 5


class Canvas(NamedTuple):
    width: int | None = None
    height: int | None = None
    floor: int = 12
    """The smallest text allowed."""


SLIDE_CANVAS = Canvas(*SLIDE, floor=14)


class Layout(NamedTuple):
    scene: Scene
    plan: Plan
    steps: list[Step]


def findings(facts: Facts, plan: Plan) -> dict[str, list[tuple[Scores, str]]]:
    """What each card panel says of each result that gets a card."""
    said = {
        name: [
            (scores, text) for scores in facts.results if (text := panel.say(facts, plan, scores))
        ]
        for name, panel in CARDS.items()
        if name in plan.panels
    }
    return {name: texts for name, texts in said.items() if texts}


def _cards(facts: Facts, plan: Plan, look: Look) -> Box | None:
    groups: list[Box] = []
    for name, said in findings(facts, plan).items():
        cards = []
        for scores, _ in said:
            title = facts.about(scores, CARDS[name].heading.format(f=facts.f))
            contents = [
                look.prose(look.strong(title, BODY)),
                CARDS[name].build(facts, plan, look, scores),
            ]
            cards.append(Tag(look.card(Stack(contents, look.gap(8), down=0), 14), title))
        groups.append(look.keyed(Tiles(cards, look.gap(24)), name))
    if not groups:
        return None
    flow = Flow(groups, look.gap(24), look.gap(16), justify=True)
    return Sized(flow, min(flow.max_width, max(look.px(1200), *(g.min_width() for g in groups))))


def _course(facts: Facts, plan: Plan) -> list[Beat]:
    panels = [
        Beat(
            name,
            CARDS[name].heading.format(f=facts.f),
            CARDS[name].question.format(f=facts.f),
            facts.about(*said[0]).replace(": ", ", ", len(facts.results) > 1),
        )
        for name, said in findings(facts, plan).items()
    ]
    return lesson.beats(facts, plan, panels, footer.claims(facts, plan))


class _Attempt:
    """One plan at one zoom, measured against a canvas."""

    def __init__(self, facts: Facts, plan: Plan, canvas: Canvas, zoom: int, edit: Edit) -> None:
        options = facts.options
        self.plan, self.zoom = plan, zoom
        look = Look(zoom, canvas.floor, options.steps, options.blank)
        # Slides in one deck should share a title size, however large their contents can be.
        frame = Look(min(zoom, _base_zoom(canvas)), canvas.floor, options.steps, options.blank)
        self.steps: list[Step] = []
        if options.steps:
            self.steps = edit(lesson.steps_of(facts, plan, _course(facts, plan)))
            top = heading.stepped(facts, frame, self.steps)
        else:
            top = heading.plain(facts, plan, frame)
        main = views.build(facts, plan, look) if plan.has_view else None
        body = Stack([main, _cards(facts, plan, look)], look.gap(16))
        # The body takes all spare height, so the title and footer hold to the edges.
        parts = [
            top,
            Sized(body, stretch=canvas.height or 0),
            footer.build(facts, plan, frame, canvas.width),
        ]
        margin = min(frame.gap(40), max(4, (canvas.width or _WIDEST) // 24))
        self.root = Pad(Stack(parts, frame.gap(16)), margin, min(margin, frame.gap(26)))
        self.wanted = body.max_width + 2 * margin
        wanted = min(self.wanted, _WIDEST)
        natural = next((width for width in _USUAL_WIDTHS if width >= wanted), wanted)
        room = canvas.width or natural
        # The title and footer fit any usual width, so a body that fits needs no closer look.
        ample = room >= max(self.wanted, frame.px(_USUAL_WIDTHS[0]))
        self.least = self.wanted if ample else self.root.min_width()
        self.width = max(self.least, room)
        self.height = self.root.fit(self.width)

    @property
    def merit(self) -> int:
        """Its zoom, marked down if its contents are squeezed well under the width they want."""
        return self.zoom - 15 * (5 * self.wanted > 6 * self.width)

    def shrink_to(self, canvas: Canvas) -> int:
        """The percentage of this size that would fit: 100 or more if it does."""
        across = 100 * (canvas.width or _WIDEST) // self.least
        return min(across, 100 * canvas.height // self.height) if canvas.height else across

    def layout(self, height: int | None) -> Layout:
        nodes: list[Node] = []
        self.root.draw(0, 0, self.width, height or self.height, nodes)
        return Layout(Scene(self.width, height or self.height, nodes), self.plan, self.steps)


def _base_zoom(canvas: Canvas) -> int:
    """Canvases larger than a slide get larger type rather than more white space."""
    if canvas.width and canvas.height:
        return max(100, min(100 * canvas.width // SLIDE[0], 100 * canvas.height // SLIDE[1]))
    return max(100, 100 * (canvas.width or 0) // 1600)


def _largest(facts: Facts, plan: Plan, canvas: Canvas, edit: Edit, doubtful: bool) -> _Attempt:
    """The plan at the largest zoom that fits, or at the smallest if none does."""
    tried: dict[int, _Attempt] = {}

    def at(zoom: int) -> _Attempt:
        if zoom not in tried:
            tried[zoom] = _Attempt(facts, plan, canvas, zoom, edit)
        return tried[zoom]

    base, least = _base_zoom(canvas), _LEAST_ZOOM if canvas.width else 100
    # Once one plan has failed, most will, and the smallest zoom shows that in one try.
    if doubtful and at(least).shrink_to(canvas) < 100:
        return at(least)
    zoom = base
    if canvas.height:
        spare = min(at(base).shrink_to(canvas), 100 * at(base).width // at(base).wanted)
        zoom = base * min(spare, _MOST_ZOOM) // 100 if spare >= _WORTH_GROWING else base
    while (fits := at(zoom).shrink_to(canvas)) < 100 and zoom > least:
        if zoom > base:
            zoom = max(base, zoom - _ZOOM_STEP)
        elif fits * zoom < 55 * least:
            zoom = least
        else:
            # Gaps shrink faster than the zoom, so half the overflow is a safe step.
            zoom = max(least, min(zoom - _ZOOM_STEP, zoom * (100 + fits) // 200))
    return at(zoom)


def compose(facts: Facts, canvas: Canvas, edit: Edit = list, like: Plan | None = None) -> Layout:
    """The fullest layout that fits. With `like`, only one that shows what that plan shows."""
    closest: _Attempt | None = None
    too_tall: set[tuple[object, ...]] = set()
    for tier in views.tiers(facts, sized=bool(canvas.width), bounded=bool(canvas.height)):
        best: _Attempt | None = None
        for plan in tier:
            contents = plan.contents
            if canvas.height and len(plan.shown) * canvas.floor > limits.CANVAS_SIDE:
                raise InputError(f"{len(plan.shown):,} rows fit no fixed size; {_UNSIZED}")
            if (like and contents != like.contents) or (
                contents in too_tall and not facts.two_class
            ):
                continue
            attempt = _largest(facts, plan, canvas, edit, doubtful=closest is not None)
            if attempt.shrink_to(canvas) >= 100:
                best = attempt if best is None or attempt.merit > best.merit else best
                if best.merit >= _base_zoom(canvas):
                    break
                continue
            if closest is None or attempt.shrink_to(canvas) > closest.shrink_to(canvas):
                closest = attempt
            if attempt.width == canvas.width:
                # The later ways to arrange a class table are narrower, and taller still.
                too_tall.add(contents)
        if best:
            return best.layout(canvas.height)
    if like or closest is None:
        raise InputError("the same contents do not fit")
    if canvas.width is None:
        return closest.layout(None)
    raise InputError(_refusal(facts, canvas, closest))


def _refusal(facts: Facts, canvas: Canvas, closest: _Attempt) -> str:
    """Name a size that is known to work, because it has been tried."""
    width, height = closest.width, max(closest.height, canvas.height or 0)
    while True:
        tried = Canvas(width, canvas.height and height)
        attempt = _Attempt(facts, closest.plan, tried, _LEAST_ZOOM, lambda _: closest.steps)
        if attempt.shrink_to(tried) >= 100:
            break
        width, height = attempt.width, max(height, attempt.height)
    if canvas.height and height > limits.CANVAS_SIDE:
        return f"the figure fits no fixed size; {_UNSIZED}"
    asked = f"{canvas.width}x{canvas.height}" if canvas.height else f"a width of {canvas.width}"
    mend = f"--size {width}x{height}" if canvas.height else f"--width {width}"
    return (
        f"the figure does not fit {asked} with text of at least {canvas.floor} px; "
        f"{mend} would hold it, or show less with --panels or --top"
    )
