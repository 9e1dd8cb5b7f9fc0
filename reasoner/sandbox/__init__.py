"""Running programs from models and strangers in worker processes. See `docs/programs.md`."""

from reasoner.sandbox.errors import SandboxError
from reasoner.sandbox.limits import Limits
from reasoner.sandbox.results import Choice, Failure, Outcome, Returned, Verdict
from reasoner.sandbox.sandbox import Sandbox, shared_sandbox

__all__ = [
    "Choice",
    "Failure",
    "Limits",
    "Outcome",
    "Returned",
    "Sandbox",
    "SandboxError",
    "Verdict",
    "shared_sandbox",
]
