"""`generate`: making attempts until the file has enough tasks, or no more are to be had."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count as count_from
from os import PathLike
from pathlib import Path

from dsl.errors import ArcmineError
from dsl.types import MAX_SIDE
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.outputs import OutputFile
from mining.common.progress import SILENT, Progress, Tick
from mining.generating.attempts import Attempter, Outcome
from mining.generating.drafts import ARC_SIDE, Cause, Kind, Limits
from mining.generating.novelty import held_out_tasks
from mining.generating.output import GENERATED_TASKS, TaskFile, open_task_file
from mining.generating.parents import Selection, read_parents
from mining.generating.variants import variant
from mining.store import StoreLike, open_store
from mining.workers import Failure, Pool, open_pool

VERSION = 1
"""Raised whenever the same settings may give other tasks, so that no old file is continued."""

ATTEMPTS_PER_JOB = {Kind.VARIANTS: 100, Kind.INPUTS: 4, Kind.RULES: 20}
PATIENCE = {Kind.VARIANTS: 500, Kind.INPUTS: 60, Kind.RULES: 2000}
"""A run ends after this many attempts in a row give no task, or after two turns of each parent."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class GenerateReport:
    """What a file of generated tasks holds, and what this call rejected on the way."""

    path: Path
    kind: str
    tasks: int
    resumed: int
    """How many of the tasks were in the file already."""
    parents: int
    """How many stored tasks there were to start from."""
    attempts: int
    rejected: dict[str, int]
    """The number of attempts by cause of rejection, the commonest first."""
    stopped: str | None = None
    """Why there are fewer tasks than were asked for, if there are."""


def generate(
    kind: Kind | str,
    count: int,
    out: str | PathLike[str],
    *,
    db: StoreLike = DEFAULT_DB,
    seed: int = 0,
    tasks: Sequence[str] = (),
    themes: Sequence[str | int] = (),
    clusters: Sequence[str | int] = (),
    abstractions: Sequence[str] = (),
    difficulty: tuple[int, int | None] = (0, None),
    max_side: int = ARC_SIDE,
    overwrite: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> GenerateReport:
    """Write `count` new tasks of a kind as JSON Lines, each with its program and its parents.

    `tasks`, `themes`, `clusters` and `abstractions` choose the parents, and `difficulty` bounds the
    calls in a program. The same call again resumes, and one with a higher `count` adds to the file.
    """
    if kind not in list(Kind):
        raise ArcmineError(f"the kind should be one of {', '.join(Kind)}, not {kind!r}")
    if count < 1:
        raise ArcmineError(f"the count should be at least 1, not {count}")
    if not 1 <= max_side <= MAX_SIDE:
        raise ArcmineError(f"the longest side should be from 1 to {MAX_SIDE}, not {max_side}")
    kind, limits, store = Kind(kind), Limits(max_side, *difficulty), open_store(db)
    output = OutputFile(out, GENERATED_TASKS, store=store.path)
    names = (tasks, themes, clusters, abstractions)
    selection = Selection(*([one] if isinstance(one, str) else one for one in names))  # type: ignore[arg-type]
    held_out = held_out_tasks(store)
    parents = read_parents(store, selection.task_ids(store), held_out)
    selection.require_among(parents)

    material = [(one.task.id, one.task.fingerprint, one.source, one.license) for one in parents]
    settings = fingerprint(VERSION, kind.value, seed, limits, material)[:12]
    attempter = Attempter(kind, variant, parents, limits, held_out, seed, settings)
    with open_task_file(output, settings, overwrite, progress) as file:
        resumed, first, stopped = file.tasks, file.next_attempt, None
        if resumed < count:
            with (
                open_pool(attempter, workers, scheduler) as pool,
                progress.counting(f"Generating {kind}", count - resumed) as tick,
            ):
                outcomes = _in_order(pool, first, ATTEMPTS_PER_JOB[kind])
                stopped = _fill(file, outcomes, count, max(PATIENCE[kind], 2 * len(parents)), tick)
    return GenerateReport(
        path=output.path,
        kind=kind.value,
        tasks=file.tasks,
        resumed=resumed,
        parents=len(parents),
        attempts=file.next_attempt - first,
        rejected={cause.value: number for cause, number in file.rejected.most_common()},
        stopped=stopped,
    )


def _fill(
    file: TaskFile, outcomes: Iterator[Outcome], count: int, patience: int, tick: Tick
) -> str | None:
    """Offer outcomes until the file has `count` tasks, or return why it has fewer."""
    for outcome in outcomes:
        if file.offer(outcome):
            tick()
        if file.tasks >= count:
            break
        if file.misses >= patience:
            return f"the last {patience:,} attempts gave no new task"
    return None


def _in_order(pool: Pool[range, list[Outcome]], first: int, size: int) -> Iterator[Outcome]:
    """Yield the outcomes of all attempts from `first` on, whichever order the workers end in."""
    early: dict[int, list[Outcome]] = {}
    jobs = (range(start, start + size) for start in count_from(first, size))
    for job, result in pool.map(jobs):
        if isinstance(result, Failure):
            log.warning("Attempts %d to %d crashed: %s", job[0], job[-1], result.reason)
            result = [Cause.CRASH] * size
        early[job.start] = result
        while first in early:
            yield from early.pop(first)
            first += size
