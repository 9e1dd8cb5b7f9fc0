"""Each task in full, as a part of the page that is unpacked only when someone looks at it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from more_itertools import interleave_longest

from dsl.programs.python import is_stored_python
from dsl.task import Pair, Task
from dsl.types import Grid, Location
from mining.browser.listings import Listing, listing_of
from mining.common import origins
from mining.common.sequences import grouped
from mining.store import Store
from mining.store.rows.clusters import TacticClusterRow
from mining.store.rows.programs import ChunkRow, CommentaryRow, ProgramRow, StepRow, TacticRow
from mining.store.rows.tasks import DetectionRow, SceneRow, SearchRow, TaskRow

PROGRAMS_SHOWN = 8
"""Of one task, for which an import may have brought hundreds."""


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
    is_python: bool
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
    programs_left_out: int
    clusters: Mapping[str, int | None]
    """By tactic."""
    partial_program: str | None
    similar: Sequence[str]


def example_pairs(store: Store, ids: Sequence[str]) -> Iterator[tuple[str, Pair]]:
    """Yield each task's id with the pair that stands for it in lists."""
    return ((id, Pair(**train[0])) for id, train in store.select(TaskRow, "id", "train", id=ids))


def full_tasks(
    store: Store, ids: Sequence[str], similar: Callable[[Task], Sequence[str]]
) -> Iterator[tuple[str, FullTask]]:
    """Yield each task's id with its view. The store is free while their programs are traced."""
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
        places = grouped("task_id", store.read(TacticClusterRow, task_id=ids))

    def solution(grid: Grid, program: ProgramRow | None, said: CommentaryRow | None) -> Solution:
        listing = None
        if program and said and not said.is_prose:
            listing = listing_of(said.commented_code, grid, program.source)
        elif program:
            listing = listing_of(program.source, grid)
        is_python = program is not None and is_stored_python(program.source)
        id = said and said.id
        credits = tuple(dict.fromkeys(row.credit_line for row in (program, said) if row))
        parts = (chunks[id], tactics[id], steps[id])
        return Solution(program, is_python, listing, said, *parts, credits)

    for task in tasks:
        shown = _shown(programs[task.id], commentaries[task.id])
        solutions = [solution(task.train[0].input, *one) for one in shown]
        yield (
            task.id,
            FullTask(
                task=task,
                outlines=outlines[task.id],
                detections=detections[task.id],
                solutions=sorted(solutions, key=_best_explained_first),
                programs_left_out=len(programs[task.id][PROGRAMS_SHOWN:]),
                clusters={row.tactic_id: row.cluster_id for row in places[task.id]},
                partial_program=partials.get(task.id),
                similar=similar(task.task),
            ),
        )


def _shown(
    programs: Sequence[ProgramRow], commentaries: Sequence[CommentaryRow]
) -> Iterator[tuple[ProgramRow | None, CommentaryRow | None]]:
    """Yield a task's best programs with each commentary on them, and what is said of any other."""
    said = grouped("program_id", commentaries)
    ranked = sorted(programs, key=lambda row: (not said[row.id], row.length))
    in_turn = interleave_longest(*grouped("import_id", ranked).values())
    for program in islice(in_turn, PROGRAMS_SHOWN):
        yield from ((program, one) for one in said.pop(program.id) or (None,))
    yield from ((None, one) for others in said.values() for one in others)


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
