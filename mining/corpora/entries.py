"""What a reader finds at each place in a corpus: a task, or the reason there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from dsl.errors import ArcmineError
from dsl.task import Task


class CorpusError(ArcmineError):
    """A corpus, task or other input file cannot be read."""


@dataclass(frozen=True, slots=True)
class Parentage:
    """What a generated task was made from."""

    parents: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """Each parent's marks as text, by which a store that lacks it can still recognize it."""
    license: str = ""


@dataclass(frozen=True)
class GoodTask:
    """A task, and what else its record says."""

    task: Task
    place: str
    held_out: bool = False
    extra_pairs: Sequence[object] = ()
    """Further examples of its rule, unparsed, as there may be thousands that no one asks for."""
    parentage: Parentage | None = None


@dataclass(frozen=True)
class BadTask:
    """Something that should have been a task, where it lies, and what is wrong with it."""

    id: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


Entry: TypeAlias = GoodTask | BadTask
