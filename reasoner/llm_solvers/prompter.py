"""Prompting models about one puzzle, and recording why any reply was rejected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pydantic import BaseModel

from reasoner.llm_solvers.replies import UnusableReply
from reasoner.models import Message, Models, Request, Role
from reasoner.prompts import render

Value = TypeVar("Value")

GREEDY = 0.0
SAMPLING = 0.8
"""The temperatures for a model's best guess, and for samples that should differ."""


@dataclass(frozen=True)
class Rejection:
    """A reply, or a part of one, that could not be used."""

    stage: str
    reason: str
    model: str
    text: str


@dataclass(frozen=True)
class Answer(Generic[Value]):
    """What was read from a reply, and the model that wrote it."""

    value: Value
    model: str
    support: float = 0.0
    """For a grid: how far other samples, or the training pairs, bear it out, from 0 to 1."""


@dataclass(frozen=True)
class Prompter:
    """Sends one puzzle's requests, parses the replies, and collects the rejections."""

    models: Models
    rejections: list[Rejection] = field(default_factory=list)

    def ask(
        self, requests: Sequence[Request], read: Callable[[str], Value]
    ) -> list[Answer[Value] | None]:
        """Return what `read` makes of each reply, or `None` where the reply was rejected."""
        answers: list[Answer[Value] | None] = []
        for request, reply in zip(requests, self.models.ask_all(requests), strict=True):
            try:
                if not reply.ok:
                    raise UnusableReply(reply.problem)
                answers.append(Answer(read(reply.text), reply.model))
            except UnusableReply as fault:
                self.reject(request.purpose, str(fault), reply.model, reply.text)
                answers.append(None)
        return answers

    def reject(self, stage: str, reason: str, model: str, text: str) -> None:
        """Record why something a model wrote is not used."""
        self.rejections.append(Rejection(stage, reason, model, text))


def prompt(
    role: Role,
    name: str,
    *,
    system: str | None = None,
    sample: int = 0,
    temperature: float = GREEDY,
    schema: type[BaseModel] | None = None,
    **values: object,
) -> Request:
    """Return the request that fills in the named template, whose name is also its purpose.

    What all puzzles share goes in `system`, where providers can cache it.
    """
    messages = (Message("system", system or render("arc")), Message("user", render(name, **values)))
    return Request(role, messages, "", name, sample, schema, temperature)
