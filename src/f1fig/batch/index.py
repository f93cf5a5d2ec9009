"""A contact sheet of a build's figures: any that failed, then the lowest score first."""

import os
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from f1fig.batch.jobs import Done, Failure, Job
from f1fig.batch.slide_snippets import address
from f1fig.batch.snippets import IMAGE_ENDINGS
from f1fig.content.facts import Facts
from f1fig.export.html import page_colours
from f1fig.export.svg import font_family
from f1fig.layout import theme
from f1fig.scores.classes import natural_order
from f1fig.support.messages import plural, printable

_TEMPLATE = Path(__file__).with_name("index.html")
_BUTTONS = """<div role="group" aria-label="Order">
<button type="button" value="lowest" aria-pressed="true">Lowest score first</button>
<button type="button" value="highest" aria-pressed="false">Highest score first</button>
<button type="button" value="name" aria-pressed="false">By name</button>
</div>"""
_FAILED, _SCORED, _UNSCORED = range(3)


class _Card(NamedTuple):
    kind: int
    rank: tuple[int, ...]
    name: str
    markup: str


def _failed_card(failure: Failure) -> _Card:
    name = printable(failure.name)
    heading = f"<p><b><bdi>{escape(name)}</bdi></b> <span>failed</span></p>"
    return _Card(_FAILED, (), name, f"{heading}<p>{escape(printable(failure.message))}</p>")


def _link(path: str, folder: Path) -> str:
    try:
        return address(os.path.relpath(path, folder))
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return Path(path).resolve().as_uri()


def _card(job: Job, done: Done, folder: Path) -> _Card:
    paths = [path for path, _ in done.files]
    image = next((path for path in reversed(paths) if path.lower().endswith(IMAGE_ENDINGS)), None)
    alone = job.results[0] if len(job.results) == 1 else None
    name = printable((alone and alone.name) or Path(paths[0]).stem)
    if job.deck:
        kind, rank, score = _UNSCORED, (False, 0), "deck"
    elif (options := job.figure().options).blank:
        # Its place in an order by score would give the answer away.
        kind, rank, score = _UNSCORED, (False, 0), "worksheet"
    else:
        facts = Facts(job.results, replace(options, lang=None, words=None))
        lowest = min(map(facts.headline, facts.results), key=lambda fact: fact.value.rank)
        kind, rank = _SCORED, (not lowest.value.bottom, lowest.value.rank)
        score = ("" if alone else "lowest ") + facts.equation(lowest, fractions=False)
    size = f", {plural(alone.total, 'example')}" if alone and alone.total is not None else ""
    link = escape(_link(image or paths[0], folder))
    alt = escape(f"{name}: {score}")
    # The name leads to the same file, so the keyboard stops once on each card.
    picture = f'<a href="{link}" tabindex="-1"><img src="{link}" alt="{alt}" loading="lazy"></a>'
    title = f'<a href="{link}"><b><bdi>{escape(name)}</bdi></b></a>'
    heading = f"<p>{title} <span>{escape(score + size)}</span></p>"
    return _Card(kind, rank, name, heading + picture if image else heading)


def contact_sheet(
    drawn: Sequence[tuple[Job, Done]], failed: Sequence[Failure], path: Path
) -> bytes:
    cards = [*map(_failed_card, failed), *(_card(job, done, path.parent) for job, done in drawn)]
    by_name = {name: at for at, name in enumerate(natural_order({card.name for card in cards}))}
    cards.sort(key=lambda card: (card.kind, card.rank, by_name[card.name]))
    items = (
        ('<li class="failed"' if card.kind == _FAILED else "<li")
        + f' data-kind="{card.kind}" data-rank="{at}"'
        + f' data-name="{by_name[card.name]}">{card.markup}</li>'
        for at, card in enumerate(cards)
    )
    return (
        Template(_TEMPLATE.read_text(encoding="utf-8"))
        .substitute(
            title=plural(len(drawn), "figure")
            + (f", and {len(failed):,} that failed" if failed else ""),
            buttons=_BUTTONS if any(card.kind == _SCORED for card in cards) else "",
            colours=page_colours(theme.resolve("auto")),
            font=font_family(),
            cards="\n".join(items),
        )
        .encode()
    )
