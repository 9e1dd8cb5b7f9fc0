"""What a store already has for a task, which decides what is left to do."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from dsl.task import Task
from mining.commentary import Commentary
from mining.common import origins
from mining.common.fingerprints import puzzle_fingerprint
from mining.common.sequences import grouped
from mining.ingest.fits import FoundProgram
from mining.store import Change, Store
from mining.store.commentaries import read_commentaries
from mining.store.rows.programs import CommentaryRow, ProgramRow, SupersededRow
from mining.store.rows.retrieval import ProfileRow
from mining.store.rows.runs import SolutionRow
from mining.store.rows.tasks import StageRow, TaskRow


@dataclass(frozen=True)
class TaskState:
    """One task's finished stages, programs and commentaries."""

    stages: list[StageRow]
    programs: list[ProgramRow]
    commentaries: list[CommentaryRow]
    on_library: dict[str, Commentary]
    """In full and by id, the commentaries that models wrote on the library's program."""
    superseded: list[SupersededRow]
    """The work that was set aside and may hold on this task."""
    fits: list[FoundProgram]
    """The programs that `solve` found for this puzzle, the best first."""

    def is_solved(self, library: bool) -> bool:
        """Return whether there is a program, counting the library's only with `library`."""
        return any(library or row.origin != origins.LIBRARY for row in self.programs)

    def commentaries_on(self, program: ProgramRow) -> list[CommentaryRow]:
        """Return one program's four-part commentaries."""
        return [
            row for row in self.commentaries if row.program_id == program.id and not row.is_prose
        ]

    def after(self, change: Change) -> "TaskState":
        """Return the state as it will be once a change is stored."""
        return replace(
            self,
            stages=change.applied_to(StageRow, self.stages),
            programs=change.applied_to(ProgramRow, self.programs),
            commentaries=change.applied_to(CommentaryRow, self.commentaries),
        )


def task_states(store: Store, tasks: Sequence[Task]) -> list[TaskState]:
    """Return what the store has for each task."""
    ids, puzzles = [task.id for task in tasks], [puzzle_fingerprint(task.puzzle) for task in tasks]
    with store.snapshot():
        stages = grouped("task_id", store.read(StageRow, task_id=ids))
        programs = grouped("task_id", store.read(ProgramRow, task_id=ids))
        commentaries = grouped("task_id", store.read(CommentaryRow, task_id=ids))
        fits, superseded = _fits_by_puzzle(store, puzzles), _superseded_by_task(store, tasks)
        from_library = {
            row.id for rows in programs.values() for row in rows if row.origin == origins.LIBRARY
        }

        def state(task: Task, puzzle: str) -> TaskState:
            heads = commentaries[task.id]
            others = [
                row.id
                for row in heads
                if row.program_id in from_library and row.origin not in origins.KEY_FREE
            ]
            return TaskState(
                stages=stages[task.id],
                programs=programs[task.id],
                commentaries=heads,
                on_library=read_commentaries(store, others),
                superseded=superseded[task.id],
                fits=fits[puzzle],
            )

        return list(map(state, tasks, puzzles))


def never_built(store: Store, but: Collection[str]) -> list[str]:
    """Return the other tasks that may give hints and have no profile, as after an `import`.

    Retrieval would have to work out their profiles in one process, whenever it reads the store.
    """
    with store.snapshot():
        ids = {id for (id,) in store.select(TaskRow, "id", gives_hints=True)}
        ids = ids.difference(but, (id for (id,) in store.select(ProfileRow, "task_id")))
        tables = (ProgramRow, CommentaryRow)
        wanted = {id for table in tables for (id,) in store.select(table, "task_id", task_id=ids)}
        return [id for id in store.in_stored_order(TaskRow, "id") if id in wanted] if wanted else []


def _superseded_by_task(store: Store, tasks: Sequence[Task]) -> dict[str, list[SupersededRow]]:
    """Return the work done on each task's grids, and under its id on grids that are gone."""
    versions = [task.fingerprint for task in tasks]
    by_grids = grouped("fingerprint", store.read(SupersededRow, fingerprint=versions))
    earlier = store.read(SupersededRow, task_id=[task.id for task in tasks])
    stored = store.select(TaskRow, "fingerprint", fingerprint={row.fingerprint for row in earlier})
    claimed = {version for (version,) in stored}
    by_id = grouped("task_id", (row for row in earlier if row.fingerprint not in claimed))
    return {task.id: by_grids[task.fingerprint] + by_id[task.id] for task in tasks}


def _fits_by_puzzle(store: Store, puzzles: Collection[str]) -> dict[str, list[FoundProgram]]:
    """Return each puzzle's programs: the likeliest first, then the shortest, the least hinted."""
    fits: dict[str, list[FoundProgram]] = defaultdict(list)
    for row in sorted(store.read(SolutionRow, fingerprint=puzzles, verified=True), key=_rank):
        fit = FoundProgram(row.program or "", row.origin, row.hints, row.confidence)
        if fit.source not in (known.source for known in fits[row.fingerprint]):
            fits[row.fingerprint].append(fit)
    return fits


def _rank(row: SolutionRow) -> tuple[object, ...]:
    source = row.program or ""
    return (
        -row.confidence,
        row.attempt,
        len(source),
        source,
        len(row.hints),
        row.hints,
        row.origin,
    )
