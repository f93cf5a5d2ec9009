"""Precision, recall and the F-score against the threshold, and the counts that move along it."""

from dataclasses import replace

from f1fig.content import thresholds
from f1fig.content.thresholds import Trace
from f1fig.drawing.kit import Kit
from f1fig.drawing.style import Style
from f1fig.layout.axes import WHOLE, place_among_tenths
from f1fig.layout.boxes import Box, Pad, Rigid, Sized, Tag
from f1fig.layout.chart import Chart, Sample, Series
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import row
from f1fig.layout.text import Text
from f1fig.scores.counts import Tally
from f1fig.scores.metrics import ClassScore, Part, Rate, Scores
from f1fig.scores.ratio import Ratio


def _values(score: ClassScore) -> tuple[Ratio, Ratio, Ratio]:
    return score.precision, score.recall, score.f


def _floor(trace: Trace) -> int:
    """In tenths. Every curve plunges at one end, so a good model's ends do not set the scale."""
    inner = (score for share, score in trace.points if 0.05 <= share <= 0.95 or share == trace.mark)
    tenths = [10 * v.top // v.bottom for score in inner for v in _values(score) if v.bottom]
    return min(8, lowest) if (lowest := min(tenths, default=0)) >= 5 else 0


def _paints(style: Style) -> tuple[Paint, Paint, Paint]:
    weight = max(2, style.size / 7)
    return (
        Paint(stroke="line-fp", weight=weight),
        Paint(stroke="line-fn", weight=weight, dashed=True),
        Paint(stroke="tp", weight=weight * 1.4),
    )


def key(kit: Kit) -> Box:
    facts, style = kit.facts, kit.style
    names = facts.terms.rates[Rate.PRECISION], facts.terms.rates[Rate.RECALL], facts.f
    samples = [
        row([Sample(paint, style.em(1.5)), kit.strong(name)], style.snug)
        for paint, name in zip(_paints(style), names, strict=True)
    ]
    return kit.prose(Flow(samples, style.wide), 22)


def chart(kit: Kit, scores: Scores, height: float, has_key: bool) -> Box:
    """`height` is in ems."""
    facts, style = kit.facts, kit.style
    trace = facts.once(thresholds.trace, scores)
    # Results drawn together share a scale.
    floor = min(_floor(facts.once(thresholds.trace, each)) for each in facts.results)

    def place(value: Ratio) -> int:
        return place_among_tenths(*value, floor, 10)

    series = []
    for at, paint in enumerate(_paints(style)):
        own = ((share, _values(score)[at]) for share, score in trace.points)
        points = [(round(WHOLE * share), place(value)) for share, value in own if value.bottom]
        series.append(Series(points, paint))
    numbers, last = replace(facts.numbers, places=1), len(trace.ticks) - 1
    tenths = [Ratio(tenth, 10) for tenth in range(floor, 11, 1 if floor else 2)]
    plot = Chart(
        series,
        [(WHOLE * at // last, thresholds.number(facts, t)) for at, t in enumerate(trace.ticks)],
        [(place(tenth), numbers.cell(tenth)) for tenth in tenths],
        (round(WHOLE * trace.mark), facts.threshold(scores)),
        kit.pen(ink="muted"),
    )
    parts = [
        key(kit) if has_key else None,
        Sized(plot, min_height=style.em(height)),
        kit.quiet(kit.say("threshold"), 0, "middle"),
    ]
    return Tag(Stack(parts, style.hair), thresholds.described(facts, scores))


def moves(kit: Kit, before: Tally, after: Tally) -> Box:
    """`6 TP → FN`, in the cells' colours."""
    facts, style = kit.facts, kit.style

    def chip(part: Part) -> Box:
        paint, ink = kit.tile(part, 1)
        name = Text(facts.terms.parts[part], kit.pen(bold=True, ink=ink))
        return Pad(name, style.snug, style.hair, paint)

    made = [
        Rigid(
            row(
                [kit.strong(facts.numbers.count(n)), chip(old), kit.text("→"), chip(new)],
                style.snug,
            )
        )
        for old, new, n in thresholds.moves(before, after)
    ]
    return Pad(Flow([kit.text(kit.say("moved:")), *made], style.wide, style.tight), 0, style.snug)
