"""Rays, and lines between things."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from dsl.extensions.places import Place, box_of, locations_of, on_grid, walk
from dsl.geometry.box import Box
from dsl.geometry.directions import ORTHOGONALS, unit_step
from dsl.primitives.argument_types import AnyColor
from dsl.types import Grid, Indices, Location, Vector

__all__ = [
    "bouncing_ray",
    "cast_rays",
    "direction_to",
    "lines_between",
    "lines_through",
]


def cast_rays(
    grid: Grid,
    source: Place,
    directions: Vector | Iterable[Vector],
    over_color: AnyColor | None = None,
    stop_color: AnyColor | None = None,
) -> Indices:
    """Return rays beyond each `source` cell, up to the edge, `stop_color` or off `over_color`.

    `directions` is one step or several. The source and what stops a ray are left out.
    """
    starts = locations_of(source)

    def is_open(location: Location) -> bool:
        color = grid[location[0]][location[1]]
        # A ray that meets the source ends, since that cell sends the same ray on.
        return location not in starts and color != stop_color and over_color in (None, color)

    return frozenset(
        location
        for step in _steps(directions)
        for start in starts
        for location in takewhile(is_open, walk(grid, start, step))
    )


def lines_through(
    grid: Grid, place: Place, directions: Vector | Iterable[Vector] = ORTHOGONALS
) -> Indices:
    """Return the edge-to-edge lines through a patch or location: rows and columns by default."""
    return locations_of(place) | cast_rays(grid, place, _both_ways(directions))


def bouncing_ray(
    grid: Grid, start: Location, direction: Vector, wall_color: AnyColor | None = None
) -> Indices:
    """Return a diagonal path from `start` that bounces off `wall_color`, else the long edges."""
    tall = len(grid) > len(grid[0])

    def is_wall(row: int, column: int) -> bool:
        if wall_color is None:
            return not (0 <= column < len(grid[0]) if tall else 0 <= row < len(grid))
        return on_grid(grid, (row, column)) and grid[row][column] == wall_color

    (row, column), (down, right) = start, direction
    states: set[tuple[int, int, int, int]] = set()
    while on_grid(grid, (row, column)) and (row, column, down, right) not in states:
        states.add((row, column, down, right))
        down = -down if is_wall(row + down, column) else down
        right = -right if is_wall(row, column + right) else right
        if is_wall(row + down, column + right):
            down, right = -down, -right
        else:
            row, column = row + down, column + right
    return frozenset(state[:2] for state in states)


def lines_between(
    a: Place, b: Place | None = None, directions: Vector | Iterable[Vector] = ORTHOGONALS
) -> Indices:
    """Return the gaps between cells of `a` and of `b` (default `a`) lined up in `directions`."""
    starts = locations_of(a)
    ends = starts if b is None else locations_of(b)
    if not starts or not ends:
        return frozenset()
    both = starts | ends
    bounds = Box.of(both)
    between: set[Location] = set()
    for down, right in _both_ways(directions):
        for row, column in starts:
            path = []
            while (at := (row + down, column + right)) not in both and bounds.holds(at):
                path.append(at)
                row, column = at
            if at in ends:
                between.update(path)
    return frozenset(between)


def direction_to(a: Place, b: Place) -> Vector:
    """Return the unit step from `a` towards `b`: straight if they share rows or columns."""
    first, second = box_of(a), box_of(b)
    if any(gap := first.gap_to(second)):
        return unit_step(*gap)
    (row, column), (goal_row, goal_column) = first.doubled_center, second.doubled_center
    return unit_step(goal_row - row, goal_column - column)


def _steps(directions: Any) -> Indices:
    """Return one direction, or several, as a set."""
    steps = locations_of(directions)
    if (0, 0) in steps:
        raise ValueError("(0, 0) is not a direction")
    return steps


def _both_ways(directions: Vector | Iterable[Vector]) -> Indices:
    steps = _steps(directions)
    return steps | {(-down, -right) for down, right in steps}
