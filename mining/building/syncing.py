"""The first pass of a build: bringing the store's tasks into line with a corpus."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from dsl.task import Task
from mining.common.progress import Progress
from mining.common.sequences import batches
from mining.corpora import Corpus
from mining.ingest.admission import admit, removal, report_edits, some_of
from mining.runs import Run
from mining.store.rows.tasks import TaskRow

LISTED_TASKS = "python"
"""The name that all lists of tasks share, so that one of them says nothing of the others'."""

TASKS_KEPT = 1_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Synced:
    """The ids of a corpus's tasks in the store, of those that changed, and of those that left."""

    ids: tuple[str, ...]
    edited: tuple[str, ...]
    missing: tuple[str, ...]
    first: Mapping[str, Task]
    """The first of the tasks themselves, which need not be read back."""


def sync_tasks(
    run: Run, corpus: Corpus, progress: Progress, *, hints_from_eval: bool, prune: bool
) -> Synced:
    """Store a corpus's tasks and, with `prune`, remove the stored ones that have left it.

    All are stored before any is mined, so that work can follow a task that has changed its id.
    """
    ids, edited, first = [], [], dict[str, Task]()
    for batch in batches(progress.track(corpus, "Reading tasks", corpus.size)):
        for admission in admit(run.writer.store, batch, corpus, hints_from_eval):
            run.write(admission.change)
            ids.append(admission.task.id)
            if len(first) < TASKS_KEPT or admission.task.id in first:
                first[admission.task.id] = admission.task
            edited += [admission.task.id] * admission.edited
    report_edits(edited)

    missing = _missing(run, corpus, ids)
    if prune and missing:
        for leaving in batches(missing):
            run.write(removal(run.store, leaving))
        log.info("Removed, as they are no longer in %s: %s.", run.corpus, some_of(missing))
    elif missing:
        log.warning(
            "No longer in %s, but still in the store: %s. `build --prune` removes them.",
            run.corpus,
            some_of(missing),
        )
    return Synced(tuple(dict.fromkeys(ids)), tuple(edited), missing, first)


def _missing(run: Run, corpus: Corpus, found: Collection[str]) -> tuple[str, ...]:
    """Return the tasks that a whole corpus no longer has, but for those that another holds out."""
    if corpus.limit or corpus.only or corpus.name == LISTED_TASKS:
        return ()
    present = {*found, *(bad.id for bad in corpus.bad)}
    stored = run.store.select(TaskRow, "id", "evaluation_in", corpus=run.corpus)
    return tuple(id for id, holders in stored if id not in present and set(holders) <= {run.corpus})
