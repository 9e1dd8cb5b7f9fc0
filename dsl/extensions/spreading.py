"""Carrying an object's own colors somewhere else: along rays, by period, or into fewer cells."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, product, takewhile
from typing import cast

from dsl.extensions.colors import colors_in_order, map_colors
from dsl.extensions.framing import resampled
from dsl.extensions.places import Place, locations_of, walk
from dsl.geometry.components import background_of
from dsl.types import Grid, Location, Object, Vector

__all__ = ["condense", "extend_cells", "repeat_across", "reverse_colors"]


def extend_cells(obj: Object, grid: Grid, directions: Vector | Iterable[Vector]) -> Object:
    """Return a ray from each cell in its own color, up to the object's next cell or the edge."""
    own, steps = locations_of(obj), locations_of(cast(Place, directions))
    rays: dict[Location, int] = {}
    for (color, start), step in product(sorted(obj), steps):
        rays |= dict.fromkeys(takewhile(lambda at: at not in own, walk(grid, start, step)), color)
    return frozenset((color, at) for at, color in rays.items())


def repeat_across(obj: Object, grid: Grid, axes: Vector = (1, 1)) -> Object:
    """Return the object repeated over the grid at its own period; `axes` is DOWN, RIGHT or both.

    The period is the shortest at which its cells never disagree, so gaps in a pattern are filled.
    """
    periods = [_period(obj, axis) if axes[axis] else None for axis in (0, 1)]

    def phase(location: Location) -> tuple[int, ...]:
        return tuple(
            at % period if period else at for at, period in zip(location, periods, strict=True)
        )

    unit = {phase(location): color for color, location in sorted(obj)}
    places = product(range(len(grid)), range(len(grid[0])))
    return frozenset((unit[phase(at)], at) for at in places if phase(at) in unit)


def reverse_colors(obj: Object) -> Object:
    """Return the object with its colors, as they first appear, reversed: two colors swap."""
    colors = colors_in_order(obj)
    return map_colors(obj, zip(colors, reversed(colors), strict=True))


def condense(grid: Grid, dims: Vector) -> Grid:
    """Return the grid shrunk to `dims`: each block's commonest color besides the background."""
    background = background_of(grid)

    def color_of(block: Grid) -> int:
        counts = Counter(color for row in block for color in row if color != background)
        return max(sorted(counts), key=counts.__getitem__, default=background)

    return resampled(grid, dims, color_of)


def _period(obj: Object, axis: int) -> int:
    def agrees(period: int) -> bool:
        phases = {(color, at[axis] % period, at[1 - axis]) for color, at in obj}
        return len(phases) == len({phase[1:] for phase in phases})

    # Two colors on one location disagree at every period, so only the one that shows is kept.
    obj = frozenset({at: (color, at) for color, at in sorted(obj)}.values())
    return next(filter(agrees, count(1)))
