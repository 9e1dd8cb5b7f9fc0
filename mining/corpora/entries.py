"""What a reader finds at each place in a corpus: a task, or the reason there is none."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from dsl.errors import ArcmineError
from dsl.task import Task


class CorpusError(ArcmineError):
    """A corpus, task or other input file cannot be read."""


@dataclass(frozen=True)
class BadTask:
    """Something that should have been a task, where it lies, and what is wrong with it."""

    id: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


Entry: TypeAlias = Task | BadTask


def says_evaluation(name: str) -> bool:
    """Return whether a name or a path has the word `eval` or `evaluation`."""
    return bool({"eval", "evaluation"} & set(re.split(r"[^a-z]+", name.lower())))
