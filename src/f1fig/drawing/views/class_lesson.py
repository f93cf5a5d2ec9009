"""The chapters that teach a figure in which every class is scored."""

from collections.abc import Iterator
from dataclasses import replace

from f1fig.content import course, sentences
from f1fig.drawing import panels
from f1fig.drawing.cards import CARDS
from f1fig.drawing.views.boards.class_table import ClassTable
from f1fig.drawing.views.boards.matrices import Matrices, OneClass
from f1fig.drawing.views.boards.meaning import Meaning
from f1fig.drawing.views.two_class import TwoClass
from f1fig.drawing.views.view import Chapter, View
from f1fig.scores.metrics import Average, Rate


def _allowed(view: View) -> tuple[str, ...]:
    """A lesson has room for every main panel that the user did not leave out."""
    chosen = panels.chosen(view.facts.options.panels, panels.MAIN)
    return tuple(name for name in panels.MAIN if name in chosen or name in view.panels)


def _table(view: View, *columns: str, average: Average | None = None) -> ClassTable:
    """Those of the columns that the user's panels allow."""
    allowed = {*_allowed(view), *(("counts",) if "blocks" in _allowed(view) else ())}
    return ClassTable(
        view.facts,
        tuple(name for name in columns if name in allowed),
        view.results[: sentences.MOST_IN_A_CAPTION],
        view.rows,
        average=average,
        is_worked=not {"grid", "blocks"}.isdisjoint(allowed),
    )


def _counts(view: View, example: TwoClass) -> Iterator[Chapter]:
    facts, results = view.facts, view.results[: sentences.MOST_IN_A_CAPTION]
    counts, alone = (
        _table(view, "counts", "blocks"),
        Meaning(example.facts, (), example.results[:1], is_named=True),
    )
    if view.shown.grid:
        every = Matrices(facts, (), results, view.rows)
        yield Chapter(every, [course.counts(facts, every.shown)], (counts,))
    elif "blocks" in view.panels:
        yield Chapter(counts, [course.counts(facts, counts.shown)])
    if view.shown.cells:
        first = tuple(s for s in results if facts.example not in s.counts.excluded)[:1]
        one = OneClass(facts, (), first, view.rows, against_the_rest=example.facts)
        yield Chapter(one, [course.one_class(facts, facts.example)], (alone,))


def _worksheet(view: View) -> Chapter:
    """Every answer is worked out from the whole sheet, so its steps only point at their boxes."""
    facts, shown, label = view.facts, view.shown, view.facts.example
    beats = [course.counts(facts, shown)]
    beats += [course.one_class(facts, label)._replace(computes=())] if shown.cells else []
    beats += [course.rate(facts, r, label) for r in (Rate.RECALL, Rate.PRECISION) if shown.rates]
    beats += [course.blocks(facts, label)] if shown.cells and shown.counts else []
    if shown.scores:
        beats.append(course.score(facts, label))
        beats += [course.average(facts, kind, is_worked=False) for kind in Average]
        beats += [course.comparison(facts)] if len(facts.results) > 1 else []
    return Chapter(view.without(*CARDS, "disclaimer"), [b._replace(uses=()) for b in beats])


def chapters(view: View) -> Iterator[Chapter]:
    """One class is worked through as a two-class figure, and then all of them are averaged."""
    facts, label = view.facts, view.facts.example
    if facts.options.blank:
        yield _worksheet(view)
        return
    own = facts.against_the_rest(label, sentences.MOST_IN_A_CAPTION)
    example = TwoClass(own, _allowed(view), own.results)
    yield from _counts(view, example)
    yield from example.workings((Rate.RECALL, Rate.PRECISION), facts, label)
    if not view.shown.scores:
        return
    yield Chapter(_table(view, "rates", "blocks", "scores"), [course.every_class(facts)])
    for kind in Average:
        columns = ("counts", "blocks") if kind is Average.MICRO else ("blocks", "scores")
        table = _table(view, *columns, average=kind)
        table = table if table.panels else replace(table, panels=("scores",))
        yield Chapter(table, [course.average(facts, kind, is_worked=table.is_worked)])
    if len(facts.results) > 1:
        yield Chapter(view.without(*CARDS, "disclaimer"), [course.comparison(facts)])
