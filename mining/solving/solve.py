"""Solving a corpus: retrieve hints, search, ask the models if there are any, and record it all."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from dsl.task import Task
from mining.corpora import open_corpus
from mining.corpora.corpus import CorpusLike
from mining.defaults import DEFAULT_DB
from mining.findings import store_findings
from mining.progress import SILENT, Progress
from mining.retrieval import Retriever
from mining.runs import Run, Skipped, model_names, recorded_run, skipped_in
from mining.solving.clock import Clock
from mining.solving.consulting import Consultant
from mining.solving.results import TaskResult, store_result, stored_results
from mining.solving.searching import HintMode, Job, Searched, Searcher
from mining.solving.submission import Submission, write_submission
from mining.store import Store, StoreLike, find_store, open_store
from mining.textfiles import require_writable
from mining.workers import Failure, Pool, open_pool
from reasoner import search
from reasoner.effort import Effort
from reasoner.ensemble import Recipe
from reasoner.models import Models

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SolveReport:
    """What `solve` answered."""

    run_id: str
    results: tuple[TaskResult, ...]
    """One for each task, in the corpus's order."""
    hint_sources: int
    """How many stored tasks could give hints."""
    skipped: tuple[Skipped, ...]
    """Tasks that could not be read, or crashed and so have only fallback attempts."""
    stopped: str | None
    """Why the models' work was cut short, if it was."""

    @property
    def submission(self) -> Submission:
        """The attempts' grids by task id, as `score` takes them."""
        return _submission(self.results)

    @property
    def withheld(self) -> int:
        """How many times a stored task was kept from giving hints to itself."""
        return sum(result.withheld for result in self.results)


def solve(
    corpus: CorpusLike,
    out: str | PathLike[str] | None = None,
    *,
    db: StoreLike = DEFAULT_DB,
    hints: bool | HintMode = True,
    hints_from: StoreLike | None = None,
    effort: Effort | str = Effort.NORMAL,
    share: float = 1.0,
    models: Models | None = None,
    recipe: Recipe | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    limit: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> SolveReport:
    """Make two attempts at every test input, record them in `db`, and write a submission to `out`.

    Hints come from `hints_from`, or else from `db`, as it stands now. `recipe` says which solvers
    `models` run. `time_limit` is the wall-clock seconds for the whole call. Running the same again
    takes up only the tasks that were not finished. `share` scales the effort.
    """
    clock, recipe = Clock.allowing(time_limit), recipe or Recipe()
    source = open_corpus(corpus, limit)
    tasks, path = list(source), require_writable(Path(out)) if out else None
    mode = _hint_mode(hints)
    hint_store = _hint_store(db, hints_from, mode)
    retriever = Retriever.load(hint_store)
    if mode is not HintMode.NONE and not len(retriever):
        log.warning("Solving without hints, as none are stored. Run `arcmine build` to get them.")
    consultant = Consultant(models, recipe, retriever, hint_store) if models else None
    searcher = Searcher(retriever, mode, Effort(effort) if recipe.search else None, seed, share)

    settings: dict[str, object] = {"effort": searcher.effort, "hints": mode, "seed": seed}
    settings["search"] = search.VERSION
    if share != 1:
        settings["share"] = share
    if models:
        settings |= {**model_names(models), "recipe": recipe}
    store = open_store(db, create=True)
    with recorded_run(store, "solve", source, settings, models, retriever.state) as run:
        results = _starting_point(tasks, stored_results(store, run.id))
        due = [task for task in tasks if not results[task.id].finished]
        if path and time_limit is not None:
            write_submission(path, _submission(results.values()))
        with open_pool(searcher, workers, scheduler) as pool:
            searched = _search(run, pool, due, clock)
            answers = _answer(run, searched, consultant, clock)
            for result in progress.track(answers, "Solving", len(due)):
                run.write(store_result(run.id, result))
                results[result.task.id] = result
        if path:
            write_submission(path, _submission(results.values()))
        run.complete = all(result.finished for result in results.values())

    skipped = (*skipped_in(source), *run.failed)
    return SolveReport(run.id, tuple(results.values()), len(retriever), skipped, run.stopped)


def _hint_mode(hints: bool | HintMode) -> HintMode:
    if isinstance(hints, bool):
        return HintMode.RETRIEVED if hints else HintMode.NONE
    return HintMode(hints)


def _hint_store(db: StoreLike, hints_from: StoreLike | None, mode: HintMode) -> Store | None:
    if mode is HintMode.NONE:
        return None
    return open_store(hints_from) if hints_from else find_store(db)


def _starting_point(tasks: Sequence[Task], stored: dict[str, TaskResult]) -> dict[str, TaskResult]:
    """Return a result for every task: an earlier one if the task is unchanged, else a fallback."""
    earlier = {result.task: result for result in stored.values()}
    return {task.id: earlier.get(task) or TaskResult.unanswered(task) for task in tasks}


def _search(
    run: Run, pool: Pool[Job, Searched], tasks: Sequence[Task], clock: Clock
) -> Iterator[tuple[Task, Searched]]:
    jobs = (
        Job(number, task.puzzle, clock.share(len(tasks) - number, pool.width))
        for number, task in enumerate(tasks)
    )
    for job, searched in pool.map(jobs, clock.deadline):
        if isinstance(searched, Failure):
            run.fail(tasks[job.number].id, searched)
        else:
            yield tasks[job.number], searched


def _answer(
    run: Run, searches: Iterable[tuple[Task, Searched]], consultant: Consultant | None, clock: Clock
) -> Iterator[TaskResult]:
    """Yield each task's result, once any models have had their turn."""
    if consultant is None:
        for task, searched in searches:
            yield TaskResult.of(task, searched, searched.found.candidates, finished=True)
        return
    for (task, searched), outcome in run.ask(consultant, searches, clock.deadline):
        if isinstance(outcome, tuple):
            searched, findings = outcome
            run.write(store_findings(task, findings, consultant.models))
            finished = not run.had_failed_call(task.id)
            yield TaskResult.of(task, searched, findings.candidates, finished)
            continue
        if outcome:
            run.fail(task.id, outcome)
        yield TaskResult.of(task, searched, searched.found.candidates, finished=False)


def _submission(results: Iterable[TaskResult]) -> Submission:
    return {
        result.task.id: [[attempt.grid for attempt in attempts] for attempts in result.attempts]
        for result in results
    }
