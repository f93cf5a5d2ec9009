"""How the score is spread over all classes."""

from f1fig.content.facts import Facts, Topic
from f1fig.drawing.kit import Kit
from f1fig.layout.boxes import Box, Tag
from f1fig.layout.marks import Histogram
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Scores

_BINS = 10


def _bins(_: Facts, scores: Scores) -> list[int]:
    """Classes in each tenth. A tenth holds its lower edge, and the last holds 1 as well."""
    counts = [0] * _BINS
    for score in scores.present:
        counts[min(_BINS - 1, _BINS * score.f.top // score.f.bottom)] += 1
    return counts


def build(kit: Kit, scores: Scores) -> Box:
    say, counts = kit.say, kit.facts.once(_bins, scores)
    title = say.many(
        "spread of {f} over {n} class", "spread of {f} over {n} classes", len(scores.present)
    )
    chart = Histogram(
        counts, ("0", f"0{kit.facts.numbers.point}5", "1"), kit.pen(), kit.style.em(3.5)
    )
    spoken = say("classes in each tenth from 0 to 1: {counts}", counts=say.commas(map(str, counts)))
    whole = Stack([kit.prose(kit.strong(title), 14), Tag(chart, spoken, "img")], kit.style.tight)
    return kit.label(Tag(whole, title), Topic.SCORE)
