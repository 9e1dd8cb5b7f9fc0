"""`import`: checking solvers and commentaries against their tasks, and storing those that hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from dsl.task import Task
from mining.common.defaults import DEFAULT_CORPUS, DEFAULT_DB
from mining.common.fingerprints import fingerprint
from mining.common.progress import SILENT, Progress
from mining.common.sequences import batches, limited
from mining.corpora import Corpus
from mining.corpora.corpus import CorpusLike
from mining.exporting.layout import is_export
from mining.importing.offers import Offer, Rejected, read_offers
from mining.importing.restoring import restore
from mining.ingest.admission import admit, report_edits
from mining.ingest.validation import Validated
from mining.library import open_source
from mining.runs import Run, forget_crashes, recorded_run
from mining.store import Change, StoreLike, open_store
from mining.store.rows.tasks import StageRow
from mining.workers import Failure, open_pool


@dataclass(frozen=True)
class ImportReport:
    """What an import stored, and what it did not."""

    accepted: int
    rejected: tuple[Rejected, ...]
    restored: bool = False
    """Whether this was an export, whose programs all count as accepted."""


@dataclass(frozen=True)
class _Job:
    offer: Offer
    task: Task

    @property
    def stage(self) -> StageRow:
        """The mark that this very text was accepted for this very task."""
        name = f"import {fingerprint(self.offer.text)}"
        return StageRow(self.task.id, name, self.task.fingerprint)

    def check(self) -> Validated:
        return self.offer.check(self.task)


def import_path(
    path: str | PathLike[str],
    corpus: CorpusLike = DEFAULT_CORPUS,
    *,
    db: StoreLike = DEFAULT_DB,
    limit: int | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> ImportReport:
    """Store the solvers and four-part commentaries at `path` that hold on `corpus`'s tasks.

    Each is checked on every known pair, and one that fails does not stop the rest. The next `build`
    of the corpus mines what was accepted. If `path` is an export, its whole store is restored.
    """
    path = Path(path).expanduser()
    if is_export(path):
        return ImportReport(restore(path, db)["programs"], (), restored=True)
    found = limited(read_offers(path), limit)
    rejected = [item for item in found if isinstance(item, Rejected)]
    offers = [item for item in found if isinstance(item, Offer)]

    source = open_source(corpus)
    wanted = {id for offer in offers for id in offer.ids}
    tasks = {task.id: task for task in source if task.id in wanted}
    jobs = []
    for offer in offers:
        if id := next((id for id in offer.ids if id in tasks), None):
            jobs.append(_Job(offer, tasks[id]))
        else:
            rejected.append(Rejected(offer.ids[-1], offer.place, _why_no_task(offer, source)))

    store = open_store(db, create=True)
    settings = {"path": path.resolve().name, "limit": limit}
    with recorded_run(store, "import", source, settings) as run:
        failed = list(_store(run, list(_unfinished(run, source, jobs)), workers, progress))
    rejected = sorted(rejected + failed, key=lambda one: (one.task_id, one.place))
    return ImportReport(len(jobs) - len(failed), tuple(rejected))


def _why_no_task(offer: Offer, source: Corpus) -> str:
    unreadable = (f"its task cannot be read: {bad}" for bad in source.bad if bad.id in offer.ids)
    return next(unreadable, f"{source.name} has no task {offer.ids[-1]!r}")


def _unfinished(run: Run, source: Corpus, jobs: Sequence[_Job]) -> Iterator[_Job]:
    """Store the jobs' tasks, and yield the jobs that no earlier import accepted."""
    for batch in batches(jobs):
        tasks = [job.task for job in batch]
        admissions = admit(run.store, tasks, source)
        report_edits(sorted({one.task.id for one in admissions if one.edited}))
        done = set(run.store.read(StageRow, task_id=[one.task.id for one in admissions]))
        for job, admission in zip(batch, admissions, strict=True):
            run.write(admission.change)
            admitted = _Job(job.offer, admission.task)
            if admission.change.drops or admitted.stage not in done:
                yield admitted


def _store(
    run: Run, jobs: Sequence[_Job], workers: int | None, progress: Progress
) -> Iterator[Rejected]:
    with open_pool(_Job.check, workers) as pool:
        for job, validated in progress.track(pool.map(jobs), "Verifying", len(jobs)):
            if isinstance(validated, Failure):
                run.fail(job.task.id, validated)
            elif validated.program is None:
                run.write(validated.change)
            else:
                run.write(forget_crashes(job.task.id) + validated.change + Change((job.stage,)))
                continue
            yield Rejected(job.task.id, job.offer.place, validated.reason)
