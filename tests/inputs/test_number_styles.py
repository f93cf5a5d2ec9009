"""Counts that are written in several styles in one table."""

import pytest

import f1fig
from f1fig import InputError

SHAPES = [
    ("actual;predicted;count\na;a;{0}\nb;a;{1}\n", {}),
    ("actual;a;b\na;{0};{0}\nb;{1};{1}\n", {}),
    ("name;tp;fp;fn\na;{0};{0};{0}\nb;{1};{1};{1}\n", {"by": "name"}),
    ("run;actual;a;b\nx;a;{0};{0}\nx;b;{0};{0}\ny;a;{1};{1}\ny;b;{1};{1}\n", {"by": "run"}),
]


@pytest.mark.parametrize(("shape", "options"), SHAPES)
@pytest.mark.parametrize(
    "counts",
    [
        ("1,234", "1.234"),
        ("1,234", "1 234"),
        ("1,234", "1.234.567"),
        ("1,000", "2.000"),
        ("1,000", "2,00"),
        ("1,000", "1.234,00"),
        ("5,000", "0,000"),
        ("5,000", "1234,000"),
        ("2.000", "1.234.000"),
        ("2.000", "500"),
    ],
)
def test_a_mark_that_other_counts_put_in_doubt_is_refused(here, shape, options, counts):
    for pair in (counts, counts[::-1]):
        with pytest.raises(InputError, match="could be a decimal or hold a thousands separator"):
            f1fig.read(here("c.csv", shape.format(*pair)), **options)


@pytest.mark.parametrize(("shape", "options"), SHAPES)
@pytest.mark.parametrize(
    ("counts", "hits"),
    [
        (("1,234", "1234"), 1234),
        (("1,234", "1,234,567.00"), 1234),
        (("1 234", "1'234"), 1234),
        (("1,234,567", "1 234"), 1234567),
        (("7.000", "1234.000"), 7),
    ],
)
def test_styles_that_leave_no_doubt_are_read(here, shape, options, counts, hits):
    result = f1fig.read(here("c.csv", shape.format(*counts)), **options)[0]
    assert result.tally(result.classes[0]).tp == hits
