"""Regular expressions are compiled on first use, so a bad one could wait for a user to meet it."""

import re
from importlib import import_module
from pkgutil import walk_packages

import f1fig
from f1fig.support.lazy import regex


def test_every_pattern_compiles():
    kind, found = type(regex("")), []
    for module in walk_packages(f1fig.__path__, "f1fig."):
        if module.name.split(".")[1] in ("inputs", "scores", "layout", "support", "batch"):
            found += [v for v in vars(import_module(module.name)).values() if type(v) is kind]
    assert len(found) > 50
    assert all(each.flags & re.UNICODE for each in found)


def test_a_pattern_keeps_its_flags():
    assert regex("^b$", re.IGNORECASE | re.MULTILINE).findall("a\nB\n") == ["B"]
