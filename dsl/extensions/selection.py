"""Choosing among objects, and the properties to choose by. The earliest candidate wins a tie."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import product
from math import prod

from dsl.extensions.orientation import orientations
from dsl.extensions.places import Place, SamePlace, box_of, locations_of
from dsl.extensions.regions import halo, outline
from dsl.primitives.argument_types import SamePiece, T, is_grid
from dsl.primitives.ordering import ordered
from dsl.primitives.patches import get_shape, shift_to_origin
from dsl.types import Indices, Patch, Piece

__all__ = [
    "box_area",
    "is_inside",
    "is_rectangle",
    "largest",
    "most_typical",
    "nearest",
    "odd_one_out",
    "silhouette",
    "smallest",
    "touches",
]


def largest(pieces: Iterable[SamePiece]) -> SamePiece:
    """Return the patch or grid with the most cells."""
    return max(ordered(pieces), key=_cell_count)


def smallest(pieces: Iterable[SamePiece]) -> SamePiece:
    """Return the patch or grid with the fewest cells."""
    return min(ordered(pieces), key=_cell_count)


def odd_one_out(items: Iterable[T], key: Callable[[T], Hashable] | None = None) -> T:
    """Return the item whose `key`, such as `silhouette` or `get_color`, is the rarest."""
    return min(_with_frequencies(items, key), key=lambda entry: entry[1])[0]


def most_typical(items: Iterable[T], key: Callable[[T], Hashable] | None = None) -> T:
    """Return the first item whose `key`, such as `silhouette` or `get_color`, is the commonest."""
    return max(_with_frequencies(items, key), key=lambda entry: entry[1])[0]


def nearest(places: Iterable[SamePlace], target: Place) -> SamePlace:
    """Return the patch or location closest to `target` by Manhattan distance, other than itself."""
    goal = locations_of(target)
    goal_edge = outline(goal, diagonal=False)

    def distance(place: Place) -> int:
        own = locations_of(place)
        if own & goal:
            return 0
        pairs = product(outline(own, diagonal=False), goal_edge)
        return min(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs)

    return min((place for place in ordered(places) if place != target), key=distance)


def silhouette(patch: Patch, any_orientation: bool = False) -> Indices:
    """Return a patch's shape without position or color (or orientation), for comparing shapes."""
    shape = shift_to_origin(locations_of(patch))
    return min(orientations(shape), key=sorted) if any_orientation else shape


def box_area(piece: Piece) -> int:
    """Return the height times the width of a grid, or of a patch's bounding box."""
    return prod(get_shape(piece))


def is_rectangle(patch: Patch) -> bool:
    """Return whether the patch fills its bounding box."""
    return bool(patch) and len(locations_of(patch)) == box_area(patch)


def touches(a: Place, b: Place, diagonal: bool = False) -> bool:
    """Return whether two patches or locations overlap or share a side (`diagonal`: a corner)."""
    few, many = sorted((locations_of(a), locations_of(b)), key=len)
    return not many.isdisjoint(few | halo(few, diagonal))


def is_inside(inner: Place, outer: Patch) -> bool:
    """Return whether a patch or location lies in the bounding box of another, different patch."""
    return inner != outer and box_of(outer).covers(box_of(inner))


def _cell_count(piece: Piece) -> int:
    return box_area(piece) if is_grid(piece) else len(piece)


def _with_frequencies(
    items: Iterable[T], key: Callable[[T], Hashable] | None
) -> list[tuple[T, int]]:
    listed = ordered(items)
    keys = [key(item) if key else item for item in listed]
    counts = Counter(keys)
    return [(item, counts[value]) for item, value in zip(listed, keys, strict=True)]
