"""The row that makes a task retrievable, and reading many of them as arrays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from dsl.task import Task
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.common.sequences import batches
from mining.retrieval.decontamination import CopyFinder, marks_of
from mining.retrieval.features import FEATURE_NAMES, Features, by_size, features_of
from mining.store import Change, Store
from mining.store.rows.retrieval import Mark, ProfileRow
from mining.store.rows.tasks import TaskRow
from reasoner.detection import Detection, detect

PROFILE_VERSION = fingerprint(1, FEATURE_NAMES)
"""Raise the number when a feature or a mark comes out differently, and builds will redo them."""

BATCH = 5_000
"""Tasks read from the store at a time."""


def profile_task(task: Task, detections: Sequence[Detection]) -> Change:
    """Return the change that stores a task's profile."""
    return Change((profile_of(task, detections),))


def profile_of(task: Task, detections: Sequence[Detection]) -> ProfileRow:
    """Return a task's profile."""
    return ProfileRow(
        task_id=task.id,
        features=tuple(features_of(task.puzzle, detections).tolist()),
        marks=marks_of(task),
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
        marks = []
        for at, (degrees, own) in enumerate(_stored(store, tasks) if store else ()):
            features[at] = degrees
            marks.append(own)
        return cls(tuple(tasks), features, CopyFinder(marks))


def _stored(
    store: Store, tasks: Mapping[str, str]
) -> Iterator[tuple[Sequence[int], Sequence[Mark]]]:
    """Yield each task's features and marks, working out those that the store lacks."""
    columns = ("task_id", "fingerprint", "features", "marks")
    for ids in batches(tasks, BATCH):
        found = {
            id: (features, [Mark(**mark) for mark in marks])
            for id, stamp, features, marks in store.select(ProfileRow, *columns, task_id=ids)
            if stamp == stamp_of(tasks[id])
        }
        if missing := [id for id in ids if id not in found]:
            for task in (row.task for row in store.read(TaskRow, id=missing)):
                profile = profile_of(task, detect(task.puzzle))
                found[task.id] = (profile.features, list(profile.marks))
        yield from map(found.__getitem__, ids)
