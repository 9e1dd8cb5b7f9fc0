"""Putting things in order: around a center, by depth, or in a cycle."""

from collections.abc import Iterable
from math import atan2, tau

from dsl.extensions.places import Place, SamePlace, box_of
from dsl.primitives.argument_types import T
from dsl.primitives.colors import get_color
from dsl.primitives.objects import to_object
from dsl.primitives.ordering import ordered
from dsl.types import Grid, Object

__all__ = ["cyclic_pairs", "sort_clockwise", "stacking_order"]


def sort_clockwise(places: Iterable[SamePlace], pivot: Place) -> tuple[SamePlace, ...]:
    """Return patches or locations in clockwise order about `pivot`'s center, from straight up."""
    pivot_row, pivot_column = box_of(pivot).doubled_center

    def angle(place: Place) -> float:
        row, column = box_of(place).doubled_center
        return atan2(column - pivot_column, pivot_row - row) % tau

    return tuple(sorted(ordered(places), key=angle))


def stacking_order(grid: Grid, shapes: Iterable[Object]) -> tuple[Object, ...]:
    """Return whole shapes, one per color, from lowest to topmost by which hides which in the grid.

    The shape with the fewest cells hidden by the others is lifted off, again and again. Where the
    grid does not tell, the earlier shape lies higher.
    """
    hidden_by = {shape: to_object(shape, grid) - shape for shape in ordered(shapes)}
    top_down = []
    while hidden_by:
        colors = frozenset(map(get_color, hidden_by))
        top = min(hidden_by, key=lambda shape: sum(cell[0] in colors for cell in hidden_by[shape]))
        top_down.append(top)
        del hidden_by[top]
    return tuple(reversed(top_down))


def cyclic_pairs(items: Iterable[T]) -> tuple[tuple[T, T], ...]:
    """Return each item paired with the next, and the last with the first."""
    listed = tuple(ordered(items))
    return tuple(zip(listed, listed[1:] + listed[:1], strict=True))
