"""The footnotes, and the "does not claim" panel."""

from collections.abc import Sequence

from f1fig.content.facts import Topic
from f1fig.drawing.kit import PlainKit
from f1fig.layout.boxes import Box, Either, Hug, Pad, Sized, Tag
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Flow, Stack, Tiles
from f1fig.layout.table import Table, row


def _disclaimer(kit: PlainKit, claims: tuple[str, ...], size: int) -> Box:
    style, say = kit.style, kit.say
    lead = kit.strong(say("does not claim:"), size)
    items = [kit.text(say("NOT {claim}", claim=claim), size) for claim in claims]
    tiles = Tiles(items, style.gap, row_gap=0)
    # In columns beside their heading where that takes two lines at most, and else like words.
    across = -(-len(items) // 2)
    even = Sized(tiles, width=across * (tiles.each + style.gap))
    close = Table([items[:across], items[across:]], style.gap, grow=[1] * across)
    listed: Box = Flow([lead, *items], style.gap)
    for columns in (close, even):
        listed = Either(row([Hug(lead), columns], style.wide, [0, 1]), listed)
    band = Pad(listed, style.gap, style.tight + style.hair, Paint("panel", None, style.snug))
    return kit.keyed(Tag(band, say("does not claim")), Topic.DISCLAIMER)


def _footnotes(kit: PlainKit, notes: Sequence[str], key: Box | None, size: int) -> Box | None:
    boxes = [*([key] if key else []), *(kit.quiet(note, size) for note in notes)]
    return Tag(Flow(boxes, kit.style.size // 2), kit.say("method")) if boxes else None


def build(kit: PlainKit, notes: tuple[str, ...], claims: tuple[str, ...], key: Box | None) -> Box:
    """On a slide, whatever the bottom sixth cannot hold is set as large as the main text."""
    style, venue = kit.style, kit.venue

    def arranged(large: int, claims_size: int = style.footnote) -> tuple[Box, Box]:
        small = _footnotes(kit, notes[large:], key, style.footnote)
        panel = kit.shared(_disclaimer, claims, claims_size) if claims else None
        low = Stack([small, panel], style.tight + style.hair)
        return Stack([_footnotes(kit, notes[:large], None, style.size), low], style.tight), low

    if not (venue.is_slide and venue.height) or style.footnote == style.size:
        return arranged(0)[0]
    for large in range(len(notes) + 1):
        whole, low = arranged(large)
        if (
            low.min_width() > venue.room
            or low.fit(venue.room) <= venue.height // 6 - venue.margins[2]
        ):
            return whole
    return arranged(len(notes), style.size)[0]
