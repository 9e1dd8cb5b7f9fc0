"""A run's score, which is what `score` gives its answers, and the lift of one run over another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from dsl.errors import ArcmineError
from dsl.task import Task
from dsl.types import Grid
from mining.browser.catalog import DIGITS
from mining.corpora import bundled, hub, load_corpus
from mining.solving.predictions import submission_of
from mining.solving.results import TaskResult
from mining.solving.score import ScoreReport, score
from mining.solving.submission import Submission
from mining.store import Store
from mining.store.rows.runs import RunRow, RunTaskRow, SolutionRow
from reasoner.scoring import Percent, mean_score, paired_lift


class Outcome(StrEnum):
    """What became of a task. The last two count for nothing in a score."""

    RIGHT = "right"
    PARTLY_RIGHT = "partly right"
    WRONG = "wrong"
    UNANSWERED = "not answered"
    UNKNOWN = "answer unknown"
    GONE = "no longer in the corpus"


@dataclass(frozen=True)
class ScoredTask:
    """A task of a run, or of its corpus."""

    id: str
    digest: str
    outcome: Outcome
    score: float | None
    changed: bool
    """Whether the corpus now has other grids under its id than the run saw."""


@dataclass(frozen=True)
class Scores:
    """How a run did."""

    report: ScoreReport | None
    """`None` if no test output is known."""
    tasks: Sequence[ScoredTask]
    corpus_at_hand: bool
    """If not, the tasks that the run recorded stand for it."""


@dataclass(frozen=True)
class Comparison:
    """One run against a baseline, on the scored tasks that are in both."""

    tasks: int
    score: Percent
    baseline: Percent
    lift: Percent
    differences: Sequence[tuple[ScoredTask, ScoredTask]]
    """The tasks on which they score differently, as the run and the baseline have them."""


def scores_of(store: Store, run: RunRow) -> Scores:
    """Return a run's scores on its corpus as that is now."""
    with store.snapshot():
        rows = store.read(RunTaskRow, run_id=run.id)
        submission = _submission(store, run.id)
    recorded = {row.task_id: row.task for row in rows}
    corpus = _corpus(store, run)
    # A path may since have been given to other tasks altogether.
    at_hand = any(run.corpus in bundled.SPLITS or recorded.get(one.id) == one for one in corpus)
    tasks = {task.id: task for task in corpus} if at_hand else recorded
    if run.status != "finished":  # Its submission holds a guess at each task that it never reached.
        unreached = (task for id, task in tasks.items() if id not in recorded)
        submission = {**submission_of(map(TaskResult.unanswered, unreached)), **submission}
    answerable = any(any(task.test_outputs) for task in tasks.values())
    report = score(submission, list(tasks.values())) if answerable else None
    answered = {row.task_id for row in rows if row.finished or row.cpu_seconds}

    def scored(task: Task) -> ScoredTask:
        share = report.per_task.get(task.id) if report else None
        outcome = _outcome(share, task.id in answered) if task.id in tasks else Outcome.GONE
        changed = recorded.get(task.id, task) != task
        return ScoredTask(task.id, task.fingerprint[:DIGITS], outcome, share, changed)

    gone = [task for id, task in recorded.items() if id not in tasks]
    return Scores(report, [scored(task) for task in (*tasks.values(), *gone)], at_hand)


def compare(run: Scores, baseline: Scores) -> Comparison | None:
    """Return how two runs compare, or `None` if they share no task. Tasks match by their grids."""
    theirs: dict[str, dict[str, ScoredTask]] = defaultdict(dict)
    for task in baseline.tasks:
        if task.score is not None:
            theirs[task.digest][task.id] = task
    pairs = [
        (task, copies.get(task.id) or next(iter(copies.values())))
        for task in run.tasks
        if task.score is not None and (copies := theirs.get(task.digest))
    ]
    if not pairs:
        return None
    ours, others = ([task.score or 0 for task in side] for side in zip(*pairs, strict=True))
    differences = [(one, other) for one, other in pairs if one.score != other.score]
    lift = paired_lift(ours, others)
    return Comparison(len(pairs), mean_score(ours), mean_score(others), lift, differences)


def _outcome(share: float | None, answered: bool) -> Outcome:
    if share is None:
        return Outcome.UNKNOWN
    if share:
        return Outcome.RIGHT if share == 1 else Outcome.PARTLY_RIGHT
    return Outcome.WRONG if answered else Outcome.UNANSWERED


def _submission(store: Store, run_id: str) -> Submission:
    grids: Mapping[str, dict[int, list[Grid]]] = defaultdict(lambda: defaultdict(list))
    for id, test, grid in store.select(SolutionRow, "task_id", "test", "grid", run_id=run_id):
        grids[id][test].append(tuple(map(tuple, grid)))
    return {id: list(tests.values()) for id, tests in grids.items()}


def _corpus(store: Store, run: RunRow) -> list[Task]:
    """Return the tasks that a run's corpus holds now, or none unless it is on this machine."""
    settings = {one.name: one.value for one in run.settings}
    is_bundled = run.corpus in bundled.SPLITS
    spec = run.corpus if is_bundled else str(store.path.resolve().parent / run.corpus)
    only = f":{settings['task']}" if "task" in settings else ""
    if run.corpus and not run.corpus.startswith(hub.PREFIX):
        with suppress(ArcmineError, OSError, ValueError):
            return load_corpus(spec + only, int(settings.get("limit", 0)) or None)
    return []
