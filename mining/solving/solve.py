"""Solving a corpus: retrieve hints, search, ask the models if there are any, and record it all."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike

from mining.common.defaults import DEFAULT_DB
from mining.common.outputs import OutputFile
from mining.common.progress import SILENT, Progress
from mining.corpora import open_corpus
from mining.corpora.corpus import CorpusLike
from mining.retrieval import Retriever, ancestry
from mining.runs import Skipped, model_settings, recorded_run, skipped_in
from mining.solving.answering import Answering
from mining.solving.clock import Clock
from mining.solving.llm_solve import LlmSolver
from mining.solving.predictions import Predictions, submission_of
from mining.solving.results import TaskResult, store_result, stored_results
from mining.solving.run_library import RunLibrary
from mining.solving.searching import HintMode, Searcher
from mining.solving.submission import SUBMISSION, Submission
from mining.store import Store, StoreLike, find_store, open_store, waiting_until
from mining.workers import compile_kernels, open_pool
from reasoner import search
from reasoner.effort import Effort
from reasoner.ensemble import Recipe, recipe_named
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
    """Tasks that could not be read, ask for no answer, or crashed."""
    stopped: str | None
    """Why the models' work was cut short, if it was."""
    crashed: int = 0
    """How many of the skipped tasks raised an error or killed their worker."""

    @property
    def submission(self) -> Submission:
        """The attempts' grids by task id, as `score` takes them."""
        return submission_of(self.results)

    @property
    def withheld(self) -> int:
        """How many times a stored task was kept from giving hints to itself."""
        return sum(result.withheld for result in self.results)


def solve(
    corpus: CorpusLike,
    out: str | PathLike[str] | None = None,
    *,
    db: StoreLike = DEFAULT_DB,
    hints: bool | str = True,
    hints_from: StoreLike | None = None,
    effort: Effort | str = Effort.NORMAL,
    share: float = 1.0,
    models: Models | None = None,
    recipe: Recipe | str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    limit: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> SolveReport:
    """Make two attempts at every test input, record them in `db`, and write a submission to `out`.

    Hints come from `hints_from`, or else from `db`, as it stands now; `hints="random"` draws them
    at random, by `seed`. `share` scales the effort, and `recipe` names or lists what `models` run.
    `time_limit` is the wall-clock seconds for the whole call: if it runs out with calls in flight,
    `models` are cancelled for good. Running the same again takes up only the unfinished tasks.
    """
    clock = Clock.allowing(time_limit)
    recipe = recipe_named(recipe) if isinstance(recipe, str) else recipe or Recipe()
    source, mode = open_corpus(corpus, limit), _hint_mode(hints)
    store_path = db.path if isinstance(db, Store) else db
    output = OutputFile(out, SUBMISSION, corpus=source.name, store=store_path) if out else None
    predictions = Predictions(source, output)
    if clock.deadline is not None:
        predictions.save()  # Even a store that cannot be opened then leaves a submission.

    with waiting_until(clock.deadline):
        hint_store = _hint_store(db, hints_from, mode)
        retriever = Retriever.load(hint_store)
        if mode is not HintMode.NONE and not len(retriever):
            log.warning("Solving without hints: none are stored. Run `arcmine build` to get them.")
        searcher = Searcher(retriever, mode, Effort(effort) if recipe.search else None, seed, share)
        learns = mode is HintMode.RETRIEVED and recipe.retrieved_hints and recipe.conversation
        library = RunLibrary() if models and learns else None
        llm_solver = LlmSolver(models, recipe, retriever, hint_store, library) if models else None
        store, settings = open_store(db, create=True), _settings(searcher, llm_solver)
        state = retriever.state
        with recorded_run(store, "solve", source, settings, models, state, source.limit) as run:
            if hints_from and hint_store and hint_store.path.resolve() != store.path.resolve():
                run.write(ancestry(hint_store))
            for result in stored_results(store, run.id):
                if predictions.add(result) and library:
                    library.add(result)
            with _saving(predictions, clock), open_pool(searcher, workers, scheduler) as pool:
                if recipe.search and predictions.due:
                    compile_kernels(workers, scheduler, progress, clock.deadline)
                Answering(run, predictions, clock, progress).finish(pool, llm_solver)
            for task in predictions.unanswered:  # They count toward the run's score too.
                run.write(store_result(run.id, TaskResult.unanswered(task)))
            run.complete = not predictions.due

    predictions.report_kept()
    idle = (
        Skipped(one.task.id, "has no test input") for one in predictions.results if not one.attempts
    )
    skipped = (*skipped_in(source), *idle, *run.failed)
    return SolveReport(
        run.id, predictions.results, len(retriever), skipped, run.stopped, len(run.failed)
    )


def _settings(searcher: Searcher, llm_solver: LlmSolver | None) -> dict[str, object]:
    """Return all that makes one run differ from another on the same corpus and hints."""
    settings: dict[str, object] = {
        "effort": searcher.effort,
        "hints": searcher.mode,
        "seed": searcher.seed,
        "search": search.VERSION,
    }
    if searcher.share != 1:
        settings["share"] = searcher.share
    if llm_solver:
        settings |= {**model_settings(llm_solver.models), "recipe": llm_solver.recipe}
        settings["samples"] = llm_solver.recipe.samples
    return settings


@contextmanager
def _saving(predictions: Predictions, clock: Clock) -> Iterator[None]:
    """Save the predictions at the end. Under a time limit: first too, and however it ends."""
    if clock.deadline is None:
        yield
        predictions.save()
        return
    predictions.save()
    try:
        yield
    finally:
        predictions.save()


def _hint_mode(hints: bool | str) -> HintMode:
    if isinstance(hints, bool):
        return HintMode.RETRIEVED if hints else HintMode.NONE
    return HintMode(hints)


def _hint_store(db: StoreLike, hints_from: StoreLike | None, mode: HintMode) -> Store | None:
    if mode is HintMode.NONE:
        return None
    return open_store(hints_from) if hints_from else find_store(db)
