"""Putting a patch or a picture somewhere."""

from collections.abc import Iterable

from dsl.extensions.objects import foreground, paint_all
from dsl.extensions.places import PatchT, Place, box_of
from dsl.primitives.argument_types import AnyColor
from dsl.primitives.objects import as_object
from dsl.primitives.ordering import ordered
from dsl.primitives.painting import paint_onto_grid
from dsl.primitives.patches import shift_by_vector, shift_to_origin
from dsl.types import Grid, Location, Object

__all__ = ["center_on", "paste", "place_at", "stamp"]


def place_at(patch: PatchT, location: Location) -> PatchT:
    """Return the patch moved so that its bounding box's upper left corner is at `location`."""
    return shift_by_vector(shift_to_origin(patch), location)


def center_on(patch: PatchT, target: Place) -> PatchT:
    """Return the patch moved so that its center is on a location or on another patch's center."""
    return shift_by_vector(patch, box_of(patch).offset_to(box_of(target)))


def stamp(grid: Grid, obj: Object, targets: Iterable[Place], anchor: Place | None = None) -> Grid:
    """Return the grid with `obj` (or its `anchor` part) centered on each of the `targets`."""
    handle = obj if anchor is None else anchor
    offsets = (box_of(handle).offset_to(box_of(target)) for target in ordered(targets))
    return paint_all(grid, [shift_by_vector(obj, offset) for offset in offsets])


def paste(grid: Grid, picture: Grid, start: Location, clear_color: AnyColor | None = None) -> Grid:
    """Return the grid with another drawn on it from `start`, leaving out any `clear_color`."""
    drawn = as_object(picture) if clear_color is None else foreground(picture, clear_color)
    return paint_onto_grid(grid, shift_by_vector(drawn, start))
