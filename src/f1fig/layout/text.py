"""Text that wraps."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from f1fig.layout import measure
from f1fig.layout.boxes import Box
from f1fig.layout.measure import END_ISOLATE, IDEOGRAPH, ISOLATE
from f1fig.layout.scene import Group, Label, Node, Pen
from f1fig.support.lazy import regex

# A sign stays with the number after it.
_SPACES = regex(r"(?<= )(?<![=≈+<>×÷] )(?! )")
# Chinese also breaks between characters, but not before a stop or after an opening mark.
_SPACES_AND_IDEOGRAPHS = regex(
    rf"{_SPACES.pattern}|(?:(?<={IDEOGRAPH.pattern})|(?={IDEOGRAPH.pattern}))"
    r"(?<![ （“「])(?![ ，。、：；！？）”」%])"
)
# Inside a word too long for its line: after punctuation, but never inside a number.
_JOINTS = regex(r"(?<=[ _/+\-])(?! )|(?<=[.,:;])(?![0-9 ])|(?<=[a-z])(?=[A-Z])")
_NUMBER = regex(r"[A-Z0-9=(]{0,12}[0-9][0-9,.]{0,45}\W{0,3}")
_LONGEST_KEPT_WHOLE = 12
"""In ems. A longer run with no joint may break anywhere."""


def _words(text: str) -> list[str]:
    return (_SPACES if measure.is_bundled(text) else _SPACES_AND_IDEOGRAPHS).split(text)


def _clusters(text: str) -> list[str]:
    """Characters, each with the marks and joiners that belong to it."""
    clusters: list[str] = []
    for character in text:
        attached = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Sk")
        if clusters and len(clusters[-1]) < 8 and (attached or clusters[-1][-1] in "\u200d\u094d"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _balanced(lines: list[str]) -> Iterator[str]:
    """Close a direction isolate at the end of each line that it crosses, and reopen it."""
    for index, line in enumerate(lines):
        if line.count(ISOLATE) > line.count(END_ISOLATE) and index + 1 < len(lines):
            lines[index + 1] = ISOLATE + lines[index + 1]
            line += END_ISOLATE
        yield line


@lru_cache(maxsize=1024)
def _widest_word(text: str, pen: Pen, cap: int) -> int:
    widest = cap // 4
    for word in _words(text.replace("\n", " ")):
        width = pen.width(word.rstrip(" "))
        if width > cap:
            pieces = {piece: pen.width(piece.rstrip(" ")) for piece in _JOINTS.split(word)}
            width = max(own if _NUMBER.fullmatch(p) else min(cap, own) for p, own in pieces.items())
        widest = max(widest, width)
    return widest


class Text(Box):
    """Text in one pen, centred on the height that it is given."""

    lines: Sequence[str] = ()
    """Empty while the whole text is one line."""

    def __init__(self, text: str, pen: Pen, role: str | None = None) -> None:
        self.text, self.pen, self.role = text, pen, role
        size = pen.size
        self.leading = size * 13 // 10 if text.isascii() else measure.line_height(text, size)
        if "\n" in text:
            self.max_width = max(map(self._width, text.split("\n")))
        else:
            self.max_width = measure.width(text, size, pen.bold, pen.face)

    def _width(self, text: str) -> int:
        return self.pen.width(text.rstrip(" "))

    def min_width(self) -> int:
        cap = _LONGEST_KEPT_WHOLE * self.pen.size
        if self.max_width * 3 < cap:
            return self.max_width
        return min(_widest_word(self.text, self.pen, cap), self.max_width)

    def _pieces(self, paragraph: str, width: int) -> Iterator[str]:
        for word in _words(paragraph):
            if self._width(word) <= width:
                yield word
                continue
            for piece in _JOINTS.split(word):
                yield from [piece] if self._width(piece) <= width else _clusters(piece)

    def fit(self, width: int) -> int:
        if width >= self.max_width and "\n" not in self.text:
            self.lines, self.height = (), self.leading
            return self.leading
        self.lines = self.text.split("\n")
        if width < self.max_width:
            paragraphs, lines = self.lines, []
            for paragraph in paragraphs:
                line = ""
                for piece in self._pieces(paragraph, width):
                    if line and self._width(line + piece) > width:
                        lines.append(line.rstrip())
                        line = ""
                    line += piece
                lines.append(line.rstrip())
            self.lines = list(_balanced(lines)) if ISOLATE in self.text else lines
        self.height = self.leading * len(self.lines)
        return self.height

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        pen = self.pen
        if pen.anchor != "start":
            x += width if pen.anchor == "end" else width // 2
        y = baseline(y + (height - self.height) // 2, self.leading, pen.size)
        if len(self.lines) < 2 and self.text:
            out.append(Label(x, y, self.text, pen, self.max_width, self.role))
            return
        labels: list[Node] = [
            Label(x, y + index * self.leading, line, pen, self._width(line))
            for index, line in enumerate(self.lines)
            if line
        ]
        if self.role:
            out.append(Group(labels, self.role))
        else:
            out.extend(labels)


class Turned(Box):
    """One line that reads upwards from the foot of its box."""

    def __init__(self, text: str, pen: Pen, role: str | None = None) -> None:
        self.text, self.pen, self.role = text, pen._replace(anchor="start"), role
        self.max_width, self.height = measure.line_height(text, pen.size), pen.width(text)

    def draw(self, x: int, y: int, width: int, height: int, out: list[Node]) -> None:
        line = baseline(x, width, self.pen.size)
        out.append(Label(line, y + height, self.text, self.pen, self.height, self.role, True))


def baseline(top: int, height: int, size: int) -> int:
    """Where a baseline goes so that digits and capitals look centred in a band."""
    return top + (height * 100 + size * 72 + 100) // 200
