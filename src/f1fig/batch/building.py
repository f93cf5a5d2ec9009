"""Running a build: read each input once, draw every figure, and collect what went wrong."""

import glob
import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from f1fig.batch import jobs as tasks
from f1fig.batch import manifest as manifests
from f1fig.batch.jobs import Done, Failure, Job, located
from f1fig.batch.manifest import Manifest
from f1fig.batch.names import Claims
from f1fig.inputs.reader import Reader
from f1fig.options.values import whole_number
from f1fig.support import limits
from f1fig.support.errors import InputError, naming
from f1fig.support.messages import listing, plural

Progress = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is finished."""

_WORTH_A_WORKER = 0.4
"""Seconds of work that repay a process's start."""
_CHUNK_SECONDS = 0.04
_STATES = ("written", "unchanged", "missing", "stale")


@dataclass
class Outcome:
    """What a build did. `missing` and `stale` are filled only by a check."""

    written: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    missing: list[Path] = field(default_factory=list)
    stale: list[Path] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.failures or self.missing or self.stale)

    def __str__(self) -> str:
        sizes = {state: len(getattr(self, state)) for state in _STATES}
        parts = [f"{size:,} {state}" for state, size in sizes.items() if size]
        said = plural(sum(sizes.values()), "file") + (f": {', '.join(parts)}" if parts else "")
        return said + (f"; {plural(len(self.failures), 'figure')} failed" if self.failures else "")


def _plan(
    manifest: Manifest, reader: Reader, outcome: Outcome, check: bool
) -> tuple[list[Job], list[Failure]]:
    claims = Claims(manifest.files)
    planned: list[Job] = []
    failed: list[Failure] = []
    if manifest.sheet:
        if manifest.sheet.suffix.lower() not in (".html", ".htm"):
            raise InputError("--index: the contact sheet's name must end in .html")
        claims.claim(manifest.sheet)
    for entry in manifest.entries:
        try:
            jobs, notices = tasks.planned(entry, reader)
        except InputError as error:
            failed.append(
                Failure(", ".join(Path(o).name for o in entry.outputs), located(entry.place, error))
            )
            continue
        outcome.notices += [line for line in dict.fromkeys(notices) if line not in outcome.notices]
        tasks.refuse_too_many(len(planned) + len(jobs))
        for job in jobs:
            try:
                job.claim(claims)
                planned.append(job)
            except InputError as error:
                failed.append(Failure(job.name, located(job.place, error)))
    if check:
        outcome.notices += _left_over(manifest, claims)
    return planned, failed


def _matching(output: str) -> list[str]:
    """The files that are named as the output would be for some group and step."""
    pattern = glob.escape(output).replace("{name}", "*")
    # Every step's number has the same width, which is that of the number of steps.
    widths = range(1, len(str(limits.FIGURES)) + 1) if "{step}" in output else [0]
    patterns = (pattern.replace("{step}", "[0-9]" * width) for width in widths)
    return [path for each in patterns for path in glob.glob(each)]  # noqa: PTH207


def _left_over(manifest: Manifest, claims: Claims) -> list[str]:
    """Files that a vanished group or step may have left. They are not ours to delete."""
    outputs = {output for entry in manifest.entries for output in entry.outputs}
    found = (path for o in outputs if "{name}" in o or "{step}" in o for path in _matching(o))
    paths = sorted({path for path in found if path not in claims})
    return [f"not drawn by this build, and perhaps left over: {listing(paths)}"] if paths else []


def _draw_all(
    jobs: list[Job], check: bool, processes: int | None, progress: Progress
) -> list[Done]:
    # The first figure pays for imports. The next few show whether more processes would help.
    done, start = tasks.run(jobs[:1], check), time.perf_counter()
    while len(done) < len(jobs) and time.perf_counter() - start < _CHUNK_SECONDS / 2:
        done += tasks.run([jobs[len(done)]], check)
    rest = jobs[len(done) :]
    if not rest:
        return done
    from f1fig.batch.workers import share_out

    each = (time.perf_counter() - start) / max(1, len(done) - 1)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    helpers = min((processes or cores or 1) - 1, int(each * len(rest) / _WORTH_A_WORKER))
    size = max(1, int(_CHUNK_SECONDS / each))
    chunks: dict[int, list[Done]] = {}

    def finished(index: int, chunk: list[Done]) -> None:
        chunks[index] = chunk
        progress("drawing", min(1, (len(done) + len(chunks) * size) / len(jobs)))

    calls = [(rest[at : at + size], check) for at in range(0, len(rest), size)]
    share_out(tasks.run, calls, helpers, finished)
    return done + [each for index in sorted(chunks) for each in chunks[index]]


def run_manifest(
    manifest: Manifest,
    check: bool = False,
    processes: int | None = None,
    progress: Progress = lambda *_: None,
    reader: Reader | None = None,
) -> tuple[Outcome, list[tuple[Job, Done]]]:
    """The outcome, and each figure that was drawn with its files."""
    outcome = Outcome()
    with closing(Reader(lambda share: progress("reading", share))) as own:
        jobs, failed = _plan(manifest, reader or own, outcome, check)
    results = list(zip(jobs, _draw_all(jobs, check, processes, progress), strict=True))
    files = [file for _, done in results for file in done.files]
    failed += [Failure(job.name, done.failure) for job, done in results if done.failure]
    outcome.failures += [failure.message for failure in failed]
    outcome.notices += [notice for _, done in results for notice in done.notices]
    drawn = [(job, done) for job, done in results if not done.failure]
    # A run that drew nothing changed no figure, so the sheet that is there still holds.
    if manifest.sheet and drawn:
        from f1fig.batch.index import contact_sheet

        try:
            state = tasks.settle(
                manifest.sheet, contact_sheet(drawn, failed, manifest.sheet), check
            )
            files.append((str(manifest.sheet), state))
        except InputError as error:
            outcome.failures.append(str(error))
    for path, state in files:
        getattr(outcome, state).append(Path(path))
    return outcome, drawn


def build(
    figures: str | PathLike[str] | Mapping[str, Any] | Iterable[Mapping[str, Any]] = "f1fig.toml",
    *,
    check: bool = False,
    jobs: int | None = None,
    index: str | PathLike[str] | None = None,
) -> Outcome:
    """Draw a manifest file, or entries given as dicts with the same keys.

    An entry's `input` may also hold results. One bad figure does not stop the rest: see
    `Outcome.failures`. With `check`, nothing is written.
    """
    if isinstance(figures, str | PathLike):
        manifest = manifests.read(Path(figures))
    else:
        manifest = Manifest(
            manifests.entries([figures] if isinstance(figures, Mapping) else figures, {})
        )
    if index is not None:
        manifest = manifest._replace(sheet=Path(index))
    with naming("jobs"):
        processes = None if jobs is None else whole_number(1, 1024)(jobs)
    return run_manifest(manifest, check, processes)[0]
