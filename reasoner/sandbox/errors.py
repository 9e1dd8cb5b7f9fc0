"""How a worker fails: by a program's fault, or by none."""

from dsl.errors import ArcmineError
from dsl.programs import ProgramError


class SandboxError(ArcmineError):
    """The worker cannot be started, or its limits make no sense. No program is to blame."""


class NoConfinement(ProgramError):
    """A program in ordinary Python was not run, because this system cannot confine it."""


class WorkerLost(ProgramError):
    """A program hit a limit or crashed, and its worker is gone."""
