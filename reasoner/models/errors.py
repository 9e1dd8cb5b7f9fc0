"""The errors of asking a model, by how much of a run they stop."""

from collections.abc import Mapping
from pathlib import Path

from dsl.errors import ArcmineError


class ConfigError(ArcmineError):
    """A model name or a setting makes no sense."""


class RunStopped(ArcmineError):
    """No further task should be started. Every reply received so far is saved."""


class BudgetReached(RunStopped):
    """One more call could pass the limit on calls or on cost."""


class KeyProblem(RunStopped):
    """A key is missing, rejected or out of credit. The message names its variable."""


class ModelUnavailable(RunStopped):
    """A model does not exist, or its server has not once been reached."""


class Cancelled(RunStopped):
    """The run was interrupted while this thread waited for a model."""


class AwaitingReplies(ArcmineError):
    """A task cannot go on until replies arrive in a folder or from a batch, or this is a dry run.

    Other tasks can, and a rerun continues this one.
    """

    def __init__(self, count: int = 1, prompt_file: Path | None = None) -> None:
        super().__init__(count)
        self.count, self.prompt_file = count, prompt_file

    def __str__(self) -> str:
        replies = "1 reply" if self.count == 1 else f"{self.count} replies"
        return f"awaiting {replies}; run the same command again to go on"


class CallFailed(ArcmineError):
    """One attempt at one call got no reply. `status` is HTTP's, or `None` if no server answered.

    `billed` says that the model may have done the work all the same, as after any timeout.
    """

    def __init__(
        self,
        message: str,
        status: int | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        billed: bool = False,
    ) -> None:
        super().__init__(message)
        self.status, self.billed = status, billed or status == 408
        self.headers = {name.lower(): value for name, value in (headers or {}).items()}
