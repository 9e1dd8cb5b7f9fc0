"""The solve loop: each unfinished task goes through the search and then the models."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from more_itertools import consume

from dsl.task import Task
from mining.common.progress import Progress
from mining.ingest.findings import store_findings
from mining.runs import Run
from mining.solving.clock import Clock
from mining.solving.llm_solve import LlmSolver, OpenTask
from mining.solving.predictions import Predictions
from mining.solving.results import TaskResult, store_result
from mining.solving.search_cache import SearchCache
from mining.solving.searching import Job, Searched
from mining.workers import Failure, Pool
from reasoner.ensemble import Findings


@dataclass(frozen=True)
class Answering:
    """The solvers' work on a corpus. Each result is recorded and stored as it comes."""

    run: Run
    predictions: Predictions
    clock: Clock
    progress: Progress

    def finish(self, pool: Pool[Job, Searched], llm_solver: LlmSolver | None) -> None:
        """Answer the tasks that are due."""
        due = self.predictions.due
        if llm_solver is None:
            for task, searched in self.progress.track(self._search(pool, due), "Solving", len(due)):
                self._record(TaskResult.of(task, searched, finished=True))
            return
        recipe = llm_solver.recipe
        cache = SearchCache(self.run.id, recipe.model_retrieval or recipe.detection_samples > 0)
        jobs: Iterable[OpenTask] = self._open_tasks(pool, due, cache)
        if self.clock.deadline is not None:
            # Search everything first, or slow replies would leave the later tasks with no answer.
            jobs = list(self._recording(self.progress.track(jobs, "Searching", len(due))))
        self._ask_models(llm_solver, jobs, len(due))
        for result in self.predictions.results:
            if result.finished:
                cache.discard(result.task)

    def _open_tasks(
        self, pool: Pool[Job, Searched], tasks: Sequence[Task], cache: SearchCache
    ) -> Iterator[OpenTask]:
        unsearched = []
        for task in tasks:
            if searched := cache.get(task):
                yield OpenTask(task, searched)
            else:
                unsearched.append(task)
        for task, searched in self._search(pool, unsearched):
            cache.put(task, searched)
            yield OpenTask(task, searched)

    def _search(
        self, pool: Pool[Job, Searched], tasks: Sequence[Task]
    ) -> Iterator[tuple[Task, Searched]]:
        jobs = (
            Job(number, task.puzzle, self.clock.share(len(tasks) - number, pool.width))
            for number, task in enumerate(tasks)
        )
        for job, searched in pool.map(jobs, self.clock.deadline):
            if isinstance(searched, Failure):
                self.run.fail(tasks[job.number].id, searched)
            else:
                yield tasks[job.number], searched

    def _recording(self, jobs: Iterable[OpenTask]) -> Iterator[OpenTask]:
        for job in jobs:
            self._record(TaskResult.of(job.task, job.searched, finished=False))
            yield job

    def _ask_models(self, solver: LlmSolver, jobs: Iterable[OpenTask], count: int) -> None:
        """Begin every task, let those still open try the others' programs, and then escalate."""
        begun = self.progress.track(self._step(solver.begin, jobs, solver), "Solving", count)
        still_open = [(job, went_on) for job, went_on in begun if not job.is_finished]
        if solver.library is None or not still_open:
            return
        reused = self._step(solver.reuse, (job for job, _ in still_open), solver)
        usable = {job.task.id for job, went_on in reused if went_on and not job.is_finished}
        ready = [job for job, went_on in still_open if went_on and job.task.id in usable]
        # A first conversation that is still to come may add to the hints of the later ones.
        if ready and (len(ready) == len(usable) or solver.models.dry_run):
            escalated = self._step(solver.escalate, ready, solver)
            consume(self.progress.track(escalated, "Escalating", len(ready)))

    def _step(
        self, step: Callable[[OpenTask], OpenTask], jobs: Iterable[OpenTask], solver: LlmSolver
    ) -> Iterator[tuple[OpenTask, bool]]:
        """Record what a step makes of each task, and yield those that did not crash.

        With each comes whether it went on, and was not held up by a missing reply or the budget.
        """
        run = self.run
        for job, outcome in run.ask(step, jobs, self.clock.deadline):
            if isinstance(outcome, Failure):
                run.fail(job.task.id, outcome)
                self._record(TaskResult.of(job.task, job.searched, finished=False))
                continue
            findings = job.findings
            run.write(store_findings(job.task, findings or Findings(), solver.models))
            finished = bool(outcome) and job.is_finished and run.was_answered(job.task.id)
            self._record(
                result := TaskResult.of(job.task, job.searched, findings, finished=finished)
            )
            if solver.library:
                solver.library.add(result)
            yield job, bool(outcome)

    def _record(self, result: TaskResult) -> None:
        if self.predictions.add(result):
            self.run.write(store_result(self.run.id, result))
            if self.clock.deadline is not None:
                self.predictions.checkpoint()
