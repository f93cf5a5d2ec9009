"""Whatever is parsed, the outcome is a figure or an InputError.

HYPOTHESIS_PROFILE=long runs 5,000 fresh examples of each.
"""

import json
import re
from contextlib import nullcontext, suppress

from geometry import faults
from hypothesis import given
from hypothesis import strategies as st

import f1fig
from f1fig import Figure, InputError
from f1fig.loading import KEYS

WORDS = (
    *(
        "",
        "",
        "0",
        "1",
        "2",
        "5",
        "1.0",
        "0.5",
        "-1",
        "7,000",
        "1e3",
        "1e999",
        "NA",
        "²",
        "a",
        "b",
        "A",
    ),
    *(
        "actual",
        "predicted",
        "label",
        "n",
        "tp",
        "fp",
        "fn",
        "tn",
        "Total",
        "All",
        "recall",
        "true",
    ),
    *("pred_a", "Actual a", "a|b", '"', " ", "\x1f", "sep=", "dark", "slide", "all", "#000000"),
)
WORD = st.sampled_from(WORDS)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 400) | st.floats() | WORD | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            WORD | st.sampled_from(["matrix", "labels", "data", "columns"]), inner, max_size=4
        )
    ),
    max_leaves=14,
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "rows": st.just("actual"),
        "header": st.booleans(),
        "drop_missing": st.just(True),
    },
).flatmap(
    lambda usual: st.sampled_from(
        [{}] * 6
        + [{"per_class": True}, {"multilabel": "|"}, {"actual": 1, "predicted": 2}, {"by": 1}]
        + [{"labels": "a,b"}, {"positive": "a"}, {"threshold": 0.5}, {"case": "fold"}, {"count": 3}]
    ).map(lambda more: usual | more)
)
STARTS = (
    [],
    ["actual", "predicted"],
    ["", "a", "b"],
    ["actual", "a", "b"],
    ["tp", "fp", "fn"],
    ["actual", "pred", "n"],
)


def drawn_or_refused(*inputs, **options):
    with suppress(InputError):
        figure = f1fig.load(*inputs, **options)
        assert faults(figure.to_svg()) == []
        return [result.report() for result in figure.results]


@given(
    st.lists(WORD | st.sampled_from([*"=,:=,", "tp=1", "fp=2", "fn=3"]) | st.text(max_size=2)).map(
        "".join
    )
)
def test_counts(spec):
    for report in drawn_or_refused(counts=spec) or ():
        assert re.search(r"[0-9]", spec) and report["per_class"]["P"]["tp"] >= 0


@given(
    st.sampled_from(STARTS),
    st.integers(1, 4),
    st.lists(WORD, max_size=16),
    st.sampled_from(",;\t "),
    OPTIONS,
)
def test_tables(here, start, width, cells, separator, options):
    width = len(start) or width
    rows = [start, *(cells[at : at + width] for at in range(0, len(cells), width))]
    drawn_or_refused(here("t.csv", "\n".join(map(separator.join, rows))), **options)


@given(
    st.lists(
        st.tuples(*[st.sampled_from(["a", "b", "1", "Total", "NA", "tp", "fp", "fn", ""])] * 2),
        max_size=8,
    )
)
def test_no_row_of_labels_is_lost(here, rows):
    text = "actual,predicted\n" + "".join(f"{a},{p}\n" for a, p in rows)
    for report in drawn_or_refused(here("t.csv", text), drop_missing=True) or ():
        assert report["total"] + report.get("dropped", 0) == sum(map(any, rows))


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


@given(VALUES, OPTIONS)
def test_json(here, value, options):
    drawn_or_refused(here("t.json", json.dumps(value)), **options)


@given(
    st.binary(max_size=40), st.sampled_from([b"", b"PAR1", b"PK\3\4", b"\x1f\x8b", b"<svg", b"{"])
)
def test_bytes(here, content, start):
    assert drawn_or_refused(here("t", start + content)) is None


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


@given(
    st.dictionaries(st.sampled_from([*KEYS, "x"]), VALUES, max_size=2),
    st.dictionaries(st.sampled_from(["version", "index", "defaults"]), VALUES, max_size=1),
)
def test_manifests(here, entry, top):
    settings = top | {"figure": [{"counts": "tp=1,fp=2,fn=3", "output": "f.svg"} | entry]}
    with suppress(InputError):
        outcome = f1fig.build(
            here("f1fig.toml", "\n".join(f"{k} = {toml(v)}" for k, v in settings.items())),
            check=True,
        )
        assert outcome.failures or outcome.missing


COLOURS = st.dictionaries(
    st.sampled_from(["paper", "ink", "tp", "error", "x"]),
    st.from_regex(r"#[0-9a-f]{6}", fullmatch=True) | VALUES,
    max_size=2,
)


@given(
    st.dictionaries(
        st.sampled_from(["version", "base", "colors", "dark"]), COLOURS | VALUES, max_size=3
    )
)
def test_themes(here, settings):
    name = here("t.toml", "\n".join(f"{key} = {toml(value)}" for key, value in settings.items()))
    drawn_or_refused(counts="tp=1,fp=2,fn=3", theme=name)


@given(st.data(), st.sampled_from(["tp=1,fp=2,fn=3", "A:tp=1,fp=2,fn=3,tn=4"]), st.booleans())
def test_stored_counts(here, data, counts, per_class):
    results = f1fig.read(counts=counts, per_class=per_class)
    pieces = Figure(results, title="T", beta=2, theme="dark").to_svg().split('"')
    inside = [
        at for at in range(len(pieces)) if "".join(pieces[:at]).count("metadata>") == 1 and at % 2
    ]
    for at in data.draw(st.lists(st.sampled_from(inside), min_size=1, max_size=2)):
        pieces[at] = data.draw(
            WORD | st.sampled_from([*KEYS, "%", "%ff", "{", "{}", "P", "N", "1 2", "9" * 25])
        )
    drawn_or_refused(here("f.svg", '"'.join(pieces)))
