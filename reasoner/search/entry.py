"""The search's one entry point, and its result."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from dsl.programs import Program
from dsl.task import Puzzle
from reasoner.detection import Detection
from reasoner.effort import Budget, Effort
from reasoner.hints import Hints
from reasoner.solution import Candidate

VERSION = 1
"""Raised whenever the same puzzle and effort may give another result, so stores search again."""

BACKSTOP = 100
"""Without a time limit, a search stops after this many times the time its work should take."""


@dataclass(frozen=True)
class SearchResult:
    """What a search found."""

    candidates: tuple[Candidate, ...] = ()
    """Answers with distinct outputs, best first. Only the last can be unverified."""
    detections: tuple[Detection, ...] = ()
    partial: Program | None = None
    """If nothing is verified: the program that gets the most training cells right."""
    work: int = 0
    timed_out: bool = False
    trusted: bool = False
    """Whether the best program is short enough that its fit is unlikely to be chance."""

    @property
    def vouched_for(self) -> Program | None:
        """The best program, if it is trusted."""
        return self.candidates[0].program if self.trusted and self.candidates else None


def search(
    puzzle: Puzzle,
    effort: Effort | str = Effort.NORMAL,
    hints: Hints = Hints(),  # noqa: B008 - frozen
    *,
    suggestions: Iterable[Detection] = (),
    seconds: float | None = None,
    share: float = 1.0,
) -> SearchResult:
    """Return the best programs found for a puzzle with this much effort, or a `share` of it."""
    work = Effort(effort).work
    if not puzzle.train:
        return SearchResult()

    from reasoner.search.engine.enumeration import warm_up
    from reasoner.search.schedule import Schedule

    warm_up()
    limit = BACKSTOP * work / 1e6 + 600 if seconds is None else seconds
    budget = Budget(int(share * work), time.monotonic() + limit, spent=hints.work)
    run = Schedule(puzzle, budget, hints, tuple(suggestions))
    run.finish()
    candidates = run.board.candidates()
    partial = candidates[0].program if candidates and not candidates[0].verified else None
    trusted = run.board.trusted
    return SearchResult(
        candidates, run.detections, partial, budget.spent, budget.timed_out, trusted
    )
