"""`learn --from`: bringing generated tasks into the store, for the search to learn from them."""

from dataclasses import replace
from os import PathLike

from dsl.errors import ArcmineError
from mining.building.build import build
from mining.common.defaults import DEFAULT_DB
from mining.common.progress import SILENT, Progress
from mining.importing.importer import import_path
from mining.learning import LearnReport, learn
from mining.store import StoreLike, open_store
from mining.store.rows.retrieval import DerivationRow


def learn_from(
    path: str | PathLike[str],
    *,
    db: StoreLike = DEFAULT_DB,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
) -> LearnReport:
    """Import a file of tasks with programs, and fit the grammar and the ranking of hints anew.

    The tasks stay in the store, so each can be withheld with its parents. `remove_import` with the
    file's name undoes it.
    """
    store = open_store(db)
    before = store.counts()[DerivationRow.table]
    imported = import_path(path, db=store, workers=workers, progress=progress)
    if not imported.accepted + imported.duplicates:
        raise ArcmineError(f"{path} holds no program that solves its task")
    build(
        path,
        db=store,
        search=False,
        clusters=False,
        workers=workers,
        scheduler=scheduler,
        progress=progress,
    )
    report = learn(db=store, workers=workers, scheduler=scheduler, progress=progress)
    return replace(report, derived=max(0, store.counts()[DerivationRow.table] - before))
