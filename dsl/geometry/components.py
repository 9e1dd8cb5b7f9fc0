"""Splitting cells into groups: connected, enclosed, or of one color."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from dsl.color import as_color
from dsl.geometry.box import Box
from dsl.geometry.directions import ORTHOGONALS
from dsl.types import Grid, Indices, Location, Object, Vector


def background_of(grid: Grid, background: int | None = None) -> int:
    """Return `background` if given, else the most common color; the lowest wins a tie."""
    if background is None:
        counts = Counter(chain.from_iterable(grid))
        background = max(sorted(counts), key=counts.__getitem__)
    return as_color(background)


def locations_by_color(grid: Grid, background: int | None = None) -> dict[int, list[Location]]:
    """Return where each color but `background` stands, colors and locations in scan order."""
    found: dict[int, list[Location]] = defaultdict(list)
    for row, colors in enumerate(grid):
        for column, color in enumerate(colors):
            if color != background:
                found[color].append((row, column))
    return dict(found)


def connected_groups(locations: Iterable[Location], steps: Sequence[Vector]) -> list[Indices]:
    """Return the groups of locations that `steps` connect, in scan order of their first cells."""
    unvisited = set(locations)
    return [
        take_reachable([seed], unvisited, steps) for seed in sorted(unvisited) if seed in unvisited
    ]


def take_reachable(
    seeds: Iterable[Location], unvisited: set[Location], steps: Sequence[Vector]
) -> Indices:
    """Return the seeds and all they reach through `unvisited`, from which these are removed."""
    reached = list(seeds)
    unvisited.difference_update(reached)
    for row, column in reached:
        for down, right in steps:
            neighbor = (row + down, column + right)
            if neighbor in unvisited:
                unvisited.remove(neighbor)
                reached.append(neighbor)
    return frozenset(reached)


def enclosed_groups(locations: Iterable[Location], box: Box) -> tuple[Indices, ...]:
    """Return the 4-connected groups of these locations that stay clear of the box's edge."""
    inner = box.grown(-1)
    groups = connected_groups(locations, ORTHOGONALS)
    return tuple(group for group in groups if inner.covers(Box.of(group)))


def holes_in(shape: Indices) -> tuple[Indices, ...]:
    """Return the 4-connected regions that a shape walls in, whatever stands in them."""
    if len(shape) < len(ORTHOGONALS):
        return ()
    box = Box.of(shape)
    return enclosed_groups(box.indices - shape, box)


def object_at(grid: Grid, locations: Iterable[Location]) -> Object:
    """Return the grid's cells at these locations, all of which lie on it."""
    return frozenset((grid[row][column], (row, column)) for row, column in locations)


def connected_objects(
    grid: Grid, background: int, steps: Sequence[Vector], multicolor: bool
) -> tuple[Object, ...]:
    """Return the connected groups of cells that are not background, in scan order."""
    layers = list(locations_by_color(grid, background).values())
    if multicolor:
        layers = [list(chain.from_iterable(layers))]
    groups = [group for layer in layers for group in connected_groups(layer, steps)]
    return tuple(object_at(grid, group) for group in sorted(groups, key=min))
