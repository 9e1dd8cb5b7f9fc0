"""The build's stage that groups the stored chunks."""

from collections.abc import Iterator
from dataclasses import replace

from dsl.programs import ProgramError
from mining.chunks.merging import Merger
from mining.chunks.traced import TracedChunk, traced_calls
from mining.common.fingerprints import fingerprint
from mining.common.origins import TRACE
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches, grouped
from mining.retrieval.features import by_size
from mining.store import Change, Drop, Store
from mining.store.rows.programs import ChunkRow, CommentaryRow
from mining.store.rows.retrieval import ChunkGroupRow
from mining.store.rows.tasks import TaskRow

VERSION = 1
"""Raise this when groups come out differently, and builds will redo them."""

PAIRS_TRACED = 2


def update_chunks(store: Store, progress: Progress = SILENT) -> None:
    """Group the store's chunks by behavior, unless they are as they were when last grouped."""
    with store.snapshot():
        stored = store.select(ChunkRow, "id", "fingerprint")
        merged_at = store.select(ChunkGroupRow, "fingerprint")
    stamp = fingerprint(VERSION, stored)
    if merged_at == [(stamp,)] * len(stored):
        return
    merger, rows = Merger(), []
    for task_id, traced in progress.track(_traced_chunks(store), "Merging chunks", len(stored)):
        merger.add(traced)
        usage = (traced.parameter_types, traced.result_type, traced.call)
        rows.append(ChunkGroupRow(traced.id, task_id, traced.id, *usage, TRACE, stamp))
    leaders = merger.leaders()
    merged = tuple(replace(row, group_id=leaders[row.chunk_id]) for row in rows)
    store.apply(Change(merged, (Drop(ChunkGroupRow),)))


def _traced_chunks(store: Store) -> Iterator[tuple[str, TracedChunk]]:
    """Yield every chunk with its task's id, reading a batch of tasks at a time."""
    for ids in batches(sorted({id for (id,) in store.select(ChunkRow, "task_id")})):
        with store.snapshot():
            pairs = {row.id: by_size(row.train) for row in store.read(TaskRow, id=ids)}
            commentaries = store.read(CommentaryRow, task_id=ids)
            chunks = grouped("commentary_id", store.read(ChunkRow, task_id=ids))
        for commentary in (one for one in commentaries if chunks[one.id]):
            grids = [pair.input for pair in pairs[commentary.task_id][:PAIRS_TRACED]]
            try:
                calls = traced_calls(commentary.refactored_code, grids)
            except ProgramError:
                calls = {}
            for row in chunks[commentary.id]:
                own = tuple(calls.get(row.name, ()))
                yield row.task_id, TracedChunk(row.id, row.name, row.source, own)
