"""The `solve` runs: what was attempted for each task, how it came out, and what it cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from dsl.task import Pair
from mining.browser.page import Page
from mining.common.sequences import batches, grouped
from mining.inspecting.status import spending_by
from mining.store import Store
from mining.store.rows.runs import CallRow, RunRow, RunTaskRow, SolutionRow
from reasoner.models import Spending

MAX_RUNS = 20


class Outcome(StrEnum):
    """How a task's attempts compare with its answers."""

    RIGHT = "right"
    PARTLY_RIGHT = "partly right"
    WRONG = "wrong"
    UNKNOWN = "answer unknown"


@dataclass(frozen=True)
class Result:
    """One task of a run, in full."""

    task: RunTaskRow
    attempts: Sequence[SolutionRow]
    spending: Mapping[str, Spending]
    """By model."""

    @property
    def outcome(self) -> Outcome:
        """Right only if some attempt matches the answer of every test input."""
        hits = [
            any(one.test == test and one.grid == case.output for one in self.attempts)
            for test, case in enumerate(self.task.test)
            if case.output
        ]
        if not any(hits):
            return Outcome.WRONG if hits else Outcome.UNKNOWN
        return Outcome.RIGHT if sum(hits) == len(self.task.test) else Outcome.PARTLY_RIGHT


@dataclass(frozen=True)
class ResultCard:
    """A result as its run's gallery shows it, and the part of the page that holds the rest."""

    id: str
    example: Pair
    outcome: Outcome
    part: int


@dataclass(frozen=True)
class RunSummary:
    """A run's totals, which cover even the results that the page has no room for."""

    run: RunRow
    outcomes: Mapping[Outcome, int]
    cpu_seconds: float
    spending: Mapping[str, Spending]
    """By model."""
    part: int
    """The part of the page that holds its result cards."""


def run_summaries(store: Store, room: int, page: Page) -> list[RunSummary]:
    """Put up to `room` results into the page, and return the latest runs, the newest first."""
    runs = sorted(store.read(RunRow, command="solve"), key=lambda run: run.started, reverse=True)
    summaries = []
    for run in runs[:MAX_RUNS]:
        calls = store.read(CallRow, run_id=run.id)
        cards: list[ResultCard] = []
        outcomes = Counter(dict.fromkeys(Outcome, 0))
        seconds = 0.0
        for result in _results(store, run.id, calls):
            task, outcome = result.task, result.outcome
            outcomes[outcome] += 1
            seconds += task.cpu_seconds
            if len(cards) < room:
                cards.append(ResultCard(task.task_id, task.train[0], outcome, page.add(result)))
        room -= len(cards)
        spending = spending_by("model", calls)
        summaries.append(RunSummary(run, outcomes, seconds, spending, page.add(cards)))
    return summaries


def _results(store: Store, run_id: str, calls: Sequence[CallRow]) -> Iterator[Result]:
    calls_of = grouped("task_id", calls)
    task_ids = [id for (id,) in store.select(RunTaskRow, "task_id", run_id=run_id)]
    for ids in batches(task_ids):
        with store.snapshot():
            tasks = store.read(RunTaskRow, run_id=run_id, task_id=ids)
            attempts = grouped("task_id", store.read(SolutionRow, run_id=run_id, task_id=ids))
        for task in tasks:
            yield Result(task, attempts[task.task_id], spending_by("model", calls_of[task.task_id]))
