"""The commonest errors, and the errors that moved most between results."""

from heapq import nsmallest

from f1fig.content.facts import Facts, Topic
from f1fig.content.sentences import confusion_text
from f1fig.drawing.kit import Kit
from f1fig.drawing.parts.table import Row
from f1fig.layout.boxes import Box, Rigid
from f1fig.layout.measure import inert
from f1fig.layout.stacks import Flow, Stack
from f1fig.layout.table import Section, Table
from f1fig.scores.metrics import Part, Scores
from f1fig.scores.ratio import UNDEFINED

_MOST_MOVED = 3


def _largest(_: Facts, scores: Scores, most: int) -> list[tuple[tuple[str, str], int]]:
    return scores.errors.largest(most)


def commonest(kit: Kit, scores: Scores, most: int) -> Box:
    """The largest cells off the diagonal, and the exact sum of the others."""
    say, style, amount, errors = kit.say, kit.style, kit.facts.numbers.amount, scores.errors
    title = say("commonest confusions")
    if not errors:
        return Stack([kit.strong(title), kit.quiet(say("none: every prediction is right"))])
    top = kit.facts.once(_largest, scores, most)
    head = kit.quiet(say("actual → predicted"), role="columnheader")
    rows: list[Row] = [[head, kit.quiet(say("count"), 0, "end", "columnheader")]]
    for pair, count in top:
        name = kit.name(kit.text(confusion_text(pair), role="rowheader"), 22)
        rows.append([name, kit.strong(amount(count), 0, "end", "cell")])
    if others := len(errors) - len(top):
        wrong = (scores.counts.total or 0) - (scores.accuracy or UNDEFINED).top
        rest = amount(wrong - sum(count for _, count in top))
        name = kit.quiet(say.many("{n} other pair", "{n} other pairs", others), role="rowheader")
        rows.append([name, kit.quiet(rest, 0, "end", "cell")])
    sections = [Section(title, range(len(rows)))]
    table = Table(rows, style.gap, row_gap=style.snug, grow=[1], sections=sections)
    return Stack([kit.strong(title), table], style.hair)


def _errors(facts: Facts, scores: Scores, rows: tuple[str, ...]) -> dict[str, int]:
    if facts.has_cells:
        shown = set(rows)
        return {
            confusion_text(pair): n for pair, n in scores.errors.items() if shown.issuperset(pair)
        }
    return {
        facts.say("{part} of {label}", part=facts.terms.parts[part], label=inert(label)): count
        for label in rows
        for part in (Part.FP, Part.FN)
        if (count := part.of(scores.of(label).tally))
    }


def _moved(facts: Facts, scores: Scores, rows: tuple[str, ...]) -> tuple[str, list[str]]:
    """For slices, which differ in their examples, a difference would mean nothing, so each lists
    its own commonest errors."""
    say, amount, first = facts.say, facts.numbers.amount, facts.results[0]
    before = _errors(facts, first, rows) if facts.same_examples else {}
    after = _errors(facts, scores, rows)
    changes = ((text, after.get(text, 0) - before.get(text, 0)) for text in before | after)
    top = nsmallest(_MOST_MOVED, ((-abs(n), text, n) for text, n in changes if n))
    if not facts.same_examples:
        items = [f"{text} ({amount(n)})" for _, text, n in top]
        lead = (
            say("Commonest errors in these classes:")
            if facts.hidden(rows)
            else say("Commonest errors:")
        )
        total = scores.counts.total
        size = "" if total is None else say("{text}.", text=facts.terms.examples(total))
        return say.paragraph([size, lead]), items
    items = [f"{text} ({'+' if n > 0 else '−'}{amount(abs(n))})" for _, text, n in top]
    name = facts.name(first)
    if facts.hidden(rows):
        return say("Errors in these classes that moved most from {name}:", name=name), items
    return say("Errors that moved most from {name}:", name=name), items


def moved(kit: Kit, scores: Scores, rows: tuple[str, ...], *, named: bool = False) -> Box | None:
    """How a result's errors differ from the first's."""
    facts = kit.facts
    if kit.blank or (facts.same_examples and scores is facts.results[0]):
        return None
    lead, items = facts.once(_moved, scores, rows)
    texts = [kit.text(item) for item in items or [kit.say("none")]]
    words = Flow([kit.quiet(facts.about(scores, lead) if named else lead), *texts], kit.style.gap)
    # Lists that wrap run together on a slide, so there each has one line or gives way.
    is_one_line = named and kit.venue.is_slide
    return kit.label(Rigid(words) if is_one_line else kit.prose(words, 16), Topic.BEST)
