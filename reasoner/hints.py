"""Hints retrieved from other tasks, as plain values."""

from dataclasses import dataclass

from dsl.programs import Program
from dsl.task import Pair


@dataclass(frozen=True)
class Tactic:
    """Advice for someone who does not know the solution: a cue in the grids, and what to do."""

    heading: str
    description: str
    dsl_functions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chunk:
    """A self-contained function cut from a solution. `source` is its whole definition."""

    name: str
    source: str
    goal: str = ""


@dataclass(frozen=True)
class Hint:
    """What one stored task has to offer, and why it was chosen."""

    source: str
    """The stored task's id."""
    score: float
    reasons: tuple[str, ...]
    program: Program
    pair: Pair
    """One of the stored task's pairs, which makes `program` a worked example."""
    tactics: tuple[Tactic, ...] = ()
    steps: tuple[str, ...] = ()
    chunks: tuple[Chunk, ...] = ()


@dataclass(frozen=True)
class Hints:
    """The hints retrieved for one task, best first."""

    items: tuple[Hint, ...] = ()
    withheld: int = 0
    """How many stored tasks were left out for being the task itself in some guise."""

    @property
    def sources(self) -> tuple[str, ...]:
        """The ids of the tasks that the hints came from."""
        return tuple(hint.source for hint in self.items)
