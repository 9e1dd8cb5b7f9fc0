"""The stages of a build that ask a model: programs for unsolved tasks, and commentary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from dsl.programs import Program
from dsl.task import Task
from mining.building.task_state import TaskState, task_states
from mining.commentary import commentary_from_model
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.common.progress import Progress
from mining.common.sequences import batches
from mining.ingest.findings import store_findings
from mining.ingest.fits import fits_among
from mining.ingest.validation import (
    comment_from_trace,
    offer_fits,
    reject,
    store_commentary,
)
from mining.retrieval import Retriever
from mining.runs import Run, forget_crashes
from mining.store import Change, Store
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import SearchRow, StageRow, TaskRow
from mining.workers import Failure
from reasoner.detection import detect
from reasoner.ensemble import ask_for_program
from reasoner.models import Models, Role
from reasoner.search import SearchResult

Work = tuple[StageRow, Callable[[Models], Change]]
"""A stage to be marked done, and the asking that does it."""


def ask_for_programs(
    run: Run, models: Models, ids: Sequence[str], progress: Progress, *, library: bool
) -> None:
    """Have the solver model write a program for each task that has none."""
    if not models.has(Role.SOLVER):
        return
    store, name = run.store, models.name(Role.SOLVER)
    settings = _settings_suffix(models, Role.SOLVER, Role.PERCEPTION, Role.DETECTION)
    retriever = Retriever.load(store)
    partials = dict(store.select(SearchRow, "task_id", "partial_program", task_id=ids))

    def work() -> Iterator[Work]:
        for task, state in _stored_tasks(store, ids, progress, "Writing programs"):
            stage = StageRow(task.id, f"program by {name}", task.fingerprint + settings)
            wanted = not state.is_solved(library) or _settings_changed(stage, state)
            if wanted and stage not in state.stages:
                yield stage, partial(_write_program, task, partials.get(task.id), retriever)

    _run_stages(run, models, work())


def ask_for_commentary(
    run: Run,
    models: Models,
    ids: Sequence[str],
    progress: Progress,
    *,
    recomment: bool,
    repairs: int,
) -> None:
    """Have the commentary model explain the programs that only their trace explains, or all."""
    if not models.has(Role.COMMENTARY):
        return
    store, name = run.store, models.name(Role.COMMENTARY)
    settings = _settings_suffix(models, Role.COMMENTARY)

    def work() -> Iterator[Work]:
        for task, state in _stored_tasks(store, ids, progress, "Writing commentary"):
            for row in _worth_explaining(state.programs):
                authors = {one.origin for one in state.commentaries_on(row)} - {origins.TRACE}
                inputs = fingerprint(row.fingerprint, repairs) + settings
                stage = StageRow(task.id, f"commentary on {row.id} by {name}", inputs)
                wanted = recomment or not authors or _settings_changed(stage, state)
                if wanted and stage not in state.stages:
                    yield stage, partial(_write_commentary, task, row, repairs)

    _run_stages(run, models, work())


def _settings_suffix(models: Models, author: Role, *helpers: Role) -> str:
    """Return what a stage's fingerprint says of its models, beyond the author's name."""
    roles = [role for role in (author, *helpers) if models.has(role)]
    chosen = [(models.name(role), models.sampling_settings(role)) for role in roles]
    return "" if set(chosen) == {(models.name(author), "")} else f"+{fingerprint(chosen)}"


def _settings_changed(stage: StageRow, state: TaskState) -> bool:
    """Return whether the same model finished this stage with other settings."""
    earlier = (one.fingerprint for one in state.stages if one.stage == stage.stage)
    return any(one.partition("+")[2] != stage.fingerprint.partition("+")[2] for one in earlier)


def _stored_tasks(
    store: Store, ids: Sequence[str], progress: Progress, label: str
) -> Iterator[tuple[Task, TaskState]]:
    def read() -> Iterator[tuple[Task, TaskState]]:
        for batch in batches(ids):
            tasks = [row.task for row in store.read(TaskRow, id=batch)]
            yield from zip(tasks, task_states(store, tasks), strict=True)

    return progress.track(read(), label, len(ids))


def _run_stages(run: Run, models: Models, work: Iterator[Work]) -> None:
    for (stage, _), result in run.ask(lambda job: job[1](models.for_task(job[0].task_id)), work):
        if isinstance(result, Failure):
            run.fail(stage.task_id, result)
        elif result is not None:
            run.write(forget_crashes(stage.task_id) + result)
            if run.was_answered(stage.task_id):
                run.write(Change((stage,)))


def _write_program(task: Task, closest: str | None, retriever: Retriever, models: Models) -> Change:
    puzzle = task.puzzle
    found = SearchResult(detections=detect(puzzle), partial=Program(closest) if closest else None)
    findings = ask_for_program(puzzle, found, retriever.hints(puzzle), models)
    validated = offer_fits(task, fits_among(findings.candidates))
    change = store_findings(task, findings, models) + validated.change
    return change + comment_from_trace(task, validated.program) if validated.program else change


def _write_commentary(task: Task, row: ProgramRow, repairs: int, models: Models) -> Change:
    written = commentary_from_model(row.program, task, models, repairs)
    if written.commentary is None:
        reasons = "; ".join(written.reasons)
        return reject(task.id, "commentary", written.model, reasons, written.reply).change
    return store_commentary(row, written.commentary, written.model, written.flags)


def _worth_explaining(programs: Sequence[ProgramRow]) -> Iterable[ProgramRow]:
    """Return all but the further programs of one import, which may bring hundreds for a task."""
    best_last = sorted(programs, key=lambda row: (row.generalization or 0, -row.length))
    return {row.import_id or row.id: row for row in best_last}.values()
