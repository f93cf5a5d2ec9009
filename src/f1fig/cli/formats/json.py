"""Exact fractions for programs."""

import json
from collections.abc import Sequence

from f1fig.options import FigureOptions
from f1fig.scores.confusion import Confusion
from f1fig.support.messages import UNPRINTABLE


def write(results: Sequence[Confusion], options: FigureOptions) -> str:
    reports = [
        result.report(beta=options.beta, undefined=options.undefined, interval=options.interval)
        for result in results
    ]
    text = json.dumps(reports, indent=2, ensure_ascii=False)
    # JSON escapes only some of the characters that can drive a terminal.
    return UNPRINTABLE.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", text)
