"""Requests and replies, in a form that is the same for every provider."""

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


class Feature(StrEnum):
    """A part of a request that some models reject, and that a call can do without."""

    TEMPERATURE = "temperature"
    SCHEMA = "schema"
    STREAMING = "streaming"
    CACHE_BREAKPOINT = "cache breakpoint"
    THINKING_LEVEL = "thinking level"
    """Without it, `effort` is sent as a number of tokens."""
    MAX_TOKENS_FIELD = "max_tokens field"
    """Without it, Chat Completions get the limit as `max_completion_tokens`."""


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
    unsupported: frozenset[Feature] = frozenset()
    """What the provider should leave out for this model. The client fills it in."""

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
    RETRIED = "retried"
    """Only in the ledger: a failed attempt that may have been billed, and was made again."""


SAVED = (Status.OK, Status.TRUNCATED, Status.REFUSED)
"""The endings that are kept in the reply cache. After any other, a rerun asks again."""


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
    served_by: str = ""
    """The server's name for the model that answered, which may not be the one asked for."""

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
