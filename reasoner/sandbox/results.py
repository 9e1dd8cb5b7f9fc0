"""What the sandbox answers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from dsl.programs import AnyProgram
from dsl.types import Grid


@dataclass(frozen=True)
class Outcome:
    """A program's output for one grid, or why there is none."""

    grid: Grid | None
    error: str | None = None


@dataclass(frozen=True)
class Returned:
    """What one call of a function returned, as plain data, or why it failed."""

    value: Any
    error: str | None = None


@dataclass(frozen=True)
class Verdict:
    """Whether a program reproduces some pairs. `reason` names the first that it does not."""

    ok: bool
    reason: str = ""

    def __bool__(self) -> bool:
        return self.ok


class Failure(StrEnum):
    """The kinds of reason for which a program does not verify."""

    WRONG = "wrong output"
    ERROR = "error"
    LIMIT = "time or memory limit"
    NO_CONFINEMENT = "no confinement"


@dataclass(frozen=True)
class Choice:
    """The best of some programs, and how it did."""

    program: AnyProgram
    passed: int
    """How many pairs it reproduced before the first that it did not."""
    failure: Failure | None = None
    reason: str = ""

    @property
    def verdict(self) -> Verdict:
        """Whether it reproduced them all."""
        return Verdict(self.failure is None, self.reason)
