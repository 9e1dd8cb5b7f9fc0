"""Retrieval and search for one task. They run in a worker, and see only the puzzle."""

import time
from dataclasses import dataclass, replace
from enum import StrEnum

from dsl.task import Puzzle
from mining.retrieval import Retriever
from reasoner.detection import detect
from reasoner.effort import Effort
from reasoner.hints import Hints
from reasoner.search import SearchResult, search


class HintMode(StrEnum):
    """Which stored tasks give hints, and of what kind."""

    RETRIEVED = "retrieved"
    RANDOM = "random"
    """A control: as many hints, from tasks drawn at random."""
    NONE = "none"
    GRAMMAR = "grammar"
    """Only the learned costs of productions, and the grammars of similar tasks."""
    PROGRAMS = "programs"
    """Only the retrieved programs and commentary."""


@dataclass(frozen=True)
class Job:
    """A puzzle, its place in the corpus, and its share of any time limit."""

    number: int
    puzzle: Puzzle
    seconds: float | None


@dataclass(frozen=True)
class Searched:
    """The hints that a puzzle was given, and what search made of it."""

    hints: Hints
    found: SearchResult
    cpu_seconds: float


@dataclass(frozen=True)
class Searcher:
    """Retrieval and then search, with the settings of a run."""

    retriever: Retriever
    mode: HintMode
    effort: Effort | None
    """`None` when only models are to answer, which still want the puzzle's patterns."""
    seed: int
    share: float = 1.0
    """The part of the effort that retrieval and search may spend."""

    def __call__(self, job: Job) -> Searched:
        started = time.process_time()
        hints = self._hints(job.puzzle)
        if self.effort is None:
            found = SearchResult(detections=detect(job.puzzle))
        else:
            found = search(job.puzzle, self.effort, hints, seconds=job.seconds, share=self.share)
        return Searched(hints, found, time.process_time() - started)

    def _hints(self, puzzle: Puzzle) -> Hints:
        match self.mode:
            case HintMode.RETRIEVED:
                return self.retriever.hints(puzzle)
            case HintMode.RANDOM:
                return self.retriever.random_hints(puzzle, self.seed)
            case HintMode.GRAMMAR:
                hints = self.retriever.hints(puzzle)
                return Hints(withheld=hints.withheld, work=hints.work, usage=hints.usage)
            case HintMode.PROGRAMS:
                return replace(self.retriever.hints(puzzle), usage=None)
            case HintMode.NONE:
                return Hints()
