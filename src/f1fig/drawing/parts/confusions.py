"""The commonest errors, and the errors that moved most between results."""

from heapq import nlargest, nsmallest

from f1fig.content.facts import Facts
from f1fig.content.sentences import confusion_text
from f1fig.drawing.parts.columns import Row
from f1fig.drawing.style import SMALL, TABLE, Look
from f1fig.layout.boxes import Box
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.scores.metrics import Scores
from f1fig.support.messages import plural


def commonest(look: Look, scores: Scores, most: int) -> Box:
    """The largest cells off the diagonal, and the exact sum of the others."""
    errors, title = scores.errors, "commonest confusions"
    heading = look.strong(title, TABLE)
    if not errors:
        return Stack([heading, look.quiet("none: every prediction is right", SMALL)], look.gap(6))
    cutoff = nlargest(most, errors.values())[-1]
    top = nsmallest(most, ((-count, pair) for pair, count in errors.items() if count >= cutoff))

    def line(text: str, count: str, ink: str, roles: tuple[str, str]) -> Row:
        left = Text(text, look.pen(SMALL, False, ink), roles[0])
        return [
            look.name(left, 440),
            Text(count, look.pen(SMALL, ink == "ink", ink, "end"), roles[1]),
        ]

    body = ("rowheader", "cell")
    rows = [line("actual → predicted", "count", "muted", ("columnheader", "columnheader"))]
    rows += [line(confusion_text(pair), f"{-n:,}", "ink", body) for n, pair in top]
    if len(errors) > len(top):
        rest = f"{sum(errors.values()) + sum(n for n, _ in top):,}"
        rows.append(line(plural(len(errors) - len(top), "other pair"), rest, "muted", body))
    table = Table(rows, look.px(12), look.gap(5), [1], [Part(title, range(len(rows)))])
    return Stack([heading, table], look.gap(4))


def _changes(facts: Facts, scores: Scores, first: Scores | None, shown: set[str]) -> dict[str, int]:
    """Each kind of error among the classes shown, less its count in `first`."""

    def errors(own: Scores) -> dict[str, int]:
        if facts.has_cells:
            return {confusion_text(p): n for p, n in own.errors.items() if shown.issuperset(p)}
        tallies = {inert(label): own.of(label).tally for label in shown}
        return {
            f"{part} of {name}": n
            for name, t in tallies.items()
            for part, n in (("FP", t.fp), ("FN", t.fn))
        }

    before, after = errors(first) if first else {}, errors(scores)
    return {key: after.get(key, 0) - before.get(key, 0) for key in before.keys() | after.keys()}


def moved(facts: Facts, look: Look, scores: Scores, shown: set[str]) -> Box:
    """How a result's errors differ from the first's. For slices, which differ in their examples,
    a difference would mean nothing, so each lists its own commonest errors."""
    first, total = facts.results[0], scores.counts.total
    if facts.same_examples and scores is first:
        how = "\nErrors read actual → predicted." * facts.has_cells
        return look.quiet(f"The baseline for changes.{how}", SMALL)
    changes = _changes(facts, scores, first if facts.same_examples else None, shown)
    top = nsmallest(3, ((-abs(n), text, n) for text, n in changes.items() if n))
    among = "" if len(shown) == len(facts.scales.order) else " in these classes"
    if facts.same_examples:
        lead = f"Errors that moved most{among}:"
        items = [f"{text} ({'+' if n > 0 else '−'}{abs(n):,})" for _, text, n in top]
    else:
        size = "" if total is None else f"{plural(total, 'example')}. "
        lead, items = f"{size}Commonest errors{among}:", [f"{text} ({n:,})" for _, text, n in top]
    listed = Flow([look.text(item, SMALL) for item in items or ["none"]], look.px(10), 0)
    return Stack([look.quiet(lead, SMALL), look.answer(listed, (240, 38))])
