"""`show`: everything known about one task."""

from dataclasses import dataclass

from dsl.scenes import Scene, scene_of
from dsl.task import Task
from mining.common.defaults import DEFAULT_DB
from mining.corpora.corpus import TaskLike
from mining.ingest.admission import stored_id
from mining.store import StoreLike, optional_store
from mining.store.lookup import find_task
from mining.store.rows.programs import (
    ChunkRow,
    CommentaryRow,
    ProgramRow,
    RejectionRow,
    StepRow,
    TacticRow,
)
from mining.store.rows.tasks import SearchRow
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
    store = optional_store(db)
    task = find_task(task, store)
    seen = (task, tuple(map(scene_of, task.test_inputs)), detect(task.puzzle))
    if store is None:
        return Dossier(*seen)
    with store.snapshot():
        id = stored_id(store, task)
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
