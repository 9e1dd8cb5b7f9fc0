"""Inside and outside: enclosed regions, holes, outlines and floods."""

from dsl.extensions.objects import union_all
from dsl.extensions.places import Place, locations_of
from dsl.geometry.box import Box
from dsl.geometry.components import background_of, connected_groups, enclosed_groups, holes_in
from dsl.geometry.directions import furthest, neighbor_steps
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.colors import of_color
from dsl.primitives.painting import fill
from dsl.types import Grid, Indices, Patch, Vector

__all__ = [
    "enclosed_regions",
    "fill_enclosed",
    "flood",
    "halo",
    "holes",
    "interior",
    "leading_edge",
    "outline",
]


def enclosed_regions(grid: Grid, background: AnyColor | None = None) -> tuple[Indices, ...]:
    """Return the regions of background cut off from the grid's edge, in reading order."""
    return enclosed_groups(of_color(grid, background_of(grid, background)), Box.around(grid))


def fill_enclosed(grid: Grid, color: AnyColor, background: AnyColor | None = None) -> Grid:
    """Return the grid with `color` in all background that is cut off from the grid's edge."""
    return fill(grid, color, union_all(enclosed_regions(grid, background)))


def holes(patch: Patch) -> tuple[Indices, ...]:
    """Return the regions that the patch walls in, whatever stands in them, in reading order."""
    return holes_in(locations_of(patch))


def interior(patch: Patch, diagonal: bool = True) -> Indices:
    """Return the patch's locations whose eight neighbors (four if not `diagonal`) are all in it."""
    locations = locations_of(patch)
    return frozenset(
        (row, column)
        for row, column in locations
        if all((row + a, column + b) in locations for a, b in neighbor_steps(diagonal))
    )


def outline(patch: Patch, diagonal: bool = True) -> Indices:
    """Return the patch's own outermost locations: all but its `interior`."""
    return locations_of(patch) - interior(patch, diagonal)


def leading_edge(patch: Patch, direction: Vector) -> Indices:
    """Return the patch's locations that lie furthest in `direction`: a side, a tip or a corner."""
    return frozenset(furthest(locations_of(patch), direction))


def halo(place: Place, diagonal: bool = True, thickness: int = 1) -> Indices:
    """Return the locations around a patch or location, up to `thickness` steps away from it."""
    own = locations_of(place)
    steps = neighbor_steps(diagonal)
    covered, ring = set(own), set(own)
    for _ in range(thickness):
        ring = {(row + a, column + b) for row, column in ring for a, b in steps} - covered
        covered |= ring
    return frozenset(covered - own)


def flood(grid: Grid, source: Place, color: AnyColor, diagonal: bool = False) -> Indices:
    """Return the locations of `color` connected, through that color, to a patch or location."""
    start, passable = locations_of(source), of_color(grid, color)
    groups = connected_groups(start | passable, neighbor_steps(diagonal))
    return passable & union_all(group for group in groups if not group.isdisjoint(start))
