"""The solve loop: each unfinished task goes through the search and then the models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dsl.task import Task
from mining.common.progress import Progress
from mining.ingest.findings import store_findings
from mining.runs import Run
from mining.solving.clock import Clock
from mining.solving.llm_solve import LlmSolver
from mining.solving.predictions import Predictions
from mining.solving.results import TaskResult, store_result
from mining.solving.searching import Job, Searched
from mining.workers import Failure, Pool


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
        searches: Iterable[tuple[Task, Searched]] = self._search(pool, due)
        if llm_solver is None:
            for task, searched in self.progress.track(searches, "Solving", len(due)):
                self._record(TaskResult.of(task, searched, finished=True))
            return
        if self.clock.deadline is not None:
            # Search everything first, or slow replies would leave the later tasks with no answer.
            searches = list(self._recording(self.progress.track(searches, "Searching", len(due))))
        for result in self.progress.track(
            self._ask_models(llm_solver, searches), "Solving", len(due)
        ):
            self._record(result)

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

    def _recording(
        self, searches: Iterable[tuple[Task, Searched]]
    ) -> Iterator[tuple[Task, Searched]]:
        for task, searched in searches:
            self._record(TaskResult.of(task, searched, finished=False))
            yield task, searched

    def _ask_models(
        self, llm_solver: LlmSolver, searches: Iterable[tuple[Task, Searched]]
    ) -> Iterator[TaskResult]:
        run = self.run
        for (task, searched), outcome in run.ask(llm_solver, searches, self.clock.deadline):
            if isinstance(outcome, tuple):
                searched, findings = outcome
                run.write(store_findings(task, findings, llm_solver.models))
                yield TaskResult.of(task, searched, findings, finished=run.was_answered(task.id))
                continue
            if outcome:
                run.fail(task.id, outcome)
            yield TaskResult.of(task, searched, finished=False)

    def _record(self, result: TaskResult) -> None:
        if self.predictions.add(result):
            self.run.write(store_result(self.run.id, result))
            if self.clock.deadline is not None:
                self.predictions.checkpoint()
