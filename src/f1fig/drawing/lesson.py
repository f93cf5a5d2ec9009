"""A lesson: chapters, each laid out once, and then the whole figure."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from f1fig.content import course, statements, steps
from f1fig.content.facts import Named, wording
from f1fig.content.steps import Beat, Cue, Script, Step
from f1fig.drawing import frames
from f1fig.drawing.cards import CARDS
from f1fig.drawing.fitting import Layout
from f1fig.drawing.frames import Frame
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import footer, heading
from f1fig.drawing.views.view import Chapter, View
from f1fig.layout.boxes import Box, Overlay
from f1fig.layout.marks import Swatched
from f1fig.layout.measure import unisolated
from f1fig.layout.reveal import Focus, highlight, reveal
from f1fig.layout.scene import Scene
from f1fig.layout.stacks import Stack


class Slide(NamedTuple):
    step: Step
    layout: Layout
    focus: Focus
    hides_an_answer: bool

    def scene(self) -> Scene:
        return reveal(self.layout.scene, self.focus, self.layout.size)


def _card_chapters(view: View) -> list[Chapter]:
    facts, made = view.facts, []
    for name in view.shown.cards:
        card = CARDS[name]
        found = card.findings(facts, view.shown)[:3]
        answer = facts.say.paragraph(facts.about(*each) for each in found)
        beat = Beat(name, card.heading(facts), card.question(facts), answer, (card.topic,))
        made.append(Chapter(view.without(*set(view.panels) - {name}), [beat]))
    return made


def chapters_of(view: View) -> list[Chapter]:
    own = view.chapters() if view.has_main else []
    closing = Chapter(view, [course.closing(view.facts, bool(view.claims))])
    return [*own, *_card_chapters(view), closing]


def _words(cue: Cue) -> Named:
    return Named(f"step {cue.beat.name}")


def _step_frame(
    title: str, cues: Sequence[Cue], kit: Kit, plan: View
) -> tuple[Box | None, Box | None]:
    """Every step's words share one place, as large as the largest, so that nothing moves."""
    facts, style = plan.facts, kit.style
    if facts.options.bare:
        return None, frames.footer_of(kit, plan)

    def each(box: Callable[[Cue], Box]) -> Box:
        return Overlay([kit.label(box(cue), _words(cue)) for cue in cues])

    top = Stack(
        [
            each(lambda cue: heading.title_box(kit, cue.beat.heading)),
            each(lambda cue: kit.text(cue.caption)),
        ],
        style.hair,
    )
    key = plan.key(kit)
    if key is None and any(cue.beat.computes for cue in cues):
        legend = kit.quiet(kit.say("highlighted = computed this step"), style.footnote)
        key = Swatched(highlight(style.footnote), legend)
    notes = (
        *facts.once(statements.conditions, plan.shown),
        title,
        wording(facts.options.subtitle or ""),
    )
    return top, footer.build(kit, tuple(filter(None, notes)), (), key)


def _closing_frame(cues: Sequence[Cue], kit: Kit, plan: View) -> tuple[Box | None, Box | None]:
    return frames.heading_of(kit, plan, cues[0].caption), frames.footer_of(kit, plan)


def slides(view: View, script: Script | None, fit: Callable[[View, Frame], Layout]) -> list[Slide]:
    facts, chapters = view.facts, chapters_of(view)
    cues = steps.cues(facts, [beat for chapter in chapters for beat in chapter.beats], script)
    made: dict[int, Slide] = {}
    for chapter in chapters:
        own = {at: cue for at, cue in enumerate(cues) if cue.beat in chapter.beats}
        if not own:
            continue
        is_closing = chapter is chapters[-1]
        listed = list({cue.beat.name: cue for cue in own.values()}.values())
        frame = (
            partial(_closing_frame, listed)
            if is_closing
            else partial(_step_frame, frames.title_of(view), listed)
        )
        layout = fit(chapter.plan, frame)
        for at, cue in own.items():
            beat, focus = cue.beat, cue.focus
            said = [facts.say("{text}.", text=beat.heading), cue.caption]
            said += (
                [frames.described(layout.plan)]
                if is_closing and not focus.hidden
                else layout.plan.given()
            )
            step = Step(beat.name, beat.heading, cue.caption, unisolated(facts.say.paragraph(said)))
            others = {_words(other) for other in listed} - {_words(cue)}
            made[at] = Slide(
                step,
                layout,
                focus._replace(hidden=others | focus.hidden),
                bool(focus.hidden) or not is_closing,
            )
    return [made[at] for at in range(len(cues))]
