"""The labels in a multi-label cell, however the set was written down."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import chain, takewhile

from f1fig.inputs.cells import LIST_MARK
from f1fig.inputs.labels.spelling import is_no_value
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError
from f1fig.support.lazy import regex
from f1fig.support.messages import quoted

SEPARATORS = ("|", ";", ",")
_OPENS = regex(r"[\w.]*+[\[{(]+\w")
_UNREAD_LIST = regex(r"""[\[{(]['"]|^(?:\[|\{|c\().*(?:,|\.\.\.|…| = ").*[]})]$""", re.DOTALL)
_BARE_LIST = regex(r"\[\w")
_INTERVAL = regex(r"[\[(][^][(),]+,[^][(),]+[])]")
_INDICATOR = regex(r"[01](?:\.0?)?|(?:np\.)?(?:true|false)_?", re.IGNORECASE)
_R_STARTS = ("c(", "character(", "integer(", "numeric(", "logical(", "factor(")
_ENOUGH_JOINED = 3
_UNLESS_A_CLASS = "or, if it is a class, list it in --labels, with double quotes around any comma"


@cache
def _parser() -> Callable[[str, str | None], list[str] | None]:
    """Most files hold no list, and need not wait for its patterns to compile."""
    from f1fig.inputs.labels.printed_lists import items

    return items


def _listed(cell: str, separator: str | None = None) -> list[str] | None:
    """The items of a cell that is a list, printed or not."""
    if cell.startswith(LIST_MARK):
        return [label for item in cell.split(LIST_MARK) if (label := item.strip())]
    if not cell.rstrip().endswith(("]", "}", ")")):
        return None
    items = _parser()(cell, separator)
    return items and [*filter(None, items)]


def members(cell: str, separator: str | None) -> list[str]:
    """The labels in a cell, as far as the cell alone can tell."""
    items = _listed(cell, separator)
    return cell.split(separator) if items is None else items


def _is_piece(label: str) -> bool:
    """Whether it is what is left of a list that was printed in some other way."""
    is_unclosed = sum(map(label.count, "[{(")) > sum(map(label.count, "]})"))
    if _INTERVAL.fullmatch(label) and label[0] + label[-1] in ("(]", "[)"):
        return False
    return bool((is_unclosed and _OPENS.match(label)) or _UNREAD_LIST.search(label))


def _runs(labels: Collection[str]) -> list[str]:
    """The labels such as `1:3`, if all the others are ids, as in R's short vectors."""
    runs = [label for label in labels if ":" in label]
    are_ids = runs and all(re.fullmatch("[0-9]+(?::[0-9]+)?|NA|", label) for label in labels)
    return runs if are_ids else []


def _short_vectors(
    columns: Sequence[Collection[str]], lists: dict[str, list[str]], separator: str | None
) -> dict[str, list[str]]:
    """Beside R's vectors, the cells that are vectors too but do not look it."""
    if not (vectors := {cell for cell in lists if cell.lstrip().startswith(_R_STARTS)}):
        return {}
    from f1fig.inputs.labels.printed_lists import short_vector

    known = set(chain.from_iterable(map(lists.__getitem__, vectors)))
    of_numbers = not any('"' in cell or "character" in cell for cell in vectors)
    found = {}
    for column in columns:
        is_r = not vectors.isdisjoint(column)
        for cell in column:
            if (text := cell.strip()) in known:
                found[cell] = [text]
            elif cell in lists or is_no_value(text) or _is_piece(text):
                continue
            elif (own := short_vector(text, of_numbers)) or len(text.split(separator)) == 1:
                found[cell] = own or [text]
            elif is_r:
                raise InputError(
                    f"{quoted(text)}, among R's vectors, may be one label or several; write it "
                    "with c(), or give --multilabel a separator that is in no label"
                )
    return found


class LabelSets:
    """The labels in each cell of the actual and the predicted column that has a set."""

    def __init__(self, columns: Sequence[Collection[str]], separator: str | None) -> None:
        cells = dict.fromkeys(chain(*columns))
        lists = {c: own for c in cells if (own := _listed(c, separator)) is not None}
        if any(cell.startswith(("['", '["')) for cell in lists):
            # Where labels are quoted, `[nan]` has none, just as `['a', nan]` has one.
            lists |= {cell: [] for cell in ("[None]", "[nan]", "[<NA>]", "[null]") if cell in lists}
        lists |= (short := _short_vectors(columns, lists, separator))
        parted = {cell: cell.split(separator) for cell in cells if cell not in lists}
        self.pieces = set(map(str.strip, chain.from_iterable(parted.values())))
        # Beside `[bug]|[ui]`, `[bug]` is a label too, and no list.
        has_bracketed_labels = any(map(_listed, self.pieces))
        self.needs_whole_rows = has_bracketed_labels or bool(short) or bool(_runs(self.pieces))
        """Whether a label alone in a cell may be read otherwise than among others."""
        for cell, labels in list(lists.items()):
            if has_bracketed_labels and labels == [cell.strip()[1:-1].strip()]:
                del lists[cell]
                parted[cell] = [cell]
            elif len(set(labels)) < len(labels):
                raise InputError(
                    f"the rows are not sets of labels: {quoted(', '.join(labels))} has one twice; "
                    "remove the repeat, flatten sequences of tags, or pass 0/1 indicators to "
                    "from_labels as 2-D arrays"
                )
        every = lists | parted
        self.sides: list[dict[str, list[str]]] = []
        for column in columns:
            # A column of lists has `[]` for the empty set, so there a blank or `NA` is missing.
            others = [cell for cell in column if cell not in lists]
            holds_lists = len(others) < len(column) and all(map(is_no_value, others))
            self.sides.append({c: every[c] for c in column if not holds_lists or c in lists})

    def refuse_misread(self, classes: set[str], meant: Collection[str]) -> None:
        lengths = {len(labels) for side in self.sides for labels in side.values()}
        # Read as sets, rows of 0s and 1s would all be {0, 1}, and score perfectly.
        if len(lengths) == 1 and max(lengths) > 1 and all(map(_INDICATOR.fullmatch, classes)):
            raise InputError(
                "the rows are not sets of labels; pass 0/1 indicators to from_labels as 2-D arrays"
            )
        has_no_set = max(lengths, default=0) == 1
        pieces = sorted(filter(_is_piece, self.pieces))
        if runs := _runs(self.pieces):
            # A run that is a label would be met among others too.
            sets = (own for side in self.sides for own in side.values() if len(own) > 1)
            joined = set(map(str.strip, chain.from_iterable(sets)))
            pieces += sorted(runs) if joined.isdisjoint(runs) else []
        if pieces and set(pieces).isdisjoint(meant):
            raise InputError(
                f"{quoted(pieces[0])} looks like a printed list, or a piece of one, that cannot "
                f"be read; write sets as a|b or as JSON {_UNLESS_A_CLASS}"
            )
        if has_no_set:
            # Sets were promised and none was found, so even a space may be what joins them.
            bare = (own for side in self.sides for c, own in side.items() if _BARE_LIST.match(c))
            refuse_unsplit(self.pieces.union(*bare) - {""}, meant, (*SEPARATORS, " ", "\n"))
        else:
            # The wrong separator may still split a few labels that hold it.
            refuse_unsplit(self.pieces - {""}, meant)


def _are_values(parts: Sequence[Sequence[str]], separator: str) -> bool:
    """Whether these are decimals or genotypes: halves, or pairs such as `1|1`, which no set is."""
    if not all(len(own) == 2 and all(map(NUMERIC.fullmatch, own)) for own in parts):
        return False
    are_halves = separator == "," and all(second == "5" for _, second in parts)
    return are_halves or any(first == second for first, second in parts)


def _joined(classes: Collection[str], separator: str) -> list[str]:
    """The classes that are other classes joined, if there are too many for chance."""
    parted = {c: [*map(str.strip, c.split(separator))] for c in classes if separator in c}
    alone = set(classes).difference(parted) if parted else set()
    sets = [c for c, own in parted.items() if len(alone.intersection(own)) == len(own)]
    if len(sets) < max(_ENOUGH_JOINED, len(parted) / 2):
        return []
    return [] if _are_values([parted[c] for c in sets], separator) else sets


def _nested(classes: Collection[str]) -> list[str]:
    """The classes that are printed lists, if the one item of a list is also in a longer one."""
    lists = {c: own for c in classes if c[-1] in "]})" and (own := _listed(c))}
    lone = {own[0] for own in lists.values() if len(own) == 1}
    if any(c.startswith(_R_STARTS) for c in lists):
        lone.update(classes)
    return [c for c, own in lists.items() if len(own) > 1 and not lone.isdisjoint(own)]


def _indicators(label: str) -> list[bool] | None:
    """A row such as `[1, 0, 1]`. Two bare digits may be a decimal."""
    is_bracketed = label[-1] in "])}"
    words = re.sub(r"\b(?:dtype|device)=.*|\b[\w.]++\(|[][(){},;|]", " ", label[:10_000]).split()
    if len(words) < (2 if is_bracketed else 3) or not all(map(_INDICATOR.fullmatch, words)):
        return None
    return [word[0] == "1" or "true" in word.lower() for word in words]


def _refuse_indicators(classes: Collection[str], meant: Collection[str]) -> None:
    """Rows with exactly one 1 are left, since as classes they score as they should."""
    rows = [row for row in takewhile(bool, map(_indicators, classes)) if row]
    is_table = len(rows) == len(classes) and len(set(map(len, rows))) == 1
    if is_table and set(map(sum, rows)) != {1} and set(classes).isdisjoint(meant):
        raise InputError(
            f"{quoted(max(classes))} and the other classes look like 0/1 indicators of labels; "
            'write each set as a|b and give --multilabel "|", pass the indicators to from_labels '
            f"as 2-D arrays {_UNLESS_A_CLASS}"
        )


def refuse_unsplit(
    classes: Collection[str], meant: Collection[str], separators: Sequence[str] = SEPARATORS
) -> None:
    """Sets of labels that were taken for classes."""
    _refuse_indicators(classes, meant)
    found: Iterable[tuple[str, list[str]]] = (
        (",", _nested(classes)),
        *((separator, _joined(classes, separator)) for separator in separators),
    )
    for separator, sets in found:
        if sets and set(sets).isdisjoint(meant):
            given = "a line break" if separator == "\n" else f'"{separator}"'
            raise InputError(
                f"{quoted(min(sets))} and other classes look like sets of labels; "
                f"give --multilabel {given} {_UNLESS_A_CLASS}"
            )
