"""The K×K grid, shaded by each cell's share of its class: hits in one colour, errors in another."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from string import ascii_uppercase

from f1fig.content.description import share_text
from f1fig.content.facts import Facts
from f1fig.drawing.kit import Kit, PlainKit
from f1fig.drawing.parts import table
from f1fig.drawing.parts.table import Columns, header
from f1fig.layout.boxes import Align, Box, Hug, Pad, Tag
from f1fig.layout.marks import Cell, CellSize, Strip, Swatched
from f1fig.layout.measure import Face, inert
from f1fig.layout.scene import Paint, Pen
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.layout.text import Turned
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import Ratio

HIT_LEVELS, ERROR_LEVELS = (50, 75, 90), (3, 10, 25)
"""The shares, in percent, at which each darker shade starts."""
_LONGEST_TURNED = 8.5
"""In ems."""


class Heads(Enum):
    """What stands over the columns."""

    NAMES = auto()
    TURNED = auto()
    KEYS = auto()


class Grid(list[list[Cell]]):
    """Rows of cells. It is a key for `Kit.once` by identity, since hashing its cells is slow."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def axes(facts: Facts) -> tuple[str, str]:
    """What the rows are, and what the columns are."""
    actual, predicted = facts.say("actual"), facts.say("predicted")
    return (predicted, actual) if facts.options.transpose else (actual, predicted)


def heads_for(kit: Kit, share_of_room: float) -> Heads:
    """Names where the matrix can be that wide, turned names where they are short, or else keys."""
    style = kit.style
    names = [kit.strong(inert(label)) for label in kit.facts.scales.order]
    widest = max(name.max_width for name in names)
    if widest <= style.em(2.2):
        return Heads.NAMES
    word = max(name.min_width() for name in names)
    if len(names) * (word + style.snug) <= share_of_room * kit.venue.room and widest <= 3 * word:
        return Heads.NAMES
    return Heads.TURNED if widest <= style.em(_LONGEST_TURNED) else Heads.KEYS


def _keys(labels: Sequence[str]) -> dict[str, str]:
    keys = [str(place) for place in range(1, len(labels) + 1)]
    if any(label[0].isdigit() for label in labels):
        # Numbered columns beside numbered classes would be misread.
        keys = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
    return dict(zip(labels, keys, strict=False))


def row_names(kit: Kit, rows: tuple[str, ...], heads: Heads) -> Columns:
    keys = _keys(kit.facts.scales.order) if heads is Heads.KEYS else {}
    down, across = axes(kit.facts)
    names = table.names(kit, rows, down, [keys[row] for row in rows if keys])
    if heads is not Heads.TURNED:
        return names
    # Turned names are tall, so the corner beside them says what they are.
    corner = [kit.quiet(f"{across} →", 0, "end"), kit.quiet(f"{down} ↓", 0, "end", "columnheader")]
    return names._replace(headers=[Stack(corner, kit.style.snug)])


@lru_cache(maxsize=64)
def _looks(face: Face, size: int, radius: int, name: str, shades: int) -> list[tuple[Pen, Paint]]:
    """Each shade of the hits or of the errors, with the pen that is legible on it."""
    fills = (f"{name}{level}" for level in range(shades))
    return [
        (Pen(size, name == "hit", f"on-{f}", "middle", face), Paint(f, None, radius)) for f in fills
    ]


def cells(kit: Kit, scores: Scores, rows: Sequence[str]) -> Grid:
    facts, style, order = kit.facts, kit.style, kit.facts.scales.order
    is_small = len(order) < 6 and len(facts.results) == 1
    size = style.lead if is_small and not kit.venue.physical else style.size
    form, write = facts.options.cell_form, facts.numbers.count
    by_prediction, transpose = facts.options.normalize == "predicted", facts.options.transpose
    hits = _looks(style.face, size, style.hair, "hit", len(HIT_LEVELS) + 1)
    errors = _looks(style.face, size, style.hair, "error", len(ERROR_LEVELS) + 1)
    pale, hollow = (
        Paint(None, "rule", style.hair, style.size / 28),
        Paint(None, "tp", style.hair, style.hair),
    )
    zero = Cell("0", kit.pen(size, ink="muted", anchor="middle"), pale)
    no_hit = Cell("0", kit.pen(size, bold=True, anchor="middle"), hollow)
    columns, places = {c: at for at, c in enumerate(order)}, {c: at for at, c in enumerate(rows)}
    grid = Grid([zero] * len(order) for _ in rows)
    for label, at in places.items():
        grid[at][columns[label]] = no_hit
    wholes = {c: (s.precision if by_prediction else s.recall).bottom for c, s in scores.met.items()}
    for (actual, predicted), count in (scores.counts.cells or {}).items():
        row, column = (predicted, actual) if transpose else (actual, predicted)
        if row not in places:
            continue
        whole = wholes[predicted if by_prediction else actual]
        looks, levels = (hits, HIT_LEVELS) if actual == predicted else (errors, ERROR_LEVELS)
        pen, paint = looks[bisect_right(levels, 100 * count // whole)]
        text = share_text(facts, count, whole) if form == "share" else write(count)
        note = share_text(facts, count, whole) if form == "both" else ""
        grid[places[row]][columns[column]] = Cell(text, pen, paint, note)
    return grid


def cell_size(kit: Kit, grid: Grid) -> CellSize:
    style, classes = kit.style, len(grid[0])
    pens = {cell.text: cell.pen for row in grid for cell in row if not cell.pen.bold}
    pens |= {cell.text: cell.pen for row in grid for cell in row if cell.pen.bold}
    notes = {cell.note for row in grid for cell in row} - {""}
    text = max(
        [*(pen.width(text) for text, pen in pens.items()), *map(grid[0][0].pen.width, notes)]
    )
    height = grid[0][0].pen.size * (26 if notes else 13) // 10
    narrowest = text + style.tight + style.hair
    # A small matrix has room to be generous.
    roomy = style.em(5 if classes < 4 else 3.8 if classes < 7 else 2.5 if classes < 13 else 2)
    if classes < 7:
        share = kit.venue.room // (3 * classes * len(kit.facts.results))
        narrowest = max(narrowest, min(roomy * 3 // 4, share))
    if classes < 6 and kit.venue.fills:
        height = max(height, min(style.em(2.2), (kit.venue.height or 0) // 14))
    # A journal counts a figure's height, so there a large matrix does not grow to be square.
    tallest = 6 if classes < 4 else 1.75 if classes > 6 and kit.venue.max_height else 3.4
    return CellSize(
        min_width=narrowest,
        max_width=max(narrowest, text + style.gap, roomy),
        min_height=height,
        max_height=max(height, style.em(tallest)),
        gap=style.hair,
        follows_width=not kit.venue.fills,
    )


def _tops(kit: Kit, heads: Heads) -> Box:
    order = kit.facts.scales.order
    tops: list[Box]
    if heads is Heads.KEYS:
        tops = [header(kit.quiet(key, 0, "middle"), inert(c)) for c, key in _keys(order).items()]
    elif heads is Heads.TURNED:
        tops = [Turned(inert(label), kit.pen(bold=True), "columnheader") for label in order]
    else:
        names = (kit.strong(inert(label), 0, "middle", "columnheader") for label in order)
        tops = [Hug(name, None, Align.END) for name in names]
    tiles = Tiles(tops, kit.style.hair, len(order))
    return Pad(tiles, 0, kit.style.tight) if heads is Heads.TURNED else tiles


def columns_of(kit: Kit, grid: Grid, heads: Heads, min_width: int = 0) -> Columns:
    size = kit.once(cell_size, grid)
    size = size._replace(
        min_width=max(size.min_width, min_width), max_width=max(size.max_width, min_width)
    )
    title = None if heads is Heads.TURNED else kit.quiet(axes(kit.facts)[1], 0, "middle")
    strips = [[Strip(row, size)] for row in grid]
    return Columns(
        [Stack([title, _tops(kit, heads)])],
        strips,
        [kit.style.snug],
        [3 if len(grid[0]) < 7 else 2],
    )


def columns(
    kit: Kit, scores: Scores, rows: tuple[str, ...], heads: Heads, min_width: int = 0
) -> Columns:
    return columns_of(kit, kit.once(cells, scores, rows), heads, min_width)


def least_width(kit: Kit, scores: Scores, rows: tuple[str, ...], heads: Heads) -> int:
    """Of the matrix with its names, from boxes that are kept for the plan that fits."""
    groups = kit.once(row_names, rows, heads), kit.once(columns, scores, rows, heads)
    return table.least_width(groups)


def key(kit: Kit) -> Box:
    """What the shades mean."""
    return kit.shared(_key, kit.facts.options.normalize == "predicted")


def _key(kit: PlainKit, by_prediction: bool) -> Box:
    say, style = kit.say, kit.style
    numbers = replace(say.notation, places=2, form="percent")

    def scale(name: str, meaning: str, levels: Sequence[int]) -> Box:
        percents = [numbers.decimal(Ratio(level, 100))[1] for level in levels]
        texts = [f"<{percents[0]}", *(f"{percent}+" for percent in percents)]
        swatches = [
            Swatched(Paint(f"{name}{at}", radius=style.hair), kit.quiet(text, style.footnote))
            for at, text in enumerate(texts)
        ]
        return Flow([kit.strong(meaning, style.footnote), *swatches[::-1]], style.snug)

    title = say("share of predicted class") if by_prediction else say("share of actual class")
    scales = [
        kit.quiet(title, style.footnote),
        scale("hit", say("right"), HIT_LEVELS),
        scale("error", say("wrong"), ERROR_LEVELS),
    ]
    return Tag(Flow(scales, style.size // 2), say("key to the shades"))
