"""Rows for tasks, and for what is seen in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from dsl.task import Pair, Task
from dsl.types import Grid, Location
from mining.store.table import Row


@dataclass(frozen=True)
class TestCase:
    """A test input, and its output where that is known."""

    input: Grid
    output: Grid | None


def cases_of(task: Task) -> tuple[TestCase, ...]:
    """Return a task's test inputs and outputs side by side."""
    return tuple(map(TestCase, task.test_inputs, task.test_outputs))


def task_of(id: str, train: tuple[Pair, ...], test: tuple[TestCase, ...]) -> Task:
    """Return the task with these stored grids."""
    return Task(id, train, tuple(case.input for case in test), tuple(case.output for case in test))


@dataclass(frozen=True)
class TaskRow(Row, table="tasks", key=("id",)):
    """A task that was built or imported."""

    id: str
    corpus: str
    train: tuple[Pair, ...]
    test: tuple[TestCase, ...]
    gives_hints: bool
    fingerprint: str
    evaluation_in: tuple[str, ...] = ()
    """The corpora that have it as an evaluation task."""
    parents: tuple[str, ...] = ()
    """For a generated task: the ids of the tasks that it was made from."""
    license: str = ""
    """For a generated task: its parents' licenses, joined by `AND`."""

    @classmethod
    def of(
        cls, task: Task, corpus: str, gives_hints: bool = True, evaluation_in: Iterable[str] = ()
    ) -> Self:
        """Return the row for a task."""
        cases, corpora = cases_of(task), tuple(sorted(evaluation_in))
        return cls(task.id, corpus, task.train, cases, gives_hints, task.fingerprint, corpora)

    @property
    def task(self) -> Task:
        """The task itself."""
        return task_of(self.id, self.train, self.test)


@dataclass(frozen=True)
class StageRow(Row, table="stages", key=("task_id", "stage")):
    """The record that a stage finished for a task, even if it found nothing."""

    task_id: str
    """Empty for a stage that is fitted to the whole store."""
    stage: str
    fingerprint: str


@dataclass(frozen=True)
class StoredBox:
    """A bounding box, edges included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class StoredObject:
    """An object of a scene. `canonical_shape` draws its box in `#` and `.`, rows parted by `/`."""

    label: str
    size: int
    box: StoredBox
    centroid: tuple[float, float]
    canonical_shape: str
    histogram: tuple[int, ...]
    cavities: tuple[tuple[Location, ...], ...]


@dataclass(frozen=True)
class StoredRelation:
    """A relation between two positions in a scene's objects."""

    kind: str
    first: int
    second: int


@dataclass(frozen=True)
class SceneRow(Row, table="scenes", key=("task_id", "split", "pair", "side")):
    """The scene graph of one grid."""

    task_id: str
    split: str
    """`train` or `test`."""
    pair: int
    side: str
    """`input` or `output`."""
    height: int
    width: int
    background: int
    objects: tuple[StoredObject, ...]
    """A `canonical_shape` is drawn in `#` and `.`, with `/` between rows."""
    relations: tuple[StoredRelation, ...]
    """`first` and `second` are positions in `objects`."""
    origin: str
    fingerprint: str


@dataclass(frozen=True)
class Parameter:
    """A name and its value, spelled out: an argument of a pattern, or a setting of a run."""

    name: str
    value: str


@dataclass(frozen=True)
class DetectionRow(Row, table="detections", key=("task_id", "origin", "position")):
    """A pattern seen in one training pair."""

    task_id: str
    origin: str
    position: int
    pair: int
    pattern: str
    parameters: tuple[Parameter, ...]
    call: str
    evidence: str
    explained: float
    """The share of the pair's change that the call explains, from 0 to 1."""
    exact: bool
    """Whether the call reproduces its pair."""
    survived: bool
    """Whether it reproduces every training pair."""
    fingerprint: str


@dataclass(frozen=True)
class SearchRow(Row, table="searches", key=("task_id",)):
    """How the latest search of a task went, and the pattern hints it left."""

    task_id: str
    effort: str
    work: int
    timed_out: bool
    patterns: tuple[str, ...]
    partial_program: str | None
    fingerprint: str
