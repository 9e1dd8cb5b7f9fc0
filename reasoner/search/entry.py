"""The search's one entry point, when it stops, and its result."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dsl.programs import AnyProgram
from dsl.task import Puzzle
from reasoner.analysis import sampled
from reasoner.detection import Detection
from reasoner.effort import Budget, Effort
from reasoner.grammar import Grammar, default_grammar, guided
from reasoner.hints import Hints
from reasoner.search.loop import Search
from reasoner.search.ranking import TRUSTED, Ranker
from reasoner.solution import Candidate
from reasoner.strategies.enumeration import warm_up
from reasoner.strategies.interface import Problem

VERSION = 2
"""Raised whenever the same puzzle and effort may give another result, so stores search again."""

BACKSTOP = 100
"""Without a time limit, a search stops after this many times the time its work should take."""

MAX_CANDIDATES = 4

SURE_AT_START, SURE_AT_END = 0.99, 0.5
"""The confidence that ends a search falls from the one to the other as its allowance is spent."""


@dataclass(frozen=True)
class SearchResult:
    """What a search found."""

    candidates: tuple[Candidate, ...] = ()
    """Answers with distinct outputs, best first. Only the last can be unverified."""
    detections: tuple[Detection, ...] = ()
    partial: AnyProgram | None = None
    """If nothing is verified: the program that gets the most training cells right."""
    work: int = 0
    timed_out: bool = False

    @property
    def trusted(self) -> bool:
        """Whether the best program has a confidence of at least `TRUSTED`."""
        return bool(self.candidates) and self.candidates[0].confidence >= TRUSTED

    @property
    def vouched_for(self) -> AnyProgram | None:
        """The best program, if it is trusted."""
        return self.candidates[0].program if self.trusted else None


def search(
    puzzle: Puzzle,
    effort: Effort | str = Effort.NORMAL,
    hints: Hints = Hints(),  # noqa: B008 - frozen
    *,
    suggestions: Iterable[Detection] = (),
    seconds: float | None = None,
    share: float = 1.0,
    grammar: Grammar | None = None,
) -> SearchResult:
    """Return the best programs found for a puzzle with this much effort, or a `share` of it."""
    work = Effort(effort).work
    if not puzzle.train:
        return SearchResult()

    warm_up()
    limit = BACKSTOP * work / 1e6 + 600 if seconds is None else seconds
    budget = Budget(int(share * work), time.monotonic() + limit, spent=hints.work)
    grammar = guided(grammar or default_grammar(), hints.usage)
    problem = Problem(sampled(puzzle), budget.allowed, grammar, hints)
    run, ranker = Search(puzzle, problem, budget), Ranker(puzzle)
    ranked: list[Candidate] = []
    for _ in run.turns(tuple(suggestions)):
        # Work on hints comes out of the budget, but leaves none of the search's own steps behind.
        searched = budget.spent - run.spent_on_hints
        ranked = ranker.candidates(run.verifier.fits, searched)
        if budget.exhausted or is_settled(ranked, searched / max(1, budget.allowed)):
            break
    miss = run.verifier.miss
    misses = [miss] if miss and miss.outputs not in (one.outputs for one in ranked) else []
    return SearchResult(
        candidates=(*ranked[:MAX_CANDIDATES], *misses),
        detections=run.detections,
        partial=miss.program if miss and not ranked else None,
        work=budget.spent,
        timed_out=budget.timed_out,
    )


def is_settled(ranked: Sequence[Candidate], progress: float) -> bool:
    """Return whether, with this share of the allowance spent, the rest is unlikely to do better."""
    enough = SURE_AT_START + progress * (SURE_AT_END - SURE_AT_START)
    return bool(ranked) and ranked[0].confidence >= enough
