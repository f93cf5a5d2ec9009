"""A page's number, in the corner of its margin."""

from f1fig.layout.scene import Label, Pen, Scene

ROLE = "none"
"""Only a page's number has it. Screen readers pass over it, and get the number in the title."""


def numbered(scene: Scene, number: int, pen: Pen, margins: tuple[int, int]) -> Scene:
    """`margins` are those at the side and the bottom. One that is too narrow stays empty."""
    text, (side, bottom) = str(number), margins
    if (width := pen.width(text)) > side - pen.size // 4:
        return scene
    x, y = scene.width - (side - width) // 2, scene.height - bottom - pen.size // 3
    label = Label(x, y, text, pen._replace(anchor="end"), width, ROLE)
    return scene._replace(children=[*scene.children, label])
