"""Bootstrapping: unsolved tasks are searched again with hints, for as long as new ones fall."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count

from mining.building.stages import Job, run_stages, search_inputs, search_task
from mining.common.fingerprints import fingerprint
from mining.common.progress import Progress
from mining.learning import update_derivations
from mining.retrieval import Retriever
from mining.runs import Run
from mining.store import Change
from mining.store.rows.programs import ProgramRow
from mining.store.rows.tasks import StageRow
from mining.workers import Failure, open_pool

TELLING_LEADS = 5
"""A task is searched again only if this many best leads are not the ones that it last had."""


def bootstrap(
    run: Run,
    jobs: Callable[[], Iterable[Job]],
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
) -> None:
    """Learn from the store and search the unsolved `jobs`, in rounds, until one solves nothing."""
    for number in count(1):
        with run.store.snapshot():
            programs = sorted(run.store.select(ProgramRow, "id"))
            due = _due(jobs(), fingerprint(programs))
            first = next(due, None)
        if not (programs and first):
            return
        update_derivations(run.store, workers, scheduler, progress)
        if not (retriever := Retriever.load(run.store)):
            return
        with open_pool(partial(_search_with_hints, retriever), workers, scheduler) as pool:
            results = pool.map(chain([first], due))
            for (job, _), result in progress.track(
                results, f"Searching with hints, round {number}"
            ):
                if isinstance(result, Failure):
                    run.fail(job.task.id, result)
                else:
                    run.write(result)
        if sorted(run.store.select(ProgramRow, "id")) == programs:
            return


def _due(jobs: Iterable[Job], programs: str) -> Iterator[tuple[Job, StageRow]]:
    """Yield, with a mark, each job that the plain search failed and these programs are new to."""
    for job in jobs:
        inputs = search_inputs(job)
        if inputs and StageRow(job.task.id, "search", inputs) in job.state.stages:
            mark = StageRow(job.task.id, "retrieval", fingerprint(inputs, programs))
            if mark not in job.state.stages:
                yield job, mark


def _search_with_hints(retriever: Retriever, due: tuple[Job, StageRow]) -> Change:
    job, offered = due
    hints = retriever.hints(job.task.puzzle)
    best = [lead.program.source for lead in hints.leads[:TELLING_LEADS] if lead.program]
    searched = StageRow(job.task.id, "search with hints", fingerprint(search_inputs(job), best))
    if not best or searched in job.state.stages:
        return Change((offered,))
    change = Change((offered, searched)) + search_task(job, hints)
    return change + run_stages(replace(job, state=job.state.after(change)))
