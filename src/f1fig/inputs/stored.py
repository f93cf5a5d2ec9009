"""The counts and options that an SVG carries, so that it can be drawn again without its data."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from f1fig import options
from f1fig.layout.faces import face_for, is_font_file
from f1fig.options import FigureOptions, InputOptions
from f1fig.options.values import Contents, is_theme_file
from f1fig.scores.cells import Cells
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import Tally
from f1fig.support import limits
from f1fig.support.errors import InputError
from f1fig.support.messages import UNPRINTABLE, quoted
from f1fig.support.metadata import Metadata

NAMESPACE = "urn:f1fig:source"
VERSIONS = ("1", "2")
"""Version 2 is written only where a reader of version 1 would misread it."""


class Stored(NamedTuple):
    results: list[Confusion]
    options: dict[str, Any]


def _escaped(value: object) -> str:
    """XML cannot hold every character that a label can, so those are percent-encoded."""
    text = str(value).replace("%", "%25")
    return UNPRINTABLE.sub(lambda found: quote(found[0], errors="surrogatepass"), text)


def _add(parent: Metadata, tag: str, **attributes: object) -> Metadata:
    present = {key: _escaped(value) for key, value in attributes.items() if value is not None}
    parent.children.append(child := Metadata(f"f1fig:{tag}", present, []))
    return child


def _lists_every_panel(panels: Sequence[str] | None) -> bool:
    return bool(panels) and not any(name.startswith(("+", "-")) for name in panels or ())


def write(results: Sequence[Confusion], chosen: FigureOptions) -> Metadata:
    is_newer = _lists_every_panel(chosen.panels) or any(r.excluded or r.picked for r in results)
    version = VERSIONS[is_newer or chosen.interval is not None]
    root = Metadata("f1fig:figure", {"xmlns:f1fig": NAMESPACE, "version": version}, [])
    values = options.changed(chosen)
    values.pop("template", None)
    if chosen.theme == "light":
        values.pop("theme", None)
    if chosen.face_name:
        # A font is stored as its family, since a path says where the user keeps their files.
        values["font"] = face_for(chosen.face_name).family
    if isinstance(chosen.theme, Mapping):
        values["theme"] = {key: value for key, value in chosen.theme.items() if key != "font"}
    for name, value in values.items():
        # One step's picture stands for the whole figure, not for the lesson.
        if name not in ("steps", "example"):
            text = json.dumps(value, sort_keys=True) if isinstance(value, Mapping) else value
            for item in (text or ("",)) if isinstance(text, tuple) else (text,):
                _add(root, "option", name=name, value=item)
    for result in results:
        parent = _add(
            root,
            "result",
            name=result.name,
            positive=result.positive,
            examples=result.examples,
            dropped=result.dropped or None,
            threshold=result.threshold,
            picked="true" if result.picked else None,
            multilabel="true" if result.multilabel else None,
        )
        for label, examples in result.ignored:
            _add(parent, "ignored", name=label, examples=examples)
        for tag, names in (("excluded", result.excluded), ("pooled", result.pooled_over)):
            for name in names:
                _add(parent, tag, name=name)
        rows = dict(Cells.of(result.cells or {}).rows())
        for label in result.classes:
            if result.cells is not None:
                row = rows.get(label, {})
                counts = " ".join([str(row.get(other, 0)) for other in result.classes])
                _add(parent, "class", name=label, predicted=counts)
            else:
                tally = result.tallies.get(label)
                _add(parent, "class", name=label, **(tally._asdict() if tally else {}))
    return root


def _damaged(what: str) -> InputError:
    return InputError(f"the counts stored in this SVG are damaged: {what}")


def _text(element: Any, name: str) -> str | None:
    value = element.get(name)
    try:
        return None if value is None else unquote(value, errors="surrogatepass")
    except UnicodeError:
        raise _damaged(f"{quoted(value)} is not text") from None


def _count(text: str | None) -> int:
    if text is None or not (text.isascii() and text.isdigit() and len(text) < 30):
        raise _damaged(f"{quoted(text)} is not a count")
    return int(text)


def _optional_count(element: Any, name: str) -> int | None:
    return None if element.get(name) is None else _count(element.get(name))


def _tally(element: Any) -> Tally:
    tp, fp, fn = (_count(element.get(part)) for part in ("tp", "fp", "fn"))
    return Tally(tp, fp, fn, _optional_count(element, "tn"))


def _result(element: Any) -> Confusion:
    rows = element.findall(f"{{{NAMESPACE}}}class")
    classes = tuple(_text(row, "name") or "" for row in rows)
    positive = _text(element, "positive")
    named = all(0 < len(label) <= limits.LABEL_CHARACTERS + len("not ") for label in classes)
    if not classes or not named or len(set(classes)) < len(classes):
        raise _damaged("each class needs a name of its own")
    cells: dict[tuple[str, str], int] | None = None
    given: dict[str, Tally] | None = None
    if any(row.get("predicted") is not None for row in rows):
        cells = {}
        for label, row in zip(classes, rows, strict=True):
            counts = row.get("predicted", "").split()
            if len(counts) != len(classes):
                raise _damaged(f"{quoted(label)} needs {len(classes)} counts")
            cells.update(zip(((label, c) for c in classes), map(_count, counts), strict=True))
    else:
        known = (pair for pair in zip(classes, rows, strict=True) if positive in (None, pair[0]))
        given = {label: _tally(row) for label, row in known}
    if positive is not None and (positive not in classes or len(classes) != 2):
        raise _damaged(f"the positive class {quoted(positive)} must be one of two classes")
    examples, dropped = (_optional_count(element, name) for name in ("examples", "dropped"))
    name, cut = _text(element, "name"), {"threshold": element.get("threshold")}
    threshold = options.parse(InputOptions, cut).threshold
    ignored, excluded, pooled = (
        {_text(each, "name") or "": each for each in element.iterfind(f"{{{NAMESPACE}}}{tag}")}
        for tag in ("ignored", "excluded", "pooled")
    )
    if not excluded.keys() < set(classes) or positive in excluded:
        raise _damaged("an excluded class must be one of its classes, and leave one to score")
    return Confusion(
        classes,
        cells,
        given,
        positive=positive,
        name=name,
        examples=examples,
        dropped=dropped or 0,
        threshold=threshold,
        ignored=tuple((label, _count(each.get("examples"))) for label, each in ignored.items()),
        excluded=tuple(excluded),
        pooled_over=tuple(pooled),
        picked=element.get("picked") == "true",
        multilabel=element.get("multilabel") == "true",
    )


def _options(root: Any) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for element in root.iterfind(f"{{{NAMESPACE}}}option"):
        name, value = _text(element, "name") or "", _text(element, "value") or ""
        if name in ("not_claim", "panels"):
            values.setdefault(name, []).append(value)
        elif name == "theme" and (value.startswith("{") or is_theme_file(value)):
            # Only colours are stored. A path here must never make a reader open a file.
            try:
                values[name] = dict(json.loads(value))
            except (ValueError, TypeError, RecursionError):
                raise _damaged("its theme is not a table of colours") from None
        elif name == "words":
            values[name] = Contents(value)
        else:
            values[name] = value
    theme = values.get("theme")
    if is_font_file(values.get("font")) or (isinstance(theme, dict) and "font" in theme):
        raise _damaged("its font is not the name of a family")
    listed = {name.lower() for name in values.get("panels", ())}
    is_main = not listed.isdisjoint(("grid", "rates", "blocks"))
    if root.get("version") == "1" and is_main and _lists_every_panel(values["panels"]):
        # In version 1 these panels came with the scores.
        values["panels"].append("scores")
    return options.changed(options.parse(FigureOptions, {**values, "template": None}))


def read(content: bytes) -> Stored:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        svg = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not a whole SVG file (line {error.lineno})") from None
    root = svg.find(f".//{{{NAMESPACE}}}figure")
    if root is None:
        raise InputError(
            "this SVG carries no counts; only an f1fig figure that displays all its counts does"
        )
    if root.get("version") not in VERSIONS:
        raise InputError(f"its counts are in format {quoted(root.get('version'))}; upgrade f1fig")
    results = [_result(element) for element in root.iterfind(f"{{{NAMESPACE}}}result")]
    if not results:
        raise _damaged("there is no result")
    return Stored(results, _options(root))
