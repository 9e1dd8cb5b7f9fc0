"""`show`: everything known about one task."""

from dataclasses import dataclass
from os import PathLike, fspath

from dsl.scenes import Scene, scene_of
from dsl.task import Task
from mining.building.intake import admit
from mining.corpora import Corpus, CorpusError, load_task, open_corpus
from mining.corpora.corpus import CorpusLike, TaskLike
from mining.defaults import DEFAULT_DB
from mining.store import Store, StoreLike, find_store
from mining.store.rows.programs import (
    ChunkRow,
    CommentaryRow,
    ProgramRow,
    RejectionRow,
    StepRow,
    TacticRow,
)
from mining.store.rows.tasks import SearchRow, TaskRow
from reasoner.detection import Detection, detect


@dataclass(frozen=True)
class Dossier:
    """A task, what can be seen in it, and whatever the store has mined from it."""

    task: Task
    scenes: tuple[Scene, ...]
    """Of the test inputs."""
    detections: tuple[Detection, ...]
    searches: tuple[SearchRow, ...] = ()
    programs: tuple[ProgramRow, ...] = ()
    commentaries: tuple[CommentaryRow, ...] = ()
    chunks: tuple[ChunkRow, ...] = ()
    tactics: tuple[TacticRow, ...] = ()
    steps: tuple[StepRow, ...] = ()
    rejections: tuple[RejectionRow, ...] = ()


def show(task: TaskLike, *, db: StoreLike = DEFAULT_DB) -> Dossier:
    """Return what is known about a task. It needs no store, and changes none."""
    store = find_store(db)
    task = find_task(task, store)
    seen = (task, tuple(map(scene_of, task.test_inputs)), detect(task.puzzle))
    if store is None:
        return Dossier(*seen)
    with store.snapshot():
        (admission,) = admit(store, [task], corpus="", held_out=lambda _: True)
        id = admission.task.id
        return Dossier(
            *seen,
            searches=tuple(store.read(SearchRow, task_id=id)),
            programs=tuple(store.read(ProgramRow, task_id=id)),
            commentaries=tuple(store.read(CommentaryRow, task_id=id)),
            chunks=tuple(store.read(ChunkRow, task_id=id)),
            tactics=tuple(store.read(TacticRow, task_id=id)),
            steps=tuple(store.read(StepRow, task_id=id)),
            rejections=tuple(store.read(RejectionRow, task_id=id)),
        )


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
