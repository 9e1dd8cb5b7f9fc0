"""The outcome of solving one task, and its rows."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from more_itertools import unique_everseen

from dsl.programs import load_program
from dsl.task import Task
from mining.common.fingerprints import puzzle_fingerprint
from mining.ingest.fits import fits_among, origin_of
from mining.runs import forget_crashes
from mining.solving.searching import Searched
from mining.store import Change, Drop, Store
from mining.store.rows.runs import RunTaskRow, SolutionRow, StoredHint
from mining.store.rows.tasks import cases_of
from reasoner.attempts import choose_attempts
from reasoner.ensemble import Findings
from reasoner.ensemble.consensus import pattern_hints
from reasoner.hints import Hints
from reasoner.solution import Attempt


@dataclass(frozen=True)
class TaskResult:
    """Two attempts at each of a task's test inputs, and what went into them."""

    task: Task
    attempts: tuple[tuple[Attempt, ...], ...]
    hints: tuple[StoredHint, ...] = ()
    withheld: int = 0
    """Stored tasks that gave no hint because they are copies of this task."""
    patterns: tuple[str, ...] = ()
    partial_program: str | None = None
    work: int = 0
    cpu_seconds: float = 0.0
    timed_out: bool = False
    convincing: bool = False
    """Whether every first attempt comes from a verified program that hardly fits by chance."""
    finished: bool = False
    """Whether every solver had its full turn. If not, a rerun takes the task up again."""

    @classmethod
    def unanswered(cls, task: Task) -> Self:
        """Return a result with nothing but fallback attempts."""
        return cls(task, choose_attempts(task.puzzle, ()))

    @classmethod
    def of(
        cls, task: Task, searched: Searched, findings: Findings | None = None, *, finished: bool
    ) -> Self:
        """Return the result that picks the best of the search's candidates, or the models'."""
        hints, found = searched.hints, searched.found
        attempts = choose_attempts(task.puzzle, (findings or found).candidates)
        convincing = [fit for fit in fits_among(first for first, _ in attempts) if fit.convincing]
        return cls(
            task=task,
            attempts=attempts,
            hints=_hints_that_counted(hints, attempts),
            withheld=hints.withheld,
            patterns=findings.patterns
            if findings
            else tuple(
                one.pattern for one in pattern_hints({}, (), found.detections, hints.patterns)
            ),
            partial_program=found.partial.source if found.partial else None,
            work=found.work,
            cpu_seconds=searched.cpu_seconds,
            timed_out=found.timed_out,
            convincing=0 < len(convincing) == len(attempts),
            finished=finished and not found.timed_out,
        )

    @property
    def verified(self) -> bool:
        """Whether a program that reproduces the training pairs answers every test input."""
        return bool(self.attempts) and all(first.verified for first, *_ in self.attempts)


def _hints_that_counted(
    hints: Hints, attempts: Iterable[Iterable[Attempt]]
) -> tuple[StoredHint, ...]:
    """Return the worked examples, and then any other lead that led to an attempt."""
    used = {source for pair in attempts for attempt in pair for source in attempt.hints}
    counted = (*hints.items, *(lead for lead in hints.leads if lead.source in used))
    return tuple(
        StoredHint(one.source, one.score, one.reasons, one.fingerprint)
        for one in unique_everseen(counted, attrgetter("source"))
    )


_DETAILS = (
    "hints",
    "withheld",
    "patterns",
    "partial_program",
    "work",
    "cpu_seconds",
    "timed_out",
    "convincing",
    "finished",
)
"""The fields that a result shares with its row."""


def store_result(run_id: str, result: TaskResult) -> Change:
    """Return a result's rows."""
    task, details = result.task, {name: getattr(result, name) for name in _DETAILS}
    head = RunTaskRow(
        run_id, task.id, task.train, cases_of(task), fingerprint=task.fingerprint, **details
    )
    puzzle = puzzle_fingerprint(task.puzzle)
    solutions = (
        SolutionRow(
            run_id=run_id,
            task_id=task.id,
            test=test,
            attempt=number,
            grid=attempt.grid,
            solver=attempt.solver,
            origin=origin_of(attempt),
            program=attempt.program.source if attempt.program else None,
            verified=attempt.verified,
            hints=attempt.hints,
            fingerprint=puzzle,
            confidence=attempt.confidence,
        )
        for test, attempts in enumerate(result.attempts)
        for number, attempt in enumerate(attempts, 1)
    )
    earlier = Drop(SolutionRow, {"run_id": run_id, "task_id": task.id})
    change = Change((head, *solutions), (earlier,))
    return change + forget_crashes(task.id) if result.finished else change


def stored_results(store: Store, run_id: str) -> list[TaskResult]:
    """Return the results that a run has recorded so far."""
    with store.snapshot():
        heads = store.read(RunTaskRow, run_id=run_id)
        solutions = store.read(SolutionRow, run_id=run_id)
    attempts: dict[str, dict[int, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for row in solutions:
        program = load_program(row.program) if row.program else None
        attempt = Attempt(row.grid, row.solver, program, row.verified, row.hints, row.confidence)
        attempts[row.task_id][row.test].append(attempt)
    return [
        TaskResult(
            head.task,
            tuple(map(tuple, attempts[head.task_id].values())),
            **{name: getattr(head, name) for name in _DETAILS},
        )
        for head in heads
    ]
