"""Results compared as large scores and a dot plot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from f1fig.content.facts import Fact, Topic, scored_among
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts import intervals, table
from f1fig.drawing.parts.table import Columns, Row
from f1fig.layout.axes import Axis, Dot, Scale, Track, place_among_tenths
from f1fig.layout.boxes import Align, Box, Hug, Pad, Tag
from f1fig.layout.marks import Swatched
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import Section, Table
from f1fig.scores.intervals import MOST_PLACES
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import UNDEFINED, Ratio

_MARKS = (
    ("tp", True),
    ("error", False),
    ("paper", True),
    ("ink", False),
    ("fn", True),
    ("paper", False),
)
"""Each result's fill, and whether it is round. Shape tells them apart without colour."""
MOST_SERIES = len(_MARKS)


def _paint(kit: Kit, at: int) -> Paint:
    fill, is_round = _MARKS[at % MOST_SERIES]
    stroke = "ink" if fill in ("paper", "fn", "error") else None
    weight = max(1.5, kit.style.size / 11) if fill == "paper" else max(1, kit.style.size / 20)
    return Paint(fill, stroke, kit.style.size if is_round else kit.style.hair, weight)


def _ends(fact: Fact) -> tuple[Ratio, ...]:
    return fact.interval.outwards(MOST_PLACES) if fact.interval else ()


class _Axis:
    """The tenths that the values span."""

    def __init__(self, kit: Kit, dots: Sequence[Fact], strokes: Iterable[Ratio] = ()) -> None:
        ends = [end for fact in dots for end in _ends(fact)]
        values = [*(fact.value for fact in dots), *ends, *strokes]
        defined = [value for value in values if value.bottom] or [Ratio(0, 1), Ratio(1, 1)]
        self.low = min(9, *(10 * value.top // value.bottom for value in defined))
        self.high = max(self.low + 1, *(-(-10 * value.top // value.bottom) for value in defined))
        step = 1 if self.high - self.low < 6 else 2
        self.low, self.high = self.low - self.low % step, self.high + self.high % step
        numbers = replace(kit.facts.numbers, places=1)
        tenths = (Ratio(tenth, 10) for tenth in range(self.low, self.high + 1, step))
        ticks = [(self.place(tenth), numbers.cell(tenth)) for tenth in tenths]
        # A large dot would hide a short whisker.
        self.scale = Scale(ticks, kit.pen(ink="muted"), kit.style.em(0.5 if ends else 0.8))

    def place(self, value: Ratio) -> int:
        return place_among_tenths(*value, self.low, self.high)

    def dot(self, kit: Kit, fact: Fact, paint: Paint) -> Dot:
        if not fact.value.bottom:
            return Dot(None, paint, kit.say("undefined"))
        spoken = kit.facts.with_interval(kit.facts.numbers.cell(fact.value), fact)
        ends = [self.place(end) for end in _ends(fact)]
        return Dot(self.place(fact.value), paint, spoken, (ends[0], ends[1]) if ends else None)


def _score(kit: Kit, fact: Fact, size: int, role: str | None = None) -> Box:
    text = kit.facts.numbers.cell(fact.value) if fact.value.bottom else kit.say("undefined")
    return kit.strong(text, size if fact.value.bottom else 0, "end" if role else "start", role)


def large_scores(kit: Kit, results: Sequence[Scores]) -> list[Box]:
    """Each result's mark, name and headline."""
    facts, style, made = kit.facts, kit.style, list[Box]()
    marked = facts.winners([facts.headline(each).value for each in facts.results])
    best = list(compress(facts.results, marked))
    for at, result in enumerate(results):
        fact, name = facts.headline(result), facts.name(result)
        label = kit.prose(Swatched(_paint(kit, at), kit.strong(name, style.lead)), 13)
        score = kit.keyed(
            _score(kit, fact, style.display if len(results) < 4 else style.score), fact.key, at
        )
        score = kit.singled_out(score, Topic.BEST, at) if result in best else score
        measure: Box = Pad(kit.quiet(fact.name), 0, style.snug)
        if fact.interval:
            measure = intervals.under(kit, kit.quiet(fact.name), fact)
        line = Flow([score, Hug(measure, y=Align.END)], style.snug)
        made.append(Tag(Stack([label, line]), name))
    return made


def by_class(kit: Kit, results: Sequence[Scores], rows: tuple[str, ...]) -> Box:
    """A row for each class, with a dot for each result."""
    facts, say = kit.facts, kit.say
    unscored = Fact(Topic.SCORE, facts.f, "", UNDEFINED)
    values = [
        [unscored if c in s.counts.excluded else facts.score(s.of(c)) for s in results]
        for c in rows
    ]
    axis = _Axis(kit, [value for own in values for value in own])
    room = 0 if kit.venue.is_slide else kit.style.snug
    tracks = [
        [
            kit.keyed(
                Track(
                    axis.scale,
                    [axis.dot(kit, v, _paint(kit, at)) for at, v in enumerate(own)],
                    room=room,
                ),
                Topic.SCORE,
                None,
            )
        ]
        for own in values
    ]
    spoken = [kit.label(table.header(Box(), facts.name(result)), Topic.SCORE) for result in results]
    columns = Columns([Stack([*spoken, Axis(axis.scale)])], tracks, [kit.style.snug], [1])
    names = table.names(kit, rows, say("class"))
    body = table.rows_of([names, columns])
    title = say("{f} of each class")
    sections = [Section(title, range(len(body)))]
    return Table(
        [*body, [None, kit.quiet(title, 0, "middle")]],
        kit.style.gap,
        grow=[0, 1],
        sections=sections,
    )


def by_result(kit: Kit, results: Sequence[Scores], rows: tuple[str, ...]) -> Box:
    """A row for each result: its headline as a dot, among a stroke for each class."""
    facts, say = kit.facts, kit.say
    headlines = list(map(facts.headline, results))
    strokes = [[s.f for s in scored_among(result, rows) if s.f.bottom] for result in results]
    axis = _Axis(kit, headlines, (value for own in strokes for value in own))
    name = headlines[0].name
    heads = [
        kit.quiet(say("result"), 0, "end", "columnheader"),
        table.header(Axis(axis.scale), name),
    ]
    body: list[Row] = [[*heads, kit.strong(name, 0, "end", "columnheader")]]
    for at, (result, fact, own) in enumerate(zip(results, headlines, strokes, strict=True)):
        track = Track(axis.scale, [axis.dot(kit, fact, _paint(kit, 0))], list(map(axis.place, own)))
        score = _score(kit, fact, 0, "cell")
        if fact.interval:
            score = intervals.cell(kit, kit.strong(facts.numbers.cell(fact.value), 0, "end"), fact)
        score = kit.keyed(score, fact.key, at)
        body.append(
            [
                kit.name(kit.strong(facts.name(result), 0, "end", "rowheader")),
                kit.label(track, fact.key),
                score,
            ]
        )
    under: list[Row] = (
        [[None, kit.quiet(say("each stroke is one class’s {f}"), 0, "middle")]] if rows else []
    )
    return Table(
        [*body, *under], kit.style.snug, grow=[0, 1], sections=[Section(name, range(len(body)))]
    )
