"""The key-free stages of one task, which run in a worker and touch no store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from dsl.task import Task
from mining.building.task_state import TaskState
from mining.commentary import traced
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.ingest.fits import fits_among
from mining.ingest.perception import perceive, perception_fingerprint
from mining.ingest.superseding import restore, superseded
from mining.ingest.validation import (
    COMMENTARY_TABLES,
    comment_from_trace,
    drop_commentary,
    offer_commentary,
    offer_fits,
)
from mining.runs import forget_crashes
from mining.store import Change, Drop
from mining.store.rows.programs import ProgramRow, RejectionRow
from mining.store.rows.tasks import SearchRow, StageRow
from reasoner import search
from reasoner.detection import recurring_patterns
from reasoner.effort import Effort
from reasoner.hints import Hints


@dataclass(frozen=True)
class BuildConfig:
    """What a build does for a task, and where it may look for its program."""

    library: bool
    effort: Effort | None
    """How hard to search, or `None` for not at all."""
    patterns: bool = True
    """Whether to detect patterns."""


@dataclass(frozen=True)
class Job:
    """A task, what the store has for it, and what may be done about it."""

    task: Task
    state: TaskState
    config: BuildConfig
    library_text: str | None

    @property
    def solved(self) -> bool:
        """Whether the task needs no further program."""
        return self.state.is_solved(self.config.library)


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
        return None if mark in job.state.stages else mark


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
            job = replace(job, state=job.state.after(change))
    return total


def _perception_inputs(job: Job) -> str:
    whole = perception_fingerprint(job.task)
    is_done = StageRow(job.task.id, "perception", whole) in job.state.stages
    return whole if job.config.patterns or is_done else fingerprint(whole, "no patterns")


def _library_inputs(job: Job) -> str | None:
    return job.library_text and fingerprint(job.task.fingerprint, job.library_text)


def _take_from_library(job: Job) -> Change:
    earlier = {"task_id": job.task.id, "origin": origins.LIBRARY}
    drops = tuple(Drop(table, earlier) for table in (ProgramRow, *COMMENTARY_TABLES, RejectionRow))
    validated = offer_commentary(job.task, job.library_text or "", origins.LIBRARY)
    change = Change(drops=drops) + validated.change
    kept = {row.id for row in job.state.after(change).programs}
    for program in (row for row in job.state.programs if row.id not in kept):
        for head in job.state.commentaries_on(program):
            if commentary := job.state.on_library.get(head.id):
                change += superseded(program, head, commentary)
            change += drop_commentary(head.task_id, head.id)
    return change


def _restoring_inputs(job: Job) -> str | None:
    rows = job.state.superseded
    return fingerprint(job.task.fingerprint, job.library_text, rows) if rows else None


def _restore(job: Job) -> Change:
    commentaries = [row.id for row in job.state.commentaries]
    return restore(job.task, job.state.superseded, job.state.programs, commentaries)


def _adoption_inputs(job: Job) -> str | None:
    fits = job.state.fits
    return fingerprint(job.task.fingerprint, fits) if fits and not job.solved else None


def _adopt(job: Job) -> Change:
    """Take up what an earlier `solve` found."""
    return offer_fits(job.task, job.state.fits).change


def search_inputs(job: Job) -> str | None:
    """Return the digest of what a search depends on, or `None` if the job calls for none."""
    if job.config.effort is None or job.solved:
        return None
    return fingerprint(job.task.fingerprint, job.config.effort, search.VERSION)


def _search(job: Job) -> Change:
    return search_task(job, Hints())


def search_task(job: Job, hints: Hints) -> Change:
    """Return the rows of a search, with the first of its programs that is accepted."""
    effort = job.config.effort or Effort.NORMAL
    found = search.search(job.task.puzzle, effort, hints)
    row = SearchRow(
        task_id=job.task.id,
        effort=effort.value,
        work=found.work,
        timed_out=found.timed_out,
        patterns=tuple(recurring_patterns(found.detections)),
        partial_program=found.partial.source if found.partial else None,
        fingerprint=search_inputs(job) or "",
    )
    return Change((row,)) + offer_fits(job.task, fits_among(found.candidates)).change


def _uncommented(job: Job) -> Iterable[ProgramRow]:
    """Yield the programs that no one has written a commentary on, and that a trace can explain."""
    for row in job.state.programs:
        authors = {one.origin for one in job.state.commentaries_on(row)}
        if authors == {origins.TRACE} or (row.dsl_functions and not authors):
            yield row


def _trace_inputs(job: Job) -> str | None:
    ids = sorted(row.id for row in _uncommented(job))
    return fingerprint(job.task.fingerprint, ids, traced.VERSION) if ids else None


def _trace(job: Job) -> Change:
    return sum((comment_from_trace(job.task, row) for row in _uncommented(job)), Change())


STAGES = (
    Stage("perception", _perception_inputs, lambda job: perceive(job.task, job.config.patterns)),
    Stage("library", _library_inputs, _take_from_library),
    Stage("restoring", _restoring_inputs, _restore),
    Stage("adoption", _adoption_inputs, _adopt),
    Stage("search", search_inputs, _search),
    Stage("trace", _trace_inputs, _trace),
)
