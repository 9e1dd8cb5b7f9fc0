"""Naming a task or a corpus by the id of a stored task."""

from os import PathLike, fspath

from dsl.task import Task
from mining.corpora import Corpus, CorpusError, load_task, open_corpus
from mining.corpora.corpus import CorpusLike, TaskLike
from mining.store.rows.tasks import TaskRow
from mining.store.store import Store


def find_task(task: TaskLike, store: Store | None) -> Task:
    """Return the task that a file or `CORPUS:ID` names, or else the stored task with that id."""
    try:
        return load_task(task)
    except CorpusError:
        if stored := _stored(task, store):
            return stored
        raise


def find_corpus(corpus: CorpusLike, store: Store, limit: int | None = None) -> Corpus:
    """Return the corpus that is named, or else the stored task with that id as a corpus of one."""
    try:
        return open_corpus(corpus, limit)
    except CorpusError:
        if stored := _stored(corpus, store):
            return open_corpus(stored, limit)
        raise


def _stored(id: CorpusLike, store: Store | None) -> Task | None:
    rows = store.read(TaskRow, id=fspath(id)) if store and isinstance(id, str | PathLike) else ()
    return rows[0].task if rows else None
