"""The footnotes: what keeps a number honest, how it is made, and what it does not claim."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from f1fig.content.facts import Fact, Facts, Shown, wording
from f1fig.layout.measure import inert
from f1fig.scores.intervals import Withheld, percentage
from f1fig.scores.metrics import Average, Rate, Scores

_MOST_NAMED = 3


def claims(facts: Facts, shown: Shown) -> tuple[str, ...]:
    """What the figure does not claim. One that shows accuracy cannot deny it."""
    say, given = facts.say, facts.options.not_claim
    is_micro_shown = Average.MICRO in _averages_shown(shown)
    shows_accuracy = any(
        ("accuracy" in shown.cards and scores.accuracy)
        or (is_micro_shown and scores.micro_is_accuracy)
        for scores in shown.results
    )
    if given is not None:
        items = [(item[4:] if item[:4].lower() == "not " else item).strip() for item in given]
        denied = {"accuracy", say("accuracy").lower()} if shows_accuracy else set()
        return tuple(wording(item) for item in items if item and item.lower() not in denied)
    # An interval does speak of more examples from the same source.
    has_intervals = facts.once(_has_intervals, shown)
    return (
        say("best metric"),
        say("future performance"),
        *([] if shows_accuracy else [say("accuracy")]),
        say("calibration"),
        say("fairness"),
        say("safety"),
        say("generalization to other sources") if has_intervals else say("generalization"),
        say("probability truth"),
    )


def method(facts: Facts, shown: Shown) -> str:
    say = facts.say
    slots = dict(zip(("tp", "fp", "fn"), facts.terms.blocks, strict=True))
    has_fractions = shown.fractions and shown.rates and facts.numbers.form == "exact"
    if not (shown.cells or shown.counts or has_fractions or "one-vs-rest" in shown.cards):
        return say(
            "{f} is computed from counts that are not displayed; "
            "denominator is {tp} plus {fp} plus {fn}",
            **slots,
        )
    if facts.hidden(shown.rows):
        return say(
            "{f} is computed from the counts of every class; "
            "denominator is {tp} plus {fp} plus {fn}",
            **slots,
        )
    return say(
        "{f} is computed from displayed counts; denominator is {tp} plus {fp} plus {fn}", **slots
    )


def _of_each(facts: Facts, shown: Shown, tell: Callable[[Scores], Iterable[str]]) -> Iterator[str]:
    """Each statement once, led by the results that it is true of."""
    say, whose = facts.say, dict[str, list[str]]()
    for scores in shown.results:
        for statement in tell(scores):
            whose.setdefault(statement, []).append(facts.name(scores))
    for text, names in whose.items():
        if len(facts.results) == 1:
            yield text
        elif len(names) == len(facts.results):
            yield say("In each result: {text}", text=text)
        else:
            yield say("In {name}: {text}", name=say.listing(names), text=text)


def _thresholds_differ(facts: Facts) -> bool:
    return len({scores.counts.threshold for scores in facts.results} - {None}) > 1


def _thresholds(facts: Facts, shown: Shown) -> list[str]:
    """One sentence for them all, where each result has its own."""
    say = facts.say
    own = [
        say("{threshold} ({name})", threshold=facts.threshold(each), name=facts.name(each))
        for each in shown.results
        if each.counts.threshold is not None and facts.once(_thresholds_differ)
    ]
    return (
        [say("Predicted positive from a score of {each}.", each=say.listing(own, len(own)))]
        if own
        else []
    )


def _origins(facts: Facts, scores: Scores) -> Iterator[str]:
    """What reading did to a result, without which its numbers would be misread."""
    say, counts = facts.say, scores.counts
    if counts.multilabel:
        yield say("Multi-label: an example may have several classes, each counted on its own.")
    if columns := list(map(inert, counts.pooled_over)):
        yield say.many(
            "Pooled over several values of the column {names}.",
            "Pooled over several values of the columns {names}.",
            len(columns),
            names=say.listing(columns),
        )
    for label, count in counts.ignored:
        yield say.many(
            "Ignored {n} example whose actual class is {label}.",
            "Ignored {n} examples whose actual class is {label}.",
            count,
            label=inert(label),
        )
    if counts.dropped:
        yield say.many(
            "Dropped {n} row with a missing label.",
            "Dropped {n} rows with a missing label.",
            counts.dropped,
        )
    if labels := list(map(inert, counts.excluded)):
        yield say.many(
            "Excluded, with no score: class {names}. Averages cover the other classes.",
            "Excluded, with no score: classes {names}. Averages cover the other classes.",
            len(labels),
            names=say.listing(labels),
        )
    if counts.threshold is not None and not facts.once(_thresholds_differ):
        cut = facts.threshold(scores)
        yield say("A score of {threshold} or more is predicted positive.", threshold=cut)
    if counts.picked:
        yield say("The threshold was picked on these examples, so {f} may be lower on new ones.")


def _averages_cover_the_rest(facts: Facts, shown: Shown) -> bool:
    """Whether the page has averages, and each counts every class that has no row."""
    rest = set(facts.scored).difference(shown.rows)
    return shown.has_averages and all(
        rest.issubset(score.label for score in scores.present) for scores in shown.results
    )


def _averages_shown(shown: Shown) -> tuple[Average, ...]:
    return tuple(Average) if "averages" in shown.cards else shown.averages


def _values(facts: Facts, shown: Shown) -> Iterator[Fact]:
    for scores in shown.results:
        yield from (
            facts.average(kind, scores) for kind in _averages_shown(shown) if scores.complete
        )
        yield from [facts.accuracy(scores)] if "accuracy" in shown.cards else []
        for score in facts.subjects(scores, shown):
            yield from (facts.rate(rate, score) for rate in facts.terms.rates if shown.rates)
            yield from [facts.score(score)] if shown.scores else []


def _has_intervals(facts: Facts, shown: Shown) -> bool:
    return bool(facts.level) and any(fact.interval for fact in _values(facts, shown))


def _withheld(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    """Which averages have no interval, and why."""
    say, names = facts.say, dict[Withheld, list[str]]()
    reasons = {
        Withheld.NO_METHOD: say("no method is offered"),
        Withheld.MULTILABEL: say("an example counts in several classes"),
        Withheld.NO_MATRIX: say("the method needs the whole matrix"),
        Withheld.EXCLUDED: say("the method needs every class scored"),
        Withheld.SMALL_CLASSES: say("too few examples in a class"),
        Withheld.ONE_SIDED: say("too few right or wrong predictions"),
    }
    for kind in _averages_shown(shown) if scores.complete else ():
        why = facts.once(Facts.average_interval, kind, scores)
        if isinstance(why, Withheld) and why in reasons:
            names.setdefault(why, []).append(facts.average(kind, scores).name)
    for why, own in names.items():
        yield say("No interval for {names}: {reason}.", names=say.listing(own), reason=reasons[why])


def interval_level(facts: Facts, shown: Shown) -> str:
    """What the page's intervals are, if it has any."""
    if not (facts.level and facts.once(_has_intervals, shown)):
        return ""
    say, number = facts.say, percentage(facts.level).replace(".", facts.numbers.point)
    level, method = facts.numbers.percent.format(number=number), say("Wilson")
    if Average.MACRO in _averages_shown(shown) and any(
        facts.average(Average.MACRO, scores).interval for scores in shown.results
    ):
        method = say("Wilson; delta method for macro {f}")
    return say(
        "{level} confidence intervals ({method}), assuming independent examples.",
        level=level,
        method=method,
    )


def _intervals(facts: Facts, shown: Shown) -> Iterator[str]:
    """How the intervals are made, what they assume, and which are missing."""
    say = facts.say
    has_totals = shown.has_averages or "accuracy" in shown.cards
    if not facts.level or not (shown.rates or shown.scores or has_totals):
        return
    if facts.obstacle:
        yield (
            say("No intervals: pooled rows may repeat an example.")
            if facts.obstacle is Withheld.POOLED
            else say("No intervals: they need a threshold fixed beforehand.")
        )
        return
    if level := interval_level(facts, shown):
        yield level
        if len(facts.results) > 1:
            yield say("Their overlap is no test of a difference.")
    if facts.formula.beta != 1 and (shown.scores or shown.has_averages):
        yield say("No interval for {f}: the method is for F1 only.")
    missing = {tuple(_withheld(facts, shown, scores)) for scores in shown.results}
    if len(missing) == 1:
        yield from missing.pop()
    else:
        yield from _of_each(facts, shown, lambda scores: _withheld(facts, shown, scores))


def conditions(facts: Facts, shown: Shown) -> list[str]:
    """How the counts were chosen and how to read them. These give no result away."""
    say = facts.say
    said = _thresholds(facts, shown)
    said += _of_each(facts, shown, lambda scores: _origins(facts, scores))
    if shown.rows and (hidden := facts.hidden(shown.rows)):
        said.append(
            say.many(
                "Not shown here: {n} class, which the averages include.",
                "Not shown here: {n} classes, which the averages include.",
                hidden,
            )
            if _averages_cover_the_rest(facts, shown)
            else say.many("Not shown here: {n} class.", "Not shown here: {n} classes.", hidden)
        )
    if shown.grid and facts.options.cell_form != "count":
        said.append(
            say("Shares are of each predicted class, rounded.")
            if facts.options.normalize == "predicted"
            else say("Shares are of each actual class, rounded.")
        )
    if facts.formula.beta != 1:
        _, fp, fn = facts.formula.weights
        beta = facts.formula.beta
        said.append(
            say(
                "With beta = {beta}, an {FN} weighs {fn} and an {FP} weighs {fp}.",
                beta=beta,
                fn=fn,
                fp=fp,
            )
        )
    return said


def _has_no_hit(scores: Scores) -> bool:
    tallies = scores.counts.met.values()
    # Of two classes, a true negative is a right prediction, and so may an uncounted one be.
    if scores.counts.positive is not None and scores.positive.tally.tn != 0:
        return False
    return not any(tally.tp for tally in tallies) and any(t.fp or t.fn for t in tallies)


def _which(facts: Facts, labels: Sequence[str], shown: Shown) -> str:
    """Classes by name while they are few and on the figure, otherwise by number."""
    if len(labels) > _MOST_NAMED or (shown.rows and not set(labels).issubset(shown.rows)):
        return facts.terms.classes(len(labels))
    names = facts.say.listing(list(map(inert, labels)))
    return facts.say.many("class {names}", "classes {names}", len(labels), names=names)


def _undefined_rates(facts: Facts, shown: Shown, scores: Scores) -> Iterator[str]:
    """What was done about 0/0, wherever an average met one."""
    say = facts.say
    if not scores.complete:
        return
    for rate in (Rate.PRECISION, Rate.RECALL):
        if labels := [s.label for s in scores.present if not rate.of(s.tally).bottom]:
            why = say("no actual example") if rate.is_of_actual else say("never predicted")
            slots = {"Rate": facts.terms.headings[rate], "which": _which(facts, labels, shown)}
            if scores.stand_in is None:
                yield say(
                    "{Rate} is undefined for {which} ({reason}) and is left out of averages.",
                    **slots,
                    reason=why,
                )
            else:
                yield say(
                    "{Rate} is undefined for {which} ({reason}) and counts as {value} in averages.",
                    **slots,
                    reason=why,
                    value=scores.stand_in.top,
                )


def rounding(facts: Facts, shown: Shown) -> list[str]:
    # Under a transposed matrix, recall has only a cell's width and so never has its fraction.
    has_recall_row = facts.options.transpose and shown.rows and shown.grid and shown.rates
    is_rounded = has_recall_row or (not shown.fractions and (shown.rates or shown.scores))
    return [facts.say("Rates are rounded.")] if is_rounded and not facts.options.blank else []


def cautions(facts: Facts, shown: Shown) -> list[str]:
    """What the results themselves call for. A worksheet leaves these out."""
    say = facts.say
    if facts.options.blank:
        return [say("Write “undefined” for 0/0.")]
    warning = say("No prediction is right; the input may list errors only.")
    said = list(_of_each(facts, shown, lambda scores: [warning] if _has_no_hit(scores) else []))
    said += _intervals(facts, shown)
    said += rounding(facts, shown)
    if not shown.has_averages:
        return said
    if len(shown.results) <= _MOST_NAMED:
        said += _of_each(facts, shown, lambda scores: _undefined_rates(facts, shown, scores))
    elif any(next(_undefined_rates(facts, shown, scores), None) for scores in shown.results):
        stand_in = shown.results[0].stand_in
        said.append(
            say("An undefined rate counts as {value} in averages.", value=stand_in.top)
            if stand_in
            else say("An undefined rate is left out of averages.")
        )
    met = [
        {*(score.label for score in scores.present), *scores.counts.excluded}
        for scores in shown.results
        if scores.complete
    ]
    everywhere = set.intersection(*met) if met else set(facts.scored)
    if absent := [label for label in facts.scored if label not in everywhere]:
        which = _which(facts, absent, shown)
        said.append(
            say("Left out of a result’s averages where it has no example: {which}.", which=which)
            if len(met) > 1
            else say(
                "No actual or predicted example, so left out of averages: {which}.", which=which
            )
        )
    return said
