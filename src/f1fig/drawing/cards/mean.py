"""The score as the harmonic mean of precision and recall, on a number line."""

from dataclasses import replace

from f1fig.content.facts import Fact, Facts, Shown, Topic
from f1fig.drawing.cards.card import Card
from f1fig.drawing.kit import Kit
from f1fig.layout.axes import NumberLine, Point, place_among_tenths
from f1fig.layout.boxes import Align, Box
from f1fig.layout.measure import inert
from f1fig.layout.scene import Paint
from f1fig.layout.stacks import Stack
from f1fig.scores.metrics import ClassScore, Rate, Scores
from f1fig.scores.ratio import Ratio, weighted_mean


def _subject(facts: Facts, shown: Shown, scores: Scores) -> ClassScore:
    """Of many classes, the one whose precision and recall are furthest apart."""
    return max(facts.subjects(scores, shown), key=lambda s: s.precision.distance(s.recall).rank)


def _plain_mean(facts: Facts, score: ClassScore) -> Fact:
    value = weighted_mean([(score.precision, 1), (score.recall, 1)])
    return Fact(Topic.SCORE, facts.say("plain mean"), "", value, counted=False)


def _symbols(facts: Facts, shown: Shown) -> tuple[str, str] | None:
    """P and R, unless a class on the page is called one of them, or the rates are not."""
    on_page = {label for s in shown.results for label in s.counts.classes} if shown.grid else set()
    symbols = facts.say("P"), facts.say("R")
    return symbols if facts.options.terms == "ml" and on_page.isdisjoint(symbols) else None


def _tenths(facts: Facts, shown: Shown) -> tuple[int, int]:
    """One axis for every result, over only the tenths that they need, so that means stay apart."""
    subjects = (_subject(facts, shown, scores) for scores in facts.results)
    rates = [rate for score in subjects for rate in (score.precision, score.recall) if rate.bottom]
    low = min(10 * rate.top // rate.bottom for rate in rates)
    high = max(-(-10 * rate.top // rate.bottom) for rate in rates)
    return max(0, low - 1), min(10, high + 1)


class Mean(Card):
    def heading(self, facts: Facts) -> str:
        return facts.say("{f} is a harmonic mean")

    def question(self, facts: Facts) -> str:
        return facts.say("{f} is the harmonic mean of {precision} and {recall}.")

    def finding(self, facts: Facts, shown: Shown, scores: Scores) -> str:
        say, score = facts.say, _subject(facts, shown, scores)
        p, r, value = map(facts.brief, (score.precision, score.recall, score.f))
        if not (score.precision.bottom and score.recall.bottom):
            text = say("One rate is undefined, so the counts alone give {f}: {value}.", value=value)
        elif not score.precision.minus(score.recall).top:
            text = say("Both rates are {value}, so {f} and their plain mean are too.", value=p)
        else:
            slots = {
                "p": p,
                "r": r,
                "value": value,
                "mean": facts.brief(_plain_mean(facts, score).value),
            }
            text = (
                say(
                    "{f} is {value}, nearer the lower of {p} and {r} than their plain mean, "
                    "{mean}.",
                    **slots,
                )
                if facts.formula.beta == 1 and value != slots["mean"]
                else say(
                    "{f} is {value}, between {p} and {r}; their plain mean is {mean}.", **slots
                )
            )
        if not facts.by_class:
            return text
        return say("Class {label}: {text}", label=inert(score.label), text=text)

    def prompts(self, facts: Facts, shown: Shown, scores: Scores) -> list[str]:
        return [self.formula(facts, shown), facts.say("plain mean")]

    def formula(self, facts: Facts, shown: Shown) -> str:
        if symbols := _symbols(facts, shown):
            return f"{facts.f} = {facts.terms.harmonic(*symbols)}"
        precision, recall = (facts.terms.rates[rate] for rate in (Rate.PRECISION, Rate.RECALL))
        return f"{facts.f} = {facts.terms.harmonic(precision, recall, ' × ')}"

    def contents(self, kit: Kit, shown: Shown, scores: Scores) -> Box:
        facts, style, score = kit.facts, kit.style, _subject(kit.facts, shown, scores)
        formula = kit.prose(kit.strong(self.formula(facts, shown)), 24)
        said = kit.prose(kit.quiet(self.finding(facts, shown, scores)), 24)
        if not (score.precision.bottom and score.recall.bottom):
            return Stack([formula, said], style.snug, align=Align.START)
        dot, (low, high) = style.em(0.8), _tenths(facts, shown)

        def point(fact: Fact, fill: str, symbol: str = "") -> Point:
            name = kit.strong(f"{fact.name} {symbol}".rstrip(), 0, "middle")
            value = kit.quiet(facts.value(fact._replace(counted=False)), 0, "middle")
            place = place_among_tenths(*fact.value, low, high)
            return Point(place, Stack([name, value]), Paint(fill, "ink", dot, style.hair))

        symbols = _symbols(facts, shown) or ("", "")
        rates = (facts.rate(rate, score) for rate in (Rate.PRECISION, Rate.RECALL))
        ends = (
            replace(facts.numbers, places=1).decimal(Ratio(end, 10), trimmed=True)
            for end in (low, high)
        )
        line = NumberLine(
            [point(*each) for each in zip(rates, ("fp", "fn"), symbols, strict=True)],
            [point(facts.score(score), "tp"), point(_plain_mean(facts, score), "paper")],
            [kit.quiet(text) for _, text in ends],
            dot,
        )
        return Stack([formula, line, said], style.snug, loose=style.size, align=Align.START)
