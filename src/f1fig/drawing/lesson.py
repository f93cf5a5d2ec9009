"""A lesson: chapters, each laid out once, and then the whole figure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from f1fig.content import course, sentences, statements, steps
from f1fig.content.facts import Named, Topic, wording
from f1fig.content.steps import Beat, Cue, Script, Step
from f1fig.drawing import fitting, frames, panels, venues
from f1fig.drawing.cards import CARDS, card_named
from f1fig.drawing.cards.card import Card
from f1fig.drawing.fitting import Layout
from f1fig.drawing.frames import Frame
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import footer, heading
from f1fig.drawing.venues import Venue
from f1fig.drawing.views.boards.lone_card import LoneCard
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


def _card_chapter(view: View, card: Card) -> Chapter:
    facts, about = view.facts, view.shown
    found = card.findings(facts, about)[: sentences.MOST_IN_A_CAPTION]
    is_late = Topic.SCORE not in card.before
    has_grid = bool(card.uses) and (about.cells or (is_late and facts.by_class and about.scores))
    results = tuple(scores for scores, _ in found)
    board = LoneCard(facts, (), results, has_grid=has_grid, card=card, about=about)
    answer = facts.say.paragraph(facts.about(*each) for each in found)
    words = card.heading(facts), card.question(facts), answer
    uses = card.uses if has_grid and not facts.by_class else ()
    beat = Beat(card.name, *words, (card.topic,), uses, card.needs, is_drawn=True)
    return Chapter(board, [beat])


def _cards(view: View) -> list[Card]:
    """Those of the figure, and those that its lesson needs unless the user chose otherwise."""
    wanted = panels.chosen(view.facts.options.panels, view.taught)
    taught = set(wanted).intersection(view.taught)
    return [
        card_named(name)
        for name in CARDS
        if name in view.shown.cards
        or (name in taught and all(map(card_named(name).is_teachable, view.results)))
    ]


def _course(figure: View) -> list[tuple[Beat, Chapter]]:
    """Every step in the order of need, with the chapter that it belongs to."""
    view = figure.without_intervals()
    own = [(beat, each) for each in view.chapters() for beat in each.beats] if view.has_main else []
    # The comparison shares the scores' layout, but sums up all that was said.
    own.sort(key=lambda step: Topic.BEST in step[0].computes)
    for card in _cards(view):
        needs = (at for at, (beat, _) in enumerate(own) if set(beat.computes) & set(card.before))
        chapter = _card_chapter(view, card)
        own.insert(next(needs, len(own)), (chapter.beats[0], chapter))
    # Each card has had its own page, so it can go before the text has to shrink.
    spares = [figure.without(*CARDS)] if view.has_main and view.shown.cards else []
    closing = course.closing(view.facts, bool(view.claims))
    return [*own, (closing, Chapter(figure, [closing], spares))]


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
            each(lambda cue: kit.text(cue.line)),
        ],
        style.hair,
    )
    key = plan.key(kit)
    if key is None and plan.highlights and any(cue.beat.computes for cue in cues):
        legend = kit.quiet(kit.say("highlighted = computed this step"), style.footnote)
        key = Swatched(highlight(style.footnote), legend)
    notes = (
        *facts.once(statements.conditions, plan.shown),
        *statements.rounding(facts, plan.shown),
        title,
        wording(facts.options.subtitle or ""),
    )
    return top, footer.build(kit, tuple(filter(None, notes)), (), key)


def _closing_frame(cues: Sequence[Cue], kit: Kit, plan: View) -> tuple[Box | None, Box | None]:
    return frames.heading_of(kit, plan, cues[0].caption), frames.footer_of(kit, plan)


def _layout(plans: Sequence[View], venue: Venue, frame: Frame) -> Layout | None:
    """The first plan that keeps the text's size, or else the one with the largest text."""
    fitted: list[Layout] = []
    for plan in plans:
        fitted += fitting.fit(plan, venue, frame) or []
        if fitted and fitted[-1].size >= venue.style.size:
            return fitted[-1]
    return max(fitted, key=lambda layout: layout.size, default=None)


def _any_layout(chapter: Chapter, view: View, venue: Venue, frame: Frame) -> Layout | None:
    """Where a chapter's own plans fail, it uncovers its part of the whole figure."""
    options = view.facts.options
    layout = _layout([chapter.plan, *chapter.spares], venue, frame)
    if not layout and chapter.plan is not view and view.has_main:
        layout = _layout([view.without_intervals().without(*CARDS, "disclaimer")], venue, frame)
    if not (layout or options.size or options.width) and venue.is_slide:
        # No size was asked for, so a step that no slide can hold takes its own.
        layout = _layout([chapter.plan], venues.styled(venues.page(), options), frame)
    return layout


def slides(view: View, script: Script | None, venue: Venue) -> list[Slide] | None:
    """None if some chapter cannot fit."""
    facts, chapters = view.facts, dict(_course(view))
    cues = steps.cues(facts, list(chapters), script)
    made: dict[int, Slide] = {}
    for chapter in {chapters[cue.beat].plan: chapters[cue.beat] for cue in cues}.values():
        own = {at: cue for at, cue in enumerate(cues) if cue.beat in chapter.beats}
        is_closing = chapter.plan is view
        listed = list({cue.beat.name: cue for cue in own.values()}.values())
        frame = (
            partial(_closing_frame, listed)
            if is_closing
            else partial(_step_frame, frames.title_of(view), listed)
        )
        if any(cue.is_early for cue in listed):
            blank = replace(chapter.plan, facts=chapter.plan.facts.blanked())
            chapter = Chapter(blank, chapter.beats)
        if not (layout := _any_layout(chapter, view, venue, frame)):
            return None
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
            # An early step's page is all boxes to fill, and none of them tells anything.
            focus = focus._replace(hidden=frozenset()) if cue.is_early else focus
            made[at] = Slide(
                step,
                layout,
                focus._replace(hidden=others | focus.hidden),
                bool(focus.hidden) or not is_closing,
            )
    return [made[at] for at in range(len(cues))]
