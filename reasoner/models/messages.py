"""Requests and replies, in a form that is the same for every provider."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, Self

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
    TOOLS = "tool calling"
    """Without it, tools are offered and called in plain text."""
    STREAMING = "streaming"
    CACHE_BREAKPOINT = "cache breakpoint"
    THINKING_LEVEL = "thinking level"
    """Without it, `effort` is sent as a number of tokens."""
    MAX_TOKENS_FIELD = "max_tokens field"
    """Without it, Chat Completions get the limit as `max_completion_tokens`."""


@dataclass(frozen=True)
class Tool:
    """A function that a model may call. It takes one text, so plain text can carry a call too."""

    name: str
    description: str
    parameter: str

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of its arguments."""
        return {
            "type": "object",
            "properties": {self.parameter: {"type": "string"}},
            "required": [self.parameter],
            "additionalProperties": False,
        }


@dataclass(frozen=True)
class ToolCall:
    """A model's call of a tool."""

    name: str
    argument: str
    id: str = ""

    @classmethod
    def of(cls, name: str, arguments: object, id: str | None) -> Self:
        """Return a call from a provider's arguments, parsed or not. Broken ones count as empty."""
        if isinstance(arguments, str):
            with suppress(ValueError, RecursionError):
                arguments = json.loads(arguments, strict=False)
        values = arguments.values() if isinstance(arguments, Mapping) else ()
        return cls(name, next((one for one in values if isinstance(one, str)), ""), id or "")


@dataclass(frozen=True)
class NativeTurn:
    """A reply that calls tools, as JSON in its provider's form, signed reasoning included.

    Providers want it back unchanged, and only the model that wrote it can read it.
    """

    json: str
    author: str = ""


@dataclass(frozen=True)
class Message:
    """One turn of a conversation."""

    role: Literal["system", "user", "assistant", "tool"]
    text: str
    calls: tuple[ToolCall, ...] = ()
    native: NativeTurn | None = None
    answers: ToolCall | None = None
    """For a tool's turn: the call whose result `text` is."""


@dataclass(frozen=True)
class Forecast:
    """How many calls a request leads to, itself included, for the estimate of a dry run."""

    stage: str = ""
    fewest: float = 1
    likely: float = 1
    most: float = 1
    accumulates: bool = False
    """Whether each of those calls sends the earlier ones again, as a conversation does."""
    chance: float = 1.0
    """The probability that the stage is needed at all."""

    @property
    def is_certain(self) -> bool:
        """Whether the stage is needed even in the best case."""
        return self.chance == 1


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
    tools: tuple[Tool, ...] = ()
    forecast: Forecast | None = None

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
    calls: tuple[ToolCall, ...] = ()
    native: NativeTurn | None = None

    @property
    def message(self) -> Message:
        """The reply as a turn of the conversation that it continues."""
        return Message("assistant", self.text, self.calls, self.native)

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
