"""How well each program generalizes: the share of its task's extra pairs that it solves."""

from collections.abc import Iterator
from dataclasses import replace

from dsl.task import Pair
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches, grouped
from mining.store import Change, Store, Writer
from mining.store.rows.imports import ExtraPairsRow
from mining.store.rows.programs import ProgramRow
from mining.workers import Failure, open_pool
from reasoner.sandbox import Limits, Sandbox

TASKS_AT_ONCE = 20

_SANDBOX = Sandbox(Limits(cpu_seconds=2))

Job = tuple[ProgramRow, tuple[Pair, ...]]


def update_generalization(
    store: Store,
    workers: int | None = None,
    progress: Progress = SILENT,
    scheduler: str | None = None,
) -> None:
    """Measure each program whose task has other extra pairs than it was last measured on."""
    with store.snapshot():
        ids = {id for (id,) in store.select(ExtraPairsRow, "task_id")}
        ids |= {id for id, count in store.select(ProgramRow, "task_id", "extra_pairs") if count}
    if ids:
        with Writer(store) as writer, open_pool(_measured, workers, scheduler) as pool:
            for _, row in progress.track(pool.map(_jobs(store, sorted(ids))), "Trying extra pairs"):
                if not isinstance(row, Failure):
                    writer.write(Change((row,)))


def _jobs(store: Store, ids: list[str]) -> Iterator[Job]:
    for batch in batches(ids, TASKS_AT_ONCE):
        with store.snapshot():
            extra = grouped("task_id", store.read(ExtraPairsRow, task_id=batch))
            programs = store.read(ProgramRow, task_id=batch)
        for row in programs:
            current = (one for one in extra[row.task_id] if one.fingerprint == row.fingerprint)
            pairs = tuple(dict.fromkeys(pair for one in current for pair in one.pairs))
            if len(pairs) != row.extra_pairs:
                yield row, pairs


def _measured(job: Job) -> ProgramRow:
    row, pairs = job
    outcomes = _SANDBOX.run(row.program, (pair.input for pair in pairs))
    solved = sum(one.grid == pair.output for one, pair in zip(outcomes, pairs, strict=True))
    return replace(
        row, extra_pairs=len(pairs), generalization=solved / len(pairs) if pairs else None
    )
