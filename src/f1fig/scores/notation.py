"""How counts and ratios are written. Only integers decide a digit."""

from f1fig.scores.ratio import Ratio

STAND_INS = {"zero": "counts as 0 in", "one": "counts as 1 in", "skip": "is left out of"}
SHORT_DIGITS = 4
"""An average is written as a fraction while its bottom has at most this many digits."""


def count(value: int) -> str:
    return str(value) if value < 10_000 else f"{value:,}"


def counted(ratio: Ratio) -> str:
    top, bottom = ratio
    return f"{top}/{bottom}" if top < 10_000 > bottom else f"{top:,}/{bottom:,}"


def rounded(ratio: Ratio, places: int) -> tuple[str, str]:
    """The sign (`=`, `≈`, `>` or `<`) that is true of the decimal, and the decimal."""
    one = 10**places
    units, rest = divmod(ratio.top * one, ratio.bottom)
    sign = "≈" if rest else "="
    units += 2 * rest >= ratio.bottom
    if rest and units == one:
        sign, units = ">", one - 1
    elif rest and units == 0:
        sign, units = "<", 1
    return sign, f"{units // one}.{units % one:0{places}}"


def decimal(ratio: Ratio, places: int) -> str:
    """`≈ 0.667` or `= 0.500`: every place is kept, so that a column lines up."""
    return " ".join(rounded(ratio, places)) if ratio.bottom else "undefined"


def _lowest(ratio: Ratio) -> str:
    return count(ratio.top) if ratio.bottom == 1 else counted(ratio)


def _with_decimal(text: str, ratio: Ratio, places: int) -> str:
    if ratio.top % ratio.bottom == 0:
        return text
    sign, digits = rounded(ratio, places)
    return f"{text} {sign} {digits.rstrip('0') if sign == '=' else digits}".lstrip()


def lowest_terms(ratio: Ratio) -> str:
    """`2/3` or `1`, for a ratio of counts."""
    reduced = ratio.reduced(60) if ratio.bottom else None
    return _lowest(reduced) if reduced else "undefined"


def worked(ratio: Ratio, places: int) -> str:
    """As counted, reduced if that differs, then as a decimal: `4/6 = 2/3 ≈ 0.667`."""
    if not ratio.bottom:
        return "undefined"
    text, lowest = counted(ratio), lowest_terms(ratio)
    return _with_decimal(text if lowest == text else f"{text} = {lowest}", ratio, places)


def equals_worked(ratio: Ratio, places: int) -> str:
    """What follows the name of a counted rate: `= 4/6 = 2/3 ≈ 0.667` or `is undefined`."""
    return f"= {worked(ratio, places)}" if ratio.bottom else "is undefined"


def equals(ratio: Ratio, places: int) -> str:
    """What follows the name of a derived value: `= 4/15 ≈ 0.267`, or `≈ 0.808` if long."""
    if not ratio.bottom:
        return "is undefined"
    short = ratio.reduced(SHORT_DIGITS)
    return _with_decimal(f"= {_lowest(short)}" if short else "", ratio, places)


def brief(ratio: Ratio, places: int) -> str:
    """A value inside a sentence: `2/3` while that is short, else `about 0.808`."""
    if not ratio.bottom:
        return "undefined"
    if short := ratio.reduced(3):
        return _lowest(short)
    sign, digits = rounded(ratio, places)
    return {"=": "", "≈": "about ", ">": "over ", "<": "under "}[sign] + digits


def percent(ratio: Ratio) -> str:
    sign, digits = rounded(ratio, 2)
    return f"{'' if sign == '=' else sign}{int(digits.replace('.', ''))}%"
