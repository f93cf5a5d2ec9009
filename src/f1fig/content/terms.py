"""What the counts, rates and scores are called, and how their formulas read."""

from fractions import Fraction
from functools import lru_cache

from f1fig.content.words import Words
from f1fig.scores.metrics import BLOCKS, Average, Formula, Part, Rate


class Terms:
    """The names that depend on the language, on `--terms` and on `--beta`."""

    def __init__(self, say: Words, medical: bool, beta: Fraction) -> None:
        self.say, self.formula = say, Formula(beta)
        self.f = self.formula.name.replace(".", say.notation.point)
        # Translators: true positives, false positives, false negatives and true negatives.
        parts = say("TP"), say("FP"), say("FN"), say("TN")
        self.parts = dict(zip(Part, parts, strict=True))
        self.spelt_out = {
            Part.TP: say("true positives"),
            Part.FP: say("false positives"),
            Part.FN: say("false negatives"),
            Part.TN: say("true negatives"),
        }
        self.rates = {Rate.PRECISION: say("precision"), Rate.RECALL: say("recall")}
        self.headings = {Rate.PRECISION: say("Precision"), Rate.RECALL: say("Recall")}
        """Each rate's name at the start of a sentence."""
        if medical:
            # Translators: positive predictive value and negative predictive value.
            ppv, npv = say("PPV"), say("NPV")
            self.rates = {Rate.PRECISION: ppv, Rate.RECALL: say("sensitivity")}
            self.rates |= {Rate.SPECIFICITY: say("specificity"), Rate.NPV: npv}
            self.headings = {Rate.PRECISION: ppv, Rate.RECALL: say("Sensitivity")}
            self.headings |= {Rate.SPECIFICITY: say("Specificity"), Rate.NPV: npv}
        say.set_standing(
            {part.name: name for part, name in self.parts.items()}
            | {
                "f": self.f,
                "precision": self.rates[Rate.PRECISION],
                "Precision": self.headings[Rate.PRECISION],
                "recall": self.rates[Rate.RECALL],
                "Recall": self.headings[Rate.RECALL],
            }
        )
        self.blocks = tuple(
            f"{weight if weight > 1 else ''}{self.parts[part]}"
            for weight, part in zip(self.formula.weights, BLOCKS, strict=True)
        )
        """`2TP`, `FP` and `FN`."""
        self.denominator = "+".join(self.blocks)
        self.f_formula = f"{self.blocks[0]}/({self.denominator})"
        self.formulas = {
            rate: "{0}/({0}+{1})".format(self.parts[rate.right], self.parts[rate.wrong])
            for rate in Rate
        }
        self.averages = {
            Average.MACRO: say("macro {f}"),
            Average.MICRO: say("micro {f}"),
            Average.WEIGHTED: say("weighted {f}"),
        }

    def harmonic(self, precision: str, recall: str, times: str = "") -> str:
        """The F-score from its two rates: `2PR/(P+R)`, or with a sign for `times`, in numbers."""
        both, fp, fn = (f"{weight}{times}" if weight > 1 else "" for weight in self.formula.weights)
        over, plus = (" ÷ ", " + ") if times else ("/", "+")
        return f"{both}{precision}{times}{recall}{over}({fn}{precision}{plus}{fp}{recall})"

    def counted(self, part: Part, count: int) -> str:
        """`2 true positives`"""
        say = self.say
        if part is Part.TP:
            return say.many("{n} true positive", "{n} true positives", count)
        if part is Part.FP:
            return say.many("{n} false positive", "{n} false positives", count)
        if part is Part.FN:
            return say.many("{n} false negative", "{n} false negatives", count)
        return say.many("{n} true negative", "{n} true negatives", count)

    def why_undefined(self, rate: Rate | None) -> str:
        say = self.say
        return {
            Rate.PRECISION: say("no positive predictions"),
            Rate.RECALL: say("no actual positives"),
            Rate.SPECIFICITY: say("no actual negatives"),
            Rate.NPV: say("no negative predictions"),
            None: say("no actual or predicted positives"),
        }[rate]

    def examples(self, count: int) -> str:
        return self.say.many("{n} example", "{n} examples", count)

    def classes(self, count: int) -> str:
        return self.say.many("{n} class", "{n} classes", count)


@lru_cache(maxsize=16)
def terms_for(language: str | None, words: str | None, medical: bool, beta: Fraction) -> Terms:
    return Terms(Words(language, words), medical, beta)
