"""Which columns of a table hold the labels, the groups and the counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from f1fig.inputs import vocabulary
from f1fig.inputs.shapes.axes import is_numbered
from f1fig.inputs.table import column_index
from f1fig.inputs.vocabulary import qualified_role, role_of, squashed
from f1fig.options import InputOptions
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted, quoted_list

Sample = Callable[[], Sequence[Sequence[str]]]
"""Gives the first rows, for a message that needs them."""
_FRACTIONAL = regex(r"[-+]?[0-9]*[.,][0-9]*[1-9][0-9]*([eE][-+]?[0-9]+)?")


class Columns(NamedTuple):
    actual: int
    predicted: int
    by: int | None
    weight: int | None
    pooling: tuple[int, ...]
    """Unused columns such as `model`, which are read only to see if they have several values."""
    more_predicted: tuple[int, ...] = ()
    more_by: tuple[int, ...] = ()

    @property
    def models(self) -> tuple[int, ...]:
        return self.predicted, *self.more_predicted

    @property
    def groups(self) -> tuple[int, ...]:
        return () if self.by is None else (self.by, *self.more_by)

    @property
    def used(self) -> tuple[int, ...]:
        """The columns of one model's key."""
        weight = () if self.weight is None else (self.weight,)
        return self.actual, self.predicted, *self.groups, *weight


def are_given(options: InputOptions) -> bool:
    """Whether an option names a column of labels or scores."""
    return any(name is not None for name in (options.actual, *options.predicted, options.score))


def candidates(header: Sequence[str], predicted_known: bool = False) -> dict[str, list[int]]:
    """The columns whose names say that they are actual or predicted."""
    roles = [role_of(name) for name in header]
    found = {role: [at for at, own in enumerate(roles) if own == role] for role in vocabulary.OTHER}
    if not found["predicted"]:
        # `pred_species` pairs with `true_species`, or with `species`.
        qualified = [qualified_role(name) for name in header]
        for at, own in enumerate(qualified):
            if own and own[0] == "predicted":
                pairs = [i for i, other in enumerate(qualified) if other == ("actual", own[1])]
                pairs = pairs or [i for i, name in enumerate(header) if squashed(name) == own[1]]
                found["predicted"] += [at] * bool(pairs)
                found["actual"] += [i for i in pairs if i not in found["actual"]]
    # A `target` beside a `label` may be a topic or a translation, so that is left to the user.
    ambiguous = all(squashed(header[at]) in vocabulary.AMBIGUOUS_ACTUAL for at in found["actual"])
    if ambiguous and (found["predicted"] or predicted_known):
        found["actual"] += [
            i for i, n in enumerate(header) if squashed(n) in vocabulary.WEAK_ACTUAL
        ]
    return found


def ask_about_count(header: Sequence[str], at: int, doubt: str, more: str = "") -> InputError:
    name = quoted(header[at])
    return InputError(
        f"the column {name} {doubt}; "
        f"give --count {at + 1 if header[at].isdigit() else name} or --count none{more}"
    )


def _separating(rows: Sequence[Sequence[str]], used: Sequence[int], free: list[int]) -> int | None:
    """A column that tells apart rows which are otherwise the same pair, and is no row number."""

    def distinct(*columns: int) -> int:
        return len({tuple(row[at] for at in columns) for row in rows})

    apart = (at for at in free if distinct(*used) < distinct(*used, at) == len(rows) > distinct(at))
    return next(apart, None)


def _count_column(
    header: Sequence[str], used: Sequence[int], wanted: str | None, sample: Sample
) -> int | None:
    if wanted is not None:
        return None if wanted.lower() == "none" else column_index(header, wanted, "--count")
    free = {at: squashed(name) for at, name in enumerate(header) if at not in used}
    counts = [at for at, name in free.items() if name in vocabulary.COUNT_COLUMNS]
    others = [at for at, name in free.items() if name not in vocabulary.INDEX_COLUMNS]
    perhaps = [at for at in others if free[at] in vocabulary.PERHAPS_COUNTS]
    unexplained = [at for at in others if free[at] not in vocabulary.POOLING_COLUMNS]
    # pandas calls an unnamed count 0, but in 0, 1, 2 no column has a name.
    perhaps = [] if is_numbered(header) else perhaps
    if (perhaps and len(unexplained) == 1) or (counts and len(others) > 1):
        at = (counts or perhaps)[0]
        rows = [row for row in sample() if len(row) == len(header)]
        by = _separating(rows, used, [other for other in others if other != at])
        more = "" if by is None else f", and --by {quoted(header[by])} to keep its values apart"
        raise ask_about_count(header, at, "may or may not say how many examples a row is", more)
    return counts[0] if counts else None


def _advice_on_scores(header: Sequence[str], taken: Sequence[int], sample: Sample) -> str:
    rows = [row for row in sample() if len(row) == len(header)]
    scores = [
        name
        for at, name in enumerate(header)
        if at not in taken and 2 * sum(bool(_FRACTIONAL.fullmatch(r[at])) for r in rows) > len(rows)
    ]
    if not scores:
        return ""
    return (
        f". For scores, as in {quoted_list(scores, 3)}, "
        "give --score COLUMN --threshold X, or --sweep"
    )


def choose(header: Sequence[str], options: InputOptions, sample: Sample) -> Columns:
    """The columns to read, from the options or else from their names."""
    if options.score is not None and options.threshold is None and not options.sweep:
        raise InputError("--score needs --threshold X, from which a score is positive, or --sweep")
    by = [column_index(header, name, "--by") for name in options.by]
    models = [column_index(header, name, "--predicted") for name in options.predicted]
    chosen = {"predicted": models[0]} if models else {}
    for role, name, flag in (
        ("actual", options.actual, "--actual"),
        ("predicted", options.score, "--score"),
    ):
        if name is not None:
            chosen[role] = column_index(header, name, flag)
    others = [*by, *models[1:]]
    found = candidates(header, "predicted" in chosen)
    for role in ("predicted", "actual"):
        if role not in chosen:
            free = [at for at in found[role] if at not in (*chosen.values(), *others)]
            if len(free) != 1:
                unknown = [
                    r for r in vocabulary.OTHER if r == role or not (r in chosen or found[r])
                ]
                is_open = role == "predicted" and not free
                taken = [*chosen.values(), *others]
                raise InputError(
                    f"cannot tell which of {quoted_list([header[at] for at in free] or header, 8)} "
                    f"is the {role} class; give {' and '.join(f'--{r}' for r in unknown)}"
                    + (_advice_on_scores(header, taken, sample) if is_open else "")
                )
            chosen[role] = free[0]
    used = [*chosen.values(), *others]
    count = _count_column(header, used, options.count, sample)
    if len({*used, count}) <= len(used):
        raise InputError("--actual, --predicted, --by and --count must be different columns")
    pooling = tuple(
        at
        for at, name in enumerate(header)
        if squashed(name) in vocabulary.POOLING_COLUMNS and at not in (*used, count)
    )
    more = tuple(models[1:]), tuple(by[1:])
    return Columns(
        chosen["actual"], chosen["predicted"], by[0] if by else None, count, pooling, *more
    )
