"""Views in which each object or panel, with its surroundings, is an example of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from dsl.extensions.slicing import windows
from dsl.geometry.box import Box
from dsl.programs import ProgramError
from dsl.task import Pair, Puzzle, keeps_shape
from dsl.types import Indices
from reasoner.search.expressions import evaluate
from reasoner.search.views.normal import aligned_views
from reasoner.search.views.view import View
from reasoner.search.writing import SOLVER

SEGMENTATIONS = ("find_objects(I, diagonal=True, multicolor=True)", "panel_objects(I)")
MAX_MARGIN = 3
MAX_EXAMPLES = 40
BITS = 4


def piece_views(puzzle: Puzzle) -> Iterator[View]:
    """Yield a view for each way to cut the inputs such that every change is near one piece."""
    if not keeps_shape(puzzle):
        return
    changes = [_changed(pair) for pair in puzzle.train]
    for segmentation in SEGMENTATIONS:
        try:
            pieces = evaluate(segmentation, puzzle.inputs)
        except ProgramError:
            continue
        if max(map(len, pieces)) < 2 or not all(pieces) or sum(map(len, pieces)) > 4 * MAX_EXAMPLES:
            continue
        for margin in range(MAX_MARGIN + 1):
            boxes = [windows(*each, margin) for each in zip(puzzle.inputs, pieces, strict=True)]
            if all(map(_each_in_one, changes, boxes)):
                yield from _view(
                    puzzle, boxes, f"apply_within(I, {segmentation}, {SOLVER}, {margin})"
                )
                break


def _changed(pair: Pair) -> Indices:
    return frozenset(
        (row, column)
        for row, (before, after) in enumerate(zip(pair.input, pair.output, strict=True))
        for column in range(len(before))
        if before[column] != after[column]
    )


def _each_in_one(locations: Indices, boxes: Sequence[Box]) -> bool:
    return all(sum(box.holds(location) for box in boxes) == 1 for location in locations)


def _view(puzzle: Puzzle, boxes: Sequence[Sequence[Box]], outer: str) -> Iterator[View]:
    """Yield the view of the boxes, unless they are too many or equal ones change differently."""
    trained = len(puzzle.train)
    pairs = dict.fromkeys(
        Pair(box.cut_from(pair.input), box.cut_from(pair.output))
        for pair, own in zip(puzzle.train, boxes, strict=False)
        for box in own
    )
    tests = dict.fromkeys(
        box.cut_from(grid)
        for grid, own in zip(puzzle.test_inputs, boxes[trained:], strict=True)
        for box in own
    )
    if (
        len({pair.input for pair in pairs}) == len(pairs)
        and len(pairs) + len(tests) <= MAX_EXAMPLES
    ):
        cut = Puzzle(tuple(pairs), tuple(tests))
        yield View(cut, cut.inputs, bits=BITS, outer=outer)
        for view in islice(aligned_views(cut), 2):
            yield replace(view, bits=view.bits + BITS, outer=outer)
