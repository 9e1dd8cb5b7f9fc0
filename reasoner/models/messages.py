"""What goes to a model and what comes back, whoever provides it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel


class Role(StrEnum):
    """A job that can be given a model of its own."""

    PERCEPTION = "perception"
    DETECTION = "detection"
    COMMENTARY = "commentary"
    SOLVER = "solver"
    SELECTOR = "selector"


@dataclass(frozen=True)
class Message:
    """One turn of a conversation."""

    role: Literal["system", "user", "assistant"]
    text: str


@dataclass(frozen=True)
class Request:
    """A conversation for a model to continue."""

    role: Role
    messages: tuple[Message, ...]
    task: str = ""
    """A label for the accounts, like `purpose`. Neither is sent, nor tells requests apart."""
    purpose: str = ""
    sample: int = 0
    """Requests that differ only in this number get a reply each."""
    schema: type[BaseModel] | None = None
    """The JSON wanted. Not every model can be held to it, so the prompt should describe it too."""
    temperature: float | None = None

    @property
    def system(self) -> str:
        """The text of the system messages."""
        return "\n\n".join(message.text for message in self.messages if message.role == "system")

    @property
    def turns(self) -> tuple[Message, ...]:
        """The other messages."""
        return tuple(message for message in self.messages if message.role != "system")


class Status(StrEnum):
    """How a call ended."""

    OK = "ok"
    TRUNCATED = "truncated"
    REFUSED = "refused"
    EMPTY = "empty"
    FAILED = "failed"


@dataclass(frozen=True)
class Usage:
    """The tokens of one call. Cached tokens count within the input, thinking within the output."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    """What a model said. Its text is an answer only if it is `ok`."""

    text: str
    status: Status = Status.OK
    model: str = ""
    usage: Usage = Usage()
    detail: str = ""
    """The provider's word on why the reply is not `ok`."""

    @property
    def ok(self) -> bool:
        """Whether the model finished, and said something."""
        return self.status is Status.OK

    @property
    def problem(self) -> str:
        """Why the reply cannot be used, in one line. Empty if it can."""
        if self.ok:
            return ""
        what = "the call failed" if self.status is Status.FAILED else f"the reply was {self.status}"
        return f"{what}: {self.detail}" if self.detail else what
