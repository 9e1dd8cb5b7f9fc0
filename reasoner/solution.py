"""What solvers give back."""

from dataclasses import dataclass

from dsl.programs import AnyProgram
from dsl.types import Grid


@dataclass(frozen=True)
class Candidate:
    """One solver's answer to a puzzle: a grid, or `None`, for each test input."""

    solver: str
    outputs: tuple[Grid | None, ...]
    program: AnyProgram | None = None
    verified: bool = False
    """Whether `program` reproduces every training pair."""
    hints: tuple[str, ...] = ()
    """The ids of the stored tasks whose hints led here."""
    confidence: float = 0.0
    """The estimated probability that `outputs` are all right."""


@dataclass(frozen=True)
class Attempt:
    """One of the two answers to a test input, and what stands behind it."""

    grid: Grid
    solver: str
    program: AnyProgram | None = None
    verified: bool = False
    hints: tuple[str, ...] = ()
    confidence: float = 0.0
