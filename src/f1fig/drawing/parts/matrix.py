"""The K×K grid. Errors have their own colour scale, so the diagonal cannot wash them out."""

from collections.abc import Sequence
from math import isqrt
from string import ascii_uppercase

from f1fig.content.facts import Facts
from f1fig.drawing.parts.columns import Columns, header
from f1fig.drawing.style import LEAD, SMALL, TABLE, Look
from f1fig.layout import measure
from f1fig.layout.boxes import Box, Hug
from f1fig.layout.marks import Cell, Strip
from f1fig.layout.measure import inert
from f1fig.layout.scene import Key, Paint, Pen
from f1fig.layout.stacks import Tiles
from f1fig.layout.text import Text
from f1fig.layout.theme import ERROR_LEVELS
from f1fig.scores import notation
from f1fig.scores.metrics import Scores
from f1fig.scores.ratio import Ratio

_NAMED_COLUMNS_WIDTH = 620
"""Columns carry their class's name while all of them fit in this; past it they carry keys."""


def axes(facts: Facts) -> tuple[str, str]:
    """What the rows are, and what the columns are."""
    return ("predicted", "actual") if facts.options.transpose else ("actual", "predicted")


def column_keys(facts: Facts, labels: Sequence[str]) -> list[str]:
    """Short names for the columns, or none where the real names fit."""
    widest = max(measure.width(inert(label), TABLE, True) for label in labels)
    if widest <= 40 or widest * len(labels) <= _NAMED_COLUMNS_WIDTH // min(2, len(facts.results)):
        return []
    if not any(label[0].isdigit() for label in labels):
        return [str(place) for place in range(1, len(labels) + 1)]
    # Numbered columns beside numbered classes would be misread.
    return [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)][: len(labels)]


def _level(part: int, whole: int) -> int:
    """1 to ERROR_LEVELS, by square root, so that small errors stay apart."""
    return 1 + isqrt((ERROR_LEVELS - 1) ** 2 * part // whole)


def _is_small(facts: Facts, labels: Sequence[str]) -> bool:
    """A small matrix that stands alone has room to be generous."""
    return len(labels) < 6 and len(facts.results) == 1


def _cell_shape(facts: Facts, labels: Sequence[str]) -> tuple[int, int]:
    if _is_small(facts, labels):
        return (72, 48) if len(labels) < 4 else (56, 40)
    if len(labels) > 12 or len(facts.results) > 1:
        return (30, 24) if len(labels) > 4 else (48, 32)
    return (46, 32) if len(labels) < 8 else (36, 28)


def _cells(facts: Facts, look: Look, scores: Scores, labels: Sequence[str]) -> list[list[Cell]]:
    counts, of, radius = scores.counts.cells or {}, facts.options.normalize, look.px(3)
    size = look.pen(LEAD if _is_small(facts, labels) else TABLE if len(labels) < 13 else SMALL).size
    fills = ["tp", *(f"error{level}" for level in range(1, ERROR_LEVELS + 1))]
    styles = [
        (
            look.pen(0, fill == "tp", f"on-{fill}", "middle")._replace(size=size),
            Paint(fill, None, radius),
        )
        for fill in fills
    ]
    zero = Cell("0", styles[1][0]._replace(ink="muted"), Paint("panel", None, radius))
    place = {label: index for index, label in enumerate(labels)}
    grid = [[zero] * len(labels) for _ in labels]
    for index in range(len(labels)):
        # Outlined and empty: a filled cell would look like success.
        grid[index][index] = Cell("0", zero.pen._replace(ink="ink"), Paint("panel", "tp", radius))
    for (actual, predicted), count in counts.items():
        note, whole = "", facts.scales.largest_error
        if of:
            score = scores.by_class[actual if of == "actual" else predicted]
            whole = score.recall.bottom if of == "actual" else score.precision.bottom
            note = notation.percent(Ratio(count, whole))
        style = styles[0 if actual == predicted else _level(count, whole)]
        row, column = place[actual], place[predicted]
        if facts.options.transpose:
            row, column = column, row
        grid[row][column] = Cell(notation.count(count), *style, note)
    return grid


def _marks(facts: Facts, labels: Sequence[str], row: int, index: int) -> list[tuple[int, Key]]:
    """The cells of one row that belong to the class which a lesson works through."""
    at = labels.index(facts.example(labels))
    along, down = ("precision", "recall") if facts.options.transpose else ("recall", "precision")
    marks = [(at, (f"{down}-counts", index))]
    if row == at:
        marks += [(end, (f"{along}-counts", index)) for end in (0, len(labels) - 1)]
    return marks


def columns(
    facts: Facts, look: Look, index: int, labels: Sequence[str], keys: Sequence[str]
) -> Columns:
    grid = _cells(facts, look, facts.results[index], labels)
    size, note_size = grid[0][0].pen.size, look.pen(SMALL - 2).size
    distinct = {cell for row in grid for cell in row}
    text = max(measure.width(cell.text, size, cell.pen.bold) for cell in distinct)
    text = max(text, *(measure.width(cell.note, note_size) for cell in distinct))
    wide, tall = _cell_shape(facts, labels)
    least = size * (26 if facts.options.normalize else 13) // 10
    tall = max(least + look.gap(4), look.gap(tall)) if look.zoom >= 80 else least
    widths = (text + 3, max(text + look.px(10), look.px(wide)))
    heights = (tall, tall + look.px(wide // 2))
    strips = [
        Strip(
            cells,
            widths,
            heights,
            note_size,
            _marks(facts, labels, row, index) if facts.options.steps else (),
        )
        for row, cells in enumerate(grid)
    ]
    pen = Pen(min(size, look.pen(TABLE).size), not keys, "muted" if keys else "ink", "middle")
    tops: list[Box] = (
        [header(Text(key, pen), inert(label)) for key, label in zip(keys, labels, strict=True)]
        if keys
        else [Text(inert(label), pen, "columnheader") for label in labels]
    )
    title = axes(facts)[1] + (", in the order of the rows" if keys and len(labels) > 7 else "")
    return Columns(
        Hug(look.quiet(title, SMALL, "middle"), 1, 2),
        [Tiles(tops, Strip.GAP, len(labels))],
        [[strip] for strip in strips],
        [look.px(10)],
        [3 if _is_small(facts, labels) else 1],
    )
