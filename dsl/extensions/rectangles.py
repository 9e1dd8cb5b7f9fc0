"""Making rectangles, and finding room for them and for other shapes."""

from dsl.extensions.places import PatchT, Place, box_of, locations_of
from dsl.geometry.bitboard import Space
from dsl.geometry.box import Box
from dsl.primitives.patches import shift_by_vector, shift_to_origin
from dsl.types import Indices, Location, Patch, Vector

__all__ = [
    "gap_between",
    "grown_box",
    "largest_rectangle",
    "placements_in",
    "rectangle",
]


def rectangle(start: Location, dims: Vector) -> Indices:
    """Return the solid rectangle of `dims` (height, width) whose upper left corner is `start`."""
    return Box.at(start, dims).indices


def grown_box(place: Place, margin: int) -> Indices:
    """Return the solid bounding box of a patch or location, grown by `margin` (shrunk if < 0)."""
    return box_of(place).grown(margin).indices


def gap_between(a: Place, b: Place) -> Indices:
    """Return the solid rectangle between two patches' boxes, as wide as they face each other."""
    first = box_of(a)
    top, left, bottom, right = first.overlap(box_of(b))
    # Where the boxes do not overlap, the crossed edges are those on either side of the gap.
    top, bottom = (top, bottom) if top <= bottom else (bottom + 1, top - 1)
    left, right = (left, right) if left <= right else (right + 1, left - 1)
    gap = Box(top, left, bottom, right)
    return frozenset() if first.covers(gap) else gap.indices


def largest_rectangle(patch: Patch, min_side: int = 1) -> Indices:
    """Return the largest solid rectangle in a patch with sides of `min_side` or more, or empty."""
    if not patch:
        return frozenset()
    outer = box_of(patch)
    space = Space(outer.height, outer.width)
    room = space.region(shift_to_origin(locations_of(patch)))
    boxes = space.largest_boxes(room, (min_side, min_side))
    return shift_by_vector(min(boxes).indices, outer[:2]) if boxes else frozenset()


def placements_in(shape: PatchT, region: Patch) -> tuple[PatchT, ...]:
    """Return every shifted copy of `shape` that lies wholly in `region`, in reading order."""
    room, needed = locations_of(region), locations_of(shape)
    top, left = min(needed)
    offsets = [(row - top, column - left) for row, column in sorted(room)]
    return tuple(
        shift_by_vector(shape, (down, right))
        for down, right in offsets
        if all((row + down, column + right) in room for row, column in needed)
    )
