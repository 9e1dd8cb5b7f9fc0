"""The model stages of solving a run's tasks. Each task's run in a thread, after its search."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from dsl.task import Task
from mining.retrieval import Retriever, hints_with_model
from mining.retrieval.trials import progress
from mining.solving.run_library import RunLibrary, Solved
from mining.solving.searching import Searched
from mining.store import Store
from reasoner.checking import Check, check_program
from reasoner.ensemble import Findings, Pipeline, Recipe, ask_models
from reasoner.models import AwaitingReplies, Models

RUN_HINTS = 2
LEAST_PROGRESS = 0.35
"""How many of the run's programs may become a task's hints, and how far each must get on it."""


@dataclass
class OpenTask:
    """A task that is with the models."""

    task: Task
    searched: Searched
    pipeline: Pipeline | None = None
    tried: dict[str, tuple[Solved, Check]] = field(default_factory=dict)
    """The programs of other tasks of the run, and what they made of this one."""

    @property
    def is_finished(self) -> bool:
        """Whether it is settled, or every stage has run."""
        return self.pipeline is not None and self.pipeline.is_finished

    @property
    def findings(self) -> Findings | None:
        """What has been found so far. An answer owes what the programs that it drew on owe."""
        if self.pipeline is None:
            return None

        def debts(ids: tuple[str, ...]) -> tuple[str, ...]:
            each = (self.tried[id][0].debts if id in self.tried else (id,) for id in ids)
            return tuple(dict.fromkeys(id for some in each for id in some))

        findings = self.pipeline.findings
        candidates = (replace(one, hints=debts(one.hints)) for one in findings.candidates)
        return replace(findings, candidates=tuple(candidates))


@dataclass(frozen=True)
class LlmSolver:
    """The model solvers of a run. Each method takes one task a step further."""

    models: Models
    recipe: Recipe
    retriever: Retriever
    hint_store: Store | None
    library: RunLibrary | None
    """With one, every task has its first conversation before any goes further."""

    def begin(self, job: OpenTask) -> OpenTask:
        """Hold the first conversation or, without a library, run every stage."""
        models, puzzle = self.models.for_task(job.task.id), job.task.puzzle
        if self.recipe.model_retrieval:
            self._retrieve(job, models)
        job.pipeline = Pipeline(puzzle, job.searched.found, job.searched.hints, models, self.recipe)
        self.reuse(job)
        job.pipeline.run(stages=1 if self.library else None)
        return job

    def reuse(self, job: OpenTask) -> OpenTask:
        """Try the programs that the run has found for other tasks."""
        if job.pipeline is None or job.is_finished:
            return job
        for solved in self._nearest(job):
            if solved.task_id not in job.tried:
                check = check_program(solved.program, job.task.puzzle)
                job.tried[solved.task_id] = solved, check
                if check.ok:
                    job.pipeline.add_program(check, solved.solver, (solved.task_id,))
        if job.is_finished:
            self.models.withdraw(job.task.id)
        return job

    def escalate(self, job: OpenTask) -> OpenTask:
        """Run the remaining stages, with the run's programs that came close as further hints."""
        if self.reuse(job).is_finished or job.pipeline is None:
            return job
        tried = (job.tried[one.task_id] for one in self._nearest(job))
        hints = sorted((one.hint(_progress(check)) for one, check in tried), key=lambda h: -h.score)
        close = [hint for hint in hints if hint.score >= LEAST_PROGRESS][:RUN_HINTS]
        job.pipeline.add_hints(close)
        given = job.searched.hints
        job.searched = replace(job.searched, hints=replace(given, items=(*close, *given.items)))
        job.pipeline.run()
        return job

    def _nearest(self, job: OpenTask) -> list[Solved]:
        if self.library is None:
            return []
        puzzle, sources = job.task.puzzle, self.retriever.sources
        withheld = self.retriever.withheld(puzzle) if job.searched.hints.withheld else ()
        return self.library.nearest(puzzle, {sources[at].task_id for at in withheld})

    def _retrieve(self, job: OpenTask, models: Models) -> None:
        """Have a model help to choose the hints."""
        puzzle, hints, found = job.task.puzzle, job.searched.hints, job.searched.found
        if not self.hint_store or not hints.leads or found.trusted:
            return
        try:
            hints = hints_with_model(self.retriever, self.hint_store, puzzle, hints, models)
        except AwaitingReplies:
            if models.dry_run:  # Go on, so that the estimate takes in the solvers too.
                with suppress(AwaitingReplies):
                    ask_models(puzzle, found, hints, models, self.recipe)
            raise
        job.searched = replace(job.searched, hints=hints)


def _progress(check: Check) -> float:
    return max((progress(one.pair, one.result) for one in check.pairs if one.result), default=0.0)
