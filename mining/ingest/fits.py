"""Programs that fit a task's training pairs, and whether that may be chance."""

from collections.abc import Iterable
from dataclasses import dataclass

from mining.common import origins
from reasoner.llm_solvers.attribution import author
from reasoner.search import TRUSTED
from reasoner.solution import Attempt, Candidate


@dataclass(frozen=True)
class FoundProgram:
    """A program that reproduces the training pairs, and where it came from."""

    source: str
    origin: str
    hints: tuple[str, ...]
    """The stored tasks whose hints led to it."""
    confidence: float

    @property
    def convincing(self) -> bool:
        """Whether it hardly fits by chance. Format 1 had no confidence, and trusted any model."""
        return self.confidence >= TRUSTED or (self.origin != origins.SEARCH and not self.confidence)


def origin_of(answer: Candidate | Attempt) -> str:
    """Return the model that made an answer, or else the search."""
    return author(answer) or origins.SEARCH


def fits_among(answers: Iterable[Candidate | Attempt]) -> list[FoundProgram]:
    """Return the verified programs behind some answers, in order."""
    return [
        FoundProgram(one.program.source, origin_of(one), one.hints, one.confidence)
        for one in answers
        if one.verified and one.program
    ]
