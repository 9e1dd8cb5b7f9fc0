"""The stage that every task goes through: scene graphs and pattern detections."""

from collections.abc import Iterable, Iterator

from dsl.scenes import SceneObject, scene_of
from dsl.task import Task
from dsl.types import Grid
from mining.common import origins
from mining.common.fingerprints import fingerprint
from mining.retrieval import PROFILE_VERSION, profile_task
from mining.store import Change, Drop
from mining.store.rows.tasks import (
    DetectionRow,
    Parameter,
    SceneRow,
    StoredBox,
    StoredObject,
    StoredRelation,
)
from reasoner.detection import Detection, detect

VERSION = 3
"""Raise this when scenes or detections come out differently, and builds will redo them."""


def perception_fingerprint(task: Task) -> str:
    """Return the digest of all that a task's scenes and detections depend on."""
    return fingerprint(task.fingerprint, VERSION, PROFILE_VERSION)


def perceive(task: Task, patterns: bool = True) -> Change:
    """Return the task's scenes, detections and retrieval profile, in place of any it had."""
    stamp = perception_fingerprint(task)
    scenes = Change(tuple(_scene_rows(task, stamp)), (Drop(SceneRow, {"task_id": task.id}),))
    detections = detect(task.puzzle) if patterns else ()
    detected = store_detections(task.id, detections, origins.SEARCH, stamp)
    return scenes + detected + profile_task(task, detections)


def store_detections(
    task_id: str, detections: Iterable[Detection], origin: str, stamp: str
) -> Change:
    """Return the change that makes these a task's detections of one origin."""
    rows = (
        DetectionRow(
            task_id=task_id,
            origin=origin,
            position=position,
            pair=detection.pair,
            pattern=detection.pattern,
            parameters=tuple(Parameter(name, str(value)) for name, value in detection.arguments),
            call=detection.call(),
            evidence=detection.evidence,
            explained=detection.explained,
            exact=detection.exact,
            survived=detection.survived,
            fingerprint=stamp,
        )
        for position, detection in enumerate(detections)
    )
    return Change(tuple(rows), (Drop(DetectionRow, {"task_id": task_id, "origin": origin}),))


def _grids(task: Task) -> Iterator[tuple[str, int, str, Grid | None]]:
    for number, pair in enumerate(task.train):
        yield "train", number, "input", pair.input
        yield "train", number, "output", pair.output
    for number, grid in enumerate(task.test_inputs):
        yield "test", number, "input", grid
        yield "test", number, "output", task.test_outputs[number]


def _scene_rows(task: Task, stamp: str) -> Iterator[SceneRow]:
    for split, pair, side, grid in _grids(task):
        if grid is not None:
            scene = scene_of(grid)
            yield SceneRow(
                task_id=task.id,
                split=split,
                pair=pair,
                side=side,
                height=len(grid),
                width=len(grid[0]),
                background=int(scene.background),
                objects=tuple(map(_stored_object, scene.objects)),
                relations=tuple(
                    StoredRelation(relation.kind.value, relation.first, relation.second)
                    for relation in scene.relations
                ),
                origin=origins.SEARCH,
                fingerprint=stamp,
            )


def _stored_object(obj: SceneObject) -> StoredObject:
    box = obj.box
    drawing = (
        "".join("#" if (row, column) in obj.canonical_shape else "." for column in range(box.width))
        for row in range(box.height)
    )
    return StoredObject(
        label=obj.label.value,
        size=obj.size,
        box=StoredBox(box.top, box.left, box.bottom, box.right),
        centroid=obj.centroid,
        canonical_shape="/".join(drawing),
        histogram=obj.histogram,
        cavities=tuple(tuple(sorted(cavity)) for cavity in obj.cavities),
    )
