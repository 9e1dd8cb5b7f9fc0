"""Programs that fit a task's training pairs, and whether that may be chance."""

from dataclasses import dataclass

from mining.common import origins
from reasoner.ensemble import Findings, author
from reasoner.search import SearchResult
from reasoner.solution import Attempt, Candidate


@dataclass(frozen=True)
class Fit:
    """A program that reproduces the training pairs, and where it came from."""

    source: str
    origin: str
    hints: tuple[str, ...]
    """The stored tasks whose hints led to it."""
    convincing: bool


def origin_of(answer: Candidate | Attempt) -> str:
    """Return the model that made an answer, or else the search."""
    return author(answer) or origins.SEARCH


def is_convincing(answer: Candidate | Attempt, found: SearchResult | Findings) -> bool:
    """Return whether an answer's program fits the training pairs, and hardly by chance.

    A model tries a few programs and a search millions, so it vouches only for its best, if short.
    """
    vouched_for = found.vouched_for is not None and answer.program == found.vouched_for
    return answer.verified and (vouched_for or author(answer) is not None)


def fits_among(found: SearchResult | Findings) -> list[Fit]:
    """Return the verified programs among the candidates, in order."""
    return [
        Fit(one.program.source, origin_of(one), one.hints, is_convincing(one, found))
        for one in found.candidates
        if one.verified and one.program
    ]
