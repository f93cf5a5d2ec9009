"""What a figure knows before anything is placed. Each number is one `Fact`, written once."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from f1fig.content.scales import Scales, scales_of
from f1fig.content.terms import terms_for
from f1fig.content.words import Words
from f1fig.layout.measure import inert
from f1fig.options import FigureOptions
from f1fig.scores import intervals
from f1fig.scores.counts import Counts
from f1fig.scores.intervals import Interval, Withheld
from f1fig.scores.metrics import Average, ClassScore, Part, Rate, Scores
from f1fig.scores.notation import Notation, after_name, alone
from f1fig.scores.ratio import UNDEFINED, Ratio
from f1fig.scores.spelling import loosely
from f1fig.support.errors import InputError
from f1fig.support.memo import Memo
from f1fig.support.messages import quoted, quoted_list


class Topic(Enum):
    """What a step can show, beside the counts, rates and averages."""

    BODY = auto()
    OWN_COUNTS = auto()
    BLOCKS = auto()
    BOTH_RATES = auto()
    SCORE = auto()
    ACCURACY = auto()
    BEST = auto()
    DISCLAIMER = auto()


class Named(NamedTuple):
    """The topic of a card or a step that has one of its own."""

    name: str


Subject = Topic | Part | Rate | Average | Named


class Fact(NamedTuple):
    key: Subject
    name: str
    working: str
    """Its formula, or what it means."""
    value: Ratio
    counted: bool = True
    """Whether its top and bottom are counts, worth showing before they are reduced."""
    interval: Interval | None = None

    @property
    def point(self) -> "Fact":
        """The value alone, for where its interval is set apart."""
        return self._replace(interval=None) if self.interval else self


class Shown(NamedTuple):
    """What one page displays. Its words must tell no more."""

    results: tuple[Scores, ...]
    rows: tuple[str, ...] = ()
    """The classes that have a row. A two-class figure has none."""
    grid: bool = False
    """Whether there is a grid, whatever its cells hold."""
    cells: bool = False
    """Whether each cell's count is there."""
    counts: bool = False
    """Whether each row's TP, FP and FN are there."""
    rates: bool = False
    scores: bool = False
    fractions: bool = True
    """Whether the rates and scores are fractions. If not, they are rounded."""
    averages: tuple[Average, ...] = ()
    cards: tuple[str, ...] = ()

    @property
    def has_averages(self) -> bool:
        return bool(self.averages) or "averages" in self.cards


def wording(text: str) -> str:
    """A user's title or caption, made inert. It may keep its line breaks."""
    return "\n".join(map(inert, text.replace("\r\n", "\n").split("\n")))


def scored_among(scores: Scores, labels: Iterable[str]) -> list[ClassScore]:
    """The scores of those classes that the result does not exclude."""
    return [scores.of(label) for label in labels if label not in scores.counts.excluded]


@lru_cache(maxsize=16)
def _notation(say: Words, places: int, form: str) -> Notation:
    return replace(say.notation, places=places, form=form)


class Facts(Memo):
    def __init__(
        self, counts: Sequence[Counts], options: FigureOptions, scales: Scales | None = None
    ) -> None:
        super().__init__()
        self.options = options
        medical = options.terms == "medical"
        self.terms = terms_for(options.lang, options.words, medical, options.beta)
        self.say, self.formula, self.f = self.terms.say, self.terms.formula, self.terms.f
        self.numbers = _notation(self.say, options.digits, options.numbers)
        counts = [each.tuned(options.beta) for each in counts]
        self.results = tuple(Scores(each, self.formula, options.undefined) for each in counts)
        self.scales = scales or scales_of(self.results, options.sort)
        self.by_class = any(each.positive is None for each in counts)
        """Whether every class is scored. If not, each result scores its positive class."""
        self.has_cells = all(each.cells is not None for each in counts)
        self.excluded = frozenset(label for each in counts for label in each.excluded)
        self.obstacle = next(filter(None, map(intervals.obstacle, counts)), None)
        """Why nothing in the figure can have an interval, if that is so."""

    @property
    def level(self) -> float | None:
        """The level of the intervals that are asked for. On a worksheet they would be clues."""
        return None if self.options.blank else self.options.interval

    def _with(self, **changes: Any) -> "Facts":
        """With options that change what is shown, and none of the numbers."""
        other = copy(self)
        other.options, other._kept = replace(self.options, **changes), {}
        return other

    def without_intervals(self) -> "Facts":
        return self._with(interval=None) if self.level else self

    def blanked(self) -> "Facts":
        """The same results, as a worksheet has them."""
        return self._with(blank=True)

    @cached_property
    def shares(self) -> Notation:
        """How a cell's share reads: `96%`, or `0.96` where rates are decimals."""
        form = "decimal" if self.numbers.form == "decimal" else "percent"
        return _notation(self.say, 2, form)

    def _level_for(self, score: ClassScore | None = None) -> float | None:
        # A row with no label pools classes, and so can count one error twice.
        return None if self.obstacle or (score and not score.label) else self.level

    def rate(self, rate: Rate, score: ClassScore) -> Fact:
        terms, value, level = self.terms, rate.of(score.tally), self._level_for(score)
        interval = intervals.of_share(value, level) if level else None
        return Fact(rate, terms.rates[rate], terms.formulas[rate], value, interval=interval)

    def score(self, score: ClassScore) -> Fact:
        level = self._level_for(score)
        interval = intervals.of_f1(score, level) if level and self.formula.beta == 1 else None
        return Fact(Topic.SCORE, self.f, self.terms.f_formula, score.f, interval=interval)

    def accuracy(self, scores: Scores) -> Fact:
        say, value, level = self.say, scores.accuracy or UNDEFINED, self._level_for()
        name, working = say("accuracy"), say("right predictions over all examples")
        interval = intervals.of_share(value, level) if level else None
        return Fact(Topic.ACCURACY, name, working, value, interval=interval)

    def average_interval(self, kind: Average, scores: Scores) -> Interval | Withheld | None:
        level = self._level_for()
        return intervals.of_average(kind, scores, level, self.options.macro) if level else None

    def average(self, kind: Average, scores: Scores) -> Fact:
        fact, found = self._average(kind, scores), self.once(Facts.average_interval, kind, scores)
        return fact._replace(interval=found) if isinstance(found, Interval) else fact

    def _average(self, kind: Average, scores: Scores) -> Fact:
        say, name = self.say, self.terms.averages[kind]
        if kind is Average.MICRO:
            meaning = say("from pooled counts")
            if scores.micro_is_accuracy:
                meaning = say("from pooled counts; equals accuracy")
            return Fact(kind, name, meaning, scores.micro.f)
        if kind is Average.WEIGHTED:
            meaning = say("class {f}s weighted by actual count")
            return Fact(kind, name, meaning, scores.weighted_f, counted=False)
        if self.options.macro == "f1-of-means":
            name, meaning = say("macro {f} of means"), say("{f} of macro {precision} and {recall}")
            return Fact(kind, name, meaning, scores.f_of_means, counted=False)
        classes = len(scores.present)
        meaning = say.many("mean of {n} class {f}", "mean of the {n} class {f}s", classes)
        return Fact(kind, name, meaning, scores.macro_f, counted=False)

    def headline(self, scores: Scores) -> Fact:
        """The one score by which results are ranked."""
        return self.average(Average.MACRO, scores) if self.by_class else self.score(scores.positive)

    def ends(self, interval: Interval) -> str:
        """`(0.261–0.919)`"""
        return interval.written(self.numbers)

    def with_interval(self, text: str, fact: Fact) -> str:
        return f"{text} {self.ends(fact.interval)}" if fact.interval else text

    def value(self, fact: Fact, *, reduced: bool = True) -> str:
        """`4/6 = 2/3 ≈ 0.667`"""
        if not fact.value.bottom:
            return self.say("undefined")
        return alone(self.numbers.terms(fact.value, counted=fact.counted, reduced=reduced))

    def tail(self, fact: Fact, *, reduced: bool = True) -> str:
        """`= 4/6 = 2/3 ≈ 0.667`"""
        if not fact.value.bottom:
            return self.say("undefined")
        terms = self.numbers.terms(fact.value, counted=fact.counted, reduced=reduced)
        return self.with_interval(after_name(terms), fact)

    def equation(self, fact: Fact, *, reduced: bool = True, fractions: bool = True) -> str:
        """`F1 = 4/6 = 2/3 ≈ 0.667`"""
        if not fact.value.bottom:
            return self.say("{name} is undefined", name=fact.name)
        if not fractions:
            text = f"{fact.name} {after_name([self.numbers.decimal(fact.value)])}"
            return self.with_interval(text, fact)
        return f"{fact.name} {self.tail(fact, reduced=reduced)}"

    def brief(self, ratio: Ratio) -> str:
        """A value inside a sentence: `2/3` while that is short, else `about 0.808`."""
        say = self.say
        if not ratio.bottom:
            return say("undefined")
        if self.numbers.form == "exact" and (short := ratio.reduced(2)):
            return self.numbers.lowest(short)
        sign, value = self.numbers.decimal(ratio)
        if sign in "<>":
            return (
                say("over {value}", value=value)
                if sign == ">"
                else say("under {value}", value=value)
            )
        return value if sign == "=" else say("about {value}", value=value)

    def leaders(self, values: Sequence[Ratio]) -> list[int]:
        """The positions of the highest defined value, and of those that print like it."""
        printed = {at: self.numbers.rounded(v)[1] for at, v in enumerate(values) if v.bottom}
        highest = max(printed.values(), default=None)
        return [at for at, units in printed.items() if units == highest]

    def winners(self, values: Sequence[Ratio]) -> list[bool]:
        """Which values are marked as the highest. None is, if all of them lead."""
        best = self.leaders(values)
        return [at in best and len(best) < len(values) for at in range(len(values))]

    def name(self, scores: Scores, *, opening: bool = False) -> str:
        """`grid A`, `logistic`, or nothing for a result that is alone and unnamed.

        With `opening`, it is the form that starts a sentence.
        """
        if not scores.counts.name and len(self.results) == 1:
            return ""
        say, name = self.say, inert(scores.counts.name or "")
        is_letter = not self.by_class and all(len(s.counts.name or "") < 2 for s in self.results)
        if name and not is_letter:
            return name
        name = name or str(self.results.index(scores) + 1)
        if self.by_class:
            return say("Result {name}", name=name) if opening else say("result {name}", name=name)
        return say("Grid {name}", name=name) if opening else say("grid {name}", name=name)

    def about(self, scores: Scores, sentence: str) -> str:
        """The sentence, led by the result's name where there are several."""
        if len(self.results) == 1:
            return sentence
        return self.say("{name}: {text}", name=self.name(scores, opening=True), text=sentence)

    def threshold(self, scores: Scores) -> str:
        return (
            repr(scores.counts.shown_threshold).removesuffix(".0").replace(".", self.numbers.point)
        )

    def two_labels(self, scores: Scores) -> tuple[str, str]:
        """A two-class result's positive and negative class, as they are shown."""
        positive, negative = scores.positive.label, scores.counts.negative
        if negative == f"not {positive}":
            return inert(positive), self.say("not {label}", label=inert(positive))
        return inert(positive), inert(negative)

    def class_name(self, label: str) -> str:
        """A class as a sentence names it. A bare `3` or `a` would not read as a name."""
        if len(label) > 1 and label[0].isalpha():
            return inert(label)
        return self.say("class {label}", label=inert(label))

    @cached_property
    def same_examples(self) -> bool:
        """Whether the results' actual counts agree, as those of models on one test set do."""
        if len({scores.counts.total for scores in self.results} - {None}) > 1:
            return False
        supports: dict[str, int] = {}
        for scores in self.results:
            # A two-class result says nothing of a class that it did not count.
            for label in self.scales.order if self.by_class else scores.by_class:
                support = scores.of(label).support
                if supports.setdefault(label, support) != support:
                    return False
        return True

    @cached_property
    def scored(self) -> tuple[str, ...]:
        """The class order, less the classes that are excluded wherever they occur."""
        if not self.excluded:
            return self.scales.order
        kept = {score.label for scores in self.results for score in scores.present}
        return tuple(c for c in self.scales.order if c in kept or c not in self.excluded)

    def hidden(self, rows: Sequence[str]) -> int:
        """How many classes have a score but no row."""
        return len(self.scored) - len(set(rows).intersection(self.scored)) if self.by_class else 0

    def named_classes(self, scores: Scores, shown: Shown) -> list[ClassScore]:
        """The scored classes that a page may speak of."""
        labels = shown.rows if self.by_class else list(scores.by_class)
        return scored_among(scores, labels) or scored_among(scores, scores.by_class)

    def subjects(self, scores: Scores, shown: Shown) -> list[ClassScore]:
        """The classes whose F-score a page is about."""
        return self.named_classes(scores, shown) if self.by_class else [scores.positive]

    @cached_property
    def example(self) -> str:
        """The class that a lesson works through: one with three counts that are not 0 or, failing
        that, with a hit. Among those it is the lowest, which a worksheet must not tell."""
        if (wanted := self.options.example) is not None:
            found = [c for c in self.scored if c == wanted] or [
                c for c in self.scored if loosely(c) == loosely(wanted)
            ]
            if len(found) != 1:
                raise InputError(
                    f"--example {quoted(wanted)} is not a scored class; "
                    f"they are {quoted_list(self.scored)}"
                )
            return found[0]
        classes = self.results[0].lowest_first
        best = max(classes, key=lambda s: (all(s.tally[:3]), s.tally.tp > 0), default=None)
        return best.label if best and not self.options.blank else self.scored[0]

    def against_the_rest(self, label: str, most: int) -> "Facts":
        """The first results that score a class, as two-class results with it as positive."""
        counts = [
            replace(
                each,
                classes=(label, f"not {label}"),
                cells=None,
                given={label: each.tally(label)},
                positive=label,
                examples=each.total,
                excluded=(),
                name=each.name or (self.name(scores) or None),
            )
            for scores in self.results
            if label not in (each := scores.counts).excluded
        ]
        return Facts(counts[:most], self.options)

    def lowest(self, count: int) -> tuple[str, ...]:
        """The classes on which the results do worst, in the order that their rows take."""
        worst: dict[str, tuple[int, int]] = {}
        for scores in self.results:
            for score in scores.lowest_first[:count]:
                rank = (score.f.rank, -score.f.bottom)
                worst[score.label] = min(rank, worst.get(score.label, rank))
        absent = [label for label in self.scored[: count + len(worst)] if label not in worst]
        chosen = [*sorted(worst, key=worst.__getitem__), *absent][:count]
        if self.options.sort in (None, "f1"):
            return tuple(chosen)
        return tuple(filter(set(chosen).__contains__, self.scales.order))
