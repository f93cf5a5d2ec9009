"""What a reader of a built site sees."""

import shutil
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from conftest import ROOT
from lxml import etree

PAPER = {"light": "#ffffff", "dark": "#12171e"}
PHONE = {"width": 375, "height": 700}
SVG = "{http://www.w3.org/2000/svg}"


def visit(page, path):
    page.goto(Path(path).resolve().as_uri())


def shown(image):
    """The SVG that the browser chose for an image."""
    address = image.evaluate("async image => (await image.decode(), image.currentSrc)")
    if address.startswith("data:"):
        return etree.fromstring(b64decode(address.partition(",")[2]))
    return etree.parse(url2pathname(urlsplit(address).path)).getroot()


def paper(image):
    return next(shown(image).iter(f"{SVG}rect")).get("fill")


def smallest_text(image):
    """In px on the screen."""
    svg = shown(image)
    size = min(map(float, svg.xpath("//@font-size")))
    return size * image.bounding_box()["width"] / float(svg.get("viewBox").split()[2])


def overflows(page):
    """Whether a figure widens the page. A theme's own header may do so too."""
    return page.locator("figure").evaluate_all(
        "all => all.some(f => f.getBoundingClientRect().left + f.scrollWidth > innerWidth)"
    )


def copy_examples():
    shutil.copytree(ROOT / "examples", "examples")


def tool(*arguments, status=0):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr
