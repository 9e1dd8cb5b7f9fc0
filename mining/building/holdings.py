"""What a store already has for a task, which decides what is left to do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dsl.task import Task
from mining.fingerprints import puzzle_fingerprint
from mining.store import Change, Store
from mining.store.rows.programs import CommentaryRow, ProgramRow
from mining.store.rows.runs import SolutionRow
from mining.store.rows.tasks import StageRow


@dataclass
class Holdings:
    """One task's finished stages, programs and commentaries."""

    stages: list[StageRow] = field(default_factory=list)
    programs: list[ProgramRow] = field(default_factory=list)
    commentaries: list[CommentaryRow] = field(default_factory=list)
    solutions: dict[str, str] = field(default_factory=dict)
    """The origin of each verified program, by source, that `solve` found for this puzzle."""

    def commentaries_on(self, program: ProgramRow) -> list[CommentaryRow]:
        """Return one program's commentaries."""
        return [row for row in self.commentaries if row.program_id == program.id]

    def after(self, change: Change) -> "Holdings":
        """Return the holdings as they will be once a change is stored."""
        return replace(
            self,
            stages=change.applied_to(StageRow, self.stages),
            programs=change.applied_to(ProgramRow, self.programs),
            commentaries=change.applied_to(CommentaryRow, self.commentaries),
        )


def holdings_of(store: Store, tasks: Sequence[Task]) -> list[Holdings]:
    """Return what the store has for each task."""
    held = {task.id: Holdings() for task in tasks}
    by_puzzle = defaultdict(list)
    for task in tasks:
        by_puzzle[puzzle_fingerprint(task.puzzle)].append(held[task.id])

    ids = list(held)
    with store.snapshot():
        for stage in store.read(StageRow, task_id=ids):
            held[stage.task_id].stages.append(stage)
        for program in store.read(ProgramRow, task_id=ids):
            held[program.task_id].programs.append(program)
        for commentary in store.read(CommentaryRow, task_id=ids):
            held[commentary.task_id].commentaries.append(commentary)
        columns = ("fingerprint", "program", "origin", "attempt")
        solved = store.select(SolutionRow, *columns, fingerprint=list(by_puzzle), verified=True)
    for puzzle, source, origin, _ in sorted(solved, key=lambda row: (row[3], len(row[1]), row[1])):
        for holdings in by_puzzle[puzzle]:
            holdings.solutions.setdefault(source, origin)
    return [held[task.id] for task in tasks]
