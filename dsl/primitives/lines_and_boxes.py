"""Lines, boxes and neighborhoods, as sets of locations."""

from itertools import product

from dsl.geometry.box import Box
from dsl.geometry.directions import unit_step
from dsl.primitives.patches import bounds, to_indices
from dsl.types import Indices, Location, Patch, Vector

__all__ = [
    "bounding_box_delta",
    "bounding_box_indices",
    "box",
    "corner_indices",
    "diagonal_neighbors",
    "direct_neighbors",
    "horizontal_line",
    "inbox",
    "line_between",
    "neighbors",
    "outbox",
    "shoot",
    "vertical_line",
]

_LINE_LENGTH = 30
_RAY_STEPS = 42


def direct_neighbors(loc: Location) -> Indices:
    """Return the 4 locations that share an edge with this one."""
    i, j = loc
    return frozenset({(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)})


def diagonal_neighbors(loc: Location) -> Indices:
    """Return the 4 locations that share only a corner with this one."""
    i, j = loc
    return frozenset(product((i - 1, i + 1), (j - 1, j + 1)))


def neighbors(loc: Location) -> Indices:
    """Return the 8 locations around this one."""
    return direct_neighbors(loc) | diagonal_neighbors(loc)


def line_between(a: Location, b: Location) -> Indices:
    """Return the straight or 45-degree line from a to b, ends included; empty at other angles."""
    rows, columns = b[0] - a[0], b[1] - a[1]
    if rows and columns and abs(rows) != abs(columns):
        return frozenset()
    down, right = unit_step(rows, columns)
    steps = max(abs(rows), abs(columns))
    return frozenset((a[0] + n * down, a[1] + n * right) for n in range(steps + 1))


def shoot(start: Location, direction: Vector) -> Indices:
    """Return the ray that begins at start and runs 42 steps in a straight or diagonal direction."""
    end = (start[0] + _RAY_STEPS * direction[0], start[1] + _RAY_STEPS * direction[1])
    return line_between(start, end)


def vertical_line(location: Location) -> Indices:
    """Return rows 0 to 29 of the column through a location."""
    return frozenset((i, location[1]) for i in range(_LINE_LENGTH))


def horizontal_line(location: Location) -> Indices:
    """Return columns 0 to 29 of the row through a location."""
    return frozenset((location[0], j) for j in range(_LINE_LENGTH))


def corner_indices(patch: Patch) -> Indices:
    """Return the four corners of the patch's bounding box."""
    if not patch:
        return frozenset()
    top, left, bottom, right = bounds(patch)
    return frozenset(product((top, bottom), (left, right)))


def bounding_box_indices(patch: Patch) -> Indices:
    """Return every location in the patch's bounding box."""
    return Box(*bounds(patch)).indices if patch else frozenset()


def bounding_box_delta(patch: Patch) -> Indices:
    """Return the locations in the patch's bounding box that the patch leaves uncovered."""
    return bounding_box_indices(patch).difference(to_indices(patch))


def box(patch: Patch) -> Indices:
    """Return the outline of the patch's bounding box."""
    return _outline(patch, margin=0) if patch else frozenset()


def inbox(patch: Patch) -> Indices:
    """Return the outline one cell inside the edge of the patch's bounding box."""
    return _outline(patch, margin=-1)


def outbox(patch: Patch) -> Indices:
    """Return the outline one cell outside the patch's bounding box."""
    return _outline(patch, margin=1)


def _outline(patch: Patch, margin: int) -> Indices:
    top, left, bottom, right = bounds(patch)
    # Shrinking a thin box makes its sides cross over.
    top, bottom = sorted((top - margin, bottom + margin))
    left, right = sorted((left - margin, right + margin))
    sides = product(range(top, bottom + 1), (left, right))
    ends = product((top, bottom), range(left, right + 1))
    return frozenset((*sides, *ends))
