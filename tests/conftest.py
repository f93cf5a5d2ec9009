import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import f1fig

ROOT = Path(__file__).parent.parent
settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=5000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite the SVGs in golden/")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture(scope="session")
def need():
    """The path of a system program. Without it the test skips."""

    def find(program):
        return shutil.which(program) or pytest.skip(f"{program} is not installed")

    return find


@pytest.fixture(scope="session")
def noto(need):
    families = subprocess.run(
        [need("fc-list"), ":", "family"], capture_output=True, text=True
    ).stdout
    if not all(
        f"Noto Sans {script}" in families for script in ("CJK", "Arabic", "Devanagari", "Thai")
    ):
        pytest.skip("the Noto Sans fonts for other scripts are not installed")


@pytest.fixture(scope="module")
def browser(need):
    path = need("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Work in an empty folder. Call it with a name and contents to make a file."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def run(here):
    """Run the real command in that folder."""

    def command(*arguments, status=0, stdin=b"", **options):
        done = subprocess.run(
            [sys.executable, "-m", "f1fig", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            **options,
        )
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert done.returncode == status, done.err
        assert "Traceback" not in done.err
        return done

    return command


@pytest.fixture(scope="session")
def pair():
    return [
        f1fig.from_counts(tp=2, fp=1, fn=1, tn=1, name="A"),
        f1fig.from_counts(tp=1, fp=0, fn=2, tn=2, name="B"),
    ]


@pytest.fixture(scope="session")
def three():
    return f1fig.from_labels([0, 1, 2, 0, 1, 2], [0, 2, 1, 0, 0, 1])


@pytest.fixture(scope="session")
def digits():
    return f1fig.read(ROOT / "examples" / "digits.csv", by="model")


@pytest.fixture(scope="session")
def hostile():
    """Class names that are markup, source or a formula in one format or another."""
    labels = ["<b>&amp;", "]]></script>", '#panic("x")', "$x$ \\n \\", "=1+1 '\"", "{{a}} ${b}"]
    return f1fig.from_labels(labels * 2, labels + labels[::-1], labels=labels)
