"""`build`: the mining pipeline, from tasks to clusters."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain

from dsl.task import Task
from mining.abstracting import update_abstractions
from mining.building.bootstrapping import bootstrap
from mining.building.stages import BuildConfig, Job, has_work, run_stages
from mining.building.syncing import sync_tasks
from mining.building.task_state import never_built, task_states
from mining.chunks import update_chunks
from mining.clusters import compiling_umap, update_clusters
from mining.common import origins
from mining.common.defaults import DEFAULT_CORPUS, DEFAULT_DB, DEFAULT_REPAIRS
from mining.common.progress import SILENT, Progress, Tick
from mining.common.sequences import batches
from mining.corpora.corpus import CorpusLike
from mining.ingest.admission import some_of
from mining.ingest.generalization import update_generalization
from mining.learning import update_derivations
from mining.library import library_text, open_source
from mining.retrieval import update_hint_weights
from mining.runs import Run, Skipped, model_settings, recorded_run, skipped_in
from mining.store import Change, Store, StoreLike, open_store
from mining.store.rows.programs import ProgramRow, SupersededRow
from mining.store.rows.tasks import TaskRow
from mining.workers import BACKLOG, Failure, Pool, compile_kernels, open_pool
from reasoner.effort import Effort
from reasoner.models import Models

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildReport:
    """What a build left in the store."""

    counts: dict[str, int]
    """The store's rows, by table."""
    task_ids: tuple[str, ...]
    """The corpus's tasks, as the store knows them."""
    solved: dict[str, int]
    """How many of them have a verified program, by its origin."""
    unsolved: int
    skipped: tuple[Skipped, ...]
    """Tasks that could not be read, or crashed."""
    stopped: str | None
    """Why the models' work was cut short, if it was."""
    edited: tuple[str, ...]
    """The tasks that changed since they were stored."""
    missing: tuple[str, ...]
    """The stored tasks that the corpus no longer has."""


def build(
    corpus: CorpusLike = DEFAULT_CORPUS,
    *,
    db: StoreLike = DEFAULT_DB,
    effort: Effort | str = Effort.NORMAL,
    search: bool = True,
    library: bool = True,
    patterns: bool = True,
    models: Models | None = None,
    recomment: bool = False,
    repairs: int = DEFAULT_REPAIRS,
    hints_from_eval: bool = False,
    prune: bool = False,
    clusters: bool = True,
    refit: bool = False,
    embedding_model: str | None = None,
    seed: int | None = None,
    limit: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> BuildReport:
    """Mine a corpus into the store at `db`, doing only what is missing or stale.

    A task gets its program from the `library`, else from an earlier `solve`, else from `search`
    (plain, then with hints), else from `models`. Models comment on programs that have only their
    trace's commentary, or with `recomment` on every program.
    Imported tasks outside the corpus are mined too, if no build has seen them.
    An evaluation split gives hints only with `hints_from_eval`.
    `prune` removes the stored tasks that the corpus no longer has.
    Without `patterns` none are detected, which is most of the work apart from the search.
    A large store that has grown a little is clustered and mined anew only with `refit`.
    `embedding_model` and `seed` default to those the store was last clustered with.
    """
    tasks = open_source(corpus, limit)
    config = BuildConfig(library, Effort(effort) if search else None, patterns)
    tasks.require_tasks()
    if not hints_from_eval and tasks.has_evaluation:
        log.warning("%s: evaluation tasks give no hints without --hints-from-eval", tasks.name)

    store = open_store(db, create=True)
    switches = {"library": library, "recomment": recomment, "hints_from_eval": hints_from_eval}
    settings = {"effort": config.effort, "limit": tasks.limit, **switches, **model_settings(models)}
    if models:
        settings["repairs"] = repairs
    with recorded_run(store, "build", tasks, settings, models) as run:
        synced = sync_tasks(run, tasks, progress, hints_from_eval=hints_from_eval, prune=prune)
        ids = synced.ids
        if search and next(_unsolved_jobs(run, ids, config), None):
            compile_kernels(workers, scheduler, progress)
        others = never_built(run.store, but=ids)
        jobs = chain(
            _jobs(run.store, ids, config, synced.first),
            _jobs(run.store, others, BuildConfig(False, None, patterns), {}),
        )
        with (
            open_pool(run_stages, workers, scheduler) as pool,
            progress.counting("Mining tasks", len(ids) + len(others)) as tick,
        ):
            _mine(run, jobs, pool, tick)
        if search:
            bootstrap(run, partial(_unsolved_jobs, run, ids, config), workers, scheduler, progress)
        if models:
            from mining.building.llm_stages import ask_for_commentary, ask_for_programs

            ask_for_programs(run, models, ids, progress, library=library)
            ask_for_commentary(run, models, ids, progress, recomment=recomment, repairs=repairs)
        update_generalization(run.store, workers, progress, scheduler)
        update_derivations(run.store, workers, scheduler, progress, refit=refit)
        update_chunks(run.store, progress, workers=workers, scheduler=scheduler, refit=refit)
        clusters = clusters and not (models and models.dry_run)
        with compiling_umap(run.store, workers) if clusters else nullcontext():
            update_abstractions(run.store, progress, refit=refit)
            if clusters:
                update_clusters(
                    run.store,
                    embedding_model=embedding_model,
                    seed=seed,
                    progress=progress,
                    refit=refit,
                )
        update_hint_weights(run.store, progress, refit=refit)

    with store.snapshot():
        counts = store.counts()
        programs = store.select(ProgramRow, "task_id", "origin", task_id=ids)
    solved_by: dict[str, set[str]] = {}
    for task_id, origin in programs:
        solved_by.setdefault(origin, set()).add(task_id)
    return BuildReport(
        counts=counts,
        task_ids=ids,
        solved={origin: len(solved) for origin, solved in sorted(solved_by.items())},
        unsolved=len(set(ids).difference(*solved_by.values())),
        skipped=(*skipped_in(tasks), *run.failed),
        stopped=run.stopped,
        edited=synced.edited,
        missing=synced.missing,
    )


def _jobs(
    store: Store, ids: Sequence[str], config: BuildConfig, at_hand: Mapping[str, Task]
) -> Iterator[Job]:
    """Yield a job for each stored task, reading those not `at_hand` a batch at a time."""
    for batch in batches(ids):
        with store.snapshot():
            stored = {
                row.id: row.task for row in store.read(TaskRow, id=set(batch) - at_hand.keys())
            }
            tasks = [at_hand.get(id) or stored[id] for id in batch]
            states = task_states(store, tasks)
        for task, state in zip(tasks, states, strict=True):
            yield Job(task, state, config, library_text(task) if config.library else None)


def _unsolved_jobs(run: Run, ids: Sequence[str], config: BuildConfig) -> Iterator[Job]:
    programs = run.store.select(ProgramRow, "task_id", "origin", task_id=ids)
    solved = {id for id, origin in programs if config.library or origin != origins.LIBRARY}
    return _jobs(run.store, [id for id in ids if id not in solved], config, {})


def _mine(run: Run, jobs: Iterable[Job], pool: Pool[Job, Change], tick: Tick) -> None:
    """Run the key-free stages on every task that needs any."""

    def due() -> Iterator[Job]:
        for job in jobs:
            if has_work(job):
                yield job
            else:
                tick()

    replaced = []
    for job, result in pool.map(due(), backlog=BACKLOG):
        if isinstance(result, Failure):
            run.fail(job.task.id, result)
        else:
            run.write(result)
            replaced += [job.task.id] * (SupersededRow in result.by_table())
        tick()
    if replaced:
        log.warning(
            "The library has new programs for %s. The commentary that models wrote on the old "
            "ones is kept in the table `superseded`.",
            some_of(sorted(replaced)),
        )
