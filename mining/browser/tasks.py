"""Each task in full, as a part of the page that is unpacked only when someone looks at it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dsl.task import Pair
from dsl.types import Location
from mining.browser.listings import Listing, listing_of
from mining.browser.page import Page
from mining.common import origins
from mining.common.progress import Progress
from mining.common.sequences import batches, grouped
from mining.retrieval import similar
from mining.store import Store
from mining.store.rows.programs import ChunkRow, CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, TaskRow

SIMILAR_TASKS = 6
PROGRAMS_SHOWN = 8
"""Of one task, for which an import may have brought hundreds."""


@dataclass(frozen=True)
class TaskCard:
    """A task as galleries show it, and the part of the page that holds the rest."""

    id: str
    corpus: str
    example: Pair
    solved: bool
    part: int


@dataclass(frozen=True)
class Outline:
    """What it takes to draw an object of a scene over its grid."""

    label: str
    size: int
    corner: Location
    shape: str
    cavities: Sequence[Sequence[Location]]


@dataclass(frozen=True)
class Solution:
    """A verified program with one of its commentaries if it has any, or prose on the task alone."""

    program: ProgramRow | None
    listing: Listing | None
    commentary: CommentaryRow | None
    chunks: Sequence[ChunkRow]
    tactics: Sequence[TacticRow]
    steps: Sequence[StepRow]
    credits: Sequence[str]


@dataclass(frozen=True)
class FullTask:
    """All that a task's view shows."""

    task: TaskRow
    outlines: Mapping[str, Sequence[Outline]]
    """By grid, as in `train/0/input`."""
    detections: Sequence[DetectionRow]
    solutions: Sequence[Solution]
    partial_program: str | None
    similar: Sequence[str]


def task_cards(store: Store, ids: Sequence[str], page: Page, progress: Progress) -> list[TaskCard]:
    """Put these tasks into the page, and return their cards."""
    tasks = [row.task for row in store.read(TaskRow, id=ids)]
    alike = similar(tasks, SIMILAR_TASKS, db=store) if tasks else {}
    found = (one for batch in batches(ids) for one in _full_tasks(store, batch, alike))
    return [
        TaskCard(
            one.task.id,
            one.task.corpus,
            one.task.train[0],
            any(solution.program for solution in one.solutions),
            page.add(one),
        )
        for one in progress.track(found, "Drawing tasks", len(ids))
    ]


def _full_tasks(
    store: Store, ids: Sequence[str], alike: Mapping[str, Sequence[str]]
) -> Iterator[FullTask]:
    with store.snapshot():
        tasks = store.read(TaskRow, id=ids)
        outlines = _outlines(store, ids)
        detections = grouped("task_id", store.read(DetectionRow, task_id=ids))
        partials = dict(store.select(SearchRow, "task_id", "partial_program", task_id=ids))
        programs = grouped("task_id", store.read(ProgramRow, task_id=ids))
        commentaries = grouped("task_id", store.read(CommentaryRow, task_id=ids))
        chunks = grouped("commentary_id", store.read(ChunkRow, task_id=ids))
        tactics = grouped("commentary_id", store.read(TacticRow, task_id=ids))
        steps = grouped("commentary_id", store.read(StepRow, task_id=ids))

    def solutions(task: TaskRow) -> Iterator[Solution]:
        grid = task.train[0].input

        def solution(program: ProgramRow | None, one: CommentaryRow | None) -> Solution:
            listing = None
            if program and one and not one.is_prose:
                listing = listing_of(one.commented_code, grid, program.source)
            elif program:
                listing = listing_of(program.source, grid)
            id = one and one.id
            credits = dict.fromkeys(row.credit_line for row in (program, one) if row)
            return Solution(
                program, listing, one, chunks[id], tactics[id], steps[id], tuple(credits)
            )

        stored = {program.id for program in programs[task.id]}
        said = grouped("program_id", commentaries[task.id])
        preferred = sorted(
            programs[task.id], key=lambda row: (bool(row.import_id), not said[row.id], row.length)
        )
        for program in preferred[:PROGRAMS_SHOWN]:
            yield from [solution(program, one) for one in said[program.id]] or [
                solution(program, None)
            ]
        yield from (
            solution(None, one) for one in commentaries[task.id] if one.program_id not in stored
        )

    for task in tasks:
        yield FullTask(
            task=task,
            outlines=outlines[task.id],
            detections=detections[task.id],
            solutions=sorted(solutions(task), key=_best_explained_first),
            partial_program=partials.get(task.id),
            similar=alike.get(task.id, ()),
        )


def _best_explained_first(solution: Solution) -> tuple[bool, bool, bool, int]:
    commentary = solution.commentary
    written = commentary is not None and commentary.origin != origins.TRACE
    program = solution.program
    return not program, not written, commentary is None, program.length if program else 0


def _outlines(store: Store, ids: Sequence[str]) -> dict[str, dict[str, list[Outline]]]:
    # Not whole rows: their relations, which are not drawn, are most of their bulk.
    scenes = store.select(SceneRow, "task_id", "split", "pair", "side", "objects", task_id=ids)
    found: dict[str, dict[str, list[Outline]]] = defaultdict(dict)
    for id, split, pair, side, objects in scenes:
        found[id][f"{split}/{pair}/{side}"] = list(map(_outline, objects))
    return found


def _outline(obj: Mapping[str, Any]) -> Outline:
    corner = (obj["box"]["top"], obj["box"]["left"])
    return Outline(obj["label"], obj["size"], corner, obj["canonical_shape"], obj["cavities"])
