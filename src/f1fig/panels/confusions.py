"""The commonest errors, and the errors that moved most between results."""

from heapq import nlargest, nsmallest

from f1fig.facts import Facts
from f1fig.layout.boxes import Box
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import Part, Table
from f1fig.layout.text import Text
from f1fig.lesson.sentences import confusion_text
from f1fig.panels.columns import Row
from f1fig.panels.look import SMALL, TABLE, Look
from f1fig.scores.metrics import Scores
from f1fig.words import plural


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
            look.name(left, 340),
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


def moved(facts: Facts, look: Look, scores: Scores, shown: set[str]) -> Box:
    """How a result's counts differ from the first result's, among the classes shown."""
    first = facts.results[0]
    if scores is first:
        how = "\nErrors read actual → predicted." * facts.has_cells
        return look.quiet(f"The baseline for changes.{how}", SMALL)
    if facts.has_cells:
        before, after = first.errors, scores.errors
        pairs = (pair for pair in before.keys() | after.keys() if shown.issuperset(pair))
        changes = {confusion_text(p): after.get(p, 0) - before.get(p, 0) for p in pairs}
    else:
        changes = {
            f"{part.upper()} of {inert(label)}": getattr(scores.of(label).tally, part)
            - getattr(first.of(label).tally, part)
            for label in shown
            for part in ("fp", "fn")
        }
    top = nsmallest(3, ((-abs(n), text, n) for text, n in changes.items() if n))
    items = [f"{text} ({'+' if n > 0 else '−'}{abs(n):,})" for _, text, n in top] or ["none"]
    among = "" if len(shown) == len(facts.scales.order) else " in these classes"
    listed = Flow([look.text(item, SMALL) for item in items], look.px(10), 0)
    return Stack([look.quiet(f"Errors that moved most{among}:", SMALL), look.answer(listed)])
