"""Themes: the colour of each style role that a scene can name."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from f1fig.support.errors import InputError
from f1fig.support.messages import did_you_mean, quoted

Palette = Mapping[str, str]
MIN_CONTRAST = 4.5

_COLOURS = {
    # role: (light, dark, print)
    "paper": ("#ffffff", "#12171e", "#ffffff"),
    "panel": ("#f3f5f7", "#1e2630", "#f4f4f4"),
    "rule": ("#d5dae0", "#3a4553", "#b8b8b8"),
    "ink": ("#18212b", "#eef2f6", "#000000"),
    "muted": ("#535e6b", "#aab5c2", "#484848"),
    "tp": ("#1b65b5", "#2f74c4", "#2b2b2b"),
    "fp": ("#f4a63c", "#f0a53f", "#969696"),
    "fn": ("#d9a3cf", "#dba6d2", "#cfcfcf"),
    "tn": ("#e3e7ec", "#333e4b", "#efefef"),
    "error": ("#ee7c56", "#b5472a", "#a0a0a0"),
    "highlight": ("#fff3bf", "#453c14", "#e4e4e4"),
}
_BASES = {
    name: {role: colours[column] for role, colours in _COLOURS.items()}
    for column, name in enumerate(("light", "dark", "print"))
}
NAMES = ("light", "dark", "auto", "print")


class Theme(NamedTuple):
    palette: Palette
    dark: Palette | None
    """The colours for readers in dark mode, if the theme follows their mode."""


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


@cache
def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def contrast(first: str, second: str) -> float:
    """The WCAG contrast ratio of two colours."""
    low, high = sorted((_luminance(first), _luminance(second)))
    return high / low


def _mix(start: str, end: str, percent: int) -> str:
    pairs = zip(channels(start), channels(end), strict=True)
    return "#" + bytes(a + (b - a) * percent // 100 for a, b in pairs).hex()


def _palette(base: str, changes: object) -> Palette:
    """The base with the user's changes, its scales, and a legible ink for each fill."""
    if not isinstance(changes, Mapping):
        raise InputError('colours must be a table, such as [colors] with tp = "#1b65b5"')
    colours = dict(_BASES[base])
    for role, colour in changes.items():
        if role not in colours:
            raise InputError(f"unknown colour {quoted(role)}.{did_you_mean(str(role), colours, 0)}")
        if not isinstance(colour, str) or not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            raise InputError(f'{role} must be a colour such as "#1b65b5", not {quoted(colour)}')
        colours[role] = colour.lower()
    for ink in ("ink", "muted"):
        for ground in ("paper", "panel", "highlight"):
            ratio = contrast(colours[ink], colours[ground])
            if ratio < MIN_CONTRAST:
                raise InputError(
                    f"{ink} on {ground} has a contrast of {int(ratio * 10) / 10}:1, and text needs "
                    f"{MIN_CONTRAST}:1; change one of them"
                )
    paper = colours["paper"]
    hits = [_mix(paper, colours["tp"], percent) for percent in (16, 42, 92)]
    hits.append(_mix(colours["tp"], colours["ink"], 32))
    errors = [_mix(paper, colours["error"], percent) for percent in (10, 32, 64, 100)]
    scales = {f"hit{level}": colour for level, colour in enumerate(hits)}
    scales |= {f"error{level}": colour for level, colour in enumerate(errors)}
    fills = {fill: colours[fill] for fill in ("tp", "fp", "fn", "tn", "error")} | scales
    pale = {f"dim-{fill}": _mix(paper, colour, 14) for fill, colour in fills.items()}
    colours |= scales | pale | {"faint": _mix(paper, colours["muted"], 50)}
    # A thin line needs more contrast with the paper than a filled cell does.
    for fill in ("fp", "fn"):
        deeper = (_mix(colours[fill], colours["ink"], percent) for percent in range(0, 101, 5))
        colours[f"line-{fill}"] = next(c for c in deeper if contrast(c, paper) >= 3)
    for fill in fills:
        inks = (colours["ink"], paper, "#ffffff", "#000000")
        colours[f"on-{fill}"] = next(i for i in inks if contrast(i, colours[fill]) >= MIN_CONTRAST)
    # The palest ink that can still be read on everything that a step dims.
    grounds = {paper, colours["panel"], *pale.values()}
    greys = (_mix(paper, colours["ink"], percent) for percent in range(50, 101, 2))
    legible = (i for i in greys if all(contrast(i, g) >= MIN_CONTRAST + 0.1 for g in grounds))
    colours["dim-ink"] = next(legible, colours["ink"])
    return colours


def dimmed(role: str) -> str:
    """The role that stands for this one in what a step does not use."""
    if role in ("ink", "muted") or role.startswith("on-"):
        return "dim-ink"
    return (
        f"dim-{role}" if role.rstrip("0123") in ("tp", "fp", "fn", "tn", "hit", "error") else role
    )


def _from_settings(settings: Mapping[str, Any]) -> Theme:
    keys = ("version", "base", "colors", "dark", "font")
    for key in settings:
        if key not in keys:
            hint = " Put it under [colors]." if key in _COLOURS else did_you_mean(str(key), keys, 0)
            raise InputError(f"unknown theme key {quoted(key)}.{hint}")
    if settings.get("version", 1) != 1:
        raise InputError(f"theme version {quoted(settings['version'])} needs a newer f1fig")
    base = settings.get("base", "auto" if "dark" in settings else "light")
    if base not in NAMES:
        raise InputError(f"base must be light, dark, auto or print, not {quoted(base)}")
    colours = settings.get("colors", {})
    if base == "auto":
        return Theme(_palette("light", colours), _palette("dark", settings.get("dark", {})))
    if "dark" in settings:
        raise InputError('[dark] colours need base = "auto"')
    return Theme(_palette(base, colours), None)


@cache
def _built_in(name: str) -> Theme:
    return _from_settings({"base": name})


def resolve(theme: str | Mapping[str, Any]) -> Theme:
    """A built-in theme by name, or one from the contents of a theme file."""
    return _built_in(theme) if isinstance(theme, str) else _from_settings(theme)


def for_mode(theme: str | Mapping[str, Any], mode: str) -> str | Mapping[str, Any]:
    """The theme fixed to `light` or `dark`, for pages that switch between two files."""
    if isinstance(theme, str):
        return mode
    own = "dark" if theme.get("base") == "dark" else "light"
    colours = theme.get("colors" if mode == own else mode, {})
    return {"base": mode, "colors": colours} | {key: theme[key] for key in theme.keys() & {"font"}}
