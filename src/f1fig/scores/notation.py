"""How counts and ratios are written. Only integers decide a digit."""

from dataclasses import dataclass

from f1fig.scores.ratio import Ratio

SHORT_DIGITS = 4
"""An average is written as a fraction while its bottom has at most this many digits."""
Term = tuple[str, str]
"""A form of a number, after the sign (`=`, `≈`, `>` or `<`) that is true of it."""


def rounded(ratio: Ratio, places: int) -> tuple[str, int]:
    """The sign that is true of the decimal, and the decimal in units of its last place."""
    one = 10**places
    units, rest = divmod(ratio.top * one, ratio.bottom)
    units += 2 * rest >= ratio.bottom
    if rest and units == one:
        return ">", one - 1
    if rest and units == 0:
        return "<", 1
    return "≈" if rest else "=", units


@dataclass(frozen=True)
class Notation:
    """One way to write numbers. Every ratio given to it must be defined."""

    places: int = 3
    form: str = "exact"
    """`exact`, `decimal` or `percent`."""
    point: str = "."
    group: str = ","
    percent: str = "{number}%"

    def amount(self, value: int) -> str:
        """A count in a sentence."""
        return f"{value:,}".replace(",", self.group)

    def count(self, value: int) -> str:
        """A count in a cell or a formula."""
        return str(value) if value < 10_000 else self.amount(value)

    def fraction(self, ratio: Ratio) -> str:
        top, bottom = ratio
        if top < 10_000 > bottom:
            return f"{top}/{bottom}"
        return f"{self.amount(top)}/{self.amount(bottom)}"

    def lowest(self, ratio: Ratio) -> str:
        """`2/3` or `1`, for a ratio of counts."""
        reduced = ratio.reduced(60) or ratio
        return self.count(reduced.top) if reduced.bottom == 1 else self.fraction(reduced)

    def rounded(self, ratio: Ratio) -> tuple[str, int]:
        return rounded(ratio, max(2, self.places) if self.form == "percent" else self.places)

    def decimal(self, ratio: Ratio, *, trimmed: bool = False) -> Term:
        """With every place, so that a column lines up, unless it is exact and `trimmed`."""
        sign, units = self.rounded(ratio)
        places = max(0, self.places - 2) if self.form == "percent" else self.places
        text = str(units)
        if places:
            text = text.zfill(places + 1)
            digits = text[-places:].rstrip("0") if trimmed and sign == "=" else text[-places:]
            text = f"{text[:-places]}{self.point}{digits}" if digits else text[:-places]
        return sign, self.percent.format(number=text) if self.form == "percent" else text

    def cell(self, ratio: Ratio) -> str:
        """For a column that says once that it is rounded. Only `>` and `<` are kept."""
        sign, text = self.decimal(ratio)
        return sign + text if sign in "<>" else text

    def terms(self, ratio: Ratio, *, counted: bool, reduced: bool = True) -> list[Term]:
        """As counted, in lowest terms, then as a decimal: `4/6 = 2/3 ≈ 0.667`.

        Unless `reduced`, lowest terms are left out where they are no easier to read.
        """
        decimal = self.decimal(ratio, trimmed=True)
        if self.form != "exact":
            return [decimal]
        short = ratio.reduced(60 if counted else SHORT_DIGITS)
        terms = [("=", self.fraction(ratio))] if counted else []
        if short is None:
            return [*terms, decimal]
        is_new = not counted or short != ratio or short.bottom == 1
        if is_new and (reduced or short.bottom < 20 or not counted):
            terms.append(
                ("=", self.count(short.top) if short.bottom == 1 else self.fraction(short))
            )
        return terms if short.bottom == 1 else [*terms, decimal]


def after_name(terms: list[Term]) -> str:
    """`= 4/6 = 2/3 ≈ 0.667`"""
    return " ".join([f"{sign} {text}" for sign, text in terms])


def alone(terms: list[Term]) -> str:
    """`4/6 = 2/3 ≈ 0.667`, or `≈ 0.808`."""
    sign, first = terms[0]
    return after_name(terms) if sign != "=" else f"{first} {after_name(terms[1:])}".rstrip()
