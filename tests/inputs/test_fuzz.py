"""Valid input draws. Once damaged, it gives a sound figure or an InputError.

Each property also asserts the share that draws, since a refusal runs none of its checks.
HYPOTHESIS_PROFILE=long runs 5,000 fresh examples of each.
"""

import gzip
import io
import json
import re
from collections import Counter
from contextlib import nullcontext, suppress
from datetime import datetime

import pandas as pd
import pytest
from engines import parquet_of
from geometry import faults
from hypothesis import given
from hypothesis import strategies as st

import f1fig
from f1fig import Figure, InputError
from f1fig.api.loading import KEYS

WORDS = (
    *("", "0", "1", "2", "5", "1.0", "0.5", "-1", "7,000", "1e3", "1e999", "NA", "²", "a", "b"),
    *("A", "actual", "predicted", "label", "n", "tp", "fp", "fn", "tn", "Total", "All", "recall"),
    *("true", "pred_a", "Actual a", "a|b", '"', " ", "\x1f", "sep=", "dark", "slide", "all"),
    "#000000",
)
WORD = st.sampled_from(WORDS)
COUNT = st.integers(0, 400)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 400) | st.floats() | WORD | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            WORD | st.sampled_from(["matrix", "labels", "data", "columns"]), inner, max_size=4
        )
    ),
    max_leaves=6,
)
# Every count is above 9, so that no column of them looks like row numbers or class ids.
CELLS = st.sampled_from(["ab", "abc"]).flatmap(
    lambda classes: st.fixed_dictionaries(
        {(a, p): st.integers(1, 4).map(lambda n: 10 * n) for a in classes for p in classes}
    )
)
# These apply to any table of the classes a and b.
OPTIONS = st.sampled_from(
    [
        *({}, {"labels": "b,a"}, {"positive": "a"}, {"names": "a=x"}, {"exclude": "a"}),
        *({"ignore": "b"}, {"predicted_names": "a=b,b=a"}),
    ]
)
# These may not, and are then refused.
OTHER_OPTIONS = st.sampled_from(
    [
        *({"per_class": True}, {"multilabel": "|"}, {"actual": 1, "predicted": 2}, {"by": 1}),
        *({"threshold": 0.5}, {"case": "fold"}, {"count": 3}, {"rows": "actual"}, {"sheet": 1}),
        *({"header": True}, {"header": False}, {"drop_missing": True}),
    ]
)


def assert_share_drawn(attempt, least):
    """Run `attempt(draw)` as a property. It returns something true if a figure was drawn."""
    outcomes = []

    @given(st.data())
    def each(data):
        outcomes.append(bool(attempt(data.draw)))

    each()
    assert least <= sum(outcomes) / len(outcomes) < 1


def drawn(*inputs, **options):
    """The results of a figure with no fault in its layout, or none if it was refused."""
    try:
        figure = f1fig.load(*inputs, **options)
        svg = figure.to_svg()
    except InputError:
        return []
    assert faults(svg) == []
    for result in figure.results:
        for counts in result.report()["per_class"].values():
            assert min(counts["tp"], counts["fp"], counts["fn"], counts["tn"] or 0) >= 0
    return figure.results


def damaged(draw, items, other):
    """A list with one item replaced, added, removed, repeated or moved."""
    items = list(items)
    at = draw(st.integers(0, len(items) - 1))
    harm = draw(st.sampled_from(["replace", "add", "remove", "repeat", "move"]))
    if harm == "move":
        items.insert(draw(st.integers(0, len(items) - 1)), items.pop(at))
    elif harm in ("remove", "repeat"):
        items[at : at + 1] = [items[at]] * 2 * (harm == "repeat")
    else:
        items[at : at + (harm == "replace")] = [draw(other)]
    return items


def damaged_value(draw, value):
    """Nested lists and dicts with one part damaged, most often a deep one."""
    if not isinstance(value, list | dict):
        return draw(COUNT | WORD | VALUES)
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    if draw(st.sampled_from([True, True, True, False])):
        key, copy = draw(st.sampled_from(keys)), value.copy()
        copy[key] = damaged_value(draw, value[key])
        return copy
    if isinstance(value, list):
        return damaged(draw, value, VALUES)
    return dict(damaged(draw, value.items(), st.tuples(WORD | st.sampled_from(KEYS), VALUES)))


def test_counts():
    def attempt(draw):
        keys = draw(st.permutations(["tp", "fp", "fn", "tn"]))
        counts = {key: draw(st.integers(1, 400)) for key in keys}
        fields = [f"{key}={n}" for key, n in counts.items()]
        (result,) = f1fig.read(counts=",".join(fields))
        assert result.tallies["P"]._asdict() == counts
        other = st.builds("{}{}{}".format, st.sampled_from(keys), st.sampled_from("==: "), WORD)
        spec = ",".join(damaged(draw, fields, other | WORD | st.text(max_size=2)))
        results = drawn(counts=spec)
        for result in results:
            for key, n in re.findall(r"(?:^|,)([tf][pn])=([0-9]+)(?=,[tf]|$)", spec):
                assert getattr(result.tallies["P"], key) == int(n)
        return results

    assert_share_drawn(attempt, 0.12)


def tables(cells):
    """The same counts in each shape, with the header first."""
    classes = sorted({a for a, _ in cells})
    matrix = [[a, *(cells[a, p] for p in classes)] for a in classes]
    sums = [sum(cells[a, p] for a in classes) for p in classes]
    return [
        [["actual", "predicted"], *map(list, Counter(cells).elements())],
        [["actual", "predicted", "n"], *([*pair, n] for pair, n in cells.items())],
        [["actual", *classes], *matrix],
        [
            ["actual", *classes, "All"],
            *([*row, sum(row[1:])] for row in matrix),
            ["All", *sums, sum(sums)],
        ],
    ]


def test_tables(here):
    def attempt(draw):
        cells, separator = draw(CELLS), draw(st.sampled_from(",;\t "))
        rows = tables(cells)[draw(st.integers(0, 3))]

        def written():
            return here("t.csv", "\n".join(separator.join(map(str, row)) for row in rows))

        assert f1fig.read(written())[0].cells == cells
        options, at = draw(OPTIONS), draw(st.integers(0, len(rows) - 1))
        harm = draw(st.sampled_from(["cell", "cell", "row", "rows", "options"]))
        if harm == "cell":
            rows[at][draw(st.integers(0, len(rows[at]) - 1))] = draw(WORD | COUNT)
        elif harm == "row":
            rows[at] = damaged(draw, rows[at], WORD)
        elif harm == "rows":
            rows = damaged(draw, rows, st.lists(WORD, max_size=4))
        else:
            options = options | draw(OTHER_OPTIONS)
        return drawn(written(), **options)

    assert_share_drawn(attempt, 0.25)


def test_no_row_of_labels_is_lost(here):
    def attempt(draw):
        label = st.sampled_from(["a", "b", "A", "1", "Total", "NA", "tp", "fp", "fn", ""])
        rows = [("a", "a"), ("a", "b"), ("b", "b")]
        rows = draw(st.permutations(rows + draw(st.lists(st.tuples(label, label), max_size=5))))
        text = "actual,predicted\n" + "".join(f"{a},{p}\n" for a, p in rows)
        results = drawn(here("t.csv", text), drop_missing=True)
        for result in results:
            assert result.total + result.dropped == sum(map(any, rows))
        return results

    assert_share_drawn(attempt, 0.4)


@given(
    st.integers(2, 4),
    st.data(),
    st.sampled_from(["", "Title\n", "Run 3,2027\n\n"]),
    st.sampled_from(["abcd", "0123", "1234"]),
)
def test_no_count_of_a_matrix_is_lost(here, size, data, title, names):
    line = st.lists(st.integers(0, 4), min_size=size, max_size=size)
    cells = data.draw(st.lists(line, min_size=size, max_size=size))
    rows = [["", *names[:size]], *([name, *row] for name, row in zip(names, cells, strict=False))]
    text = title + "".join(",".join(map(str, row)) + "\n" for row in rows)
    (result,) = f1fig.read(here("m.csv", text), rows="actual")
    assert [[result.cells.get((a, p), 0) for p in names[:size]] for a in names[:size]] == cells


@given(
    st.integers(2, 4),
    st.data(),
    st.sampled_from(["", "V{}", "class_{}"]),
    st.sampled_from(["0", ""]),
)
def test_no_count_of_a_matrix_without_row_names_is_lost(here, size, data, pattern, zero):
    line = st.lists(st.integers(0, 4), min_size=size, max_size=size).filter(any)
    cells = data.draw(st.lists(line, min_size=size, max_size=size))
    # A blank first cell is what a corner looks like.
    cells[0][0] += 1
    rows = [[pattern.format(n) for n in range(size)]] * bool(pattern) + [
        [n or zero for n in r] for r in cells
    ]
    with suppress(InputError) if zero == "" else nullcontext():
        text = "".join(",".join(map(str, row)) + "\n" for row in rows)
        (result,) = f1fig.read(here("m.csv", text), rows="actual")
        assert [
            [result.cells.get((a, p), 0) for p in result.classes] for a in result.classes
        ] == cells


def test_json(here):
    def attempt(draw):
        cells = draw(CELLS)
        _, (header, *rows), ((_, *classes), *matrix), _ = tables(cells)
        oriented = {"rows": "actual"}
        value, options = draw(
            st.sampled_from(
                [
                    ([dict(zip(header, row, strict=True)) for row in rows], {}),
                    ({name: [row[at] for row in rows] for at, name in enumerate(header)}, {}),
                    ({"labels": classes, "matrix": [row[1:] for row in matrix]}, oriented),
                    ({a: {p: cells[a, p] for p in classes} for a in classes}, oriented),
                ]
            )
        )
        assert f1fig.read(here("t.json", json.dumps(value)), **options)[0].cells == cells
        here("t.json", json.dumps(damaged_value(draw, value)))
        return drawn("t.json", **options, **draw(OPTIONS))

    assert_share_drawn(attempt, 0.25)


def saved(write):
    buffer = io.BytesIO()
    write(buffer, index=False)
    return buffer.getvalue()


def workbook(frame):
    """With a fixed date, so that each run damages the same bytes."""
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="xlsxwriter") as writer:
        writer.book.set_properties({"created": datetime(2020, 1, 1)})
        frame.to_excel(writer, index=False)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("kind", "least"),
    [("csv", 0.15), ("jsonl", 0.08), ("gz", 0.05), ("parquet", 0.1), ("xlsx", 0.05)],
)
def test_bytes(here, kind, least):
    frame = pd.DataFrame({"actual": list("aabbc") * 4, "predicted": list("abbcc") * 4})
    content = {
        "csv": lambda: saved(frame.to_csv),
        "jsonl": lambda: frame.to_json(orient="records", lines=True).encode(),
        "gz": lambda: gzip.compress(saved(frame.to_csv), mtime=0),
        "parquet": lambda: parquet_of(frame, index=False),
        "xlsx": lambda: workbook(frame),
    }[kind]()
    (whole,) = f1fig.read(here("t", content))
    assert whole.cells == frame.value_counts().to_dict()

    def attempt(draw):
        results = drawn(here("t", bytes(damaged(draw, content, st.integers(0, 255)))))
        if results and kind in ("gz", "xlsx"):
            # These carry checksums, so no damage can pass for other counts.
            assert results[0].cells == whole.cells
        return results

    assert_share_drawn(attempt, least)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def toml_file(settings):
    return "\n".join(f"{json.dumps(key)} = {toml(value)}" for key, value in settings.items())


def test_manifests(here):
    usual = {"title": "T", "theme": "dark", "digits": 2, "beta": 2, "width": 900, "transpose": True}

    def attempt(draw):
        options = dict(draw(st.lists(st.sampled_from(list(usual.items())), min_size=1, max_size=3)))
        entry = {"counts": "tp=1,fp=2,fn=3,tn=4", "output": "f.svg", "subtitle": "S"}
        settings = {"version": 1, "defaults": options, "figure": [entry]}
        outcome = f1fig.build(here("f1fig.toml", toml_file(settings)), check=True)
        assert outcome.missing and not outcome.failures
        here("f1fig.toml", toml_file(damaged_value(draw, settings)))
        try:
            outcome = f1fig.build("f1fig.toml", check=True)
        except InputError:
            return False
        assert outcome.failures or outcome.missing
        return not outcome.failures

    assert_share_drawn(attempt, 0.12)


def test_themes(here):
    colour = st.integers(0, 0xFFFFFF).map("#{:06x}".format)

    def attempt(draw):
        base = draw(st.sampled_from(["light", "auto", "print"]))
        settings = {"version": 1, "base": base, "colors": {"tp": "#0b6e5f", "ink": "#111111"}}
        options = {"counts": "tp=1,fp=2,fn=3", "theme": here("t.toml", toml_file(settings))}
        assert "#0b6e5f" in f1fig.load(**options).to_svg()
        if draw(st.booleans()):
            settings = damaged_value(draw, settings)
        else:
            part = draw(st.sampled_from(["paper", "ink", "tp", "fp", "fn", "error", "x"]))
            settings["colors"][part] = draw(colour)
        here("t.toml", toml_file(settings))
        return drawn(**options)

    assert_share_drawn(attempt, 0.12)


def test_stored_counts(here):
    y = [0, 0, 1, 2, 2, 9], [0, 1, 1, 2, 0, 1]
    results = [
        *f1fig.read(counts="A:tp=1,fp=2,fn=3"),
        *f1fig.read(counts=["A:tp=1,fp=2,fn=3", "B:tp=4,fp=0,fn=1"], per_class=True),
        f1fig.from_labels([0, 1, 1], [0.2, 0.9, 0.4], threshold=0.5),
        f1fig.from_labels(*y, names=["x", "y", "z"], ignore=9, exclude="x"),
    ]
    figures = [Figure(result, title="T", beta=2, theme="dark").to_svg() for result in results]
    for result, svg in zip(results, figures, strict=True):
        assert f1fig.read(here("f.svg", svg))[0].tallies == result.tallies
    other = WORD | st.sampled_from([*KEYS, "%", "%ff", "{", "{}", "P", "N", "1 2", "9" * 25])

    def attempt(draw):
        svg = figures[draw(st.integers(0, len(figures) - 1))]
        before, inside, after = svg.split("metadata>")
        pieces = inside.split('"')
        pieces[draw(st.sampled_from(range(1, len(pieces), 2)))] = draw(other | COUNT.map(str))
        return drawn(here("f.svg", "metadata>".join([before, '"'.join(pieces), after])))

    assert_share_drawn(attempt, 0.12)
