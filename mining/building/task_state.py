"""What a store already has for a task, which decides what is left to do."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from dsl.task import Task
from mining.commentary import Commentary
from mining.common import origins
from mining.common.fingerprints import puzzle_fingerprint
from mining.common.sequences import grouped
from mining.ingest.fits import Fit
from mining.store import Change, Store
from mining.store.commentaries import read_commentaries
from mining.store.rows.programs import CommentaryRow, ProgramRow
from mining.store.rows.runs import RunTaskRow, SolutionRow
from mining.store.rows.tasks import StageRow


@dataclass(frozen=True)
class TaskState:
    """One task's finished stages, programs and commentaries."""

    stages: list[StageRow]
    programs: list[ProgramRow]
    commentaries: list[CommentaryRow]
    outdated: dict[str, Commentary]
    """In full and by id, the commentaries that were checked on another version of the task."""
    fits: list[Fit]
    """The programs that `solve` found for this puzzle, the best first."""

    def is_solved(self, library: bool) -> bool:
        """Return whether there is a program, counting the library's only with `library`."""
        return any(library or row.origin != origins.LIBRARY for row in self.programs)

    def commentaries_on(self, program: ProgramRow) -> list[CommentaryRow]:
        """Return one program's commentaries."""
        return [row for row in self.commentaries if row.program_id == program.id]

    def after(self, change: Change) -> "TaskState":
        """Return the state as they will be once a change is stored."""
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
        fits = _fits_by_puzzle(store, puzzles)

        def state(task: Task, puzzle: str) -> TaskState:
            heads = commentaries[task.id]
            stale = [row.id for row in heads if row.fingerprint != task.fingerprint]
            outdated = read_commentaries(store, stale)
            return TaskState(stages[task.id], programs[task.id], heads, outdated, fits[puzzle])

        return list(map(state, tasks, puzzles))


def _fits_by_puzzle(store: Store, puzzles: Collection[str]) -> dict[str, list[Fit]]:
    """Return each puzzle's programs: first attempts first, then the shortest, the least hinted."""
    rows = store.read(SolutionRow, fingerprint=puzzles, verified=True)
    ids = {row.task_id for row in rows}
    convincing = set(store.select(RunTaskRow, "run_id", "task_id", task_id=ids, convincing=True))
    ranks: dict[tuple[str, Fit], tuple[object, ...]] = {}
    for row in sorted(rows, key=lambda row: row.attempt):
        source, first = row.program or "", row.attempt == 1
        fit = Fit(source, row.origin, row.hints, first and (row.run_id, row.task_id) in convincing)
        rank = (row.attempt, len(source), source, len(row.hints), repr(fit))
        ranks.setdefault((row.fingerprint, fit), rank)
    fits = defaultdict(list)
    for puzzle, fit in sorted(ranks, key=ranks.__getitem__):
        fits[puzzle].append(fit)
    return fits
