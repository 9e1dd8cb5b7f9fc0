"""`import`: streaming the items of a path through their checks into the store."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from math import inf
from os import PathLike
from os.path import relpath
from pathlib import Path

from dsl.errors import ArcmineError
from mining.common.defaults import DEFAULT_CORPUS, DEFAULT_DB
from mining.common.origins import Author
from mining.common.progress import SILENT, Progress
from mining.common.textfiles import FileError, valid_unicode
from mining.corpora.corpus import CorpusLike
from mining.exporting.layout import is_export
from mining.importing.catalog import author_named, register
from mining.importing.checking import Checker
from mining.importing.items import Item, PassedOver, Rejected
from mining.importing.layouts import Layout
from mining.importing.licenses import license_near
from mining.importing.restoring import restore
from mining.importing.streaming import MAX_LISTED, Pass
from mining.importing.tasks import Admitter, TaskIndex
from mining.ingest.generalization import update_generalization
from mining.library import open_source
from mining.retrieval import update_hint_weights
from mining.runs import recorded_run
from mining.store import StoreLike, find_store, open_store
from mining.store.rows.imports import ImportRow
from mining.workers import open_pool


@dataclass(frozen=True)
class ImportReport:
    """What an import stored, and what it did not."""

    accepted: int
    rejected: tuple[Rejected, ...]
    """At most the first 1,000 of them."""
    restored: bool = False
    """Whether this was an export, whose programs all count as accepted."""
    duplicates: int = 0
    """Items that passed, but that another item or an earlier import had brought."""
    rejected_by_cause: dict[str, int] = field(default_factory=dict)
    passed_over: tuple[str, ...] = ()
    """Files in the folder that offer nothing, such as notes and helper modules."""
    held_out: int = 0
    """How many of the tasks give no hints, being in an evaluation split."""
    id: str = ""
    source_name: str = ""
    license: str = ""


def import_path(
    path: str | PathLike[str],
    corpus: CorpusLike = DEFAULT_CORPUS,
    *,
    db: StoreLike = DEFAULT_DB,
    source: str | None = None,
    license: str | None = None,
    written_by: Author | str | None = None,
    time_limit: float | None = None,
    limit: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> ImportReport:
    """Store the programs, prose, commentaries and extra pairs at `path`, with their credit.

    Each program is verified on every known pair of its task, within `time_limit` CPU seconds a
    grid, and one that fails does not stop the rest. The same call again resumes. If `path` is an
    export, its whole store is restored.
    """
    path = Path(path).expanduser()
    if is_export(path):
        return ImportReport(restore(path, db)["programs"], (), restored=True)
    if limit is not None and limit < 1:
        raise ArcmineError(f"the limit should be at least 1, not {limit}")
    if time_limit is not None and not 0 < time_limit < inf:
        raise ArcmineError(f"the time limit should be above 0, not {time_limit}")
    author = author_named(written_by)
    index = TaskIndex(open_source(corpus), find_store(db))
    layout, passed_over = Layout(path, index), list[str]()
    found = islice(_offers(layout, passed_over), limit)
    if (first := next(found, None)) is None:
        raise FileError(path, "holds no program, prose, four-part commentary or extra pairs")

    store = open_store(db, create=True)
    place = valid_unicode(Path(relpath(path.resolve(), store.path.resolve().parent)).as_posix())
    with recorded_run(store, "import", index.corpus, {"path": place}, limit=limit) as run:
        name = valid_unicode(path.resolve().name)
        found_out = ImportRow(run.id, place, source_name=name, license=license_near(path))
        credit = register(run.store, found_out, source, license, author)
        tasks = [entry.task for entry in index.entries.values()]
        total = min(filter(None, (layout.size(), limit)), default=None)
        with (
            open_pool(
                Checker(credit, seconds=time_limit, corpus=tasks), workers, scheduler
            ) as pool,
            progress.counting("Verifying", total) as tick,
        ):
            admitter = Admitter(run, index, path)
            done = Pass(run, admitter, time_limit, tick)
            done.carry_out(chain([first], found), pool)
        update_generalization(run.store, workers, progress, scheduler)
        if admitter.held_out:  # Their copies leave the weights now. All else waits for `build`.
            update_hint_weights(run.store, progress)
    return ImportReport(
        accepted=done.accepted,
        rejected=tuple(sorted(done.rejected, key=lambda one: (one.task_id, one.place))),
        duplicates=done.duplicates,
        rejected_by_cause=dict(done.causes.most_common()),
        passed_over=tuple(passed_over),
        held_out=len(admitter.held_out),
        id=run.id,
        source_name=credit.source_name,
        license=credit.license,
    )


def _offers(layout: Layout, passed_over: list[str]) -> Iterator[Item | Rejected]:
    for found in layout:
        if not isinstance(found, PassedOver):
            yield found
        elif len(passed_over) < MAX_LISTED:
            passed_over.append(found.place)
