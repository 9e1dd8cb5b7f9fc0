"""The row that makes a task retrievable, and reading many of them as arrays."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from dsl.task import Task
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.common.sequences import batches
from mining.retrieval.decontamination import CopyFinder
from mining.retrieval.features import FEATURE_NAMES, Features, by_size, features_of, traits_of
from mining.retrieval.marks import Marks, marks_of
from mining.store import Change, Store
from mining.store.rows.retrieval import Mark, ProfileRow
from mining.store.rows.tasks import TaskRow
from reasoner.detection import Detection, detect

PROFILE_VERSION = fingerprint(2, FEATURE_NAMES)
"""Raise the number when a feature or a mark comes out differently, and builds will redo them."""

BATCH = 5_000
"""Tasks read from the store at a time."""

NOTICEABLE = 50
"""Working out so many profiles takes several seconds."""

log = logging.getLogger(__name__)


def profile_task(task: Task, detections: Sequence[Detection]) -> Change:
    """Return the change that stores a task's profile."""
    return Change((profile_of(task, detections),))


def profile_of(task: Task, detections: Sequence[Detection]) -> ProfileRow:
    """Return a task's profile."""
    marks, features = marks_of(task), features_of(task.puzzle, detections)
    return ProfileRow(
        task_id=task.id,
        features=tuple(features.tolist()),
        marks=marks.exact,
        reduced_marks=marks.reduced,
        traits=traits_of(features),
        example=by_size(task.train)[0],
        origin=origins.SEARCH,
        fingerprint=stamp_of(task.fingerprint),
    )


def stamp_of(task_fingerprint: str) -> str:
    """Return the fingerprint that an up-to-date profile of the task has."""
    return fingerprint(task_fingerprint, PROFILE_VERSION)


@dataclass(frozen=True, eq=False)
class Profiles:
    """Many tasks' profiles. A task is known by its position in `ids`."""

    ids: tuple[str, ...]
    features: Features
    copies: CopyFinder

    @classmethod
    def read(cls, store: Store | None, tasks: Mapping[str, str]) -> Self:
        """Return the profiles of stored tasks, given each one's fingerprint by its id."""
        features = np.zeros((len(tasks), len(FEATURE_NAMES)), np.uint8)
        for at, degrees in enumerate(_stored_features(store, tasks) if store else ()):
            features[at] = degrees
        marks = list(stored_marks(store, tasks).values()) if store else []
        return cls(tuple(tasks), features, CopyFinder(marks))


def stored_marks(store: Store, tasks: Mapping[str, str]) -> dict[str, Marks]:
    """Return stored tasks' marks by id and in order, working out those that the store lacks."""
    columns = ("task_id", "fingerprint", "marks", "reduced_marks")
    found = {}
    for ids in batches(tasks, BATCH):
        for id, stamp, *forms in store.select(ProfileRow, *columns, task_id=ids):
            if stamp == stamp_of(tasks[id]) and all(forms):
                found[id] = Marks(*(tuple(Mark(**mark) for mark in form) for form in forms))
        if missing := [id for id in ids if id not in found]:
            found |= {row.id: marks_of(row.task) for row in store.read(TaskRow, id=missing)}
    return {id: found[id] for id in tasks}


def _stored_features(store: Store, tasks: Mapping[str, str]) -> Iterator[Sequence[int] | Features]:
    """Yield each task's features, working out those that the store lacks."""
    for ids in batches(tasks, BATCH):
        rows = store.select(ProfileRow, "task_id", "fingerprint", "features", task_id=ids)
        found = {id: features for id, stamp, features in rows if stamp == stamp_of(tasks[id])}
        if missing := [id for id in ids if id not in found]:
            if len(missing) >= NOTICEABLE:
                log.info("Profiling %d tasks, which `build` would do once for all.", len(missing))
            for task in (row.task for row in store.read(TaskRow, id=missing)):
                found[task.id] = features_of(task.puzzle, detect(task.puzzle))
        yield from map(found.__getitem__, ids)
