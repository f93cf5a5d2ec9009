"""A scene as a Pillow image. Edges lie on whole pixels, so that rules and outlines are sharp."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, isqrt

from PIL import Image, ImageDraw

from f1fig.export.raster_text import inked
from f1fig.layout.scene import DASH, DASH_GAP, Label, Line, Rect, Scene, leaves
from f1fig.layout.theme import Palette, channels

Point = tuple[float, float]
Colour = tuple[int, ...]
_SAMPLES = 4
"""Pillow does not smooth, so a curve is drawn this many times larger and then reduced."""
_SAMPLES_ACROSS_A_LINE = 32
"""A line that is this heavy is smooth already, and a larger mask would only cost time."""
_SHARP_SCALE = 2
"""From this many pixels to a CSS pixel, an edge can move to a whole one unseen."""
_MOST_ENLARGED_PIXELS = 16_000_000


@lru_cache(maxsize=64)
def _corners(side: int, radius: int, weight: int) -> list[Image.Image]:
    """The four corners of a rounded outline, in reading order."""
    whole = Image.new("L", (2 * side * _SAMPLES,) * 2)
    for inset, ink in ((0, 255), (weight, 0)):
        if inset < side:
            near, far = inset * _SAMPLES, whole.width - inset * _SAMPLES - 1
            round_by = max(0, radius - inset) * _SAMPLES
            ImageDraw.Draw(whole).rounded_rectangle((near, near, far, far), round_by, ink)
    whole = whole.reduce(_SAMPLES)
    return [whole.crop((x, y, x + side, y + side)) for y in (0, side) for x in (0, side)]


def _dashes(points: Sequence[Point], weight: float) -> Iterator[list[Point]]:
    dash, is_on, left = [points[0]], True, DASH * weight
    for start, end in pairwise(points):
        length = dist(start, end)
        while left < length:
            x, y = (a + (b - a) * left / length for a, b in zip(start, end, strict=True))
            if is_on:
                yield [*dash, (x, y)]
            dash, is_on = [(x, y)], not is_on
            left += (DASH if is_on else DASH_GAP) * weight
        dash.append(end)
        left -= length
    if is_on:
        yield dash


class _Painter:
    def __init__(self, size: tuple[int, int], palette: Palette, pixels: float) -> None:
        """`pixels` is how many there are to a unit of the scene."""
        self.image = Image.new("RGB", size, palette["paper"])
        self.draw, self.palette, self.pixels = ImageDraw.Draw(self.image), palette, pixels

    def colour(self, role: str) -> Colour:
        return tuple(channels(self.palette[role]))

    def block(self, left: int, top: int, right: int, bottom: int, colour: Colour) -> None:
        if left < right and top < bottom:
            self.image.paste(colour, (left, top, right, bottom))

    def box(self, edges: Sequence[int], radius: int, weight: int | None, role: str) -> None:
        """An outline of that weight just inside the edges or, with no weight, a fill."""
        left, top, right, bottom = edges
        colour, half = self.colour(role), min(right - left, bottom - top) // 2
        side = min(half, max(radius, weight or 0))
        if weight is None or weight > half:
            weight = side
            self.block(left, top + side, right, bottom - side, colour)
        else:
            self.block(left, top + side, left + weight, bottom - side, colour)
            self.block(right - weight, top + side, right, bottom - side, colour)
        if side:
            self.block(left + side, top, right - side, top + weight, colour)
            self.block(left + side, bottom - weight, right - side, bottom, colour)
            places = [(x, y) for y in (top, bottom - side) for x in (left, right - side)]
            for place, mask in zip(places, _corners(side, min(radius, half), weight), strict=True):
                self.draw.bitmap(place, mask, colour)

    def rect(self, rect: Rect) -> None:
        x, y, width, height, paint = rect
        lengths = x, y, x + width, y + height, paint.radius
        left, top, right, bottom, radius = [int(each * self.pixels + 0.5) for each in lengths]
        # A hairline or a very short bar must not be rounded away.
        right, bottom = max(right, left + bool(width)), max(bottom, top + bool(height))
        if paint.fill:
            self.box((left, top, right, bottom), radius, None, paint.fill)
        if paint.stroke:
            weight = max(1, int(paint.weight * self.pixels + 0.5))
            out = weight // 2
            edges = left - out, top - out, right + out, bottom + out
            self.box(edges, radius and radius + out, weight, paint.stroke)

    def line(self, line: Line) -> None:
        paint, pixels = line.paint, self.pixels
        fine = min(_SAMPLES, ceil(_SAMPLES_ACROSS_A_LINE / (paint.weight * pixels)))
        xs, ys = zip(*line.points, strict=True)
        left, top = (int((min(own) - paint.weight) * pixels) for own in (xs, ys))
        right, bottom = (ceil((max(own) + paint.weight) * pixels) for own in (xs, ys))
        mask = Image.new("L", ((right - left) * fine, (bottom - top) * fine))
        points = [((x * pixels - left) * fine, (y * pixels - top) * fine) for x, y in line.points]
        draw, weight = ImageDraw.Draw(mask), paint.weight * pixels * fine
        for run in _dashes(points, weight) if paint.dashed else [points]:
            draw.line(run, 255, round(weight))
            reach = (weight - 1) / 2
            for x, y in run[1:-1]:
                draw.ellipse((x - reach, y - reach, x + reach, y + reach), 255)
        self.draw.bitmap((left, top), mask.reduce(fine), self.colour(paint.stroke or "ink"))

    def label(self, label: Label) -> None:
        pen, pixels = label.pen, self.pixels
        x, y, mask = inked(label.text, pen.bold, pen.halves, pen.size * pixels, label.turned)
        place = x + round(label.x * pixels), y + round(label.y * pixels)
        self.draw.bitmap(place, mask, self.colour(pen.ink))


def painted(scene: Scene, palette: Palette, size: tuple[int, int], scale: float) -> Image.Image:
    """`scale` is in pixels for each CSS pixel. No label may need shaping."""
    pixels, times = scene.unit * scale, 1
    if pixels != int(pixels):
        # Moving edges would close a small picture's gaps, so it is painted larger and reduced.
        affordable = isqrt(_MOST_ENLARGED_PIXELS // (size[0] * size[1]))
        times = max(1, min(ceil(_SHARP_SCALE / scale), affordable))
    painter = _Painter((size[0] * times, size[1] * times), palette, pixels * times)
    labels = []
    for leaf in leaves(scene.children):
        if isinstance(leaf, Label):
            labels += [leaf] if leaf.text.strip() else []
        elif isinstance(leaf, Rect):
            painter.rect(leaf)
        else:
            painter.line(leaf)
    for label in labels:
        painter.label(label)
    return painter.image.reduce(times) if times > 1 else painter.image
