"""What a figure knows before anything is placed, and the plan of what it shows."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from f1fig.layout.measure import inert, unisolated
from f1fig.options import FigureOptions
from f1fig.scores import notation
from f1fig.scores.classes import merged_order, natural_order
from f1fig.scores.confusion import Confusion
from f1fig.scores.metrics import ClassScore, Formula, Scores
from f1fig.scores.ratio import Ratio

COUNTABLE_BLOCKS = 40
"""Denominators up to this are drawn as blocks that one can count."""


class Scales(NamedTuple):
    """What results must share for their figures to be compared."""

    order: tuple[str, ...]
    largest_error: int
    largest_denominator: int


def scales_of(results: Iterable[Scores], sort: str | None) -> Scales:
    """One pass, so that a batch of any length need not hold every result's scores at once."""
    orders: dict[tuple[str, ...], None] = {}
    sums: dict[str, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    error = denominator = 0
    for scores in results:
        orders[scores.counts.classes] = None
        drawn = scores.present if scores.counts.positive is None else [scores.positive]
        error = max(error, *scores.errors.values(), 0)
        denominator = max(denominator, *(score.f.bottom for score in drawn), 0)
        for score in scores.present if sort else ():
            top, bottom, support = sums[score.label]
            sums[score.label] = top + score.f.top, bottom + score.f.bottom, support + score.support

    def rank(label: str) -> tuple[bool, int]:
        top, bottom, support = sums[label]
        return not bottom, Ratio(top, bottom).rank if sort == "f1" else -support

    order = merged_order(orders)
    if sort:
        order = natural_order(order) if sort == "label" else tuple(sorted(order, key=rank))
    return Scales(order, error, denominator)


class Plan(NamedTuple):
    """One way to arrange a figure. Layout tries plans from the fullest to the leanest."""

    view: str
    panels: tuple[str, ...]
    shown: tuple[str, ...] = ()
    """The classes that get a row."""
    across: int = 1
    """Results side by side."""
    folds: int = 0
    """How many times parts that would stand side by side are moved below."""

    @property
    def contents(self) -> tuple[object, ...]:
        """What it shows, apart from how that is arranged."""
        return self.view, self.panels, self.shown

    @property
    def has_view(self) -> bool:
        return not {"grid", "rates", "blocks"}.isdisjoint(self.panels)

    @property
    def shows_cells(self) -> bool:
        return "grid" in self.panels and self.view != "summary"

    def shows_every_count(self, facts: "Facts") -> bool:
        if facts.two_class:
            return self.shows_cells
        if len(self.shown) < len(facts.scales.order):
            return False
        matrices = any(scores.counts.cells is not None for scores in facts.results)
        return self.shows_cells if matrices else "blocks" in self.panels


class Facts:
    def __init__(
        self, counts: Sequence[Confusion], options: FigureOptions, scales: Scales | None = None
    ) -> None:
        self.options = options
        self.formula = Formula(options.beta)
        self.f = self.formula.name
        self.results = [Scores(each, self.formula, options.undefined) for each in counts]
        self.scales = scales or scales_of(self.results, options.sort)
        self.two_class = all(each.positive is not None for each in counts)
        self.has_cells = all(each.cells is not None for each in counts)
        self.memo: dict[Hashable, Any] = {}
        """Where a panel keeps slow findings, since layout may build it several times."""
        self.macro_name = f"macro {self.f}"
        if options.macro == "f1-of-means":
            self.macro_name += " of means"

    @cached_property
    def title(self) -> str:
        if self.options.title is not None:
            return wording(self.options.title)
        first = self.results[0].counts
        if self.two_class:
            positives = {scores.counts.positive for scores in self.results}
            if positives == {"P"} or len(positives) > 1:
                return f"{self.f} from counts"
            return f"{self.f} for {class_name(first.positive or '')}"
        named = len(self.results) == 1 and first.name
        return f"{self.f} by class" + (f": {inert(first.name or '')}" if named else "")

    @property
    def spoken_title(self) -> str:
        """The title for a file's metadata, which must not be empty even if the heading is."""
        return unisolated(self.title).strip() or self.f

    @cached_property
    def same_examples(self) -> bool:
        """Whether the results' actual counts agree, as those of models on one test set do."""
        if len({scores.counts.total for scores in self.results} - {None}) > 1:
            return False
        supports: dict[str, int] = {}
        for scores in self.results:
            # A two-class result says nothing of a class that it did not count.
            for label in scores.by_class if self.two_class else self.scales.order:
                support = scores.of(label).support
                if supports.setdefault(label, support) != support:
                    return False
        return True

    @cached_property
    def excluded(self) -> frozenset[str]:
        """The classes that any result excludes."""
        return frozenset(label for scores in self.results for label in scores.counts.excluded)

    @cached_property
    def scored(self) -> tuple[str, ...]:
        """The class order, less the classes that are excluded wherever they occur."""
        kept = {score.label for scores in self.results for score in scores.present}
        return tuple(c for c in self.scales.order if c in kept or c not in self.excluded)

    def hidden(self, plan: Plan) -> int:
        """How many classes have a score but no row."""
        return 0 if self.two_class else len(set(self.scored).difference(plan.shown))

    def example(self, shown: Sequence[str]) -> str:
        """The class that a lesson works through: the lowest, which a worksheet must not tell."""
        if self.options.blank:
            return next(label for label in self.scored if label in shown)
        return self.lowest(1)[0]

    def name(self, scores: Scores) -> str:
        """What a result is called: `grid A`, `logistic`, or nothing if it is alone and unnamed."""
        name = scores.counts.name
        if not name and len(self.results) > 1:
            return f"{'grid' if self.two_class else 'result'} {self.results.index(scores) + 1}"
        if not name:
            return ""
        lettered = self.two_class and all(len(s.counts.name or "") < 2 for s in self.results)
        return f"grid {inert(name)}" if lettered else inert(name)

    def about(self, scores: Scores, sentence: str) -> str:
        """The sentence, led by the result's name where there are several."""
        return f"{self.name(scores)}: {sentence}" if len(self.results) > 1 else sentence

    def macro(self, scores: Scores) -> Ratio:
        return scores.f_of_means if self.options.macro == "f1-of-means" else scores.macro_f

    def headline(self, scores: Scores) -> Ratio:
        """The one score by which results are ranked."""
        return scores.positive.f if self.two_class else self.macro(scores)

    def worked(self, ratio: Ratio) -> str:
        return notation.equals_worked(ratio, self.options.digits)

    def equals(self, ratio: Ratio) -> str:
        return notation.equals(ratio, self.options.digits)

    def brief(self, ratio: Ratio) -> str:
        return notation.brief(ratio, self.options.digits)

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

    def leaders(self, values: Sequence[Ratio]) -> list[int]:
        """The positions of the highest defined value, and of those that print like it."""
        printed = {
            index: notation.rounded(value, self.options.digits)[1]
            for index, value in enumerate(values)
            if value.bottom
        }
        # All have one digit before the point and as many after it, so they sort as text.
        highest = max(printed.values(), default=None)
        return [index for index, digits in printed.items() if digits == highest]


def scored_among(scores: Scores, labels: Iterable[str]) -> list[ClassScore]:
    """The scores of those classes that the result does not exclude."""
    return [scores.of(label) for label in labels if label not in scores.counts.excluded]


def wording(text: str) -> str:
    """A user's title or caption, made inert. It may keep its line breaks."""
    return "\n".join(map(inert, text.replace("\r\n", "\n").split("\n")))


def class_name(label: str) -> str:
    """A class as a sentence names it. A bare `3` or `a` would not read as a name."""
    return f"class {inert(label)}" if len(label) < 2 or not label[0].isalpha() else inert(label)
