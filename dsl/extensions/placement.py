"""Putting a patch or a picture somewhere."""

from collections.abc import Iterable

from dsl.extensions.objects import paint_all
from dsl.extensions.places import (
    PatchT,
    Place,
    box_of,
    doubled_center,
    in_order,
    painted,
    shifted,
)
from dsl.scenes.components import locations_by_color
from dsl.types import Grid, Location, Object, Vector

__all__ = ["center_on", "paste", "place_at", "stamp"]


def place_at(patch: PatchT, location: Location) -> PatchT:
    """Return the patch moved so that its bounding box's upper left corner is at `location`."""
    if not patch:
        return patch
    box = box_of(patch)
    return shifted(patch, (location[0] - box.top, location[1] - box.left))


def center_on(patch: PatchT, target: Place) -> PatchT:
    """Return the patch moved so that its center is on a location or on another patch's center."""
    return shifted(patch, _centering_offset(patch, target))


def stamp(grid: Grid, obj: Object, targets: Iterable[Place], anchor: Place | None = None) -> Grid:
    """Return the grid with a copy of `obj` per target, its center (or `anchor` part) on that."""
    handle = obj if anchor is None else anchor
    return paint_all(grid, [shifted(obj, _centering_offset(handle, t)) for t in in_order(targets)])


def paste(grid: Grid, picture: Grid, start: Location, clear_color: int | None = None) -> Grid:
    """Return the grid with another drawn on it from `start`, leaving out any `clear_color`."""
    top, left = start
    layers = locations_by_color(picture, clear_color).items()
    return painted(
        grid, ((color, (top + row, left + column)) for color, at in layers for row, column in at)
    )


def _centering_offset(place: Place, target: Place) -> Vector:
    (row, column), (goal_row, goal_column) = doubled_center(place), doubled_center(target)
    return (goal_row - row) // 2, (goal_column - column) // 2
