"""`--check` agrees between machines, and still sees every real change."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import typst
from PIL import Image, PngImagePlugin

import f1fig
from f1fig.export import FORMATS, png, typeset
from f1fig.layout.measure import FONTS

ENTRY = {"counts": "tp=2,fp=1,fn=1,tn=1"}


def drawn(format, **options):
    (path,) = f1fig.build(ENTRY | options | {"output": f"f.{format}"}).written
    return path


def is_current(path, **options):
    outcome = f1fig.build(ENTRY | options | {"output": path}, check=True)
    assert outcome.stale + outcome.unchanged == [path]
    return outcome.ok


def test_a_crlf_checkout_is_current(run, here):
    here("p.csv", 'actual,predicted\n"a\nb","a\nb"\nc,c\nc,"a\nb"\n')
    here("w.po", 'msgid "recall"\nmsgstr "Recall"\n')
    here(
        "f1fig.toml",
        'index = "i.html"\n[[figure]]\ninput = "p.csv"\nwords = "w.po"\ntitle = """Two\nlines"""\n'
        f"output = {[f'f.{format}' for format in FORMATS]}\n",
    )
    run("build")
    for path in map(Path, ("p.csv", "w.po", "f1fig.toml", "i.html", "f.svg", "f.html")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run("build", "--check").err == "6 files: 6 unchanged\n"


def repack(path, edit=lambda part: part):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)), zipfile.ZIP_DEFLATED, 1)


def test_a_pptx_is_judged_by_its_parts(here):
    before = (path := drawn("pptx")).read_bytes()
    repack(path)
    assert path.read_bytes() != before and is_current(path)
    repack(path, lambda part: part.replace(b"2/3", b"1/3"))
    assert not is_current(path)


def test_a_png_that_was_packed_again_is_judged_by_its_pixels(here):
    image = Image.open(io.BytesIO((path := drawn("png")).read_bytes()))
    kept = {"pnginfo": PngImagePlugin.PngInfo(), "dpi": image.info["dpi"], "compress_level": 1}
    kept["pnginfo"].add_text("f1fig", image.text["f1fig"])
    image.save(path, **kept)
    assert is_current(path)
    image.putpixel((0, 0), (1, 2, 3))
    image.save(path, **kept)
    assert not is_current(path)


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_file_from_another_typst_is_current(here, monkeypatch, format):
    class Other:
        """Places everything a little differently, as another version may."""

        def compile(self, project, **settings):
            moved = project["main.typ"].replace(b"margin: 0pt", b"margin: 0.1pt")
            return typst.compile(project | {"main.typ": moved}, font_paths=[FONTS], **settings)

    # In a PNG, Typst draws only text that needs shaping.
    shaped = {"title": "כלב"}
    with monkeypatch.context() as patch:
        patch.setattr(typeset, "_compiler", lambda *_: (Other(), ["Arimo"]))
        path = drawn(format, **shaped)
    assert path.read_bytes() != f1fig.load(**ENTRY, **shaped).render(format)
    assert is_current(path, **shaped)


def test_a_png_from_another_pillow_is_current(here, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(png, "_COMPRESSION", 9)
        path = drawn("png")
    assert path.read_bytes() != f1fig.load(**ENTRY).to_png()
    assert is_current(path)


@pytest.mark.parametrize("format", FORMATS)
def test_a_real_change_is_stale(here, format):
    content = (path := drawn(format)).read_bytes()
    assert is_current(path)
    changes = [{"counts": "tp=2,fp=1,fn=1,tn=2"}, {"theme": "dark"}, {"title": "New"}]
    changes += [{"size": "a4"}, {"scale": 3} if format == "png" else {"description": "New"}]
    assert [change for change in changes if is_current(path, **change)] == []
    half = len(content) // 2
    for damaged in (b"", b"other", content[:half], content[:half] + content[half + 9 :]):
        path.write_bytes(damaged)
        assert not is_current(path)


def test_a_font_counts_by_its_contents_and_not_its_folder(here):
    font = min(FONTS.glob("*Regular*.ttf")).read_bytes()
    path = drawn("pdf", font=here("a/f.ttf", font))
    assert is_current(path, font=here("b/f.ttf", font))
    assert not is_current(path, font=here("c/f.ttf", font + bytes(4)))


def test_a_png_tells_nothing_that_it_does_not_show():
    def shares(times):
        result = f1fig.from_matrix(
            [[times * n for n in row] for row in ([8, 1, 1], [2, 7, 1], [0, 5, 5])], rows="actual"
        )
        options = {"bare": True, "panels": "grid", "cells": "share"}
        return f1fig.Figure(result, description=f"{times}0 of each", **options).to_png()

    assert shares(1) == shares(3)


def test_a_stamped_pdf_is_sound(here, need):
    done = subprocess.run([need("pdftotext"), drawn("pdf"), "-"], capture_output=True, check=True)
    assert b"2/3" in done.stdout and not done.stderr


def test_the_files_of_steps_that_have_gone_are_mentioned(here):
    entry = ENTRY | {"steps": True, "output": "s-{step}.svg"}
    last = len(f1fig.build(entry).written)
    for name in ("s-notes.svg", "s-1-old.svg", "s-007.svg", f"s-{last + 1}.svg"):
        shutil.copy(min(Path().glob("s-*")), name)
    outcome = f1fig.build(entry, check=True)
    assert outcome.ok and outcome.notices == [
        f"not drawn by this build, and perhaps left over: s-007.svg and s-{last + 1}.svg"
    ]
