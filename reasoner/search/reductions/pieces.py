"""Reductions in which each object or panel, with its surroundings, is an example of its own."""

from collections.abc import Iterator, Sequence

import numpy as np

from dsl import ir
from dsl.extensions.slicing import windows
from dsl.geometry.box import Box
from dsl.task import Pair, Puzzle
from dsl.types import Location
from reasoner.analysis import Analysis
from reasoner.search.reductions.reduction import SOLVE_PIECE, Reduction

SEGMENTATIONS = ("find_objects(I, diagonal=True, multicolor=True)", "panel_objects(I)")
MAX_MARGIN = 3
MAX_EXAMPLES = 40
COST = 4


def by_piece(analysis: Analysis) -> Iterator[Reduction]:
    """Yield a reduction for each way to cut the inputs such that every change is near one piece."""
    if not analysis.keeps_shape:
        return
    puzzle = analysis.puzzle
    changes = [[(i, j) for i, j in np.argwhere(pair.changed).tolist()] for pair in analysis.pairs]
    for segmentation in map(ir.parse_expression, SEGMENTATIONS):
        pieces = analysis.values(segmentation) or [()]
        if max(map(len, pieces)) < 2 or not all(pieces) or sum(map(len, pieces)) > 4 * MAX_EXAMPLES:
            continue
        for margin in range(MAX_MARGIN + 1):
            boxes = [windows(*each, margin) for each in zip(puzzle.inputs, pieces, strict=True)]
            if all(map(_each_in_one, changes, boxes)):
                outer = ir.call("apply_within", ir.INPUT, segmentation, SOLVE_PIECE, margin)
                yield from _cut(puzzle, boxes, outer)
                break


def _each_in_one(locations: Sequence[Location], boxes: Sequence[Box]) -> bool:
    return all(sum(box.holds(location) for box in boxes) == 1 for location in locations)


def _cut(puzzle: Puzzle, boxes: Sequence[Sequence[Box]], outer: ir.Node) -> Iterator[Reduction]:
    """Yield the puzzle of the boxes, unless they are too many or equal ones change differently."""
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
        yield Reduction("pieces", cut, cut.inputs, cost=COST, outer=outer)
