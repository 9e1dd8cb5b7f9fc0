"""Inside and outside: enclosed regions, holes, outlines and floods."""

from dsl.extensions.directions import neighbor_steps
from dsl.extensions.places import Place, grid_box, locations_of, painted
from dsl.scenes.components import (
    background_of,
    enclosed_groups,
    holes_in,
    locations_by_color,
    take_reachable,
)
from dsl.types import Grid, Indices, Patch

__all__ = ["enclosed_regions", "fill_enclosed", "flood", "halo", "holes", "interior", "outline"]


def enclosed_regions(grid: Grid, background: int | None = None) -> tuple[Indices, ...]:
    """Return the regions of background cut off from the grid's edge, in reading order."""
    blank = locations_by_color(grid).get(background_of(grid, background), ())
    return enclosed_groups(blank, grid_box(grid))


def fill_enclosed(grid: Grid, color: int, background: int | None = None) -> Grid:
    """Return the grid with `color` in all background that is cut off from the grid's edge."""
    regions = enclosed_regions(grid, background)
    return painted(grid, ((color, location) for region in regions for location in region))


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


def halo(place: Place, diagonal: bool = True, thickness: int = 1) -> Indices:
    """Return the locations around a patch or location, up to `thickness` steps away from it."""
    own = locations_of(place)
    steps = neighbor_steps(diagonal)
    covered, ring = set(own), set(own)
    for _ in range(thickness):
        ring = {(row + a, column + b) for row, column in ring for a, b in steps} - covered
        covered |= ring
    return frozenset(covered - own)


def flood(grid: Grid, source: Place, color: int, diagonal: bool = False) -> Indices:
    """Return the locations of `color` that a flood from a patch or location reaches through it."""
    passable = locations_by_color(grid).get(color, [])
    reached = take_reachable(locations_of(source), set(passable), neighbor_steps(diagonal))
    return reached.intersection(passable)
