"""The rows of label columns that are not examples: titles above the header, and later headers."""

from collections import Counter
from collections.abc import Collection, Sequence
from operator import itemgetter

from f1fig.inputs.account import Account, Fate
from f1fig.inputs.shapes.axes import key_of
from f1fig.inputs.shapes.columns import Columns
from f1fig.inputs.table import Counted, Row, Table
from f1fig.inputs.vocabulary import WEAK_ACTUAL, role_of, squashed
from f1fig.scores.spelling import NUMERIC
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted_list


def repeats(
    table: Table, counted: Counted, header: Sequence[str], columns: Columns, meant: Collection[str]
) -> list[tuple[str, ...]]:
    """The header again, as in files joined with `cat`. Any other later header is refused."""
    names, own = set(map(squashed, header)) - {""}, [squashed(header[at]) for at in columns.used]
    words, rows = {*names, *WEAK_ACTUAL}, [*filter(None, counted)]

    def is_suspect(label: str) -> bool:
        return squashed(label) in words or role_of(label) is not None

    firsts = set(filter(is_suspect, set(map(itemgetter(0), rows))))
    suspects = [cells for cells in rows if cells[0] in firsts] if firsts else []
    suspects = [cells for cells in suspects if cells[0] != cells[1] and is_suspect(cells[1])]
    pairs = {cells[:2] for cells in rows} if suspects else ()
    uses = Counter(label for pair in pairs for label in set(pair))
    found = []
    for cells in suspects:
        pair, first = cells[:2], counted[cells][1]
        # The first row is here only where it was settled that there is no header.
        if first == table.head[0].number:
            continue
        # Words that other rows use as well are classes.
        if all(uses[label] > 1 or label.strip() in meant for label in pair):
            continue
        if list(map(squashed, cells)) == own:
            found.append(cells)
        elif names.issuperset(map(squashed, pair)) or "predicted" in map(role_of, pair):
            raise InputError(
                f"{table.place(first)} ({quoted_list(pair)}) looks like another header; keep one "
                "header, at the top, with every row in its order, or list both in --labels if "
                "they are classes"
            )
    return found


def place_titles(
    table: Table, above: Sequence[Row], counted: Counted, columns: Columns, account: Account
) -> None:
    """Pass over the rows above the header, unless they could be examples."""
    places = columns.actual, columns.predicted
    pairs = {
        number: [cells[at] if at < len(cells) else "" for at in places] for number, cells in above
    }
    whole = {number: pair for number, pair in pairs.items() if all(pair)}
    known = {cell.strip() for cells in counted for cell in cells[:2]} if whole else set()
    keys = {key_of(label[:1000]) for label in known}
    again = Counter(cell for pair in whole.values() for cell in pair)
    for number, pair in whole.items():
        is_label = [key_of(cell[:1000]) in keys for cell in pair]
        is_label[0] |= again[pair[0]] > 1
        # An export note such as `Version,1` has a number second, and a word of its own first.
        is_number = [bool(NUMERIC.fullmatch(cell)) for cell in pair]
        if all(is_number) or any(a and not b for a, b in zip(is_label, is_number, strict=True)):
            raise InputError(
                f"{table.place(number)} ({quoted_list(pair)}) is above the header, but could be "
                "an example; put the header first, or remove the row"
            )
        account.notices.append(f"skipped as a title: {quoted_list(pair)}")
    account.rows.place(Fate.TITLE, len(above))
