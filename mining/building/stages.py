"""The key-free stages of one task, which run in a worker and touch no store."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from dsl.programs import Program
from dsl.task import Task
from mining import origins
from mining.building.deposits import (
    COMMENTARY_TABLES,
    comment_from_trace,
    drop_commentary,
    offer_commentary,
    offer_program,
    reject,
)
from mining.building.holdings import Holdings
from mining.building.intake import ADOPTION
from mining.building.perception import perceive, perception_fingerprint
from mining.fingerprints import fingerprint
from mining.runs import forget_crashes
from mining.store import Change, Drop
from mining.store.rows.programs import ProgramRow, RejectionRow
from mining.store.rows.tasks import SearchRow, StageRow
from reasoner import search
from reasoner.detection import recurring_patterns
from reasoner.effort import Effort


@dataclass(frozen=True)
class Means:
    """The means that a build allows for finding a task its program."""

    library: bool
    effort: Effort | None
    """How hard to search, or `None` for not at all."""


@dataclass(frozen=True)
class Job:
    """A task, what is held for it, and what may be done about it."""

    task: Task
    held: Holdings
    means: Means
    library_text: str | None

    @property
    def programs(self) -> list[ProgramRow]:
        """The held programs that count as solving the task."""
        ignored = None if self.means.library else origins.LIBRARY
        return [row for row in self.held.programs if row.origin != ignored]


@dataclass(frozen=True)
class Stage:
    """Some work, and the digest of its inputs: `None` when the job has no call for it."""

    name: str
    inputs: Callable[[Job], str | None]
    work: Callable[[Job], Change]

    def due(self, job: Job) -> StageRow | None:
        """Return the mark that the stage would leave, if it applies and has not left it before."""
        inputs = self.inputs(job)
        mark = StageRow(job.task.id, self.name, inputs) if inputs else None
        return None if mark in job.held.stages else mark


def has_work(job: Job) -> bool:
    """Return whether any stage is due."""
    return any(stage.due(job) for stage in STAGES)


def run_stages(job: Job) -> Change:
    """Return the results of every stage that is due, each seeing those before it."""
    total = forget_crashes(job.task.id)
    for stage in STAGES:
        if mark := stage.due(job):
            change = stage.work(job) + Change((mark,))
            total += change
            job = replace(job, held=job.held.after(change))
    return total


def _stale_programs(job: Job) -> list[ProgramRow]:
    return [row for row in job.held.programs if row.fingerprint != job.task.fingerprint]


def _recheck_inputs(job: Job) -> str | None:
    stale = [row.id for row in _stale_programs(job)]
    return fingerprint(job.task.fingerprint, stale) if stale else None


def _recheck(job: Job) -> Change:
    """The task was edited: keep the programs that still hold, and reject the others."""
    change = Change()
    for row in _stale_programs(job):
        deposit = offer_program(job.task, row.program, row.origin)
        change += deposit.change
        if deposit.program is None:
            change += Change(drops=(Drop(ProgramRow, {"task_id": row.task_id, "id": row.id}),))
        for commentary in job.held.commentaries_on(row):
            if deposit.program is None or commentary.origin == origins.TRACE:
                change += drop_commentary(row.task_id, commentary.id)
    return change


def _library_inputs(job: Job) -> str | None:
    return job.library_text and fingerprint(job.task.fingerprint, job.library_text)


def _take_from_library(job: Job) -> Change:
    earlier = {"task_id": job.task.id, "origin": origins.LIBRARY}
    drops = tuple(Drop(table, earlier) for table in (ProgramRow, *COMMENTARY_TABLES, RejectionRow))
    deposit = offer_commentary(job.task, job.library_text or "", origins.LIBRARY)
    change = Change(drops=drops) + deposit.change
    # A model may have commented on the program that the library used to have.
    kept = {row.id for row in job.held.after(change).programs}
    orphans = (row for row in job.held.commentaries if row.program_id not in kept)
    return sum((drop_commentary(row.task_id, row.id) for row in orphans), Change()) + change


def _adoption_inputs(job: Job) -> str | None:
    solutions = job.held.solutions
    return fingerprint(job.task.fingerprint, solutions) if solutions and not job.programs else None


def _adopt(job: Job) -> Change:
    """Take up what an earlier `solve` found."""
    return _first_that_holds(job.task, job.held.solutions)


def _search_inputs(job: Job) -> str | None:
    if job.means.effort is None or job.programs:
        return None
    return fingerprint(job.task.fingerprint, job.means.effort, search.VERSION)


def _search(job: Job) -> Change:
    effort = job.means.effort or Effort.NORMAL
    found = search.search(job.task.puzzle, effort)
    row = SearchRow(
        task_id=job.task.id,
        effort=effort.value,
        work=found.work,
        timed_out=found.timed_out,
        patterns=tuple(recurring_patterns(found.detections)),
        partial_program=found.partial.source if found.partial else None,
        fingerprint=_search_inputs(job) or "",
    )
    fits = [one.program.source for one in found.candidates if one.verified and one.program]
    if fits and not found.trusted and not any(job.task.test_outputs):
        reason = "it is long enough to fit by chance, and no test output can confirm it"
        return (
            Change((row,)) + reject(job.task.id, "program", origins.SEARCH, reason, fits[0]).change
        )
    return Change((row,)) + _first_that_holds(job.task, dict.fromkeys(fits, origins.SEARCH))


def _first_that_holds(task: Task, sources: Mapping[str, str]) -> Change:
    """Store the first program that also gets the known test pairs right, rejecting those before."""
    change = Change()
    for source, origin in sources.items():
        deposit = offer_program(task, Program(source), origin)
        change += deposit.change
        if deposit.program:
            break
    return change


def _uncommented(job: Job) -> Iterable[ProgramRow]:
    return (row for row in job.held.programs if not job.held.commentaries_on(row))


def _trace_inputs(job: Job) -> str | None:
    ids = sorted(row.id for row in _uncommented(job))
    return fingerprint(job.task.fingerprint, ids) if ids else None


def _trace(job: Job) -> Change:
    return sum((comment_from_trace(job.task, row) for row in _uncommented(job)), Change())


STAGES = (
    Stage(
        "perception", lambda job: perception_fingerprint(job.task), lambda job: perceive(job.task)
    ),
    Stage("recheck", _recheck_inputs, _recheck),
    Stage("library", _library_inputs, _take_from_library),
    Stage(ADOPTION, _adoption_inputs, _adopt),
    Stage("search", _search_inputs, _search),
    Stage("trace", _trace_inputs, _trace),
)
