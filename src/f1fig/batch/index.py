"""A contact sheet of a build's figures, with the lowest score first."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from f1fig import theme
from f1fig.batch.jobs import Done, Job
from f1fig.batch.snippets import IMAGE_ENDINGS, address
from f1fig.export.html import page_colours
from f1fig.export.svg import FONT_FAMILY
from f1fig.facts import Facts
from f1fig.scores import notation
from f1fig.scores.classes import natural_order
from f1fig.words import plural, printable

_TEMPLATE = Path(__file__).with_name("index.html")


class _Card(NamedTuple):
    rank: tuple[bool, int]
    name: str
    markup: str


def _card(job: Job, done: Done, folder: Path) -> _Card:
    facts = Facts(job.results, job.figure().options)
    lowest = min(map(facts.headline, facts.results), key=lambda ratio: ratio.rank)
    paths = [path for path, _ in done.files]
    image = next((path for path in reversed(paths) if path.lower().endswith(IMAGE_ENDINGS)), None)
    alone = job.results[0] if len(job.results) == 1 else None
    name = printable((alone and alone.name) or Path(paths[0]).stem)
    measure = ("" if alone else "lowest ") + (facts.f if facts.two_class else facts.macro_name)
    score = f"{measure} {notation.decimal(lowest, facts.options.digits)}"
    if facts.options.blank:
        score = "worksheet"
    size = f", {plural(alone.total, 'example')}" if alone and alone.total is not None else ""
    link = escape(address(os.path.relpath(image or paths[0], folder)))
    alt = escape(f"{name}: {score}")
    picture = f'<img src="{link}" alt="{alt}" loading="lazy">' if image else ""
    title = f'<a href="{link}"><b><bdi>{escape(name)}</bdi></b></a>'
    heading = f"<p>{title} <span>{escape(score + size)}</span></p>"
    return _Card((not lowest.bottom, lowest.rank), name, heading + picture)


def contact_sheet(drawn: Sequence[tuple[Job, Done]], path: Path) -> bytes:
    cards = sorted(_card(job, done, path.parent) for job, done in drawn)
    by_name = {name: at for at, name in enumerate(natural_order({card.name for card in cards}))}
    items = (
        f'<li data-rank="{at}" data-name="{by_name[card.name]}">{card.markup}</li>'
        for at, card in enumerate(cards)
    )
    return (
        Template(_TEMPLATE.read_text(encoding="utf-8"))
        .substitute(
            title=plural(len(cards), "figure"),
            colours=page_colours(theme.resolve("auto")),
            font=FONT_FAMILY,
            cards="\n".join(items),
        )
        .encode()
    )
