"""Views that make a puzzle's pairs smaller, or more like one another."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from dsl.color import Color
from dsl.extensions.colors import map_colors
from dsl.extensions.framing import squeeze_repeats
from dsl.extensions.normalizing import color_roles, unsqueeze
from dsl.extensions.orientation import rotate
from dsl.extensions.selection import box_area
from dsl.extensions.tiling import mirror_tile
from dsl.geometry.components import background_of
from dsl.primitives.cutting import left_half, top_half
from dsl.primitives.geometry import diagonal_mirror, downscale, upscale
from dsl.programs import ProgramError
from dsl.task import Pair, Puzzle, keeps_shape
from dsl.types import Grid
from reasoner.search.expressions import evaluate
from reasoner.search.views.view import View, is_usable, puzzle_of

BITS = 5
ORIENTING_BITS = 9


def shrunk_views(puzzle: Puzzle) -> Iterator[View]:
    """Yield the views with fewer cells. They seldom apply, and then mostly help."""
    yield from _squeezed(puzzle)
    yield from _folded(puzzle)


def aligned_views(puzzle: Puzzle) -> Iterator[View]:
    """Yield the views in which the pairs agree in their colors or their heading."""
    yield from _by_color_role(puzzle)
    yield from _oriented(puzzle)


def _alike(puzzle: Puzzle, change: Callable[[int, Grid], Grid]) -> Puzzle:
    """Return the puzzle with each input, and its output, changed as that input's number says."""
    inputs = [change(number, grid) for number, grid in enumerate(puzzle.inputs)]
    outputs = [change(number, pair.output) for number, pair in enumerate(puzzle.train)]
    return puzzle_of(inputs, outputs)


def _sampled(grid: Grid, like: Grid) -> Grid:
    """Return the rows and columns of a grid at which runs of equal ones start in `like`."""
    for _ in range(2):
        starts = [next(run) for _, run in groupby(range(len(like)), key=like.__getitem__)]
        grid, like = diagonal_mirror(tuple(grid[row] for row in starts)), diagonal_mirror(like)
    return grid


def _squeezed(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with one cell per block, if it is drawn in blocks that the outputs keep."""
    if not keeps_shape(puzzle):
        return
    inputs = [squeeze_repeats(grid) for grid in puzzle.inputs]
    outputs = [_sampled(pair.output, pair.input) for pair in puzzle.train]
    smaller = 3 * sum(map(box_area, inputs)) <= 2 * sum(map(box_area, puzzle.inputs))
    pairs = zip(outputs, puzzle.train, strict=True)
    if smaller and all(unsqueeze(small, pair.input) == pair.output for small, pair in pairs):
        squeezed = puzzle_of(inputs, outputs)
        yield View(squeezed, puzzle.inputs, "squeeze_repeats(I)", "unsqueeze(result, I)", BITS)


def _folded(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with smaller outputs, if they are all scaled up or mirrored fourfold."""
    outputs = [pair.output for pair in puzzle.train]

    def view(smaller: Sequence[Grid], after: str) -> View:
        return View(puzzle_of(puzzle.inputs, smaller), puzzle.inputs, after=after, bits=BITS)

    for factor in (4, 3, 2):
        small = [downscale(grid, factor) for grid in outputs]
        if [upscale(grid, factor) for grid in small] == outputs:
            yield view(small, f"upscale(result, {factor})")
            break
    quarters = [left_half(top_half(grid)) for grid in outputs]
    if all(map(is_usable, quarters)) and [mirror_tile(grid, 2, 2) for grid in quarters] == outputs:
        yield view(quarters, "mirror_tile(result, 2, 2)")


def _shared_colors(puzzle: Puzzle) -> set[int]:
    return set.intersection(*(set().union(*grid) for grid in puzzle.inputs))


def _by_color_role(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with the colors that vary between pairs renamed by how common they are."""
    added = [set().union(*pair.output).difference(*pair.input) for pair in puzzle.train]
    kept = tuple(map(Color, sorted(_shared_colors(puzzle).union(set.intersection(*added)))))
    varying = {len(set().union(*grid).difference(kept)) for grid in puzzle.inputs}
    # Roles line up only if every input has as many colors to cast.
    if len(varying) > 1 or varying == {0}:
        return
    roles = [color_roles(grid, kept) for grid in puzzle.inputs]
    renamed = _alike(puzzle, lambda number, grid: map_colors(grid, roles[number]))
    source = f"color_roles(I, {kept!r})" if kept else "color_roles(I)"
    before, after = f"map_colors(I, {source})", f"map_colors(result, reversed_pairs({source}))"
    yield View(renamed, puzzle.inputs, before, after, BITS)


def _oriented(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with every pair facing one way, for each landmark that tells which way."""
    colors = [Color(color).name for color in sorted(_shared_colors(puzzle) - {0})][:3]
    landmarks = [f"of_color(I, {color})" for color in colors or ["least_common_color(I)"]]
    landmarks += ["largest(find_objects(I))"]
    cues = [
        "is_portrait(I)",
        *(f"turns_to_bottom(foreground(I), {landmark})" for landmark in landmarks),
        *(f"is_portrait({landmark})" for landmark in (*landmarks, "foreground(I)")),
        *(f"turns_to_bottom(I, {landmark})" for landmark in (*landmarks, "foreground(I)")),
    ]
    views: dict[tuple[int, ...], tuple[float, View]] = {}
    for cue in cues:
        try:
            headings = evaluate(cue, puzzle.inputs)
        except ProgramError:
            continue
        relative = tuple((heading - headings[0]) % 4 for heading in headings)
        if any(relative) and relative not in views:
            view = (_transposed if cue.startswith("is_portrait") else _turned)(
                puzzle, cue, headings
            )
            views[relative] = _agreement(view.puzzle), view
    # A landmark that only the test inputs tell apart leaves the agreement as it was.
    least = _agreement(puzzle) - 1e-9
    ranked = sorted(views.values(), key=lambda entry: -entry[0])
    yield from (view for agreement, view in ranked if agreement >= least)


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


def _transposed(puzzle: Puzzle, cue: str, flags: tuple[int, ...]) -> View:
    flipped = _alike(puzzle, lambda number, grid: diagonal_mirror(grid) if flags[number] else grid)
    flip = f"condition_if_else({cue}, diagonal_mirror, identity)"
    return View(flipped, puzzle.inputs, f"{flip}(I)", f"{flip}(result)", ORIENTING_BITS)


def _turned(puzzle: Puzzle, cue: str, turns: tuple[int, ...]) -> View:
    turned = _alike(puzzle, lambda number, grid: rotate(grid, turns[number]))
    before, after = f"rotate(I, {cue})", f"rotate(result, negate({cue}))"
    return View(turned, puzzle.inputs, before, after, ORIENTING_BITS)
