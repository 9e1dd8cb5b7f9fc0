"""Finding objects, splitting and merging them. Lists come in reading order of first cells."""

from collections.abc import Iterable
from itertools import chain, product
from typing import Any

from dsl.extensions.places import PatchT, location_of, locations_of
from dsl.geometry.components import (
    background_of,
    connected_groups,
    connected_objects,
    objects_by_color,
)
from dsl.geometry.directions import neighbor_steps
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.colors import of_color
from dsl.primitives.objects import to_object
from dsl.primitives.ordering import ordered
from dsl.primitives.painting import paint_onto_grid
from dsl.types import Grid, Object

__all__ = [
    "color_layers",
    "connected_parts",
    "find_objects",
    "foreground",
    "objects_of_color",
    "paint_all",
    "union_all",
]


def find_objects(
    grid: Grid, background: AnyColor | None = None, diagonal: bool = False, multicolor: bool = False
) -> tuple[Object, ...]:
    """Return the connected objects in reading order; `background=None` is the commonest color."""
    steps = neighbor_steps(diagonal)
    return connected_objects(grid, background_of(grid, background), steps, multicolor)


def objects_of_color(grid: Grid, color: AnyColor, diagonal: bool = False) -> tuple[Object, ...]:
    """Return the connected objects of one color, which may be the background, in reading order."""
    groups = connected_groups(of_color(grid, color), neighbor_steps(diagonal))
    return tuple(to_object(group, grid) for group in groups)


def color_layers(grid: Grid, background: AnyColor | None = None) -> tuple[Object, ...]:
    """Return one object per color but the background, connected or not, in reading order."""
    return tuple(objects_by_color(grid, background_of(grid, background)).values())


def foreground(grid: Grid, background: AnyColor | None = None) -> Object:
    """Return every cell that is not background, as one object."""
    return union_all(color_layers(grid, background))


def connected_parts(patch: PatchT, diagonal: bool = False, gap: int = 0) -> tuple[PatchT, ...]:
    """Return a patch's connected parts in reading order, bridging up to `gap` missing cells."""
    reach = range(-gap - 1, gap + 2)
    steps = [(a, b) for a, b in product(reach, reach) if diagonal or abs(a) + abs(b) <= gap + 1]
    groups = connected_groups(locations_of(patch), steps)
    numbers = {location: number for number, group in enumerate(groups) for location in group}
    parts: list[list[Any]] = [[] for _ in groups]
    for member in patch:
        parts[numbers[location_of(member)]].append(member)
    return tuple(map(frozenset, parts))


def union_all(patches: Iterable[PatchT]) -> PatchT:
    """Return all the patches merged into one."""
    return frozenset(chain.from_iterable(patches))


def paint_all(grid: Grid, objects: Iterable[Object]) -> Grid:
    """Return the grid with each object painted in turn, later ones on top."""
    colors = {at: color for obj in ordered(objects) for color, at in ordered(obj)}
    return paint_onto_grid(grid, frozenset((color, at) for at, color in colors.items()))
