"""Reading and changing colors."""

from itertools import chain
from typing import cast

from dsl.color import as_color
from dsl.primitives.argument_types import AnyColor, is_grid, plain
from dsl.primitives.ordering import by_count, ordered
from dsl.primitives.patches import to_indices
from dsl.types import Element, Grid, Indices, Location, Object, Objects, Patch

__all__ = [
    "color_at_location",
    "color_count",
    "color_filter",
    "count_colors",
    "get_color",
    "least_common_color",
    "most_common_color",
    "of_color",
    "palette",
    "recolor",
    "replace",
    "switch",
]


def palette(element: Element) -> frozenset[AnyColor]:
    """Return the set of colors in a grid or object."""
    return frozenset(map(as_color, set(_colors(element))))


def count_colors(element: Element) -> int:
    """Return how many different colors a grid or object has."""
    return len(set(_colors(element)))


def color_count(element: Element, color: AnyColor) -> int:
    """Return how many cells of a grid or object have this color."""
    return _colors(element).count(plain(color))


def most_common_color(element: Element) -> AnyColor:
    """Return the color with the most cells, which in a grid counts as the background."""
    return as_color(by_count(_colors(element), max))


def least_common_color(element: Element) -> AnyColor:
    """Return the color with the fewest cells in a grid or object."""
    return as_color(by_count(_colors(element), min))


def get_color(obj: Object) -> AnyColor:
    """Return the color of an object; the lowest-numbered if it has several."""
    return as_color(min(obj)[0] if isinstance(obj, frozenset) else ordered(obj)[0][0])


def color_at_location(grid: Grid, location: Location) -> AnyColor | None:
    """Return the color at a location, or None if it is off the grid."""
    row, column = location
    inside = 0 <= row < len(grid) and 0 <= column < len(grid[0])
    return as_color(grid[row][column]) if inside else None


def color_filter(objs: Objects, color: AnyColor) -> Objects:
    """Return the objects whose color is this one."""
    return frozenset(obj for obj in objs if get_color(obj) == color)


def of_color(grid: Grid, color: AnyColor) -> Indices:
    """Return the locations of all cells of this color."""
    color = plain(color)
    return frozenset(
        (i, j) for i, row in enumerate(grid) for j, value in enumerate(row) if value == color
    )


def recolor(color: AnyColor, patch: Patch) -> Object:
    """Return an object of one color that covers the patch."""
    color = plain(color)
    return frozenset((color, location) for location in to_indices(patch))


def replace(grid: Grid, replacee: AnyColor, replacer: AnyColor) -> Grid:
    """Return the grid with every replacee cell turned to replacer."""
    return _translate(grid, {replacee: plain(replacer)})


def switch(grid: Grid, a: AnyColor, b: AnyColor) -> Grid:
    """Return the grid with colors a and b swapped."""
    return _translate(grid, {a: plain(b), b: plain(a)})


def _colors(element: Element) -> list[int]:
    if is_grid(element):
        return [*chain.from_iterable(element)]
    return [color for color, _ in cast(Object, element)]


def _translate(grid: Grid, table: dict[int, int]) -> Grid:
    return tuple(tuple(map(table.get, row, row)) for row in grid)
