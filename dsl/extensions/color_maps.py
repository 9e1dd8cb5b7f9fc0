"""Grids that hold, at each cell, a color found from there: in sight, nearby, or along its line."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from dsl.extensions.objects import paint_all
from dsl.extensions.panels import overlay, separator_color
from dsl.extensions.places import grid_of
from dsl.geometry.components import background_of
from dsl.geometry.directions import ALL_DIRECTIONS, ORTHOGONALS
from dsl.geometry.panels import panel_boxes
from dsl.primitives.objects import as_object
from dsl.primitives.patches import shift_by_vector
from dsl.types import Grid, Location, Vector

__all__ = [
    "edge_colors",
    "line_colors",
    "merge_panels",
    "nearest_colors",
    "neighbor_colors",
    "roll",
    "seen_colors",
]


def seen_colors(grid: Grid, direction: Vector, background: int | None = None) -> Grid:
    """Return for each cell the first color beyond it in `direction` that is not background."""
    blank = int(background_of(grid, background))
    (down, right), height, width = direction, len(grid), len(grid[0])
    seen = [[blank] * width for _ in grid]
    # Cells that lie further on come first, so each need only look one step ahead.
    for row in range(max(-down, 0), height - max(down, 0))[:: -1 if down > 0 else 1]:
        ahead, beyond, here = grid[row + down], seen[row + down], seen[row]
        for column in range(max(-right, 0), width - max(right, 0))[:: -1 if right > 0 else 1]:
            color = ahead[column + right]
            here[column] = beyond[column + right] if color == blank else color
    return tuple(map(tuple, seen))


def edge_colors(grid: Grid, direction: Vector) -> Grid:
    """Return for each cell the color at the end of its row (LEFT, RIGHT) or column (UP, DOWN)."""
    down, right = direction
    rows = (grid[0 if down < 0 else -1],) * len(grid) if down else grid
    return tuple((row[0 if right < 0 else -1],) * len(row) if right else row for row in rows)


def line_colors(grid: Grid, direction: Vector, background: int | None = None) -> Grid:
    """Return for each cell the main color, besides background, of its line along `direction`."""
    blank, (down, right) = background_of(grid, background), direction
    lines: dict[int, list[int]] = defaultdict(list)
    for (row, column), color in _drawn(grid, blank).items():
        lines[row * right - column * down].append(color)
    main = {line: _majority(colors, blank) for line, colors in lines.items()}
    return grid_of(
        (len(grid), len(grid[0])), lambda row, column: main.get(row * right - column * down, blank)
    )


def neighbor_colors(grid: Grid, background: int | None = None) -> Grid:
    """Return for each cell the main non-background color of its 8 neighbors; background if tied."""
    blank = background_of(grid, background)
    around: dict[Location, list[int]] = defaultdict(list)
    for (row, column), color in _drawn(grid, blank).items():
        for down, right in ALL_DIRECTIONS:
            around[row + down, column + right].append(color)
    return grid_of(
        (len(grid), len(grid[0])), lambda row, column: _majority(around[row, column], blank)
    )


def nearest_colors(grid: Grid, background: int | None = None) -> Grid:
    """Return for each cell the nearest color that is not background, or background on a tie."""
    blank = background_of(grid, background)
    height, width = len(grid), len(grid[0])
    known = frontier = _drawn(grid, blank)
    while frontier:
        reached: dict[Location, int] = {}
        for (row, column), color in frontier.items():
            for down, right in ORTHOGONALS:
                at = (row + down, column + right)
                if at not in known and 0 <= at[0] < height and 0 <= at[1] < width:
                    reached[at] = color if reached.get(at, color) == color else blank
        known |= reached
        frontier = reached
    return grid_of((height, width), lambda row, column: known.get((row, column), blank))


def roll(grid: Grid, offset: Vector) -> Grid:
    """Return the grid moved by the offset; what leaves one edge comes back at the other."""
    down, right = -offset[0] % len(grid), -offset[1] % len(grid[0])
    return tuple(row[right:] + row[:right] for row in grid[down:] + grid[:down])


def merge_panels(grid: Grid, background: int | None = None) -> Grid:
    """Return a grid of equal panels with each replaced by all of them laid over each other."""
    boxes = list(chain.from_iterable(panel_boxes(grid, separator_color(grid))))
    merged = overlay([box.cut_from(grid) for box in boxes], background)
    cells = (shift_by_vector(as_object(merged), (box.top, box.left)) for box in boxes)
    return paint_all(grid, cells)


def _drawn(grid: Grid, background: int) -> dict[Location, int]:
    return {
        (row, column): color
        for row, colors in enumerate(grid)
        for column, color in enumerate(colors)
        if color != background
    }


def _majority(colors: Iterable[int], otherwise: int) -> int:
    """Return the one commonest color, or `otherwise` if there is a tie or no color."""
    listed = list(colors)
    if len(set(listed)) < 2:
        return listed[0] if listed else otherwise
    (leader, most), (_, runner_up) = Counter(listed).most_common(2)
    return leader if most > runner_up else otherwise
