"""How hard to search. Effort counts work, not seconds, so answers are the same on any machine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum


class Effort(StrEnum):
    """A named allowance of work for one task."""

    QUICK = "quick"
    NORMAL = "normal"
    DEEP = "deep"

    @property
    def work(self) -> int:
        """What one task may spend, in the units of `Budget`."""
        return {"quick": 620_000, "normal": 3_200_000, "deep": 14_000_000}[self]


@dataclass
class Budget:
    """Work left to spend, in units of about a microsecond on the reference machine.

    `deadline`, on the monotonic clock, is only a backstop; `timed_out` records that it fired.
    """

    allowed: int
    deadline: float | None = None
    spent: int = 0
    timed_out: bool = False

    def spend(self, work: int) -> bool:
        """Charge for some work, and return whether the search may go on."""
        self.spent += work
        return not self.exhausted

    @property
    def exhausted(self) -> bool:
        """Whether the work or the time has run out."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            self.timed_out = True
        return self.timed_out or self.spent >= self.allowed

    @property
    def left(self) -> int:
        """The work that may still be spent."""
        return max(0, self.allowed - self.spent)

    @contextmanager
    def part(self, work: float) -> Iterator["Budget"]:
        """Lend up to this much work as a budget of its own, and be charged for what is used."""
        loan = Budget(min(int(work), self.left), self.deadline, timed_out=self.timed_out)
        try:
            yield loan
        finally:
            self.spent += loan.spent
            self.timed_out |= loan.timed_out
