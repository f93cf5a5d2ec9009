"""What a report's table holds, whichever format writes it."""

from collections.abc import Sequence
from typing import NamedTuple

from f1fig.options import FigureOptions
from f1fig.scores import intervals
from f1fig.scores.confusion import Confusion
from f1fig.scores.counts import Counts
from f1fig.scores.interval_report import METHOD, Found, of_class, of_share
from f1fig.scores.intervals import Interval, Withheld
from f1fig.scores.metrics import Average, Formula, Part, Rates, Scores
from f1fig.scores.notation import Notation
from f1fig.scores.ratio import Ratio
from f1fig.support.messages import plural, printable

Cell = str | int | Ratio | None
"""A name, a count, a rate, or nothing."""
_STAND_INS = {"zero": "counts as 0 in", "one": "counts as 1 in", "skip": "is left out of"}


class Table(NamedTuple):
    header: list[str]
    sections: list[list[list[Cell]]]
    """The rows, in runs that a rule may set apart."""
    notes: list[str]


def caveats(counts: Counts) -> list[str]:
    """What a reader must know of the examples and classes that the numbers cover."""
    about = [] if counts.positive is None else [f"positive: {counts.positive}"]
    if counts.threshold is not None:
        picked = ", picked on these examples" if counts.picked else ""
        about.append(f"threshold {counts.shown_threshold}{picked}")
    about += ["multi-label"] if counts.multilabel else []
    about += [f"{plural(counts.dropped, 'row')} dropped"] if counts.dropped else []
    about += [f"{size:,} of class {label} ignored" for label, size in counts.ignored]
    about += [f"excluded: {', '.join(counts.excluded)}"] if counts.excluded else []
    about += [f"pooled over: {', '.join(counts.pooled_over)}"] if counts.pooled_over else []
    return about


def summary(counts: Counts) -> str:
    about = [] if counts.total is None else [plural(counts.total, "example")]
    about += [plural(len(counts.classes), "class"), *caveats(counts)]
    return (f"{counts.name}: " if counts.name else "") + ", ".join(about)


def stand_in_notes(scored: Sequence[Scores], options: FigureOptions) -> list[str]:
    present = (each for scores in scored if scores.complete for each in scores.present)
    if all(each.precision.bottom and each.recall.bottom for each in present):
        return []
    return [f"an undefined rate {_STAND_INS[options.undefined]} averages"]


def averages(scores: Scores, options: FigureOptions) -> dict[str, Rates]:
    """Macro, micro and weighted, or none unless every class's counts are known."""
    found = {}
    for kind in Average if scores.complete else ():
        if kind is Average.MACRO and options.macro == "f1-of-means":
            found["macro (of means)"] = scores.macro._replace(f=scores.f_of_means)
        else:
            found[kind.value] = scores.average(kind)
    return found


def _of_classes(scores: Scores, options: FigureOptions) -> Table:
    header = ["class", *(part.name for part in Part), "precision", "recall", scores.formula.name]
    classes: list[list[Cell]] = [
        [label, *tally, *rates]
        for label, tally, _, *rates in scores.by_class.values()
        if label not in scores.counts.excluded
    ]
    whole: list[list[Cell]] = [
        [f"{name} avg", *[None] * len(Part), *rates]
        for name, rates in averages(scores, options).items()
    ]
    if scores.accuracy is not None:
        # In the last column, as scikit-learn's report has it.
        whole.append(["accuracy", *[None] * (len(header) - 2), scores.accuracy])
    notes = [summary(scores.counts), *stand_in_notes([scores], options)]
    return Table(header, [rows for rows in (classes, whole) if rows], notes)


def _headline(scores: Scores, options: FigureOptions, averaged: bool) -> dict[str, Cell]:
    """One result's line in a comparison, by column."""
    f, positive = scores.formula.name, scores.counts.positive
    line: dict[str, Cell] = {"examples": scores.counts.total, "accuracy": scores.accuracy}
    rates = (None,) * 3 if positive is None else scores.positive[3:]
    line.update(zip(("precision", "recall", f), rates, strict=True))
    if averaged and (found := averages(scores, options)):
        line |= {"macro precision": scores.macro.precision, "macro recall": scores.macro.recall}
        line |= {f"{name} {f}": own.f for name, own in found.items()}
    return line


def _of_results(scored: Sequence[Scores], options: FigureOptions) -> Table:
    averaged = any(scores.counts.positive is None for scores in scored)
    lines = [_headline(scores, options, averaged) for scores in scored]
    every = dict.fromkeys(column for line in lines for column in line)
    columns = [column for column in every if any(line.get(column) is not None for line in lines)]
    names = [scores.counts.name or f"result {at}" for at, scores in enumerate(scored, 1)]
    rows: list[list[Cell]] = [
        [name, *map(line.get, columns)] for name, line in zip(names, lines, strict=True)
    ]
    about = [", ".join(caveats(scores.counts)) for scores in scored]
    if len(set(about)) == 1:
        notes = about[:1] if about[0] else []
    else:
        notes = [f"{name}: {own}" for name, own in zip(names, about, strict=True) if own]
    notes += stand_in_notes(scored, options) if averaged else []
    return Table(["name", *columns], [rows], notes)


def _with_intervals(
    table: Table, scored: Sequence[Scores], options: FigureOptions, level: float
) -> Table:
    """Two columns after each row's last value or, of several results, after its headline."""
    first, name = scored[0], scored[0].formula.name

    def of_average(kind: Average, scores: Scores) -> Found:
        return intervals.of_average(kind, scores, level, options.macro)

    if len(scored) == 1:
        classes = (s for s in first.by_class.values() if s.label not in first.counts.excluded)
        found = [of_class(first, score, level)[2] for score in classes]
        found += [of_average(kind, first) for kind in Average if first.complete]
        found += [of_share(first, first.accuracy, level)] if first.accuracy is not None else []
    elif any(scores.counts.positive is None for scores in scored):
        name, found = f"macro {name}", [of_average(Average.MACRO, scores) for scores in scored]
    else:
        found = [of_class(scores, scores.positive, level)[2] for scores in scored]
    reasons = dict.fromkeys(each.value for each in found if isinstance(each, Withheld))
    if not any(isinstance(each, Interval) for each in found):
        return table._replace(notes=[*table.notes, *(f"no intervals: {why}" for why in reasons)])
    ends = (
        each.outwards(options.digits) if isinstance(each, Interval) else (None, None)
        for each in found
    )
    at = table.header.index(name) + 1
    sections = [[[*row[:at], *next(ends), *row[at:]] for row in rows] for rows in table.sections]
    percent = intervals.percentage(level)
    notes = [f"{percent}% confidence intervals ({METHOD}) assume independent examples"]
    notes += [f"an interval is left out: {reason}" for reason in reasons]
    header = [*table.header[:at], f"{name} low", f"{name} high", *table.header[at:]]
    return Table(header, sections, table.notes + notes)


def table_of(results: Sequence[Confusion], options: FigureOptions) -> Table:
    """A row for each class of one result, or for each of several results."""
    scored = [Scores(result, Formula(options.beta), options.undefined) for result in results]
    table = _of_classes(scored[0], options) if len(scored) == 1 else _of_results(scored, options)
    return _with_intervals(table, scored, options, options.interval) if options.interval else table


def written(cell: Cell, options: FigureOptions) -> str:
    """A cell as people read it."""
    numbers = Notation(options.digits)
    if isinstance(cell, Ratio):
        return numbers.cell(cell) if cell.bottom else "undefined"
    return numbers.count(cell) if isinstance(cell, int) else printable(cell or "")


def footnote(table: Table, options: FigureOptions) -> str:
    """The line under a table of `written` cells."""
    rounding = f"rates are rounded to {plural(options.digits, 'place')}"
    return printable(f"Note: {'; '.join([*table.notes, rounding])}.")
