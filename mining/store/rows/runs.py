"""Rows for runs, their answers and their model calls."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Self

from dsl.task import Pair, Task
from dsl.types import Grid
from mining.store.rows.tasks import Parameter, TestCase, task_of
from mining.store.table import Row
from reasoner.models import Call, Role, Status


@dataclass(frozen=True)
class RunRow(Row, table="runs", key=("id",)):
    """A command on a corpus with certain settings. Running the same again continues it."""

    id: str
    command: str
    corpus: str
    settings: tuple[Parameter, ...]
    """A dry run has `dry_run` among them, until it is run in earnest."""
    hint_state: str | None
    """A digest of the hints on offer at its start."""
    status: str
    """`finished` or `unfinished`."""
    started: datetime
    ended: datetime | None


@dataclass(frozen=True)
class StoredHint:
    """A task that gave a hint, and why it was chosen."""

    source: str
    score: float
    reasons: tuple[str, ...]
    fingerprint: str | None = None
    """That of the task. Format 1 did not record it."""


@dataclass(frozen=True)
class RunTaskRow(Row, table="run_tasks", key=("run_id", "task_id")):
    """A task of a `solve` run, with the hints it was given and the work it took."""

    run_id: str
    task_id: str
    train: tuple[Pair, ...]
    test: tuple[TestCase, ...]
    hints: tuple[StoredHint, ...]
    withheld: int
    patterns: tuple[str, ...]
    partial_program: str | None
    work: int
    cpu_seconds: float
    timed_out: bool
    convincing: bool
    """Whether the first attempts' programs are trusted."""
    finished: bool
    fingerprint: str

    @property
    def task(self) -> Task:
        """The task itself."""
        return task_of(self.task_id, self.train, self.test)


@dataclass(frozen=True)
class SolutionRow(Row, table="solutions", key=("run_id", "task_id", "test", "attempt")):
    """One attempt at one test input, and what stands behind it."""

    run_id: str
    task_id: str
    test: int
    attempt: int
    grid: Grid
    solver: str
    """`fallback` if no solver made an attempt, which is then the test input."""
    origin: str
    program: str | None
    verified: bool
    """Whether the program reproduces the training pairs."""
    hints: tuple[str, ...]
    """The stored tasks whose hints led to it."""
    fingerprint: str
    confidence: float = 0.0
    """The chance that it is right; 0 in rows from format 1, which recorded none."""


@dataclass(frozen=True)
class CallRow(Row, table="calls", key=("run_id", "request", "cached")):
    """A model's reply that a run bought or reused. `request` is its key in the reply cache."""

    run_id: str
    request: str
    cached: bool
    task_id: str
    role: Role
    purpose: str
    model: str
    status: Status
    detail: str
    input_tokens: int
    output_tokens: int
    cost: float | None
    full_cost: float | None
    """Its price, even if the reply was reused."""
    seconds: float

    @classmethod
    def of(cls, run_id: str, call: Call) -> Self:
        """Return the row for a call."""
        same = {name: value for name, value in vars(call).items() if name not in ("key", "task")}
        return cls(run_id, request=call.key, task_id=call.task, **same)

    @property
    def call(self) -> Call:
        """The call itself."""
        same = {name: value for name, value in vars(self).items() if name in _CALL_FIELDS}
        return Call(key=self.request, task=self.task_id, **same)


_CALL_FIELDS = {field.name for field in fields(Call)}
