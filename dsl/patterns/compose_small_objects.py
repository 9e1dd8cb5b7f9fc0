"""Small objects add up to a picture or a color scheme."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from dsl.extensions.framing import to_grid
from dsl.geometry.bitboard import union
from dsl.patterns.support.board import Board, PatternError, Stroke
from dsl.patterns.support.declaration import pattern
from dsl.patterns.support.figure import Figure, Grouping
from dsl.patterns.support.forms import stretched
from dsl.patterns.support.stage import Choice, Stage, stage_of
from dsl.primitives.patches import get_shape, shift_to_origin
from dsl.types import MAX_SIDE, Grid, Location, Object

__all__ = ["compose_small_objects"]

Composition: TypeAlias = Literal["map", "scheme", "legend", "assemble", "fractal"]


@pattern("Patterns formed using small objects")
def compose_small_objects(
    grid: Grid,
    *,
    of: Choice = "all",
    but: Choice | None = None,
    layout: Composition = "map",
    target: Choice | None = None,
    keep: bool = True,
    view: Grouping = "single-color-8",
    background: int | None = None,
) -> Grid:
    """Return the picture that small objects form, or the grid with their color scheme applied.

    `map` gives one cell per object, placed as the objects are. `assemble` lays them over each
    other, centered on the color they share. `fractal` draws them again in each of their own cells.
    The other two change the targets: `scheme` stretches the objects' colors over each target, and
    `legend` reads each two-colored object as "the second color becomes the first". The small
    objects remain if `keep` is set.
    """
    stage = stage_of(grid, of, but, view, background, target)
    board = stage.board
    if not stage.actors:
        return grid
    match layout:
        case "map":
            return to_grid(_map(stage.actors), board.background)
        case "assemble":
            return to_grid(_assembled(board, stage.actors), board.background)
        case "fractal":
            return to_grid(_fractal(shift_to_origin(board.cells(stage.acting))), board.background)
    canvas = union(figure.region for figure in stage.targets) & ~stage.acting
    strokes = _scheme(stage) if layout == "scheme" else _legend(stage)
    erased = 0 if keep else stage.acting
    drawn = [(region & canvas, color) for region, color in strokes]
    return board.paint([(erased, board.background), *drawn])


def _bands(figures: Sequence[Figure], axis: int) -> dict[Figure, int]:
    """Return each figure's row or column. One that starts past the last one's middle opens more."""
    bands, band, middle = {}, -1, -1
    for figure in sorted(figures, key=lambda figure: figure.center[axis]):
        if 2 * figure.bounds[axis] > middle:
            band, middle = band + 1, figure.center[axis]
        bands[figure] = band
    return bands


def _map(figures: Sequence[Figure]) -> Object:
    rows, columns = _bands(figures, 0), _bands(figures, 1)
    by_size = sorted(figures, key=lambda figure: figure.size)
    colors = {(rows[figure], columns[figure]): figure.color for figure in by_size}
    return frozenset((color, at) for at, color in colors.items())


def _assembled(board: Board, figures: Sequence[Figure]) -> Object:
    shared = set.intersection(*(set(figure.colors) for figure in figures))
    colors: dict[Location, int] = {}
    for figure in figures:
        pivot = figure.region & union(map(board.plane, shared)) or figure.region
        row, column = Figure(board, pivot).center
        for color, (r, c) in board.cells(figure.region):
            colors[r - row // 2, c - column // 2] = color
    return frozenset((color, at) for at, color in colors.items())


def _fractal(sprite: Object) -> Object:
    height, width = get_shape(sprite)
    if max(height, width) ** 2 > MAX_SIDE:
        raise PatternError(f"a fractal of {height} by {width} cells is larger than any grid")
    return frozenset(
        (color, (row * height + r, column * width + c))
        for _, (row, column) in sprite
        for color, (r, c) in sprite
    )


def _scheme(stage: Stage) -> Iterator[Stroke]:
    key = shift_to_origin(stage.board.cells(stage.acting))
    for figure in stage.targets:
        yield from stage.board.stamp(
            stretched(key, (figure.height, figure.width)), figure.bounds[:2]
        )


def _legend(stage: Stage) -> Iterator[Stroke]:
    board = stage.board
    for figure in stage.actors:
        if len(figure.colors) == 2:
            new, old = dict.fromkeys(board.grid[r][c] for r, c in board.locations(figure.region))
            yield board.plane(old), new
