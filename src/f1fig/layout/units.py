"""A scene in other units, so that pages of different kinds can share a file."""

from f1fig.layout.scene import Group, Label, Line, Node, Paint, Rect, Scene


def in_units(scene: Scene, unit: float) -> Scene:
    """The same picture at the same size. Give a finer unit, since lengths stay whole."""
    if unit == scene.unit:
        return scene
    times = scene.unit / unit

    def by(length: int) -> int:
        return round(length * times)

    def painted(paint: Paint) -> Paint:
        return paint._replace(radius=by(paint.radius), weight=paint.weight * times)

    def scaled(node: Node) -> Node:
        if isinstance(node, Group):
            x, y, width, height = map(by, node.bounds)
            return node._replace(
                children=[*map(scaled, node.children)], bounds=(x, y, width, height)
            )
        if isinstance(node, Label):
            pen = node.pen._replace(size=by(node.pen.size))
            return node._replace(x=by(node.x), y=by(node.y), pen=pen, width=by(node.width))
        if isinstance(node, Rect):
            return Rect(
                by(node.x), by(node.y), by(node.width), by(node.height), painted(node.paint)
            )
        return Line(tuple((by(x), by(y)) for x, y in node.points), painted(node.paint))

    children = [*map(scaled, scene.children)]
    return scene._replace(
        width=by(scene.width), height=by(scene.height), children=children, unit=unit
    )
