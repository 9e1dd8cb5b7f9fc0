"""`learn`: deriving the stored programs in the search's grammar, whose costs then follow them."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from dsl.task import Pair
from mining.clusters import exclusions
from mining.common.defaults import DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.origins import SEARCH
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches
from mining.retrieval.features import ORDINARY_CELLS, by_size, cell_count
from mining.retrieval.lineage import parents_of
from mining.retrieval.sources import read_sources
from mining.retrieval.usage import Derivations
from mining.store import Change, Drop, Store, StoreLike, Writer, open_store
from mining.store.refitting import keep_fitted
from mining.store.rows.programs import ProgramRow
from mining.store.rows.retrieval import DerivationRow
from mining.store.rows.tasks import TaskRow
from mining.workers import Failure, compile_kernels, open_pool
from reasoner import search

log = logging.getLogger(__name__)

PAIRS = 3
"""A program is derived on this many of its task's smallest pairs."""

SAMPLE_SIZE = 2_000
"""The most programs that a build derives. Those of generated tasks come last."""

Job = tuple[ProgramRow, tuple[Pair, ...]]


@dataclass(frozen=True)
class LearnReport:
    """What the search's grammar is fitted to."""

    tasks: int
    """The tasks that give hints and have a program."""
    derived: int
    """The programs that were new."""
    productions: dict[str, int]
    """How many of the tasks use each production, the commonest first."""


def learn(
    *,
    db: StoreLike = DEFAULT_DB,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> LearnReport:
    """Derive each program that gives hints and has not been derived yet."""
    store = open_store(db)
    new = _derive_new(store, workers, scheduler, progress)
    with store.snapshot():
        derived = Derivations.read(store, read_sources(store, exclusions(store))).productions
    counts = Counter(name for names in derived.values() for name in names)
    return LearnReport(len(derived), new, dict(counts.most_common()))


def update_derivations(
    store: Store,
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
    *,
    refit: bool = False,
) -> None:
    """Derive what is new, or of very many programs a sample, as a build does."""

    def derive(task_ids: list[str] | None = None) -> None:
        _derive_new(store, workers, scheduler, progress, task_ids, SAMPLE_SIZE)

    def conditions() -> object:
        return search.VERSION, store.counts(DerivationRow)

    keep_fitted(store, "derivations", conditions, derive, derive, refit=refit)


def _derive_new(
    store: Store,
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
    task_ids: list[str] | None = None,
    most: int | None = None,
) -> int:
    """Derive what is new, drop what gives no more hints, and return how many were new."""
    where = {} if task_ids is None else {"task_id": task_ids}
    with store.snapshot():
        sources = read_sources(store, exclusions(store), task_ids)
        stored = dict(store.select(DerivationRow, "program_id", "fingerprint", **where))
        generated = parents_of(store)
    offered = {id: one for one in sources for id in one.program_ids}
    sample = set(sorted(offered, key=lambda id: (offered[id].task_id in generated, id))[:most])
    stale = {id for id in sample if stored.get(id) != _stamp(offered[id].fingerprint)}
    due = [id for id in store.in_stored_order(ProgramRow, "id") if id in stale] if stale else []
    if gone := stored.keys() - offered.keys():
        store.apply(Change(drops=tuple(Drop(DerivationRow, {"program_id": id}) for id in gone)))
    if due:
        compile_kernels(workers, scheduler, progress)
        with Writer(store) as writer, open_pool(_derive, workers, scheduler) as pool:
            results = progress.track(pool.map(_jobs(store, due)), "Learning the grammar", len(due))
            for (program, _), row in results:
                if isinstance(row, Failure):
                    log.warning("%s: not learned from: %s", program.task_id, row.reason)
                else:
                    writer.write(Change((row,)))
    return len(due)


def _stamp(task_fingerprint: str) -> str:
    return fingerprint(task_fingerprint, search.VERSION)


def _jobs(store: Store, program_ids: list[str]) -> Iterator[Job]:
    for batch in batches(program_ids):
        with store.snapshot():
            programs = store.read(ProgramRow, id=batch)
            rows = store.read(TaskRow, id={row.task_id for row in programs})
        pairs = {row.id: by_size(row.task.pairs)[:PAIRS] for row in rows}
        for row in programs:
            yield row, tuple(one for one in pairs[row.task_id] if cell_count(one) <= ORDINARY_CELLS)


def _derive(job: Job) -> DerivationRow:
    from reasoner.strategies.adaptation.derivation import derivation  # It loads numba.

    row, pairs = job
    names = sorted(one.name for one in derivation(row.program, pairs)) if pairs else ()
    return DerivationRow(row.id, row.task_id, tuple(names), SEARCH, _stamp(row.fingerprint))
