"""How the score is spread over all classes."""

from f1fig.content.facts import Facts
from f1fig.drawing.style import SMALL, TABLE, Look
from f1fig.layout.boxes import Box, Tag
from f1fig.layout.marks import Histogram
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import Scores
from f1fig.support.messages import plural

_BINS = 10


def bins(scores: Scores) -> list[int]:
    """Classes in each tenth. A tenth holds its lower edge, and the last holds 1 as well."""
    counts = [0] * _BINS
    for score in scores.present:
        counts[min(_BINS - 1, _BINS * score.f.top // score.f.bottom)] += 1
    return counts


def build(facts: Facts, look: Look, scores: Scores) -> Box:
    counts = bins(scores)
    title = f"spread of {facts.f} over {plural(len(scores.present), 'class')}"
    chart = Histogram(counts, ("0", "0.5", "1"), look.pen(SMALL - 1), look.gap(84))
    spoken = "classes in each tenth from 0 to 1: " + ", ".join(map(str, counts))
    parts = [look.strong(title, TABLE), look.answer(Tag(chart, spoken, "img"), (320, 120))]
    return look.keyed(Tag(Stack(parts, look.gap(6)), title), "f1-label")
