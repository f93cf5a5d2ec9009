"""Colours, and theme files."""

import re

import pytest

from f1fig import Figure, InputError
from f1fig.layout import theme


@pytest.mark.parametrize("name", ["light", "dark", "print"])
def test_every_ink_has_enough_contrast(name):
    palette = theme.resolve(name).palette
    pairs = [(role, role[3:]) for role in palette if role.startswith("on-")]
    pairs += [
        (ink, ground) for ink in ("ink", "muted") for ground in ("paper", "panel", "highlight")
    ]
    assert min(theme.contrast(palette[a], palette[b]) for a, b in pairs) >= 4.5
    assert theme.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


def test_print_is_grey_and_its_blocks_differ(three):
    colours = re.findall(r'"#(..)(..)(..)"', Figure(three, theme="print").to_svg())
    assert colours and all(len(set(channels)) == 1 for channels in colours)
    palette = theme.resolve("print").palette
    assert min(theme.contrast(palette["fp"], palette[other]) for other in ("tp", "fn")) > 1.8


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[colors]\nink = "#eeeeee"', "ink on paper has a contrast of 1.1:1"),
        ('[colors]\ntp = "red}</style>"', "tp must be a colour"),
        ('[colors]\npapr = "#ffffff"', "Did you mean 'paper'"),
        ('tp = "#000000"', r"under \[colors\]"),
        ("version = 2", "newer f1fig"),
    ],
)
def test_a_bad_theme_file_is_refused(pair, here, content, message):
    with pytest.raises(InputError, match=f"t.toml: .*{message}"):
        Figure(pair, theme=here("t.toml", content))
