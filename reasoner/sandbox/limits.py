"""What one run of one program may use."""

from dataclasses import dataclass

from dsl.programs import ProgramError


@dataclass(frozen=True)
class Limits:
    """The limits on one run: one program, on one grid."""

    cpu_seconds: float = 10
    megabytes: int = 1024
    """For the whole worker, the interpreter included."""
    wall_seconds: float = 300
    """A backstop for a worker that is stuck without using the processor."""

    @property
    def out_of_time(self) -> str:
        """The cause given when the time limit ends a run."""
        return f"the program exceeded the time limit of {self.cpu_seconds:g} CPU seconds"

    @property
    def out_of_memory(self) -> str:
        """The cause given when the memory limit ends a run."""
        return f"the program exceeded the memory limit of {self.megabytes} MB"


class WorkerLost(ProgramError):
    """A program hit a limit or crashed, and its worker is gone."""
