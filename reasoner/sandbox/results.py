"""What the sandbox answers."""

from dataclasses import dataclass
from typing import Any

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
