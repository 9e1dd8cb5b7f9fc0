"""A run: one command's work on a store, with its settings, its model calls and how it ended."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import takewhile
from typing import TypeVar

from mining.common.fingerprints import fingerprint
from mining.common.textfiles import valid_unicode
from mining.corpora import Corpus
from mining.store import Change, Drop, Store, Writer
from mining.store.rows.programs import RejectionRow
from mining.store.rows.runs import CallRow, RunRow
from mining.store.rows.tasks import Parameter
from mining.workers import Failure, Threads
from reasoner.models import AwaitingReplies, BudgetReached, Models, Role, RunStopped, Status

Job = TypeVar("Job")
Result = TypeVar("Result")

TASKS_IN_FLIGHT = 16
"""Tasks that may wait on models at once. The models bound the calls themselves."""

CRASH = "crash"
"""The stage named by the rejection of a task whose work raised or killed its worker."""

DRY = Parameter("dry_run", "True")

_SETBACKS = {
    Status.FAILED: "Calls that failed: %d. The same command tries them again.",
    Status.EMPTY: "Empty replies: %d. The same command asks for them again.",
    Status.TRUNCATED: "Replies cut off: %d. A higher --max-tokens has them asked for again.",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Skipped:
    """A task, file or solver that was left out, and why."""

    name: str
    reason: str


def skipped_in(corpus: Corpus) -> list[Skipped]:
    """Return the bad tasks that reading a corpus passed over."""
    return [Skipped(bad.place, bad.reason) for bad in corpus.bad]


def forget_crashes(task_id: str) -> Change:
    """Return the change that strikes out a task's crashes, once a retry has worked."""
    return Change(drops=(Drop(RejectionRow, {"task_id": task_id, "stage": CRASH}),))


def model_settings(models: Models | None) -> dict[str, str]:
    """Return the model in each role and all that bears on its replies, for a run's settings."""
    settings = {}
    for role in Role:
        if models and models.has(role):
            settings[f"{role} model"] = models.name(role)
            if chosen := models.sampling_settings(role):
                settings[f"{role} settings"] = chosen
    return settings


@dataclass
class Run:
    """Where a command writes its results, and what it has to say about the rest."""

    id: str
    corpus: str
    """The corpus's name in the store; empty for a command that reads none."""
    writer: Writer
    models: Models | None
    failed: list[Skipped] = field(default_factory=list)
    """The tasks that crashed. A rerun tries them again."""
    stopped: str | None = None
    """Why the models' work was cut short, if it was."""
    complete: bool = True
    """Cleared by a command that knows it has left work for a rerun."""
    setbacks: Counter[Status] = field(default_factory=Counter)
    """How many calls failed, and how many replies were empty or cut off."""
    last_failure: str = ""
    """What went wrong with the last call that failed."""
    _jobs_in_flight: int = 0
    _unanswered: set[str] = field(default_factory=set)

    @property
    def store(self) -> Store:
        """The store, with everything written so far."""
        self.writer.flush()
        return self.writer.store

    def write(self, change: Change) -> None:
        """Keep a result, and the calls made since the last one."""
        self.writer.write(change + self.new_calls())

    def new_calls(self) -> Change:
        """Return the rows of the calls made since the last time."""
        calls = self.models.drain_calls() if self.models else []
        for call in calls:
            if call.status in _SETBACKS:
                self.setbacks[call.status] += 1
                self._unanswered.add(call.task)
            if call.status is Status.FAILED:
                self.last_failure = call.detail
        return Change(tuple(CallRow.of(self.id, call) for call in calls))

    def was_answered(self, task_id: str) -> bool:
        """Return whether each call for this task got a whole reply. If not, a rerun asks again."""
        return task_id not in self._unanswered

    def fail(self, task_id: str, failure: Failure) -> None:
        """Record that a task crashed."""
        self.failed.append(Skipped(task_id, failure.reason))
        self.write(Change((RejectionRow.of(task_id, CRASH, "arcmine", failure.reason),)))

    def ask(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], deadline: float | None = None
    ) -> Iterator[tuple[Job, Result | Failure | None]]:
        """Yield each job with the result of a function that calls models, several at a time.

        The result is `None` if it awaits replies or the budget ran out. Any other reason to stop,
        such as a rejected key, is raised once the jobs in flight have ended. At `deadline`
        the models are cancelled, as the threads left behind would go on spending.
        """
        fatal: list[RunStopped] = []

        def attempt(job: Job) -> Result | None:
            try:
                return function(job)
            except AwaitingReplies:
                pass
            except BudgetReached as limit:
                self.stopped = str(limit)
            except RunStopped as error:
                fatal.append(error)
            return None

        def started() -> Iterator[Job]:
            for job in takewhile(lambda _: not fatal, jobs):
                self._jobs_in_flight += 1
                yield job

        for ended in Threads(attempt, TASKS_IN_FLIGHT).map(started(), deadline):
            self._jobs_in_flight -= 1
            yield ended
        if fatal:
            raise fatal[0]
        self.abandon_jobs()

    def abandon_jobs(self) -> None:
        """Cancel the models if any job still waits on them, which books its calls in flight."""
        if self.models and self._jobs_in_flight:
            self.models.cancel()


@contextmanager
def recorded_run(
    store: Store,
    command: str,
    corpus: Corpus | None,
    settings: Mapping[str, object],
    models: Models | None = None,
    hint_state: str | None = None,
    limit: int | None = None,
) -> Iterator[Run]:
    """Hold a run open. Its id comes from its arguments, so that a rerun is the same run.

    `limit` is no part of the id: a run may be taken further, and records the highest. Nor is being
    a dry run, which is recorded unless the run has been made in earnest.
    """
    if corpus and corpus.only:
        settings = {**settings, "task": corpus.only}
    parameters = tuple(Parameter(key, valid_unicode(str(value))) for key, value in settings.items())
    name = corpus.name_from(store.path.resolve().parent) if corpus else ""
    id = fingerprint(command, name, parameters, hint_state)[:12]
    with Writer(store) as writer:
        if limit and (highest := _highest_limit(store, id, limit)):
            parameters += (Parameter("limit", str(highest)),)
        if models and models.dry_run and all(DRY in r.settings for r in store.read(RunRow, id=id)):
            parameters += (DRY,)
        row = RunRow(id, command, name, parameters, hint_state, "unfinished", _now(), None)
        run = Run(id, name, writer, models)
        run.write(Change((row,)))
        writer.flush()
        try:
            yield run
        except BaseException:
            run.abandon_jobs()
            writer.accept(run.new_calls())  # What was paid for stays on the books.
            raise
        run.write(Change())
        for status, count in run.setbacks.items():
            log.warning(_SETBACKS[status], count)
        if run.last_failure:
            log.warning("The last failure: %s", run.last_failure)
        awaiting = models and models.awaiting
        if run.complete and not (run.failed or run.stopped or run.setbacks or awaiting):
            row = replace(row, status="finished")
        run.write(Change((replace(row, ended=_now()),)))


def _highest_limit(store: Store, run_id: str, limit: int) -> int | None:
    """Return the higher of a limit and the run's earlier one, or `None` if it has run without."""
    for earlier in store.read(RunRow, id=run_id):
        limits = (max(limit, int(one.value)) for one in earlier.settings if one.name == "limit")
        return next(limits, None)
    return limit


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
