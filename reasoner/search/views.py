"""Views: simpler puzzles whose solutions carry over to the real one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dsl.color import Color
from dsl.extensions.colors import map_colors
from dsl.extensions.framing import squeeze_repeats
from dsl.extensions.normalizing import color_roles, unsqueeze
from dsl.extensions.orientation import rotate
from dsl.extensions.tiling import mirror_tile
from dsl.primitives.cutting import left_half, top_half
from dsl.primitives.geometry import diagonal_mirror, downscale, upscale
from dsl.programs import ProgramError
from dsl.task import Pair, Puzzle
from dsl.types import MAX_SIDE, Grid
from reasoner.search.expressions import evaluate


@dataclass(frozen=True)
class View:
    """A puzzle whose inputs are the expression `before`.

    The real output is the expression `after`, in which `result` is this puzzle's output.
    """

    puzzle: Puzzle
    before: str
    after: str = "result"


def after_step(puzzle: Puzzle, before: str) -> View | None:
    """Return what is left to do after a first step, unless it fails or changes nothing."""
    try:
        inputs = evaluate(before, puzzle.inputs)
    except ProgramError:
        return None
    if inputs == puzzle.inputs or not all(_is_usable(grid) for grid in inputs):
        return None
    return View(_with_grids(puzzle, inputs, [pair.output for pair in puzzle.train]), before)


def normal_views(puzzle: Puzzle) -> Iterator[View]:
    """Yield the views that make the pairs smaller or more alike, likeliest first."""
    yield from _squeezed(puzzle)
    yield from _folded(puzzle)
    yield from _by_color_role(puzzle)
    yield from _oriented(puzzle)


def _is_usable(grid: Grid) -> bool:
    return bool(grid and grid[0]) and max(len(grid), len(grid[0])) <= MAX_SIDE


def _with_grids(puzzle: Puzzle, inputs: Sequence[Grid], outputs: list[Grid]) -> Puzzle:
    return Puzzle(tuple(map(Pair, inputs, outputs)), tuple(inputs[len(puzzle.train) :]))


def _alike(puzzle: Puzzle, change: Callable[[int, Grid], Grid]) -> Puzzle:
    """Return the puzzle with each input, and its output, changed as that input's number says."""
    inputs = [change(number, grid) for number, grid in enumerate(puzzle.inputs)]
    outputs = [change(number, pair.output) for number, pair in enumerate(puzzle.train)]
    return _with_grids(puzzle, inputs, outputs)


def _area(grid: Grid) -> int:
    return len(grid) * len(grid[0])


def _sampled(grid: Grid, like: Grid) -> Grid:
    """Return the rows and columns of a grid at which runs of equal ones start in `like`."""
    for _ in range(2):
        starts = [next(run) for _, run in groupby(range(len(like)), key=like.__getitem__)]
        grid, like = diagonal_mirror(tuple(grid[row] for row in starts)), diagonal_mirror(like)
    return grid


def _squeezed(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with one cell per block, if it is drawn in blocks that the outputs keep."""
    if any(
        (len(p.input), len(p.input[0])) != (len(p.output), len(p.output[0])) for p in puzzle.train
    ):
        return
    inputs = [squeeze_repeats(grid) for grid in puzzle.inputs]
    outputs = [_sampled(pair.output, pair.input) for pair in puzzle.train]
    smaller = 3 * sum(map(_area, inputs)) <= 2 * sum(map(_area, puzzle.inputs))
    pairs = zip(outputs, puzzle.train, strict=True)
    if smaller and all(unsqueeze(small, pair.input) == pair.output for small, pair in pairs):
        yield View(
            _with_grids(puzzle, inputs, outputs), "squeeze_repeats(I)", "unsqueeze(result, I)"
        )


def _folded(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with smaller outputs, if they are all scaled up or mirrored fourfold."""
    outputs = [pair.output for pair in puzzle.train]
    for factor in (4, 3, 2):
        small = [downscale(grid, factor) for grid in outputs]
        if [upscale(grid, factor) for grid in small] == outputs:
            yield View(_with_grids(puzzle, puzzle.inputs, small), "I", f"upscale(result, {factor})")
            break
    quarters = [left_half(top_half(grid)) for grid in outputs]
    if all(map(_is_usable, quarters)) and [mirror_tile(grid, 2, 2) for grid in quarters] == outputs:
        yield View(_with_grids(puzzle, puzzle.inputs, quarters), "I", "mirror_tile(result, 2, 2)")


def _shared_colors(puzzle: Puzzle) -> set[int]:
    return set.intersection(*(set().union(*grid) for grid in puzzle.inputs))


def _by_color_role(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with the colors that vary from pair to pair renamed by how common they are."""
    added = [set().union(*pair.output).difference(*pair.input) for pair in puzzle.train]
    kept = tuple(map(Color, sorted(_shared_colors(puzzle).union(set.intersection(*added)))))
    if all(set(kept).issuperset(set().union(*grid)) for grid in puzzle.inputs):
        return
    roles = [color_roles(grid, kept) for grid in puzzle.inputs]
    renamed = _alike(puzzle, lambda number, grid: map_colors(grid, roles[number]))
    source = f"color_roles(I, {kept!r})" if kept else "color_roles(I)"
    yield View(renamed, f"map_colors(I, {source})", f"map_colors(result, reversed_pairs({source}))")


def _oriented(puzzle: Puzzle) -> Iterator[View]:
    """Yield the puzzle with every pair facing one way, for each landmark that tells which way."""
    colors = [Color(color).name for color in sorted(_shared_colors(puzzle) - {0})][:3]
    landmarks = ["largest(find_objects(I))", *(f"of_color(I, {color})" for color in colors)]
    cues = [f"is_portrait({landmark})" for landmark in ("I", "foreground(I)", *landmarks)]
    cues[2:2] = [f"turns_to_bottom(I, {landmark})" for landmark in landmarks[::-1]]
    seen: set[tuple[int, ...]] = set()
    for cue in cues:
        try:
            headings = evaluate(cue, puzzle.inputs)
        except ProgramError:
            continue
        relative = tuple((heading - headings[0]) % 4 for heading in headings)
        if any(relative) and relative not in seen:
            seen.add(relative)
            yield (_transposed if cue.startswith("is_portrait") else _turned)(puzzle, cue, headings)


def _transposed(puzzle: Puzzle, cue: str, flags: tuple[int, ...]) -> View:
    flipped = _alike(puzzle, lambda number, grid: diagonal_mirror(grid) if flags[number] else grid)
    flip = f"condition_if_else({cue}, diagonal_mirror, identity)"
    return View(flipped, f"{flip}(I)", f"{flip}(result)")


def _turned(puzzle: Puzzle, cue: str, turns: tuple[int, ...]) -> View:
    turned = _alike(puzzle, lambda number, grid: rotate(grid, turns[number]))
    return View(turned, f"rotate(I, {cue})", f"rotate(result, negate({cue}))")
