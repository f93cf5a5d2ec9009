import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from geometry import root_of, texts
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import f1fig
from f1fig.batch import building
from f1fig.batch.names import file_names
from f1fig.inputs.files.source import Source

DATA = "m,actual,predicted\nbig,a,a\nbig,b,b\nbig,c,c\nsmall,a,a\nsmall,b,a\n"
MANIFEST = """
[defaults]
theme = "auto"

[[figure]]
input = "p.csv"
by = "m"
title = "Model {name}"
output = ["img/{name}.svg", "img/all.png"]

[[figure]]
input = "p.csv"
positive = "a"
drop-missing = true
output = "img/a.svg"
"""
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def site(here):
    here("docs/p.csv", DATA)
    return here("docs/f1fig.toml", MANIFEST)


def slices(here, count):
    rows = (f"s{n},{a},{'abc'[(n + i) % 3]}\n" for n in range(count) for i, a in enumerate("aabc"))
    return here("slices.csv", "m,actual,predicted\n" + "".join(rows))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_build_check_and_untouched_files(run, here, site):
    assert "missing: docs/img/big.svg" in run("build", site, "--check", status=1).out
    assert not Path("docs/img").exists()
    assert run("build", site).err == "4 files: 4 written\n"
    assert {"Model small", "c"} <= set(texts(Path("docs/img/small.svg").read_text("utf-8")))
    stamps = {path: path.stat().st_mtime_ns for path in Path("docs/img").iterdir()}
    assert run("build", site).err == "4 files: 4 unchanged\n"
    here("docs/p.csv", DATA.replace("small,b,a", "small,b,b"))
    stale = run("build", site, "--check", status=1).out
    assert "stale: docs/img/small.svg" in stale
    assert stamps == {path: path.stat().st_mtime_ns for path in stamps}


def test_a_check_mentions_the_file_of_a_group_that_has_gone(run, here, site):
    run("build", site)
    here("docs/p.csv", DATA.replace("small", "tiny"))
    assert "left over: docs/img/small.svg\n" in run("build", site, "--check", status=1).err


def test_each_input_is_read_once(site, monkeypatch):
    opened, start = [], Source.__init__
    monkeypatch.setattr(Source, "__init__", lambda self, *a: opened.append(a[0]) or start(self, *a))
    assert f1fig.build(site).ok
    assert len(opened) == 1


def test_groups_share_order_and_scales(here):
    results = [f1fig.from_counts(tp=tp, fp=0, fn=0, name=f"n{tp}") for tp in (6, 12)]
    f1fig.build({"input": results, "output": "{name}.svg"})
    blocks = (
        root_of(Path(f"n{n}.svg").read_text("utf-8")).xpath(
            "//*[*[1]='F1 denominator blocks']/*[@height>20]/@width"
        )
        for n in (6, 12)
    )
    small, large = blocks
    assert (len(small), len(large), len({*small, *large})) == (12, 24, 1)
    f1fig.build({"input": here("p.csv", DATA), "by": "m", "sort": "f1", "output": "{name}.svg"})
    orders = [
        root_of(Path(f"{n}.svg").read_text("utf-8")).xpath("//*[@role='rowheader']/text()")
        for n in ("big", "small")
    ]
    assert orders == [["b", "a", "c"]] * 2


def test_one_bad_figure_does_not_stop_the_rest(run, here, site):
    bad = '[[figure]]\ninput = "no.csv"\noutput = "x.svg"\n'
    bad += '[[figure]]\ninput = "p.csv"\nwidth = 50\noutput = "y.svg"\n'
    here(site, MANIFEST.replace("[[figure]]", bad + "[[figure]]", 1))
    lines = run("build", site, status=2).err.splitlines()
    assert "figure 1 ('x.svg'): docs/no.csv" in lines[0] and "figure 2 ('y.svg')" in lines[1]
    assert lines[2] == "4 files: 4 written; 2 figures failed"


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (
            '[[figure]]\noutput = "a.svg"\ntitel = "x"',
            r"figure 1 \('a.svg'\): .*'titel'. Did you mean 'title'",
        ),
        ('[defaults]\nthem = "x"\n[[figure]]', r"\[defaults\]: .*Did you mean 'theme'"),
        ("[[figures]]", "Did you mean 'figure'"),
        ('[[figure]]\ncounts = "x"', "no output"),
        ("version = 2", "newer f1fig"),
        ("[[figure]", "not valid TOML.*line 1"),
    ],
)
def test_a_bad_manifest(here, manifest, message):
    with pytest.raises(f1fig.InputError, match=f"^f1fig.toml: .*{message}"):
        f1fig.build(here("f1fig.toml", manifest))


def test_awkward_group_names_stay_inside_the_folder(run, here):
    names = [
        "a/b",
        "a_b",
        "../x",
        "..",
        "CON",
        "con.txt",
        "Cat",
        "cat",
        "{step}",
        "é" * 300,
        "naive bayes",
    ]
    here("p.csv", "m,actual,predicted\n" + "".join(f"{name},1,1\n" for name in names))
    run("draw", "p.csv", "--by", "m", "-o", "out/{name}.svg")
    files = list(Path().rglob("*.svg"))
    assert {file.parent.name for file in files} == {"out"}
    assert sorted(f1fig.read(file)[0].name for file in files) == sorted(names)
    assert {"a_b.svg", "cat.svg", "naive bayes.svg"} <= {file.name for file in files}


@given(st.lists(st.text(min_size=1) | st.sampled_from(["nul", "A", "a", "a.", ".a"]), unique=True))
def test_file_names_are_safe_distinct_and_stable(names):
    stems = file_names(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert stems == file_names(names[::-1])[::-1]
    for stem in stems:
        assert not set(stem) & set('/\\:*?"<>|\0{}') and stem[0] != "." and stem[-1] not in ". "
        assert stem.lower() != "nul" and len(stem.encode()) < 120


def test_no_output_overwrites_an_input_or_another_output(run, here):
    run("draw", "--counts", "tp=1,fp=1,fn=1", "-o", "a.svg")
    before = Path("a.svg").read_bytes()
    assert (
        "overwrite an input"
        in run("draw", "a.svg", "--theme", "dark", "-o", "x/../a.svg", status=2).err
    )
    assert Path("a.svg").read_bytes() == before
    outcome = f1fig.build(
        {"counts": f"tp={n},fp=1,fn=1", "output": name} for n, name in enumerate(["b.svg", "B.svg"])
    )
    assert "overwrite another output" in outcome.failures[0]
    assert f1fig.read("b.svg")[0].tallies["P"].tp == 0


def test_workers_draw_what_one_process_draws(here, monkeypatch):
    entry = {"input": slices(here, 400), "by": "m"}
    f1fig.build(entry | {"output": "one/{name}.svg"}, jobs=1)
    monkeypatch.setattr(building, "_WORTH_A_WORKER", 0.001)
    outcome = f1fig.build(entry | {"output": "many/{name}.svg"}, jobs=3)
    assert [path.stem for path in outcome.written] == [f"s{n}" for n in range(400)]
    assert contents("one") == contents("many")


@POSIX
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_build_inside_a_pool_after_the_parent_has_drawn(here, method):
    pytest.importorskip("polars")
    script = f"""
import multiprocessing, polars, f1fig
def work(folder):
    f1fig.load("p.parquet").to_pdf()
    entry = dict(input="p.parquet", by="m", scale=0.5, output=folder + "/{{name}}.png")
    return len(f1fig.build(entry).written)
if __name__ == "__main__":
    polars.read_csv({slices(here, 2)!r}).write_parquet("p.parquet")
    work("parent")
    with multiprocessing.get_context({method!r}).Pool(2) as pool:
        print(pool.map(work, "ab"))
"""
    assert (
        subprocess.check_output([sys.executable, here("s.py", script)], timeout=60) == b"[2, 2]\n"
    )
    assert contents("a") == contents("parent")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start(*arguments):
    def allow_interrupt():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    command = [sys.executable, "-m", "f1fig", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=allow_interrupt)


@POSIX
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_file_is_half_written_after_a_signal(here, how):
    process = start("draw", slices(here, 5000), "--by", "m", "-o", "out/{name}.svg")
    wait_for(lambda: len(list(Path().glob("out/*.svg"))) > 300)
    process.send_signal(getattr(signal, how))
    # Workers hold standard error too, so this returns only when they have gone.
    assert b"Traceback" not in process.communicate(timeout=30)[1]
    files = list(Path("out").glob("*.svg" if how == "SIGKILL" else "*"))
    assert process.returncode and len(files) < 5000
    assert all(file.read_bytes().endswith(b"</svg>\n") for file in files)


@POSIX
def test_a_full_disk_leaves_the_old_file(run, here):
    import resource

    here("f.svg", "before")
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))}
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = run(
        "draw", "--counts", "tp=1,fp=1,fn=1", "-o", "f.svg", status=2, env=environment, **limit
    )
    assert "f.svg: File too large" in done.err
    assert contents(".") == {"f.svg": b"before"}


@POSIX
def test_watch_rebuilds_and_survives_a_bad_edit(here, site):
    process = start("build", site, "--watch")
    try:
        assert b"4 written" in process.stderr.readline()
        here(site, "[[figure]")
        assert b"not valid TOML" in process.stderr.readline()
        here(site, MANIFEST)
        assert b"4 unchanged" in process.stderr.readline()
        here("docs/p.csv", DATA + "new,a,b\n")
        wait_for(Path("docs/img/new.svg").exists)
    finally:
        process.kill()
        process.communicate()


def test_the_contact_sheet_sorts(run, here, page):
    here("p.csv", DATA + "<i>#1,a,b\n")
    run("draw", "p.csv", "--by", "m", "-o", "out/{name}.svg", "--index", "sheet/index.html")
    page.goto(Path("sheet/index.html").resolve().as_uri())
    assert page.locator("li b").all_text_contents() == ["<i>#1", "small", "big"]
    assert "macro F1 ≈ 0.333" in page.locator("li").nth(1).text_content()
    page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
    page.get_by_role("button", name="Highest score first").click()
    assert page.locator("li b").all_text_contents() == ["big", "small", "<i>#1"]


def test_a_run_that_draws_nothing_leaves_the_contact_sheet(run, here):
    arguments = ("draw", here("p.csv", DATA), "--by", "m", "--index", "i.html")
    run(*arguments, "-o", "{name}.svg")
    before = Path("i.html").read_bytes()
    run(*arguments, "-o", "{name}.svg", "--actual", "nope", status=2)
    run(*arguments, "-o", "{name}.svg", "--width", "50", status=2)
    assert "--index needs files" in run(*arguments, status=2).err
    assert Path("i.html").read_bytes() == before and b"2 figures" in before


def test_the_contact_sheet_shows_what_failed(here):
    Path("out/small.svg").mkdir(parents=True)
    entries = [
        {"input": here("p.csv", DATA), "by": "m", "output": "out/{name}.svg"},
        {"input": "<i>.csv", "output": "gone.svg"},
        {"counts": "twice:tp=1,fp=1,fn=1", "output": "out/big.svg"},
    ]
    assert len(f1fig.build(entries, index="i.html").failures) == 3
    sheet = html.parse("i.html")
    assert sheet.xpath("//h1/text()") == ["1 figure, and 3 that failed"]
    assert sheet.xpath("//li//bdi/text()") == ["gone.svg", "small", "twice", "big"]
    assert sheet.xpath("//li[not(.//img)]//span/text()") == ["failed"] * 3
    assert "<i>.csv: No such file" in sheet.xpath("//li")[0].text_content()


def test_a_sheet_of_worksheets_is_the_same_whatever_the_scores(here):
    def sheet(hits):
        results = [
            f1fig.from_counts(tp=tp, fp=9 - tp, fn=1, tn=1, name=name)
            for name, tp in zip(("s10", "s2", "s1"), hits, strict=True)
        ]
        f1fig.build({"input": results, "blank": True, "output": "{name}.svg"}, index="i.html")
        return Path("i.html").read_text("utf-8")

    assert sheet((1, 5, 9)) == sheet((9, 0, 5))
    assert html.parse("i.html").xpath("//bdi/text() | //button") == ["s1", "s2", "s10"]


def test_snippets(run, page):
    from markdown_it import MarkdownIt

    counts = "*a*](x) <b>:tp=2,fp=1,fn=1"
    alt = f1fig.load(counts=counts).short_alt_text
    printed = run("draw", "--counts", counts, "-o", "my f.svg", "--snippet", "markdown").out
    (image,) = MarkdownIt().parseInline(printed.strip())[0].children
    assert (image.attrs["src"], "".join(part.content for part in image.children)) == (
        "my%20f.svg",
        alt,
    )
    Path("card.html").write_bytes(
        b"<meta charset=utf-8>"
        + run("draw", "--counts", counts, "-o", "f.svg", "--snippet", "html").stdout
    )
    for scheme, name, paper in (("light", "f.svg", "#ffffff"), ("dark", "f-dark.svg", "#12171e")):
        page.emulate_media(color_scheme=scheme)
        page.goto(Path("card.html").resolve().as_uri())
        assert page.get_by_alt_text(alt).evaluate("image => image.currentSrc").endswith(f"/{name}")
        assert root_of(Path(name).read_text("utf-8")).xpath("//*[@x='0']/@fill") == [paper]
