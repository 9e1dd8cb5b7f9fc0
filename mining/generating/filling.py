"""Making attempts, in order, until the file has enough tasks or no more are to be had."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil

from more_itertools import chunked

from mining.common.progress import Tick
from mining.generating.attempts import Attempt, Attempter, Outcome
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
"""So does one in which this many of a model's attempts in a row are rejected."""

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
    patience = max(PATIENCE[attempter.kind], 2 * len(attempter.parents))
    with open_pool(partial(_outcomes, attempter), workers, scheduler) as pool:

        def outcomes() -> Iterator[Outcome]:
            while numbers := file.history.round_from(file.next_attempt):
                size = min(ATTEMPTS_PER_JOB[attempter.kind], ceil(len(numbers) / pool.width))
                attempts = (attempter.attempt(number, file.history) for number in numbers)
                yield from _in_order(pool.map(chunked(attempts, size), backlog=1), numbers)

        return _fill(file, count, tick, outcomes(), patience)


def fill_by_model(
    file: TaskFile, count: int, tick: Tick, attempter: Attempter, models: Models, store: Store
) -> str | None:
    """Do as `fill_by_workers`, never starting more attempts than there are tasks to make.

    The first maker asks the model. Another's attempt is made only once the file has come to it.
    """
    settings = {"seed": attempter.seed, **model_settings(models)}
    with recorded_run(store, "generate", None, settings, models, limit=count) as run:
        rejected = deque[bool](maxlen=MODEL_PATIENCE)

        def outcomes(numbers: range) -> Iterator[Outcome]:
            asking = numbers[-numbers.start % len(attempter.makers) :: len(attempter.makers)]
            written = _in_order(run.ask(attempter, ([Attempt(one)] for one in asking)), asking)
            for one in numbers:
                if one not in asking:
                    yield attempter.outcome(Attempt(one))
                elif sum(rejected) < MODEL_PATIENCE and (outcome := next(written, None)):
                    rejected.append(isinstance(outcome, Cause))
                    yield outcome
                else:
                    return

        stopped = None
        while file.tasks < count and not stopped:
            numbers = range(file.next_attempt, file.next_attempt + count - file.tasks)
            stopped = _fill(file, count, tick, outcomes(numbers), 2 * MODEL_PATIENCE)
            run.write(Change())  # This books the calls.
            if file.tasks < count and sum(rejected) == MODEL_PATIENCE:
                stopped = f"the model's last {MODEL_PATIENCE} attempts gave no task"
            elif not stopped and file.next_attempt < numbers.stop:
                stopped = run.stopped or "replies are awaited"
        run.abandon_jobs()
        run.complete = not stopped
    return stopped


def _outcomes(attempter: Attempter, job: Sequence[Attempt]) -> list[Outcome]:
    """Make some attempts. A crash costs only its own, as jobs vary with the number of workers."""
    outcomes: list[Outcome] = []
    for attempt in job:
        try:
            outcomes.append(attempter.outcome(attempt))
        except Exception as error:
            log.warning("Attempt %d crashed: %s", attempt.number, Failure.of(error).reason)
            outcomes.append(Cause.CRASH)
    return outcomes


def _fill(
    file: TaskFile, count: int, tick: Tick, outcomes: Iterable[Outcome], patience: int
) -> str | None:
    for outcome in outcomes:
        if file.offer(outcome):
            tick()
        if file.tasks >= count:
            break
        if file.misses >= patience:
            return f"the last {patience:,} attempts gave no new task"
    return None


def _in_order(
    results: Iterable[tuple[Sequence[Attempt], Sequence[Outcome] | Failure | None]], numbers: range
) -> Iterator[Outcome]:
    """Yield the outcomes of some attempts, up to any that still waits for a model."""
    early: dict[int, Sequence[Outcome]] = {}
    for job, result in results:
        first, last = job[0].number, job[-1].number
        if isinstance(result, Failure):
            log.warning("Attempts %d to %d crashed: %s", first, last, result.reason)
            result = [Cause.CRASH] * len(job)
        if result:
            early[first] = result
        while outcomes := early.pop(numbers.start, None):
            yield from outcomes
            numbers = numbers[len(outcomes) :]
