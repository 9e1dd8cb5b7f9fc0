"""Making attempts, in order, until the file has enough tasks or no more are to be had."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import count as count_from

from mining.common.progress import Tick
from mining.generating.attempts import Attempter, Outcome
from mining.generating.drafts import Cause, Kind
from mining.generating.output import TaskFile
from mining.runs import model_settings, recorded_run
from mining.store import Change, Store
from mining.workers import Failure, open_pool
from reasoner.models import Models

ATTEMPTS_PER_JOB = {Kind.VARIANTS: 100, Kind.INPUTS: 4, Kind.RULES: 20}
PATIENCE = {Kind.VARIANTS: 500, Kind.INPUTS: 60, Kind.RULES: 500}
"""A run ends once this many attempts in a row, and two turns of each parent, give no task."""
MODEL_PATIENCE = 20

log = logging.getLogger(__name__)


def fill_by_workers(
    file: TaskFile,
    count: int,
    tick: Tick,
    attempter: Attempter,
    workers: int | None,
    scheduler: str | None,
) -> str | None:
    """Bring the file to `count` tasks, or return why it has fewer."""
    size = ATTEMPTS_PER_JOB[attempter.kind]
    patience = max(PATIENCE[attempter.kind], 2 * len(attempter.parents))
    jobs = (range(start, start + size) for start in count_from(file.next_attempt, size))
    with open_pool(attempter, workers, scheduler) as pool:
        return _fill(file, count, tick, pool.map(jobs), patience)


def fill_by_model(
    file: TaskFile, count: int, tick: Tick, attempter: Attempter, models: Models, store: Store
) -> str | None:
    """Do as `fill_by_workers`, never starting more attempts than there are tasks to make."""
    settings = {"seed": attempter.seed, **model_settings(models)}
    with recorded_run(store, "generate", None, settings, models, limit=count) as run:
        stopped = None
        while file.tasks < count and not stopped:
            numbers = range(file.next_attempt, file.next_attempt + count - file.tasks)
            results = run.ask(attempter, (range(one, one + 1) for one in numbers))
            stopped = _fill(file, count, tick, results, MODEL_PATIENCE)
            run.write(Change())  # This books the calls.
            if not stopped and file.next_attempt < numbers.stop:
                stopped = run.stopped or "replies are awaited"
        run.abandon_jobs()
        run.complete = not stopped
    return stopped


def _fill(
    file: TaskFile,
    count: int,
    tick: Tick,
    results: Iterable[tuple[range, Sequence[Outcome] | Failure | None]],
    patience: int,
) -> str | None:
    for outcome in _in_order(results, file.next_attempt):
        if file.offer(outcome):
            tick()
        if file.tasks >= count:
            break
        if file.misses >= patience:
            return f"the last {patience:,} attempts gave no new task"
    return None


def _in_order(
    results: Iterable[tuple[range, Sequence[Outcome] | Failure | None]], first: int
) -> Iterator[Outcome]:
    """Yield the outcomes from attempt `first` on, up to any that still waits for a model."""
    early: dict[int, Sequence[Outcome]] = {}
    for job, result in results:
        if isinstance(result, Failure):
            log.warning("Attempts %d to %d crashed: %s", job[0], job[-1], result.reason)
            result = [Cause.CRASH] * len(job)
        if result:
            early[job.start] = result
        while outcomes := early.pop(first, None):
            yield from outcomes
            first += len(outcomes)
