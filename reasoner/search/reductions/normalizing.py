"""Reductions that make a puzzle's pairs smaller, or more like one another."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

import numpy as np

from dsl import ir
from dsl.color import Color
from dsl.extensions.colors import map_colors
from dsl.extensions.normalizing import color_roles
from dsl.extensions.orientation import rotate
from dsl.extensions.tiling import mirror_tile
from dsl.geometry.components import background_of
from dsl.ir import expression
from dsl.primitives.cutting import left_half, top_half
from dsl.primitives.transformations import downscale, upscale
from dsl.task import Pair, Puzzle
from dsl.types import Grid
from reasoner.analysis import Analysis
from reasoner.search.reductions.reduction import Reduction, is_usable
from reasoner.strategies.interface import puzzle_of

COST, ORIENTING_COST = 5, 9
MAX_ALIGNED = 3
RAREST = expression("least_common_color(I)")


def aligned(analysis: Analysis) -> Iterator[Reduction]:
    """Yield a few reductions in which the pairs agree in their colors or their heading."""
    return islice(chain(_by_color_role(analysis), _oriented(analysis)), MAX_ALIGNED)


def _alike(puzzle: Puzzle, change: Callable[[int, Grid], Grid]) -> Puzzle:
    """Return the puzzle with each input, and its output, changed as that input's number says."""
    inputs = [change(number, grid) for number, grid in enumerate(puzzle.inputs)]
    outputs = [change(number, pair.output) for number, pair in enumerate(puzzle.train)]
    return puzzle_of(inputs, outputs)


def folded(analysis: Analysis) -> Iterator[Reduction]:
    """Yield the puzzle with smaller outputs, if they are all scaled up or mirrored fourfold."""
    puzzle, outputs = analysis.puzzle, list(analysis.outputs)

    def undone_by(smaller: Sequence[Grid], after: ir.Node) -> Reduction:
        rest = puzzle_of(puzzle.inputs, smaller)
        return Reduction("folded", rest, puzzle.inputs, after=after, cost=COST)

    for factor in (4, 3, 2):
        small = [downscale(grid, factor) for grid in outputs]
        if [upscale(grid, factor) for grid in small] == outputs:
            yield undone_by(small, ir.call("upscale", ir.OUTPUT, factor))
            break
    quarters = [left_half(top_half(grid)) for grid in outputs]
    if all(map(is_usable, quarters)) and [mirror_tile(grid, 2, 2) for grid in quarters] == outputs:
        yield undone_by(quarters, expression("mirror_tile(O, 2, 2)"))


def _by_color_role(analysis: Analysis) -> Iterator[Reduction]:
    """Yield the puzzle with the colors that vary between pairs renamed by how common they are."""
    puzzle = analysis.puzzle
    added = [set().union(*pair.output).difference(*pair.input) for pair in puzzle.train]
    kept = tuple(map(Color, sorted(set.intersection(*added).union(analysis.shared_colors))))
    varying = {len(set().union(*grid).difference(kept)) for grid in puzzle.inputs}
    # Roles line up only if every input has as many colors to rename.
    if len(varying) > 1 or varying == {0}:
        return
    roles = [color_roles(grid, kept) for grid in puzzle.inputs]
    renamed = _alike(puzzle, lambda number, grid: map_colors(grid, roles[number]))
    source = ir.call("color_roles", ir.INPUT, *[kept] * bool(kept))
    before = expression("map_colors(I, roles)", roles=source)
    after = expression("map_colors(O, reversed_pairs(roles))", roles=source)
    yield Reduction("color roles", renamed, puzzle.inputs, before, after, COST)


def _oriented(analysis: Analysis) -> Iterator[Reduction]:
    """Yield the puzzle with every pair facing one way, for each landmark that tells which way."""
    puzzle, content = analysis.puzzle, expression("foreground(I)")
    colors = [ir.literal(color) for color in analysis.shared_colors if color != Color.BLACK][:3]
    landmarks = [ir.call("of_color", ir.INPUT, color) for color in colors or [RAREST]]
    landmarks += [ir.call("largest", expression("find_objects(I)"))]
    cues = [
        *(ir.call("turns_to_bottom", content, landmark) for landmark in landmarks),
        *(ir.call("turns_to_bottom", ir.INPUT, landmark) for landmark in (*landmarks, content)),
    ]
    found: dict[tuple[int, ...], tuple[float, Reduction]] = {}
    for cue in cues:
        headings = analysis.values(cue) or ()
        relative = tuple((heading - headings[0]) % 4 for heading in headings)
        if any(relative) and relative not in found:
            one = _turned(puzzle, cue, headings)
            found[relative] = _agreement(one.puzzle), one
    # A landmark that only the test inputs tell apart leaves the agreement as it was.
    least = _agreement(puzzle) - 1e-9
    ranked = sorted(found.values(), key=lambda entry: -entry[0])
    yield from (one for agreement, one in ranked if agreement >= least)


def _agreement(puzzle: Puzzle) -> float:
    """Return how alike the pairs are in where their changes lie and in which way these run."""
    return math.hypot(*map(sum, zip(*map(_bearing, puzzle.train), strict=True)))


def _bearing(pair: Pair) -> tuple[float, float, float]:
    """Return the way from a pair's content to its changes, and how upright the changes are."""
    before, after = np.array(pair.input), np.array(pair.output)
    if before.shape != after.shape:
        return 0, 0, float(np.sign(after.shape[0] - after.shape[1]))
    content, changes = before != background_of(pair.input), before != after
    if not (content.any() and changes.any()):
        return 0, 0, 0
    way = np.argwhere(changes).mean(axis=0) - np.argwhere(content).mean(axis=0)
    down, right = way / (1 + np.hypot(*way))
    upright, level = (changes[1:] & changes[:-1]).sum(), (changes[:, 1:] & changes[:, :-1]).sum()
    return down, right, (upright - level) / (1 + upright + level)


def _turned(puzzle: Puzzle, cue: ir.Node, turns: tuple[int, ...]) -> Reduction:
    turned = _alike(puzzle, lambda number, grid: rotate(grid, turns[number]))
    before = expression("rotate(I, cue)", cue=cue)
    after = expression("rotate(O, negate(cue))", cue=cue)
    return Reduction("turned", turned, puzzle.inputs, before, after, ORIENTING_COST)
