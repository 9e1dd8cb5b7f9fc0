"""Recordings of the search on the development splits: `python -m benchmarks.recordings STORE FILE`.

Each holds every program that fitted, with the turn that found it. The search goes on well past
the point where it would stop, and work on hints is not charged, so `benchmarks.ranking` and
`benchmarks.ablation` can replay it under other weights, without hints or without a strategy.
"""

import argparse
import pickle
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dsl.task import Task
from mining.corpora import load_corpus
from mining.retrieval import Retriever
from mining.store import Store
from mining.workers import Failure, open_pool
from reasoner.attempts import choose_attempts
from reasoner.effort import Budget, Effort
from reasoner.scoring import task_score
from reasoner.search.entry import is_settled
from reasoner.search.loop import Search, Turn
from reasoner.search.ranking import Fit, Ranker
from reasoner.solution import Candidate
from reasoner.strategies.enumeration import warm_up
from reasoner.strategies.interface import Problem

DEVELOPMENT = ("arc1/train", "arc2/train-new")
SURE, SURE_AFTER = 0.95, 1_300_000
"""A recording ends early only for an answer this likely, after this much work."""


@dataclass(frozen=True)
class Moment:
    """A turn, what it took and what it found."""

    turn: Turn
    work: int
    seconds: float
    fits: tuple[Fit, ...]


@dataclass(frozen=True)
class Outcome:
    """How a replayed search ended."""

    ranked: list[Candidate]
    score: float
    seconds: float


@dataclass(frozen=True)
class Recording:
    """One task's search."""

    split: str
    task: Task
    moments: tuple[Moment, ...]

    def states(self, kept: Callable[[Turn], bool]) -> Iterator[tuple[list[Fit], int, float]]:
        """Yield the fits, the work and the seconds so far, after each turn that is kept."""
        fits, work, seconds = list[Fit](), 0, 0.0
        for moment in self.moments:
            if kept(moment.turn):
                fits, seconds = [*fits, *moment.fits], seconds + moment.seconds
                work += moment.work * without_hints(moment.turn)
                yield fits, work, seconds

    def replay(self, ranker: Ranker, kept: Callable[[Turn], bool]) -> Outcome:
        """Return how the search would end with a ranker, and only some turns."""
        ranked, seconds = list[Candidate](), 0.0
        for fits, work, seconds in self.states(kept):  # noqa: B007
            ranked = ranker.candidates(fits, work)
            if is_settled(ranked, work / Effort.NORMAL.work):
                break
        attempts = [[one.grid for one in two] for two in choose_attempts(self.task.puzzle, ranked)]
        return Outcome(ranked, task_score(attempts, self.task.test_outputs), seconds)


def without_hints(turn: Turn) -> bool:
    """Return whether a turn is one that a search takes without hints."""
    return not turn.on_hints


def record(retriever: Retriever, task: Task) -> tuple[Moment, ...]:
    """Return the turns of a search of normal effort."""
    warm_up()
    puzzle, budget, ranker = task.puzzle, Budget(Effort.NORMAL.work), Ranker(task.puzzle)
    search = Search(puzzle, Problem(puzzle, budget.allowed, hints=retriever.hints(puzzle)), budget)
    moments: list[Moment] = []
    found, spent, clock = 0, 0, time.process_time()
    for turn in search.turns():
        fits = search.verifier.fits
        took = budget.spent - spent, time.process_time() - clock
        moments.append(Moment(turn, *took, tuple(fits[found:])))
        budget.spent = budget.spent if without_hints(turn) else spent
        own = ranker.candidates([fit for fit in fits if not fit.candidate.hints], budget.spent)
        if budget.exhausted or (budget.spent > SURE_AFTER and own and own[0].confidence > SURE):
            break
        found, spent, clock = len(fits), budget.spent, time.process_time()
    return tuple(moments)


def load(path: Path) -> list[Recording]:
    """Return the recordings in a file that this module wrote."""
    return [Recording(*entry) for entry in pickle.loads(path.read_bytes())]


def main() -> None:
    """Record every development task."""
    from benchmarks import recordings  # So that pickles name this module, not `__main__`.

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    options = parser.parse_args()
    entries = []
    with open_pool(partial(recordings.record, Retriever.load(Store(options.store))), None) as pool:
        for split in DEVELOPMENT:
            for task, moments in pool.map(load_corpus(split)[:: options.every]):
                if isinstance(moments, Failure):
                    raise SystemExit(f"{task.id}: {moments.reason}")
                entries.append((split, task, moments))
    options.file.write_bytes(pickle.dumps(sorted(entries, key=lambda e: (e[0], e[1].id))))


if __name__ == "__main__":
    main()
