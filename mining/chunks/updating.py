"""The build's stage that groups the stored chunks."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dsl.programs import ProgramError
from dsl.types import Grid
from mining.chunks.merging import Merger, skeleton
from mining.chunks.traced import TracedChunk, traced_calls
from mining.common.fingerprints import fingerprint
from mining.common.origins import TRACE
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches, grouped
from mining.retrieval.features import by_size
from mining.store import Change, Drop, Store
from mining.store.refitting import keep_fitted
from mining.store.rows.programs import ChunkRow, CommentaryRow
from mining.store.rows.retrieval import ChunkGroupRow
from mining.store.rows.tasks import TaskRow
from mining.workers import Failure, open_pool

VERSION = 1
"""Raise this when groups come out differently, and builds will redo them."""

PAIRS_TRACED = 2
COMMENTARIES_PER_JOB = 20

FEW_CHUNKS = 400
"""Tracing fewer takes about as long as starting workers."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Refactoring:
    """A commentary's refactored code, its chunks, and the grids to run it on."""

    code: str
    chunks: Sequence[ChunkRow]
    grids: Sequence[Grid]


Traced = tuple[ChunkGroupRow, str, TracedChunk]
"""A chunk as a group of its own, the digest of its skeleton, and its calls."""


def update_chunks(
    store: Store,
    progress: Progress = SILENT,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    refit: bool = False,
) -> None:
    """Group the store's chunks by behavior, unless they are as they were when last grouped."""
    group = partial(_grouped, store, progress, workers, scheduler)

    def regroup() -> None:
        with store.snapshot():
            stored = store.select(ChunkRow, "id", "fingerprint")
            merged_at = store.select(ChunkGroupRow, "fingerprint")
        stamp = fingerprint(VERSION, stored)
        if merged_at != [(stamp,)] * len(stored):
            rows = group(store.in_stored_order(ChunkRow, "task_id"), len(stored), stamp)
            store.apply(Change(tuple(rows), (Drop(ChunkGroupRow),)))

    def extend(task_ids: list[str]) -> None:
        with store.snapshot():
            known = {id for (id,) in store.select(ChunkGroupRow, "chunk_id", task_id=task_ids)}
            new = [row for row in store.read(ChunkRow, task_id=task_ids) if row.id not in known]
        rows = group(sorted({row.task_id for row in new}), len(new), "")
        store.apply(Change(_joined(store, [row for row in rows if row.chunk_id not in known], new)))

    conditions = partial(store.counts, ChunkGroupRow)
    keep_fitted(store, "chunks", lambda: (VERSION, conditions()), regroup, extend, refit=refit)


def _grouped(
    store: Store,
    progress: Progress,
    workers: int | None,
    scheduler: str | None,
    task_ids: Iterable[str],
    count: int,
    stamp: str,
) -> list[ChunkGroupRow]:
    """Return the groups of some tasks' chunks, of which there are about `count`."""
    merger, rows = Merger(), []
    jobs = batches(_refactorings(store, task_ids), COMMENTARIES_PER_JOB)
    with (
        open_pool(_traced, workers, scheduler, in_process=count < FEW_CHUNKS) as pool,
        progress.counting("Merging chunks", count) as tick,
    ):
        for job, result in pool.map(jobs, backlog=1):
            if isinstance(result, Failure):
                log.warning("Some chunks were not run, and stay ungrouped: %s", result.reason)
                result = [_as_traced(row, ()) for one in job for row in one.chunks]
            for row, digest, traced in result:
                merger.add(traced, digest)
                rows.append(row)
                tick()
        leaders = merger.leaders()
    return [replace(row, group_id=leaders[row.chunk_id], fingerprint=stamp) for row in rows]


def _joined(
    store: Store, rows: Sequence[ChunkGroupRow], chunks: Sequence[ChunkRow]
) -> tuple[ChunkGroupRow, ...]:
    """Return new groups, each put into the stored group that has the source of a member, if any."""
    sources = {row.id: row.source for row in chunks}
    with store.snapshot():
        twins = dict(store.select(ChunkRow, "id", "source", source=set(sources.values())))
        stored = store.select(ChunkGroupRow, "chunk_id", "group_id", chunk_id=twins)
    group_of = {twins[id]: group for id, group in stored}
    homes = {row.group_id: home for row in rows if (home := group_of.get(sources[row.chunk_id]))}
    return tuple(replace(row, group_id=homes.get(row.group_id, row.group_id)) for row in rows)


def _refactorings(store: Store, task_ids: Iterable[str]) -> Iterator[Refactoring]:
    for ids in batches(task_ids):
        with store.snapshot():
            pairs = {row.id: by_size(row.train) for row in store.read(TaskRow, id=ids)}
            heads = store.select(CommentaryRow, "id", "task_id", "refactored_code", task_id=ids)
            chunks = grouped("commentary_id", store.read(ChunkRow, task_id=ids))
        for id, task_id, code in heads:
            if chunks[id]:
                grids = [pair.input for pair in pairs[task_id][:PAIRS_TRACED]]
                yield Refactoring(code, chunks[id], grids)


def _traced(refactorings: Sequence[Refactoring]) -> list[Traced]:
    found = []
    for one in refactorings:
        try:
            calls = traced_calls(one.code, one.grids)
        except ProgramError:
            calls = {}
        found += [_as_traced(row, calls.get(row.name, ())) for row in one.chunks]
    return found


def _as_traced(row: ChunkRow, calls: Iterable[tuple[object, ...]]) -> Traced:
    traced = TracedChunk(row.id, row.name, row.source, tuple(calls))
    usage = (traced.parameter_types, traced.result_type, traced.call)
    alone = ChunkGroupRow(row.id, row.task_id, row.id, *usage, TRACE, "")
    return alone, fingerprint(skeleton(row.name, row.source)), traced
