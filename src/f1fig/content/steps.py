"""Steps: which facts appear when. `course.py` has what they say."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.content.facts import Facts, Subject, Topic
from f1fig.layout.reveal import Focus

Script = tuple[tuple[str, str | None], ...]
"""The steps to keep, by name and in order, each with the user's caption if it has one."""


class Step(NamedTuple):
    """One page of a lesson."""

    name: str
    heading: str
    caption: str
    description: str


class Beat(NamedTuple):
    """A step before it is put in order."""

    name: str
    heading: str
    question: str
    answer: str = ""
    """Left out of a worksheet."""
    computes: tuple[Subject, ...] = ()
    """What first appears in it, and is highlighted."""
    uses: tuple[Subject, ...] = ()
    """What it is worked out from. If there is any, all else is dimmed."""
    needs: tuple[Subject, ...] = ()
    """The answers that its working tells. Until they are known, its own is left blank."""
    keeps: tuple[Subject, ...] = ()
    """What it gives as known, though a later step computes it."""

    is_drawn: bool = False
    """Whether its page spells the answer out, so that the line over it need not."""


class Cue(NamedTuple):
    """A step in its place."""

    beat: Beat
    caption: str
    line: str
    """As much of the caption as is drawn."""
    focus: Focus

    @property
    def is_early(self) -> bool:
        return not self.focus.hidden.isdisjoint(self.beat.needs)


def cues(facts: Facts, course: Sequence[Beat], script: Script | None) -> list[Cue]:
    """The steps in the user's order. An answer is hidden until its own step has been shown or,
    if that step was left out, passed."""
    places = {beat.name: at for at, beat in enumerate(course)}
    script = script or tuple((beat.name, None) for beat in course)
    names = [name for name, _ in script if name in places]
    made = []
    for at, (name, caption) in enumerate(each for each in script if each[0] in places):
        beat = course[places[name]]
        omitted = (each for each in course[places[name] :] if each.name not in names)
        later = [*(course[places[each]] for each in names[at:]), *omitted]
        seen = {topic for each in names[: at + 1] for topic in course[places[each]].computes}
        hidden = {topic for each in later for topic in each.computes} - seen - set(beat.keeps)
        dimmed = {Topic.BODY} if beat.uses else set()
        focus = Focus(hidden, set(beat.computes), set(beat.uses), dimmed)
        # An answer's working would tell what it is worked out from.
        is_told = not facts.options.blank and hidden.isdisjoint((*beat.uses, *beat.needs))
        whole = facts.say.paragraph([beat.question, beat.answer if is_told else ""])
        line = beat.question if beat.is_drawn else whole
        made.append(Cue(beat, *((whole, line) if caption is None else (caption, caption)), focus))
    return made
