"""One pass over the items of an import, a block at a time, so that memory stays flat."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from mining.common.fingerprints import fingerprint
from mining.common.progress import Tick
from mining.common.sequences import batches
from mining.importing.checking import Checked, Job
from mining.importing.items import Cause, Item, Rejected
from mining.importing.merging import Merger
from mining.importing.tasks import Admitter
from mining.runs import Run
from mining.store import Change
from mining.store.rows.imports import ImportItemRow
from mining.workers import Failure, Pool
from reasoner import sandbox

MAX_LISTED = 1000
"""How many rejected items, and files passed over, a report names."""
BLOCK = 1000
ROWS_PER_JOB = 50

_NO_VERDICT = (Cause.CRASH, sandbox.Failure.NO_CONFINEMENT)


class Pass:
    """Checks and stores the items that no earlier pass has dealt with, and counts them all."""

    def __init__(self, run: Run, admitter: Admitter, time_limit: float | None, tick: Tick) -> None:
        self._run, self._admitter, self._time_limit, self._tick = run, admitter, time_limit, tick
        self._merger = Merger.read(run.store, run.id)
        self._placed: list[Item] = []
        """Programs that named no task, each with one that it was found to solve."""
        self.accepted = self.duplicates = 0
        self.rejected: list[Rejected] = []
        self.causes = Counter[str]()

    def carry_out(
        self, found: Iterable[Item | Rejected], pool: Pool[list[Job], list[Checked]]
    ) -> None:
        """Deal with all that was found."""
        for jobs, results in pool.map(self._due(found), backlog=2):
            if isinstance(results, Failure):
                self._run.complete = False
                results = [Checked(cause=Cause.CRASH.value, reason=results.reason)] * len(jobs)
            self._run.write(sum(map(self._record, jobs, results), Change()))
        if placed := self._placed:
            self._placed, self._tick = [], lambda: None
            self.carry_out(placed, pool)

    def _due(self, found: Iterable[Item | Rejected]) -> Iterator[list[Job]]:
        for block in batches(found, BLOCK):
            jobs = list(self._jobs(block))
            digests = [self._digest(job) for job in jobs]
            rows = self._run.writer.store.read(
                ImportItemRow, import_id=self._run.id, digest=digests
            )
            earlier, due = {row.digest: row for row in rows}, []
            for job, digest in zip(jobs, digests, strict=True):
                if (row := earlier.get(digest)) and self._stands(row, job.item):
                    self._count(job.item, row)
                else:
                    due.append(job)
            for quick, run in groupby(due, lambda job: job.is_quick):
                yield from batches(run, ROWS_PER_JOB if quick else 1)

    def _jobs(self, block: list[Item | Rejected]) -> Iterator[Job]:
        items = [one for one in block if isinstance(one, Item)]
        for rejected in (one for one in block if isinstance(one, Rejected)):
            self._reject(rejected)
        tasks = self._admitter.tasks_of(items)
        if self._admitter.has_superseded:
            self._merger = replace(Merger.read(self._run.store, self._run.id), met=self._merger.met)
            self._admitter.has_superseded = False
        for item, task in zip(items, tasks, strict=True):
            if task or (item.code and not item.ids):
                yield Job(replace(item, own_task=None), task)
            else:
                reason = self._admitter.index.why_not(item.ids)
                self._reject(Rejected(item.ids[0], item.place, reason, Cause.NO_TASK.value))

    def _digest(self, job: Job) -> str:
        task = job.task and (job.task.id, job.task.fingerprint)
        return fingerprint(job.item.digest, task, self._time_limit)

    def _stands(self, row: ImportItemRow, item: Item) -> bool:
        """Return whether an earlier verdict holds. A file's helpers may have been mended since."""
        if row.cause:
            return item.is_row and row.cause not in _NO_VERDICT
        return self._merger.still_holds(row)

    def _record(self, job: Job, checked: Checked) -> Change:
        task_id, digest = job.task.id if job.task else "", self._digest(job)
        if checked.solves:
            row = ImportItemRow(self._run.id, digest, "", solves=checked.solves)
            change = Change((row,))
        else:
            row, change = self._merger.merge(digest, task_id, checked)
        self._count(job.item, row)
        return change

    def _count(self, item: Item, row: ImportItemRow) -> None:
        if row.cause:
            self._reject(Rejected(row.task_id, item.place, row.reason, row.cause))
            return
        self._tick()
        if row.solves:
            self._placed += [replace(item, ids=(id,)) for id in row.solves]
        elif self._merger.is_new(row):
            self.accepted += 1
        else:
            self.duplicates += 1

    def _reject(self, rejected: Rejected) -> None:
        self._tick()
        self.causes[rejected.cause] += 1
        if len(self.rejected) < MAX_LISTED:
            self.rejected.append(rejected)
