"""A sentence's tags in one cell, which would be counted as one class of a strange name."""

import re
from collections.abc import Collection, Iterable

from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

_TAG = regex(r"O|[BIESLU]-\S+")


def refuse(labels: Iterable[str], meant: Collection[str]) -> None:
    for label in labels:
        tags = re.findall(r"""[^\s,'"\[\]]+""", label) if "B-" in label else []
        if len(tags) > 1 and all(map(_TAG.fullmatch, tags)) and label not in meant:
            raise InputError(
                f"{quoted(label)} is a sequence of tags; flatten them to a row for each tag or, "
                "to score whole entities, give seqeval's classification report"
            )
