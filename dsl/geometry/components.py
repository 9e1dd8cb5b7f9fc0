"""Connected-component labeling, and the other ways to group cells: by enclosure and by color."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from dsl.color import as_color
from dsl.geometry.box import Box
from dsl.geometry.directions import ORTHOGONALS
from dsl.types import Cell, Grid, Indices, Location, Object, Vector

Member = TypeVar("Member", Location, Cell)

_STRIDE = 1_000_003
"""A location is keyed by `row * _STRIDE + column`, as numbers add and hash faster than pairs."""


def background_of(grid: Grid, background: int | None = None) -> int:
    """Return `background` if given, else the most common color; the lowest wins a tie."""
    if background is None:
        counts = Counter(chain.from_iterable(grid))
        background = max(sorted(counts), key=counts.__getitem__)
    return as_color(background)


def objects_by_color(grid: Grid, background: int | None = None) -> dict[int, Object]:
    """Return the cells of each color but `background`, the colors in reading order."""
    cells = defaultdict(list)
    for row, colors in enumerate(grid):
        for column, color in enumerate(colors):
            if color != background:
                cells[color].append((color, (row, column)))
    return {color: frozenset(layer) for color, layer in cells.items()}


def connected_objects(
    grid: Grid, background: int | None, steps: Sequence[Vector], multicolor: bool
) -> tuple[Object, ...]:
    """Return the connected groups of cells that are not background, in reading order."""
    blank = None if background is None else int(background)
    cells = {
        row * _STRIDE + column: (color, (row, column))
        for row, colors in enumerate(grid)
        for column, color in enumerate(colors)
        if color != blank
    }
    return tuple(_components(cells, steps, one_color=not multicolor))


def connected_groups(locations: Iterable[Location], steps: Sequence[Vector]) -> list[Indices]:
    """Return the groups of locations that `steps` connect, in reading order."""
    return list(_components({at[0] * _STRIDE + at[1]: at for at in locations}, steps))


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
    if min(box.height, box.width) < 3 or len(shape) == box.area:
        return ()
    return enclosed_groups(box.indices - shape, box)


def _components(
    unvisited: dict[int, Member], steps: Sequence[Vector], one_color: bool = False
) -> Iterator[frozenset[Member]]:
    """Yield the components by breadth-first search, emptying `unvisited` on the way."""
    offsets = [down * _STRIDE + right for down, right in steps]
    for seed in sorted(unvisited):
        if seed in unvisited:
            reached, members = [seed], [unvisited.pop(seed)]
            color = members[0][0]
            for here in reached:
                for offset in offsets:
                    there = here + offset
                    if there in unvisited and (not one_color or unvisited[there][0] == color):
                        reached.append(there)
                        members.append(unvisited.pop(there))
            yield frozenset(members)
