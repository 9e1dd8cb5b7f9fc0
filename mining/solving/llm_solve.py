"""The model stages of solving one task, which run in a thread after the search."""

from dataclasses import dataclass, replace

from dsl.task import Task
from mining.retrieval import Retriever, hints_with_model
from mining.solving.searching import Searched
from mining.store import Store
from reasoner.ensemble import Findings, Recipe, ask_models
from reasoner.models import AwaitingReplies, Models


@dataclass(frozen=True)
class LlmSolver:
    """The model solvers of a run, and the store from which a model may pick further hints."""

    models: Models
    recipe: Recipe
    retriever: Retriever
    hint_store: Store | None

    def __call__(self, job: tuple[Task, Searched]) -> tuple[Searched, Findings]:
        task, searched = job
        puzzle, models = task.puzzle, self.models.for_task(task.id)
        if self.hint_store and searched.hints.items and not searched.found.trusted:
            try:
                hints = hints_with_model(
                    self.retriever, self.hint_store, puzzle, searched.hints, models
                )
            except AwaitingReplies:
                if models.dry_run:  # Go on, so that the estimate takes in the solvers too.
                    ask_models(puzzle, searched.found, searched.hints, models, self.recipe)
                raise
            searched = replace(searched, hints=hints)
        return searched, ask_models(puzzle, searched.found, searched.hints, models, self.recipe)
