"""What one run of one program may use."""

import math
from dataclasses import asdict, dataclass

from reasoner.sandbox.errors import SandboxError


@dataclass(frozen=True)
class Limits:
    """The limits on one run: one program, on one grid."""

    cpu_seconds: float = 10
    megabytes: int = 1024
    """For the whole worker, the interpreter included."""
    wall_seconds: float = 300
    """A backstop for a worker that is stuck without using the processor."""

    def __post_init__(self) -> None:
        for name, limit in asdict(self).items():
            if not 0 < limit < math.inf:
                raise SandboxError(f"{name} must be positive and finite: not {limit}")

    @property
    def out_of_time(self) -> str:
        """The cause given when the time limit ends a run."""
        return f"the program exceeded the time limit of {self.cpu_seconds:g} CPU seconds"

    @property
    def stuck(self) -> str:
        """The cause given when the wall clock ends a run."""
        return f"the program exceeded the wall-clock limit of {self.wall_seconds:g} seconds"

    @property
    def out_of_memory(self) -> str:
        """The cause given when the memory limit ends a run."""
        return f"the program exceeded the memory limit of {self.megabytes} MB"
