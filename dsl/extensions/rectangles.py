"""Making rectangles, and finding room for them and for other shapes."""

from collections.abc import Iterator

from dsl.extensions.places import PatchT, Place, box_of, locations_of
from dsl.geometry.box import Box
from dsl.primitives.patches import shift_by_vector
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
    top, left = start
    return Box(top, left, top + dims[0] - 1, left + dims[1] - 1).indices


def grown_box(place: Place, margin: int) -> Indices:
    """Return the solid bounding box of a patch or location, grown by `margin` (shrunk if < 0)."""
    return box_of(place).grown(margin).indices


def gap_between(a: Place, b: Place) -> Indices:
    """Return the solid rectangle between two patches' boxes, as wide as they face each other."""
    first, second = box_of(a), box_of(b)
    top, bottom = _between(max(first.top, second.top), min(first.bottom, second.bottom))
    left, right = _between(max(first.left, second.left), min(first.right, second.right))
    gap = Box(top, left, bottom, right)
    return frozenset() if first.covers(gap) else gap.indices


def largest_rectangle(patch: Patch, min_side: int = 1) -> Indices:
    """Return the largest solid rectangle in a patch with sides of `min_side` or more, or empty."""
    boxes = _maximal_boxes(locations_of(patch)) if patch else ()
    wide = [box for box in boxes if min(box.height, box.width) >= min_side]
    return min(wide, key=lambda box: (-box.area, box)).indices if wide else frozenset()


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


def _between(later_start: int, earlier_end: int) -> tuple[int, int]:
    """Return the overlap of two spans or, if they have none, the space between them."""
    if later_start <= earlier_end:
        return later_start, earlier_end
    return earlier_end + 1, later_start - 1


def _maximal_boxes(room: Indices) -> Iterator[Box]:
    """Yield the boxes that cannot grow, by sweeping a histogram of column heights down the rows."""
    bounds = Box.of(room)
    # One empty column past the right edge closes every box still open in a row.
    heights = dict.fromkeys(range(bounds.left, bounds.right + 2), 0)
    for row in range(bounds.top, bounds.bottom + 1):
        heights = {column: h + 1 if (row, column) in room else 0 for column, h in heights.items()}
        open_boxes: list[tuple[int, int]] = []
        for column, height in heights.items():
            left = column
            while open_boxes and open_boxes[-1][1] > height:
                left, closed = open_boxes.pop()
                if any((row + 1, below) not in room for below in range(left, column)):
                    yield Box(row - closed + 1, left, row, column - 1)
            if height > (open_boxes[-1][1] if open_boxes else 0):
                open_boxes.append((left, height))
