"""The deadline of a run, and each task's share of the time left."""

import math
import time
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Clock:
    """When work must end, on the monotonic clock, or `None` if it need not."""

    deadline: float | None

    @classmethod
    def allowing(cls, seconds: float | None) -> Self:
        """Return a clock that runs out in time to save the results within `seconds` from now."""
        if seconds is None or not math.isfinite(seconds):
            return cls(None)
        return cls(time.monotonic() + seconds - min(seconds / 2, 2 + seconds / 100))

    def share(self, tasks_left: int, workers: int) -> float | None:
        """Return the seconds that the next task may take. What it leaves goes to the later ones."""
        if self.deadline is None:
            return None
        left = max(0.0, self.deadline - time.monotonic())
        # A search overruns its allowance a little, and the last one must still be heard from.
        return left * min(0.8, workers / tasks_left)
